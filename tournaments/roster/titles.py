"""What a column's title says: which field it is, whose, and of which person in the row."""

import re
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tournaments.roster.words import FIELDS, FILLER, MEANINGS, NAME_PARTS, plain, vocabulary

MOST_IN_A_ROW = 20

CHILDREN = vocabulary(
    """child childs children kid kids pupil pupils son daughter kindes kinder schüler schülerin
    schülers enfant enfants élève niño niña hijo hija alumno alumna bambino bambina figlio alunno
    criança filho aluno leerling barn barnets barnet elev elevens lapsi lapsen oppilaan dziecko
    dziecka ucznia dítě dítěte žáka gyermek ребёнок ребёнка ученика дитини"""
)
_ALIASES = vocabulary("nickname spitzname gamertag username screenname")
_ANYBODY = vocabulary("member members person who mitglied")
PLAYERS = (
    {word for word, field in MEANINGS.items() if field == "player"} - _ALIASES - _ANYBODY
    | CHILDREN
    | vocabulary(
        "kind captain speaker athlete spielers teilnehmers spelarens pelaajan gracza игрока"
    )
)
# A name, but not the entrant's.
_OTHERS = vocabulary(
    """team club school parent parents guardian guardians carer mother father teacher coach contact
    emergency user event tournament file company group class middle maiden buyer purchaser booker
    billing payer ticket product item course institution organiser organizer
    additional phonetic verein eltern
    elternteil elternteils mutter vater erziehungsberechtigte erziehungsberechtigten
    erziehungsberechtigter schule équipe responsable mère père tuteur utilisateur equipo padre madre
    tutor usuario squadra genitore responsável encarregado ouder verzorger förälder målsman
    vårdnadshavare forælder foresatt foresatte huoltaja huoltajan rodzica opiekuna rodiče szülő
    родителя"""
)
# Somebody whom the entrant mentions, and who may have a row of their own.
_COMPANIONS = vocabulary(
    "partner partnerin partenaire pareja friend opponent favourite sit with avoid invited referred"
)
_PREFERRED = vocabulary("preferred chosen short usuel roepnaam")
_LINKS = vocabulary("de la l d do da di della dell van het a an")
_WHO_PLAYS = re.compile(
    r"(who|wer|qui|quien|chi|quem|wie|vem|hvem|kto) (will |be |va |vai )*"
    r"(play|tak|spiel|nimmt|jou|jueg|jug|gioc|jog|speel|spel|spill|gra|particip)"
    r"|who (are|would|will|do) you (\w+ ){0,2}(sign|regist|enter|enrol|book)"
)
_ORDINALS = {
    word: number
    for number, words in enumerate(
        (
            "first 1st erstes erster ersten premier primer primo primeiro eerste",
            "second 2nd zweites zweiter zweiten deuxième segundo secondo tweede",
            "third 3rd drittes dritter dritten troisième tercer terzo terceiro derde",
            "fourth 4th viertes vierter vierten quatrième cuarto quarto vierde",
        ),
        start=1,
    )
    for word in vocabulary(words)
}
_SIDES = {"white": 1, "weiss": 1, "blancs": 1, "black": 2, "schwarz": 2, "noirs": 2}
_LETTERS = {"a": 1, "b": 2, "c": 3, "d": 4, "one": 1, "two": 2, "three": 3, "four": 4}
# Where "Player1FirstName" comes apart.
_JOINS = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])|(?<=[0-9])(?!st|nd|rd|th)(?=[A-Za-z])"
)
_BRACKETS = re.compile(r"\([^()]*\)?")


class Owner(IntEnum):
    """Whose value a column holds. The lower, the more surely it is the entrant's own name."""

    PLAYER = 0  # "Child's name"
    UNSAID = 1  # "Name", which beside a player's is that of whoever filled in the form
    ALIAS = 2  # "Nickname", "Member"
    COMPANION = 3  # "Partner"
    OTHER = 4  # "Team name", "Parent's name"


class Title(NamedTuple):
    """A column's title, taken apart."""

    field: str | None
    owner: Owner
    number: int  # 2 in "Player 2", or 0
    is_exact: bool  # it says nothing more than this
    is_bare: bool  # it names no field, only a person, as "Player" does
    is_preferred: bool


