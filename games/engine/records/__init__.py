"""Match records in the format `goboom/1`, which `docs/formats.md` describes."""

from games.engine.records.checking import verify_record
from games.engine.records.fields import BadRecord
from games.engine.records.reading import UnreadableRecords, read_records
from games.engine.records.writing import RoundRecord, write_record

__all__ = [
    "BadRecord",
    "RoundRecord",
    "UnreadableRecords",
    "read_records",
    "verify_record",
    "write_record",
]
