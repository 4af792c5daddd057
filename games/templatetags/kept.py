"""Markup that is drawn once for the same values, since a move changes so little of a table.

    {% kept rules seat=chair.number %}…{% endkept %}
    {% kept "games/tables/seat.html" chair in sides.left alone %}

The second form takes a template for its body, and `in` repeats either form for each of a list. The
body sees only the values that the tag names, so what is kept cannot be stale or somebody else's.
"""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.db.models import Model
from django.template import Context, Engine, Template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()

MOST_KEPT = 10_000  # about 20 MB, and enough for 200 busy tables


class Kept(template.Node):
    """The node of a `{% kept %}` tag, which draws its body or finds it in the cache."""

    def __init__(
        self, body: "Body | str", given: dict[str, FilterExpression | str], *, repeats: bool
    ) -> None:
        self.body, self.repeats = body, repeats
        self.names, self.sources = tuple(given), tuple(given.values())

    def render(self, context: Context) -> str:
        first, *rest = [
            context.get(source) if isinstance(source, str) else source.resolve(context)
            for source in self.sources
        ]
        # Asking for the language takes as long as all the rest.
        language = vars(context).get("language") or get_language()
        key = self.body, self.names, vars(context).setdefault("language", language)
        if self.repeats:
            return SafeString("".join([_drawn(*key, one, *rest) for one in first]))  # type: ignore[union-attr]
        return _drawn(*key, first, *rest)


class Body(Template):
    """What stands between the tags, as a template of its own."""

    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        super().__init__("", parser.origin, engine=Engine.get_default())

    def compile_nodelist(self) -> NodeList:
        nodes = self.parser.parse(["endkept"])
        self.parser.delete_first_token()
        return nodes


@lru_cache(MOST_KEPT)
def _drawn(body: Body | str, names: tuple[str, ...], language: str, *values: Hashable) -> str:
    _refuse_models(values)
    context = Context(dict(zip(names, values, strict=True)), use_l10n=False)
    vars(context)["language"] = language
    piece = body if isinstance(body, Body) else Engine.get_default().get_template(body)
    return SafeString(strip_spaces_between_tags(piece.render(context)))


def _refuse_models(values: tuple[object, ...]) -> None:
    for value in values:
        if isinstance(value, tuple):
            _refuse_models(value)
        elif isinstance(value, Model):
            raise TypeError("A model equals its older self, so its markup cannot be kept.")


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    """Parse a `{% kept %}` tag, in either of the forms shown at the top of this module."""
    words = token.split_contents()[1:]
    body = words.pop(0).strip('"') if words[0].startswith('"') else Body(parser)
    if repeats := words[1:2] == ["in"]:
        words[:3] = [f"{words[0]}={words[2]}"]
    given: dict[str, FilterExpression | str] = {}
    for word in words:
        name, _, source = word.partition("=")
        # A plain name is looked up directly, which is several times quicker.
        is_plain = (source or name).isidentifier()
        given[name] = source or name if is_plain else parser.compile_filter(source)
    return Kept(body, given, repeats=repeats)