@lru_cache(maxsize=1024)
def title_words(text: str) -> tuple[str, ...]:
    """Return the words of a title, without any remark in brackets on how to answer."""
    return tuple(plain(_JOINS.sub(" ", _BRACKETS.sub(_unless_remark, text[:200]))))


def _unless_remark(brackets: re.Match[str]) -> str:
    """Return "(parent)" or "(player 2)" as it is, and a space for "(top 8)" or a sentence."""
    words = plain(brackets[0])
    has_figure = any(map(str.isdigit, words)) and words[1:] and PLAYERS.isdisjoint(words)
    return " " if words[3:] or has_figure else brackets[0]


def read_title(text: str) -> Title:
    """Return what a title says."""
    written = title_words(text)
    number, words = _without_number([word for word in written if word not in FILLER])
    owner = _owner([word for word in words if word not in _LINKS])
    rest = [word for word in words if word not in PLAYERS and word not in _ANYBODY]
    unlinked = (word for word in rest if word not in _LINKS)
    exact = MEANINGS.get("".join(rest)) or MEANINGS.get("".join(unlinked))
    field = exact if exact in FIELDS else _one_of(set(_fields_in(words)))
    is_bare = False
    if "".join(rest) in _ALIASES or (words and not rest and owner is Owner.UNSAID):
        field, owner, is_bare = "name", Owner.ALIAS, True
    elif _WHO_PLAYS.match(" ".join(word for word in written if word != "is")) and not field:
        field, owner, is_bare = "name", owner if owner > Owner.ALIAS else Owner.PLAYER, True
    elif words and (exact == "player" or set(rest) <= _COMPANIONS | {"in"}):
        field, is_bare = "name", True
    is_preferred = not _PREFERRED.isdisjoint(written)
    return Title(field, owner, number, is_bare or exact in FIELDS, is_bare, is_preferred)


def _without_number(words: list[str]) -> tuple[int, list[str]]:
    """Return which of a row's people the words speak of, or 0, and the other words."""
    if words and words[0] in _SIDES and words[1:] in ([], ["name"], ["player"]):
        return _SIDES[words[0]], ["player", "name"]
    for at, word in enumerate(words):
        number = int(word) if word.isascii() and word.isdigit() else 0
        if PLAYERS.intersection(words[at + 1 : at + 2]):
            number = number or _ORDINALS.get(word, 0)
        if at and words[at - 1] in PLAYERS:
            number = number or _LETTERS.get(word, 0)
        if 0 < number <= MOST_IN_A_ROW:
            return number, words[:at] + words[at + 1 :]
    return 0, words


def _fields_in(words: list[str]) -> dict[str, range]:
    """Return each field that the words mention, and where. The longest phrase counts."""
    found, start = dict[str, range](), 0
    while start < len(words):
        for end in range(min(start + 4, len(words)), start, -1):
            phrase = "".join(words[start:end])
            # Alone, "first" and "last" are only words.
            if MEANINGS.get(phrase) in FIELDS and (found or phrase not in NAME_PARTS[1:]):
                found.setdefault(MEANINGS[phrase], range(start, end))
                break
        start = end
    return found


def _one_of(fields: set[str]) -> str | None:
    """Return what a title that mentions these fields holds. Two parts of a name are the whole."""
    if parts := fields.intersection(NAME_PARTS):
        return "name" if len(parts) > 1 else parts.pop()
    return min(fields, default=None)


def _owner(words: list[str]) -> Owner:
    if _COMPANIONS.intersection(words):
        return Owner.COMPANION
    if not PLAYERS.intersection(words):
        return Owner.OTHER if _OTHERS.intersection(words) else Owner.UNSAID
    # "Child's school" is another's, but "child at the event" is not.
    spans = _fields_in(words).values()
    beside = [words[at] for s in spans for at in (s.start - 1, s.stop) if 0 <= at < len(words)]
    beside += [after for word, after in pairwise(words) if word in PLAYERS]
    return Owner.OTHER if _OTHERS.intersection(beside) else Owner.PLAYER
