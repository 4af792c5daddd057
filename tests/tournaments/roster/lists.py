from pathlib import Path

from tournaments.roster import read_roster

EXAMPLES = Path(__file__).parent / "examples"


def read(source, **choices):
    return read_roster(source.encode() if isinstance(source, str) else source, **choices)


def people(source, **choices):
    reading = read(source, **choices)
    assert reading.problems == []
    return [(entry.name, entry.email, entry.seed) for entry in reading.entrants]


def names(source, **choices):
    return [name for name, _, _ in people(source, **choices)]
