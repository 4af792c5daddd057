"""`goboom seating`, which prints a mixer's schedule."""

import json
from typing import Any

from django.core.management import CommandParser

from goboom_site.management.base import PlainCommand, whole_number
from tournaments.formats.mixer import schedule
from tournaments.formats.tables import MOST_ENTRANTS, MOST_ROUNDS, PastSeating


class Command(PlainCommand):
    help = "Print a mixer's schedule, in which nobody meets twice if that can be avoided."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--players", type=whole_number(2, MOST_ENTRANTS), required=True, metavar="N")
        add("--table-size", type=whole_number(2, 12), required=True, metavar="K")
        add("--rounds", type=whole_number(1, MOST_ROUNDS), required=True, metavar="R")
        add("--seed", type=int, default=0, metavar="S", help="the same seed, the same schedule")
        add("--json", action="store_true", help="print JSON, with players numbered from 0")

    def handle(self, *args: Any, **options: Any) -> None:
        draws = schedule(*(options[name] for name in ("players", "table_size", "rounds", "seed")))
        past = PastSeating(draws)
        verdict = "Nobody meets twice."
        if past.repeats:
            verdict = (
                f"No schedule without repeats was found. This one has {past.repeats}, "
                f"and no two players meet more than {max(past.met.values())} times."
            )
        if options["json"]:
            self.stdout.write(json.dumps({"rounds": draws, "repeats": past.repeats}))
            if past.repeats:
                self.stderr.write(verdict, str)
            return
        for number, draw in enumerate(draws, start=1):
            self.stdout.write(f"Round {number}")
            for place, table in enumerate(draw, start=1):
                title = f"Table {place}" if table[1:] else "Bye"
                self.stdout.write(f"  {title:10}" + "".join(f"{one + 1:4}" for one in table))
        self.stdout.write(f"The first at each table leads. {verdict}")
