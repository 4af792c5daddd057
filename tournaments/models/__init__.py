from tournaments.models.club import Club, Member, Role
from tournaments.models.entrant import Entrant, Presence
from tournaments.models.event import Event, Finale, Format, Seeding, Stage
from tournaments.models.log import Action, Correction, LogEntry
from tournaments.models.person import Person, Upload
from tournaments.models.season import Season
from tournaments.models.table import Assignment, EventTable, Outcome
from tournaments.models.wish import ScoreReport, Wish, WishKind

__all__ = [
    "Action",
    "Assignment",
    "Club",
    "Correction",
    "Entrant",
    "Event",
    "EventTable",
    "Finale",
    "Format",
    "LogEntry",
    "Member",
    "Outcome",
    "Person",
    "Presence",
    "Role",
    "ScoreReport",
    "Season",
    "Seeding",
    "Stage",
    "Upload",
    "Wish",
    "WishKind",
]
