from functools import cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import art
from games.engine import card_name

register = template.Library()
register.filter("card_name", card_name)


@register.filter
@cache
def face(card: str) -> SafeString:
    """A card's picture, or its `back`. What it shows has to be said beside it, for the blind."""
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" aria-hidden="true"><use href="{}#{}"/></svg>',
        _sprite_url(),
        card,
    )


@register.filter
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 100 100" aria-hidden="true"><use href="{}#{}"/></svg>',
        _sprite_url(),
        name,
    )


@cache
def _sprite_url() -> str:
    # Named after its contents, so that browsers can keep it for good.
    return f"{reverse('cards')}?{art.fingerprint()}"
