"""Entrant lists, read the way people really save them, in plain Python."""

from tournaments.roster.decoding import ENCODINGS
from tournaments.roster.entrants import Entry, LeftOut
from tournaments.roster.extras import EXTRAS
from tournaments.roster.reader import Reading, read_roster
from tournaments.roster.rows import MOST_BYTES, MOST_ROWS, UnreadableRoster
from tournaments.roster.words import FIELDS

__all__ = [
    "ENCODINGS",
    "EXTRAS",
    "FIELDS",
    "MOST_BYTES",
    "MOST_ROWS",
    "Entry",
    "LeftOut",
    "Reading",
    "UnreadableRoster",
    "read_roster",
]
