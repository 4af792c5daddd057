"""Two ways to fill a sheet: a deal at a time on a phone, or a whole paper slip by keyboard."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engine.cards import JOKER, RANKS, sorted_hand
from games.engine.rulebook import GAMES
from games.pad.entry import Entry
from games.pad.hands import BOOM, MOST_TYPED, ImpossibleScore, card_text
from games.pad.lineup import lineup_of, reseated
from games.pad.questions import Question, question_about, what_is_missing
from games.pad.sheet import MOST_DEALS, Sheet

SPARE_ROWS = 8  # on a slip for a match to a target
ROW = re.compile(r"deal-[0-9]{1,3}-[0-9]{1,2}")


class Key(NamedTuple):
    """One card on the pad's keyboard of cards."""

    card: str
    text: str
    points: int


def _hand(label: str, **attrs: str) -> forms.Field:
    attrs |= {"autocomplete": "off", "aria-label": label}
    return forms.CharField(
        label=label, max_length=MOST_TYPED, required=False, widget=forms.TextInput(attrs)
    )


class SheetForm(forms.Form):
    """The base of the forms that fill a sheet, with a field for each player's place.

    Once valid, `sheet` is the new sheet. Columns go by seat, so `lineup` is sent back with them.
    """

    def __init__(self, data: QueryDict | None, sheet: Sheet) -> None:
        self.lineup = lineup_of(sheet.names)
        super().__init__(data and reseated(data, self.lineup))
        self.sheet, self.seats = sheet, range(len(sheet.names))
        for seat, name in enumerate(sheet.names):
            self.fields[f"place-{seat}"] = forms.IntegerField(
                label=name,
                min_value=1,
                max_value=len(self.seats),
                required=False,
                initial=sheet.given[seat] if sheet.given else None,
            )

    @property
    def place_fields(self) -> list[forms.BoundField]:
        return [self[f"place-{seat}"] for seat in self.seats]

    def _check_lineup(self) -> None:
        if self.data.get("lineup", self.lineup) != self.lineup:
            raise forms.ValidationError(
                _("The players at this table have changed. Check each figure, and save again.")
            )

    def _become(self, deals: Sequence[Sequence[str]] = (), places: Sequence[Any] = ()) -> None:
        if None in places:
            raise forms.ValidationError(_("Give everyone a place. Two who are level get the same."))
        try:
            self.sheet = Sheet(self.sheet.rules, self.sheet.names, deals, places)
        except ImpossibleScore as reason:
            raise forms.ValidationError(str(reason)) from None

    def _places(self) -> list[int | None]:
        return [self.cleaned_data[f"place-{seat}"] for seat in self.seats]


def _checksums(version: str) -> list[str]:
    return version.split("-") if version else []


def _answered(data: QueryDict, sheet: Sheet) -> QueryDict:
    """Return the answer to a question as a plain press, on the sheet that the question showed."""
    data = data.copy()
    data["do"], data["seen"] = data.get("answer", ""), data.get("asked", "")
    if data["do"] == "add":
        before = [] if sheet.given else _checksums(data.get("asked", ""))
        data["do"], data["number"] = "deal", str(len(before) + 1)
    return data


