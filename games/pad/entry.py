"""One press of a pad's button, set against the sheet as it is now."""

from dataclasses import dataclass
from functools import cached_property

from games.pad.hands import ImpossibleScore, read_hand
from games.pad.sheet import Sheet, checksum, ranked


@dataclass
class Entry:
    """All that a pad's page sent, whichever button sent it."""

    sheet: Sheet  # as it is now
    seen: list[str]  # its checksums, as the page showed it
    pressed: str
    number: int  # of the deal
    hands: list[str]  # none, if nothing was typed or ticked
    places: list[int | None]

    @property
    def do(self) -> str:
        """What was meant: places count, whichever button sent them, if there is no deal."""
        only_places = any(self.places) and not (self.hands or self.sheet.deals)
        return "places" if only_places and self.pressed != "remove" else self.pressed

    @property
    def has_new_deal(self) -> bool:
        """Whether a deal was typed that the sheet does not have under that number."""
        saved = self.sheet.checksums[self.number - 1 : self.number]
        return bool(self.hands) and saved != [self._deal_checksum]

    @property
    def has_new_places(self) -> bool:
        """Whether places were typed that the sheet does not have."""
        return any(self.places) and self._ranked_places != self.sheet.given

    @property
    def is_ambiguous(self) -> bool:
        """Whether there are both new places and deals, of which a sheet holds only one."""
        return self.has_new_places and bool(self.hands or self.sheet.deals)

    @property
    def is_stale(self) -> bool:
        """Whether this would undo or finish something that its page did not show.

        What the sheet already has is not stale, so that sending twice is as once.
        """
        now, seen, number = self.sheet.checksums, self.seen, self.number
        if now == seen:
            return False
        if self.do == "places":
            return self.has_new_places
        if self.do == "deal":
            return self.has_new_deal and now[:number] != seen[:number]
        if self.do == "finish" and not self.hands:
            return True
        own = [self._deal_checksum] if self.do == "finish" else []
        return now != [*seen[: number - 1], *own, *seen[number:]]

    @cached_property
    def _deal_checksum(self) -> str:
        try:
            return checksum([read_hand(text, self.sheet.rules) for text in self.hands])
        except ImpossibleScore:
            return ""

    @property
    def _ranked_places(self) -> list[int]:
        return ranked([place for place in self.places if place])
