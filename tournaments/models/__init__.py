"""What is stored about clubs and their events, and who may change it."""

from tournaments.models.announcement import Announcement
from tournaments.models.answer import Answer, Reply
from tournaments.models.assignment import Assignment
from tournaments.models.bye import Bye
from tournaments.models.calendar_link import CalendarLink
from tournaments.models.classroom import Classroom, ClassTable
from tournaments.models.club import Club, Member, Role
from tournaments.models.club_report import ClubReport
from tournaments.models.correction import Correction
from tournaments.models.entrant import Entrant, Presence
from tournaments.models.event import Change, Event, Seeding, Stage
from tournaments.models.log import Action, LogEntry
from tournaments.models.person import Person
from tournaments.models.score_report import ScoreReport
from tournaments.models.season import Season
from tournaments.models.series import Repeat, Series
from tournaments.models.table import EventTable, Outcome
from tournaments.models.upload import Upload
from tournaments.models.wish import Wish, WishKind

__all__ = [
    "Action",
    "Announcement",
    "Answer",
    "Assignment",
    "Bye",
    "CalendarLink",
    "Change",
    "ClassTable",
    "Classroom",
    "Club",
    "ClubReport",
    "Correction",
    "Entrant",
    "Event",
    "EventTable",
    "LogEntry",
    "Member",
    "Outcome",
    "Person",
    "Presence",
    "Repeat",
    "Reply",
    "Role",
    "ScoreReport",
    "Season",
    "Seeding",
    "Series",
    "Stage",
    "Upload",
    "Wish",
    "WishKind",
]
