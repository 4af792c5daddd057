"""`goboom arena`, which plays bots against each other."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from games import engine
from games.bots import BOTS, program
from games.bots.arena import ArenaMatch, Contender, interval
from goboom_site.management.base import PlainCommand, progress, whole_number


class Command(PlainCommand):
    help = "Play bots against each other, rotating them through the seats over the same deals."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("bots", nargs="+", metavar="BOT", help=f"{', '.join(BOTS)} or exec:COMMAND")
        add("--rules", default='{"game": "classic"}', metavar="JSON", help="default: %(default)s")
        add("--matches", type=whole_number(1, 10**9), default=1000, metavar="N")
        add("--seed", type=int, default=0, metavar="S", help="the same seed, the same matches")
        add("--records", type=Path, metavar="FILE", help="write each match's record on a line")
        add("--json", action="store_true", help="print the result as JSON")
        add("--timeout", type=whole_number(1, 3600), default=10, help="seconds for an exec: move")
        add("--show-errors", action="store_true", help="let exec: bots write to standard error")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, matches = _read_rules(options["rules"], len(options["bots"])), options["matches"]
        try:
            with ExitStack() as stack:
                contenders = [_contender(name, options, stack) for name in options["bots"]]
                path = options["records"]
                records = path and stack.enter_context(path.open("w", encoding="utf-8"))
                bar = stack.enter_context(progress(total=matches, unit=" matches"))
                for number in range(matches):
                    record = ArenaMatch(rules, contenders, options["seed"], number).play()
                    if records:
                        print(json.dumps(record), file=records)
                    bar.update()
        except program.BotFailure as failure:
            raise CommandError(str(failure)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {options['records']}: {error.strerror}.") from None
        self.stderr.write(f"Played {matches} of {matches} matches.", str)
        if matches % rules.players:
            self.stderr.write(
                f"For equal seats, make --matches a multiple of {rules.players}.", str
            )
        self.stdout.write((_as_json if options["json"] else _as_table)(contenders, matches))


def _read_rules(text: str, players: int) -> engine.Rules:
    try:
        options = json.loads(text)
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        raise CommandError("""--rules must be a JSON object, such as '{"game": "classic"}'.""")
    try:
        return engine.read_rules(options, players)
    except engine.BadRules as error:
        what = "Name one bot for each seat" if error.option == "players" else "--rules"
        raise CommandError(f"{what}: {error}") from None


def _contender(name: str, options: dict[str, Any], stack: ExitStack) -> Contender:
    if name in BOTS:
        return Contender(name, BOTS[name])
    if not name.startswith("exec:"):
        raise CommandError(f"There is no bot {name!r}. Choose {', '.join(BOTS)} or exec:COMMAND.")
    command, seconds = name.removeprefix("exec:"), options["timeout"]
    try:
        bot = program.running(command, seconds, show_errors=options["show_errors"])
        return Contender(name, stack.enter_context(bot))
    except program.BotFailure as failure:
        raise CommandError(f"{name} failed. {failure}") from None


def _as_json(contenders: list[Contender], matches: int) -> str:
    return json.dumps(
        {
            "matches": matches,
            "wins": [contender.wins for contender in contenders],
            "mean_ms": [round(contender.mean_ms, 6) for contender in contenders],
            "intervals": [
                [round(end, 4) for end in interval(contender.wins, matches)]
                for contender in contenders
            ],
        }
    )


def _as_table(contenders: list[Contender], matches: int) -> str:
    width = max(len(contender.name) for contender in contenders)
    lines = [f"{'Bot':{width}}     Wins  Win rate      95% interval  ms a choice"]
    for contender in contenders:
        low, high = interval(contender.wins, matches)
        lines.append(
            f"{contender.name:{width}} {contender.wins:8} {contender.wins / matches:9.1%} "
            f"{f'{low:.1%} to {high:.1%}':>17} {contender.mean_ms:12.3f}"
        )
    return "\n".join(lines)
