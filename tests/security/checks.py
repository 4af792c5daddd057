"""Finds what is unsafe in a response, whoever asked: a loose policy, or unescaped markup."""

import re

from django.utils.html import escape

from tests.rig.pages import Page
from tests.security.world import MARKUP

AS_TEXT = escape(MARKUP)
DATA_BLOCKS = ("application/json", "application/ld+json")  # scripts that no browser runs
ADDRESSES = ("href", "src", "action", "formaction", "xlink:href")
# htmx would need eval for each: handlers, computed values, and filters on triggers.
EVALUATED = re.compile(r"(data-)?hx-(on|vars|(vals|headers)=\s*(js|javascript):|trigger=.*\[)")


def faults_of_policy(header):
    directives = (
        {name: sources for name, *sources in map(str.split, header.split(";")) if name}
        if header
        else {}
    )
    if "default-src" not in directives:
        yield "no content security policy"
    for name, sources in directives.items():
        allowed = {"'self'", "'none'"} | ({"data:"} if name == "img-src" else set())
        if name.split("-")[1:2] == ["src"] and set(sources) - allowed:
            yield f"the policy allows {name} {' '.join(sources)}"


def faults_of_html(html):
    for sign, fault in (("<xss", "markup got through"), ("&amp;lt;xss", "escaped twice")):
        before, found, _after = html.lower().partition(sign)
        if found:
            yield f"{fault} after {before[-60:]!r}"
    for element in Page(html).elements:
        tag, is_data = element["tag"], element.get("type") in DATA_BLOCKS
        if tag == "style" or (tag == "script" and "src" not in element and not is_data):
            yield f"an inline <{tag}>"
        for name, value in element.items():
            script = name in ADDRESSES and (value or "").strip().lower().startswith("javascript:")
            if (
                name == "style"
                or name.startswith("on")
                or script
                or EVALUATED.match(f"{name}={value}")
            ):
                yield f"<{tag} {name}={value!r}>"


def html_of(response):
    """Return the body if a browser would read it as a document, and otherwise nothing."""
    if not re.search("html|xml", response.get("Content-Type", "")):
        return ""
    return response.getvalue().decode()


def faults_of(response):
    yield from faults_of_policy(response.get("Content-Security-Policy", ""))
    # Names go unescaped into JSON and CSV, which must then never be taken for HTML.
    if response.get("X-Content-Type-Options") != "nosniff":
        yield "its type may be guessed"
    yield from faults_of_html(html_of(response))