class PadForm(SheetForm):
    """A form that enters, changes or removes one deal, or finishes the sheet.

    `do` is the button that was pressed. A deal is saved by number, so twice is as once.

    A page also sends `seen`, the `version` that it showed. It is then asked a `question` before
    anything is lost, and replies with an `answer` and the version that it was `asked` about.
    """

    do = forms.ChoiceField(choices=[(do, do) for do in ("deal", "remove", "places", "finish")])
    number = forms.IntegerField(min_value=1, max_value=MOST_DEALS + 1)
    question: Question | None = None

    def __init__(self, data: QueryDict | None, sheet: Sheet, number: str | None = None) -> None:
        super().__init__(_answered(data, sheet) if data and "answer" in data else data, sheet)
        self.kept, self.game = sheet, GAMES[sheet.rules.game]
        self.version = "-".join(sheet.checksums)
        # A refused page keeps what it saw, or its next try would overwrite without asking.
        self.seen = self.data.get("seen", self.version)
        asked, count = self.data.get("number", number), len(sheet.deals)
        self.number_shown = next((n for n in range(1, count + 1) if str(n) == asked), count + 1)
        self.is_change = self.number_shown <= count
        hands = sheet.deals[self.number_shown - 1].hands if self.is_change else []
        self.fields["boom"] = forms.TypedMultipleChoiceField(
            choices=[(seat, seat) for seat in (*self.seats, -1)], coerce=int, required=False
        )
        self.initial["boom"] = [seat for seat, hand in enumerate(hands) if hand.out]
        for seat, name in enumerate(sheet.names):
            self.fields[f"hand-{seat}"] = _hand(name, inputmode="numeric")
            self.initial[f"hand-{seat}"] = str(hands[seat]) if hands and not hands[seat].out else ""

    @property
    def hands(self) -> list[tuple[int, str, bool, forms.BoundField]]:
        """For each seat: its number, its name, whether it went Boom, and its hand's field."""
        out = {str(seat) for seat in self["boom"].value() or ()}
        return [
            (n, name, str(n) in out, self[f"hand-{n}"]) for n, name in enumerate(self.kept.names)
        ]

    @property
    def keys(self) -> list[list[Key]]:
        """The pack, a suit to a row and the highest first."""
        pack = sorted_hand(set(self.game.pack(self.kept.rules)))
        rows = [[rank + suit for rank in RANKS[::-1] if rank + suit in pack] for suit in "CDSH"]
        rows += [[JOKER]] if JOKER in pack else []
        points = self.game.points
        return [[Key(card, card_text(card), points[card]) for card in row] for row in rows]

    @property
    def other_numbers(self) -> list[int]:
        """The numbers of the other deals that can be opened, with the next one's."""
        last = len(self.kept.deals) + (not self.kept.is_over)
        return [number for number in range(1, last + 1) if number != self.number_shown]

    @property
    def shows_deal(self) -> bool:
        """Whether the page has a deal's fields. Once typed in they stay, though the match ends."""
        typed = any(out or field.value() for _seat, _name, out, field in self.hands)
        return self.is_change or typed or not self.kept.is_over

    @property
    def shows_places(self) -> bool:
        """Whether the fold with the places is open."""
        return self.data.get("do") == "places" or any(one.value() for one in self.place_fields)

    @property
    def is_finished(self) -> bool:
        """Whether what was sent ends the match."""
        return self.cleaned_data["do"] in ("places", "finish")

    def clean(self) -> None:
        """Do to the sheet what was meant, or else ask."""
        self._check_lineup()
        if self.errors:
            return
        values = self.cleaned_data
        typed = [BOOM if seat in values["boom"] else values[f"hand-{seat}"] for seat in self.seats]
        hands = typed if values["boom"] or any(typed) else []
        seen = _checksums(self.seen)
        entry = Entry(self.kept, seen, values["do"], values["number"], hands, self._places())
        may_ask = "seen" in self.data and "answer" not in self.data
        if entry.is_stale or (may_ask and entry.is_ambiguous):
            self.question = question_about(entry)
            raise forms.ValidationError(self.question.reasons)
        values["do"] = entry.pressed if "answer" in self.data else entry.do
        deals = self.kept.to_json()["deals"]
        before, after = deals[: entry.number - 1], deals[entry.number :]
        if values["do"] == "places":
            self._become(places=entry.places)
        elif values["do"] == "remove":
            # Sent twice, it must not take the deal that has moved up.
            if seen == self.kept.checksums and self.data.get("deals") in (None, str(len(deals))):
                self._become(before + after)
        elif values["do"] == "deal" or hands:  # finishing must not drop a deal just typed
            self._become([*before, typed, *after])
        elif not self.kept.places:
            raise forms.ValidationError(_("Enter a deal first, or the places."))


class SlipForm(SheetForm):
    """A form that enters a whole paper slip at once: every deal, or just the places."""

    def __init__(self, data: QueryDict | None, sheet: Sheet) -> None:
        super().__init__(data, sheet)
        rules, deals = sheet.rules, sheet.to_json()["deals"]
        usual = rules.rounds or (1 if rules.is_quick else SPARE_ROWS)
        # One more than are filled, so that sending a full slip brings a further row.
        sent = [int(k.split("-")[1]) for k, v in self.data.items() if ROW.fullmatch(k) and v]
        self.count = min(MOST_DEALS, max(usual, len(deals), *sent) + 1)
        for number in range(1, self.count + 1):
            for seat, name in enumerate(sheet.names):
                label = _("Deal %(number)d, %(name)s") % {"number": number, "name": name}
                self.fields[key := f"deal-{number}-{seat}"] = _hand(label)
                self.initial[key] = deals[number - 1][seat] if number <= len(deals) else ""
        # Whoever pressed Enter too soon types on in the next row.
        following = min(max(sent, default=0) + 1, self.count)
        self.fields[f"deal-{following}-0"].widget.attrs["autofocus"] = True

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        """The fields of the hands, a deal to a row."""
        return [[self[f"deal-{n}-{seat}"] for seat in self.seats] for n in range(1, self.count + 1)]

    @property
    def missing(self) -> str:
        """Why a valid slip has to be confirmed first, or "".

        Only a page that sends `ask` is asked, since a program could not answer.
        """
        must_ask = "ask" in self.data and "as-it-stands" not in self.data
        return what_is_missing(self.sheet) if must_ask and self.is_valid() else ""

    def clean(self) -> None:
        """Replace the sheet with the deals or the places that were typed."""
        self._check_lineup()
        if self.errors:
            return
        rows = [[self.cleaned_data[field.name] for field in row] for row in self.rows]
        while rows and not any(rows[-1]):
            rows.pop()
        if rows and any(self._places()):
            raise forms.ValidationError(_("Enter either the deals or the places. Clear the other."))
        if not rows and not any(self._places()):
            raise forms.ValidationError(_("Enter a deal first, or the places."))
        self._become(rows, [] if rows else self._places())
