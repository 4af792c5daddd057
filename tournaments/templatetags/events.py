"""Template filters for an event's words and figures."""

from django import template

from games.display.qr import qr_code
from tournaments.display import words
from tournaments.events.modes import mode_of

register = template.Library()
register.filter("figure", words.figure)
register.filter("figure_of", words.figure_of)
register.filter("full_title", words.full_title)
register.filter("qr_code", qr_code)
register.filter("is_scored_by_hand", lambda event: mode_of(event).scored_by_hand)
register.filter("latest_results", words.latest_results)
register.filter("standings_template", lambda event: mode_of(event).standings_template)
register.filter("calls_to_tables", lambda event: mode_of(event).calls_to_tables)
register.filter("matches", words.matches)
register.filter("summary", words.summary)
register.filter("figure_name", lambda name: words.FIGURE_NAMES[name])
