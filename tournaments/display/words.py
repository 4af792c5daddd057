"""An event's format and figures in plain words."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from games.display.words import house_rules
from games.engine import Rules
from games.models.titles import duration, game_and_goal, title_of
from tournaments.events.modes import mode_of
from tournaments.formats.arena import PARTS, ArenaResult, ArenaStanding
from tournaments.formats.standings import Standing
from tournaments.models import Event, EventTable

LATEST = 5  # results, beside a name in an arena's standings
TIE_BREAK_NAMES = {
    "buchholz": gettext_lazy("Opponents' scores"),
    "sonneborn_berger": gettext_lazy("Beaten opponents' scores"),
    "head_to_head": gettext_lazy("Head to head"),
    "card_points": gettext_lazy("Card points"),
}
FIGURE_NAMES = {
    "score": gettext_lazy("Score"),
    **TIE_BREAK_NAMES,
    "tables": gettext_lazy("Fewer tables"),
    "lot": gettext_lazy("Lot"),
}


def decimals(values: Iterable[Fraction | int]) -> int:
    """Return how many decimals a column of these numbers needs, which is two at most."""
    rounded = {round(Fraction(value), 2) for value in values}
    return next(n for n in range(3) if all((one * 10**n).denominator == 1 for one in rounded))


def figure(value: Fraction | int, places: int | None = None) -> str:
    """Return a number as text, to so many places or else to as few as it needs."""
    places = decimals([value]) if places is None else places
    return number_format(f"{float(round(Fraction(value), 2)):.{places}f}", places)


def latest_results(standing: ArenaStanding) -> list[tuple[str, ArenaResult]]:
    """Return an arena's entrant's last few results, each after its score as text."""
    language = get_language()
    return [(_score(one.parts, language), one) for one in standing.results[-LATEST:]]


@lru_cache(256)  # a page has hundreds of these, and few that differ
def _score(parts: int, language: str | None) -> str:
    return figure(Fraction(parts, PARTS))


def figure_of(standing: Standing, name: str, places: int | None = None) -> str:
    """Return a standing's score or tie-break as text, or a dash if it has none.

    Where head to head was applied again, those figures follow in brackets.
    """
    value: Fraction | None = standing.figures.get(name)
    if value is None:
        return "\N{EN DASH}"
    if name == "head_to_head" and standing.again:
        return f"{figure(value, places)} ({', '.join(map(figure, standing.again))})"
    return figure(-value if name == "lot" else value, places)


def summary(event: Event) -> str:
    """Return an event's format and size in one line."""
    words = {"format": event.get_format_display(), "size": event.table_size}
    if event.setup.main_format.is_timed:
        time = duration(round(mode_of(event).expected_length.total_seconds()))
        return _("%(format)s: %(time)s at tables of %(size)d") % (words | {"time": time})
    if event.setup.counts_rounds:
        return ngettext(
            "%(format)s: %(n)d round at tables of %(size)d",
            "%(format)s: %(n)d rounds at tables of %(size)d",
            event.rounds,
        ) % (words | {"n": event.rounds})
    return _("%(format)s at tables of %(size)d") % words


def full_title(table: EventTable) -> str:
    """Return what every page calls a table: by its round, or by its match if it has a number."""
    match = table.match_number
    words = mode_of(table.event).match_title if match else _("Round %(round)d, table %(table)d")
    return words % {"round": table.round, "table": table.number, "match": match}


def matches(rules: Rules) -> str:
    """Return an event's game and the length of its matches in one line.

    It says "deals" for a match's rounds, since a tournament has rounds of its own.
    """
    if not rules.rounds:
        return game_and_goal(rules)
    message = ngettext(
        "%(game)s, %(n)d deal a match", "%(game)s, %(n)d deals a match", rules.rounds
    )
    return message % {"game": title_of(rules.game), "n": rules.rounds}


def terms(event: Event) -> list[str]:
    """Return the sentences that say how an event is played."""
    return [*_format(event), *mode_of(event).terms()]


def table_terms(event: Event) -> list[str]:
    """Return the sentences that say how each of its matches is played."""
    return house_rules(event.rules) + mode_of(event).clock_terms()


def _format(event: Event) -> Iterator[str]:
    yield _(event.setup.main_format.summary)
    if event.setup.main_format.is_timed:
        yield _("A table scores the share of your opponents that you beat, from 0 to 1.")
        yield _("After two wins in a row every table scores double, until you do not win one.")
        yield _("No table starts once the time is up. Those in play finish, and count.")
        if bots := event.arena_bots:
            yield ngettext(
                "%(n)d bot plays when a table is short of people.",
                "%(n)d bots play when tables are short of people.",
                bots,
            ) % {"n": bots}
    elif event.setup.has_rounds:
        yield _("A round scores the share of your opponents that you beat, from 0 to 1.")
    if event.setup.has_rounds:
        order = ", ".join(str(FIGURE_NAMES[name]) for name in [*event.setup.tie_break_order, "lot"])
        yield _("Ties are broken by: %(order)s.") % {"order": order}
    if event.setup.all_meet:
        yield _("Whoever is away forfeits each game that they miss.")
    if event.finale:
        finale = {"finale": event.get_finale_display(), "n": event.finalists}
        yield _("%(finale)s follows, for the top %(n)d.") % finale
        yield _("Whoever is sitting out when the rounds end is not among them.")
    if (bracket := event.setup.bracket_format) and bracket.single_elimination:
        if event.table_size > 2:
            yield ngettext(
                "In the knockout, %(n)d of each table goes through.",
                "In the knockout, %(n)d of each table go through.",
                event.through,
            ) % {"n": event.through}
        elif event.third_place:
            yield _("There is a match for third place.")
