"""What the pad and the slip ask, where going on would lose something or end a match too soon."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.scoring import long_enough
from games.pad.entry import Entry
from games.pad.hands import BOOM
from games.pad.sheet import Sheet


class Question(NamedTuple):
    """Why an entry is not saved yet, the figures to choose between, and the answers."""

    reasons: list[str]
    headings: list[str]
    rows: list[tuple[str, ...]]  # a player's name, then a figure under each heading
    answers: dict[str, str]  # the label of each button, by its value


def question_about(entry: Entry) -> Question:
    """Return what to ask about an entry that is stale or ambiguous."""
    reasons = []
    if entry.is_stale:
        reasons.append(_("This sheet was changed on another phone, so nothing is saved yet."))
    if entry.is_ambiguous:
        reasons.append(_("A sheet holds either deals or final places. Which should count?"))
    columns = dict(_columns(entry))
    rows = list(zip(entry.sheet.names, *columns.values(), strict=True))
    return Question(reasons, list(columns), rows, dict(_answers(entry)))


def _columns(entry: Entry) -> Iterator[tuple[str, list[str]]]:
    sheet, words = entry.sheet, {"number": entry.number}
    if entry.number <= len(sheet.deals) and (entry.has_new_deal or entry.do == "remove"):
        saved = sheet.deals[entry.number - 1].hands
        yield _("Deal %(number)d on the sheet") % words, _hands(map(str, saved))
    elif sheet.places:
        yield _("Places on the sheet"), list(map(str, sheet.places))
    if entry.has_new_deal:
        yield _("Your deal"), _hands(entry.hands)
    if entry.has_new_places:
        yield _("Your places"), [str(place or "") for place in entry.places]


def _hands(hands: Iterable[str]) -> list[str]:
    return [_("Boom") if hand == BOOM else hand for hand in hands]


def _answers(entry: Entry) -> Iterator[tuple[str, str]]:
    sheet, words = entry.sheet, {"number": entry.number}
    is_taken, following = entry.number <= len(sheet.deals), {"number": len(sheet.deals) + 1}
    if entry.do == "remove":
        if is_taken:
            yield "remove", _("Remove deal %(number)d") % words
    elif entry.has_new_deal:
        if is_taken:
            yield "deal", _("Replace deal %(number)d with mine") % words
        if sheet.given:
            yield "add", _("Replace the places with my deal")
        elif not sheet.is_over:
            yield "add", _("Add mine as deal %(number)d") % following
    elif entry.do == "finish" and sheet.places:
        yield "finish", _("Finish with what is on the sheet")
    if entry.has_new_places:
        yield "places", _("Use my places instead")


def what_is_missing(sheet: Sheet) -> str:
    """Return why a sheet's match is not over, or "" if it is."""
    rules, count = sheet.rules, len(sheet.deals)
    if sheet.is_over:
        return ""
    if long_enough(rules, sheet.totals, count):
        return _("The match is not over: the leaders are level, so another deal decides it.")
    if rules.target is not None:
        words = {"most": max(sheet.totals), "target": rules.target}
        return _("The match is not over: it goes to %(target)d, and the most is %(most)d.") % words
    return ngettext(
        "The match is not over: only %(count)d deal of %(rounds)d is here.",
        "The match is not over: only %(count)d deals of %(rounds)d are here.",
        count,
    ) % {"count": count, "rounds": rules.rounds}
