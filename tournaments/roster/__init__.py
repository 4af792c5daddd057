"""Entrant lists, read the way people really save them, in plain Python."""

from tournaments.roster.decoding import ENCODINGS
from tournaments.roster.reader import Entry, Reading, read_roster
from tournaments.roster.rows import MOST_BYTES, MOST_ROWS, UnreadableRoster
from tournaments.roster.words import FIELDS

__all__ = [
    "ENCODINGS",
    "FIELDS",
    "MOST_BYTES",
    "MOST_ROWS",
    "Entry",
    "Reading",
    "UnreadableRoster",
    "read_roster",
]
