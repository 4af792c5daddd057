"""Reads a page's HTML into its text and its elements."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.html = source if isinstance(source, str) else source.content.decode()
        self.elements, self.words = [], []
        self.feed(self.html)
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})
        self.words.append("" if tag in ("bdi", "strong") else " ")

    def handle_data(self, data):
        self.words.append(data)

    def find(self, **wanted):
        return [element for element in self.elements if wanted.items() <= element.items()]

    @property
    def moves(self):
        return [button["value"] for button in self.find(tag="button", name="move")]

    @property
    def status(self):
        return self.find(id="table")[0]["data-status"]

    @property
    def version(self):
        return int(self.find(id="table")[0]["data-version"])
