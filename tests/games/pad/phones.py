"""A phone on a pad, which sends its page's fields back as a browser does."""

from tests.rig.pages import Page


class Phone:
    def __init__(self, client, address, query=""):
        self.client, self.address = client, address
        self.page = Page(client.get(address + query))

    def field(self, name):
        return self.page.find(tag="input", name=name)[0].get("value", "")

    @property
    def answers(self):
        return [one["value"] for one in self.page.find(name="answer")]

    def press(self, hands="", places="", **button):
        """Type hands such as "0|5|6" and places such as "123", and press. Say if it was saved.

        After a save it keeps the old page, as when the answer is lost.
        """
        form = {
            one["name"]: one.get("value", "")
            for one in self.page.find(tag="input")
            if one["type"] != "radio" or "checked" in one
        }
        for seat, hand in enumerate(hands.split("|") if hands else ()):
            form |= {"boom": seat, f"hand-{seat}": ""} if hand == "0" else {f"hand-{seat}": hand}
        form |= {f"place-{seat}": place for seat, place in enumerate(places)}
        response = self.client.post(self.address, form | button)
        if response.status_code != 302:
            self.page = Page(response)
        return response.status_code == 302
