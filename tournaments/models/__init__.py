from tournaments.models.club import Club, Member, Role
from tournaments.models.entrant import Entrant, Presence
from tournaments.models.event import Event, Finale, Format, Seeding, Stage
from tournaments.models.log import Correction, Deed, LogEntry
from tournaments.models.person import Person, Upload
from tournaments.models.room import Report, Want, Wish
from tournaments.models.season import Season
from tournaments.models.table import Chair, Outcome, Table

__all__ = [
    "Chair",
    "Club",
    "Correction",
    "Deed",
    "Entrant",
    "Event",
    "Finale",
    "Format",
    "LogEntry",
    "Member",
    "Outcome",
    "Person",
    "Presence",
    "Report",
    "Role",
    "Season",
    "Seeding",
    "Stage",
    "Table",
    "Upload",
    "Want",
    "Wish",
]
