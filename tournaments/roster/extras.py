"""The columns beyond an entrant's own fields, and among them the one that says who is coming."""

import re
from collections.abc import Sequence
from functools import lru_cache

from games.engine.language import gettext as _
from tournaments.roster.answers import COMING, Reply, is_only_reply, read_reply, yes_or_no
from tournaments.roster.rows import MOST_COLUMNS
from tournaments.roster.table import Column
from tournaments.roster.titles import PLAYERS, title_words
from tournaments.roster.values import is_nothing, is_number
from tournaments.roster.words import FILLER, plain, vocabulary

EXTRAS = ("child", "coming")

_STATUS = vocabulary(
    """status state rsvp rsvped response reply answer antwort rückmeldung zusage anmeldestatus
    teilnahmestatus statut état réponse estado respuesta stato risposta resposta antwoord reactie
    svar vastaus tila odpowiedź stav odpověď válasz статус ответ"""
)
_NOTES = vocabulary("note notes comment comments remark remarks bemerkung kommentar remarque")
# A title is about the entrant only if it has no other words than these. So "Coming by car?",
# "Payment status" and "Bringing a child?" are not.
ASKING = (
    FILLER
    | PLAYERS
    | vocabulary(
        """a an are am will would can do does be able to you they he she i we it this that on in at
        for or us person bist sind sie du nimmst nehmen ein eine oder am an beim zum vous êtes es
        serez seras un une ou au à le la l ce eres vas al el sei sarai al ben bent een of u är er
        czy ты вы"""
    )
)
OCCASION = vocabulary(
    """order registration booking ticket entry invitation approval guest member current take taking
    like event tournament night evening game games club card cards tonight turnier spieleabend
    tournoi soirée inscription commande torneo inscripción torneio toernooi monday tuesday wednesday
    thursday friday saturday sunday january february march april may june july august september
    october november december st nd rd th"""
)
_HINTS = COMING | vocabulary("confirmed registered enrolled entered booked accepted approved")
_PLACES = vocabulary("state état estado stato")  # which may head "NE", for Nebraska
_ENROLLED = re.compile(
    r"sign(ed|ing)? up|count in|angemeldet|inscrite?|inscrit[oa]|iscritt[oa]|aangemeld|anmald"
)
_CHOICES = re.compile(r"\b(y|yes|j|ja|oui|s[ií]) ?(/|or) ?(n|no|nein|nee|nej|non)\b(/maybe)?", re.I)
_EVENT_NAME = re.compile(r"(?<=\bthe )(\w+ ){1,3}(?=tournament|night|evening|event)|go boom")
_DAY = re.compile(r"\d[-/.:]\d|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\b.{0,12}\d", re.IGNORECASE)


def guess_coming(columns: Sequence[Column], warnings: list[str]) -> Column | None:
    """Return the column that says who is coming, and warn of others that might."""
    refusing = [c for c in columns if any(attendance(c, cell) is False for cell in c.values)]
    sure = [c for c in refusing if _asks_who_comes(c) or _tells_unasked(c)]
    found = next(iter(sure), None) or next(filter(_asks_who_comes, columns), None)
    message = _(
        "Column %(column)s may say who is not coming, but is not read. Choose it if it does."
    )
    for column in refusing:
        if column is not found and (column in sure or _may_tell(column)):
            warnings.append(message % {"column": column.label})
    return found


def attendance(column: Column, cell: str) -> bool | None:
    """Return whether a cell's entrant is coming, or None if that is in doubt."""
    if is_nothing(cell):
        return True
    reply = read_reply(cell)
    if _lists_the_absent(column.text):  # under "Cancelled" stands a yes, or the day
        is_day_or_sum = _DAY.search(cell[:40]) and re.search("[1-9]", cell[:40])  # not 0.00
        return not (reply is Reply.AWAY or yes_or_no(cell) or is_day_or_sum)
    if question_words(column.text) & _NOTES:
        return reply is not Reply.AWAY  # to "Any comments?", no is no refusal
    return None if reply in (None, Reply.UNSURE) else reply is Reply.YES


@lru_cache(maxsize=MOST_COLUMNS)
def question_words(title: str) -> frozenset[str]:
    """Return a title's words, but for figures, "yes/no" and what the event is called."""
    text = _EVENT_NAME.sub("", " ".join(title_words(_CHOICES.sub("", title[:200]))))
    return frozenset(word for word in text.split() if not word[0].isdigit())


@lru_cache(maxsize=MOST_COLUMNS)
def _lists_the_absent(title: str) -> bool:
    words = " ".join(sorted(question_words(title) - ASKING - OCCASION))
    has_choice = "/" in _CHOICES.sub("", title[:200]) or "or" in question_words(title)
    return is_only_reply(words) and read_reply(words) is Reply.AWAY and not has_choice


def _asks_who_comes(column: Column) -> bool:
    words = question_words(column.text) - ASKING - OCCASION - {"not"}
    if words and words <= _PLACES:
        return any(read_reply(cell) for cell in column.values if cell[2:])
    # A number of guests is no reply, though it may be 0. Nor is a share of lessons.
    is_count = column.mostly(_is_figure) and not all(cell in "01" for cell in column.values)
    is_question = bool(words) and words <= COMING | _STATUS and not is_count
    return is_question or _asks_who_enrolled(column) or _lists_the_absent(column.text)


def _is_figure(cell: str) -> bool:
    return is_number(cell) or cell.endswith("%")


def _asks_who_enrolled(column: Column) -> bool:
    """Return whether a column has yes or no under a title such as "Signed up?"."""
    aside = ASKING - {"in"} | OCCASION | {"have", "has"}
    asked = " ".join(word for word in title_words(column.text) if word not in aside)
    return bool(_ENROLLED.fullmatch(asked)) and column.mostly(lambda c: yes_or_no(c) is not None)


def _tells_unasked(column: Column) -> bool:
    """Return whether a column for anything at all has a plain "not coming" in it."""
    is_open = question_words(column.text) <= _NOTES or bool(_DAY.search(column.text[:200]))
    refusals = [cell for cell in column.values if attendance(column, cell) is False]
    return is_open and all(read_reply(c) is Reply.AWAY and is_only_reply(c) for c in refusals)


def _may_tell(column: Column) -> bool:
    if any(read_reply(cell) is Reply.AWAY for cell in column.values):
        return True
    words = question_words(column.text) | (FILLER & set(plain(column.text)))  # as "Registered"
    is_open = not column.text or _DAY.search(column.text[:200]) or words & _HINTS
    return bool(is_open) and column.mostly(read_reply) and not column.mostly(is_number)
