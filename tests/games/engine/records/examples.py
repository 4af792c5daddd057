import json
from pathlib import Path

FOLDER = Path(__file__).parent


def examples(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text().splitlines()]


def example(shows):
    return next(record for record in examples("legal") if shows in record["shows"])
