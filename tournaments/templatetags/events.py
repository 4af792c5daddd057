"""Template filters for an event's words and figures."""

from fractions import Fraction

from django import template

from games.display.qr import qr_code
from tournaments.display import words
from tournaments.formats.standings import Standing

register = template.Library()
register.filter("figure", words.figure)
register.filter("full_title", words.full_title)
register.filter("qr_code", qr_code)
register.filter("matches", words.matches)
register.filter("summary", words.summary)
register.filter("figure_name", lambda name: words.FIGURE_NAMES[name])


@register.filter
def figure_of(standing: Standing, name: str) -> str:
    """Return a standing's score or tie-break as text, or a dash if it has none.

    Where head to head was applied again, those figures follow in brackets.
    """
    value: Fraction | None = standing.figures.get(name)
    if value is None:
        return "\N{EN DASH}"
    if name == "head_to_head" and standing.again:
        return f"{words.figure(value)} ({', '.join(map(words.figure, standing.again))})"
    return words.figure(-value if name == "lot" else value)
