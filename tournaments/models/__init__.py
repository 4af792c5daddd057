from tournaments.models.club import Club, Member, Role
from tournaments.models.entrant import Entrant, Presence
from tournaments.models.event import Event, Finale, Format, Seeding, Stage
from tournaments.models.log import Deed, LogEntry
from tournaments.models.table import Chair, Outcome, Table

__all__ = [
    "Chair",
    "Club",
    "Deed",
    "Entrant",
    "Event",
    "Finale",
    "Format",
    "LogEntry",
    "Member",
    "Outcome",
    "Presence",
    "Role",
    "Seeding",
    "Stage",
    "Table",
]
