"""A live page as named regions, so that a change draws and sends only what it changed."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache, lru_cache
from hashlib import blake2b
from html import escape
from itertools import starmap
from typing import cast

from django.db.models import Model
from django.template import Context, Engine, engines
from django.template.backends.jinja2 import Jinja2
from django.utils import translation
from django.utils.safestring import SafeString

MOST_REMEMBERED = 5000  # drawn regions, of about 2 KB each with their values

_BETWEEN_TAGS = re.compile(r">\s+<")
_LINE_BREAK = re.compile(r"\n\s*")

# What one stream has been sent: by each region's id, its two fingerprints.
Sent = dict[str, tuple[bytes, bytes]]


class Region:
    """A template and the plain values that it is drawn from. `{{ region }}` draws it.

    The template makes one element with this `id`, and sees only these values, so equal values are
    drawn once, for any viewer of any page. Values are compared by their `repr`: use text, numbers,
    tuples and dataclasses, never models, and put times into words first.

    A value may be another region, or a `list` of them. One with an id is sent by itself when only
    it has changed. One without is sent with its parent, but is still drawn only once.
    """

    __slots__ = ("children", "id", "own", "template", "values", "whole")

    def __init__(self, id: str, template: str, /, **values: object) -> None:
        self.id, self.template, self.values = id, template, values
        self.children: list[Region] = []  # the nearest that have an id
        for value in values.values():
            for part in value if type(value) is list else (value,):
                if type(part) is Region:
                    self.children += [part] if part.id else part.children
        # A child with an id counts only by that id in `own`, and with all it holds in `whole`.
        self.own = self.whole = _fingerprint(repr((id, template, values)).encode())
        if self.children:
            self.whole = _fingerprint(b"".join([self.own, *(one.whole for one in self.children)]))

    @classmethod
    @lru_cache(MOST_REMEMBERED, typed=True)
    def shared(cls, id: str, template: str, /, **values: Hashable) -> "Region":
        """Return a region without making it anew, for one that many viewers or versions share."""
        return cls(id, template, **values)

    @classmethod
    def drawn(cls, id: str, html: str) -> "Region":
        """Return a region of one element that its caller has already rendered, from anything."""
        return cls(id, "", html=html)

    def __repr__(self) -> str:
        return f"<{self.id or self.own.hex()}>"

    def __str__(self) -> str:
        return self.html(_language())

    def __hash__(self) -> int:
        return hash(self.whole)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Region) and self.whole == other.whole

    def html(self, language: str) -> str:
        """Return the region drawn in `language`, which must be the active one."""
        return _draw(self, language) if self.template else SafeString(self.values["html"])


class Page:
    """What one viewer sees: a root element with its attributes, and regions that have ids.

    An attribute that is True has no value, and one that is False or None is left out. `str(page)`
    is the whole page, in the language that was active when it was made.
    """

    __slots__ = ("language", "regions", "tag")

    def __init__(self, attributes: Mapping[str, object], regions: Sequence[Region]) -> None:
        self.regions, self.language = regions, _language()
        self.tag = "<div" + "".join(starmap(_attribute, attributes.items()))

    def __str__(self) -> str:
        return SafeString(f"{self.tag}>{self._draw(self.regions)}</div>")

    def __hash__(self) -> int:
        return hash((self.tag, *[region.whole for region in self.regions]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and (self.tag, self.regions) == (other.tag, other.regions)

    def update_for(self, sent: Sent) -> str:
        """Return the HTML that brings a stream up to date, and note in `sent` what it then has.

        That is the root, marked `data-changes`, around only the regions that differ. A new stream
        gets the whole page, and so does any when the root's regions are others than before.
        """
        outline = _fingerprint(" ".join([region.id for region in self.regions]).encode()), b""
        if sent.get("") == outline:
            return f"{self.tag} data-changes>{self._draw(_changed(self.regions, sent))}</div>"
        sent.clear()
        sent[""] = outline
        _note(self.regions, sent)
        return str(self)

    def _draw(self, regions: Sequence[Region]) -> str:
        with translation.override(self.language) if _language() != self.language else nullcontext():
            return "".join([region.html(self.language) for region in regions])


@lru_cache(MOST_REMEMBERED, typed=True)
def _attribute(name: str, value: object) -> str:
    if value is None or value is False:
        return ""
    return f" {name}" if value is True else f' {name}="{escape(str(value))}"'


def _changed(regions: Sequence[Region], sent: Sent) -> list[Region]:
    """Return the outermost regions whose own values differ from those sent, and note them all."""
    changed = []
    for region in regions:
        own, whole = sent[region.id]
        if own != region.own:
            changed.append(region)
            _note([region], sent)
        elif whole != region.whole:
            changed += _changed(region.children, sent)
            sent[region.id] = own, region.whole
    return changed


def _note(regions: Sequence[Region], sent: Sent) -> None:
    for region in regions:
        sent[region.id] = region.own, region.whole
        if region.children:
            _note(region.children, sent)


def _fingerprint(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


@lru_cache(MOST_REMEMBERED)
def _draw(region: Region, language: str) -> str:
    values = {name: _for_template(value, language) for name, value in region.values.items()}
    html = _renderer(region.template)(values)
    # Space between tags would be text nodes, which make the page move elements that have focus.
    return SafeString(_LINE_BREAK.sub(" ", _BETWEEN_TAGS.sub("><", html)).strip())


@cache
def _renderer(name: str) -> Callable[[dict[str, object]], str]:
    if name.endswith(".jinja"):
        jinja = cast(Jinja2, engines["jinja2"]).env.get_template(name)
        jinja.globals = dict(jinja.globals)  # each drawing copies them, and a ChainMap is slow
        return jinja.render
    template = Engine.get_default().get_template(name)
    return lambda values: template.render(Context(values, use_l10n=False))


def _language() -> str:
    return translation.get_language() or ""


def _for_template(value: object, language: str) -> object:
    """Return a value with its regions drawn."""
    if type(value) is Region:
        return value.html(language)
    if type(value) is list:
        return [_for_template(one, language) for one in value]
    _refuse_models(value)
    return value


def _refuse_models(value: object) -> None:
    if isinstance(value, Model):
        raise TypeError("A model looks the same after it has changed, so no region takes one.")
    for one in value if type(value) is tuple else ():
        _refuse_models(one)
