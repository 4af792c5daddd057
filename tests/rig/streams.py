"""Applies a stream's updates to a page, as `changes.js` does in a browser."""

import re

TAG = re.compile(r"<(/?)([a-z0-9]+)([^>]*)>")
VOID = {"input", "img", "br"}


def _elements(html):
    """Yield the id, start, end and depth of each element."""
    open_tags = []
    for tag in TAG.finditer(html):
        if not tag[1]:
            found = re.search(r'\sid="([^"]*)"', tag[3])
            open_tags.append((found and found[1], tag.start()))
        if tag[1] or tag[2] in VOID or tag[3].endswith("/"):
            yield *open_tags.pop(), tag.end(), len(open_tags)


class Screen:
    """One page, as its stream has sent it."""

    html = ""

    def show(self, update):
        """Apply an update, and return the whole page."""
        root, inside = update.split(">", 1)
        if not root.endswith(" data-changes"):
            self.html = update
            return update
        page, inside = self.html.split(">", 1)[1][: -len("</div>")], inside[: -len("</div>")]
        for id, start, end, depth in _elements(inside):
            if not depth:
                ((first, last),) = ((a, b) for other, a, b, _ in _elements(page) if other == id)
                page = page[:first] + inside[start:end] + page[last:]
        self.html = f"{root.removesuffix(' data-changes')}>{page}</div>"
        return self.html
