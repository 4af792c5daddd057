"""What people answer on a form: yes or no, whether they are coming, and whether a child."""

import re
from enum import Enum, auto
from functools import lru_cache

from tournaments.roster.words import plain, vocabulary

_YES = vocabulary(
    """yes y yep true x 1 ok ja j wahr oui vrai sí sì sim verdadero vero waar kyllä jah tak ano áno
    igen da taip evet да так \u03bd\u03b1\u03b9"""
)
_NO = vocabulary(
    """no n nope false 0 nein falsch non faux falso não nee onwaar nej nei ei nie ne nem nu nē hayir
    нет ні не όχι"""
)
_SIGNS = dict.fromkeys("✓✔✅☑👍", True) | dict.fromkeys("✗✘❌👎", False)
_CLAUSE_END = re.compile(r"[,.;:!(/]| [-\u2013\u2014]")

# Words for taking part, in a question or in its answer.
COMING = vocabulary(
    """coming come attend attending attendance going join joining play playing participate
    go participating participation part make there present available availability komme kommst kommt
    kommen teil teilnahme teilnehmen dabei anwesend viens vient venez venir présent présente
    présence participe participez participer disponible asiste asistir asistiré asistirá asistirás
    asistencia vienes voy participa vengo vieni partecipo partecipi partecipa partecipazione
    presenza vou vai vem presença comparecer kom komt komen aanwezig deelname kommer deltar deltager
    osallistun osallistu osallistutko tule tuletko będę będziesz przyjdę przyjdziesz obecność udział
    přijdu přijdeš účast jövök jössz részvétel приду придёте придёшь участие участвую"""
)
_AGREED = vocabulary(
    """accepted confirmed checked registered booked completed complete paid approved valid active
    zugesagt angemeldet bestätigt bezahlt validé confirmé inscrit payé confirmado pagado confermato
    pagato aangemeld bevestigd anmäld"""
)
_POLITE = vocabulary("sorry thanks thank you unfortunately this time leider danke merci gracias")
_NEGATIONS = _NO - {"n", "0", "false"} | vocabulary(
    "not cannot cant wont t unable nicht keine pas niet inte ikke ej en"
)
_AWAY = vocabulary(
    """declined decline cancelled canceled cancellation refunded withdrawn withdrew absent
    unavailable void voided denied refused
    apologies regrets dropped deleted rejected abgesagt absage abgemeldet storniert
    erstattet abgelehnt abwesend zurückgezogen verhindert annulé annulée remboursé refusé absente
    désisté excusé forfait cancelado cancelada anulado reembolsado rechazado ausente retirado
    annullato rimborsato rifiutato assente ritirato recusado desistiu afgemeld afgezegd geannuleerd
    afwezig terugbetaald avbokad avböjt avanmäld återbetald afbud afmeldt avslått avmeldt
    kansellert peruttu perunut anulowano anulowany rezygnacja nieobecny nieobecna zrušeno omluven
    nepřijdu lemondva отказ отменён отменено возврат"""
)
_UNSURE = vocabulary(
    """maybe perhaps tentative unsure sure undecided unknown pending invited waiting waitlist
    waitlisted unanswered response responded reply replied answer answered yet might if partially
    vielleicht unsicher offen warteliste antwort peut attente réponse quizás quizá vez respuesta sé
    forse talvez misschien kanske kanskje måske ehkä może možná talán возможно"""
)
# "Can't wait to play" is no refusal.
_EAGER = vocabulary("wait problem late until before till")
_IN_REPLIES = COMING | _NEGATIONS | _AWAY | vocabulary("maybe can won it to sorry leider")

YOUNG = vocabulary(
    """child kid minor junior youth underage pupil kind minderjährig jugend jugendlich enfant mineur
    mineure niño niña menor infantil bambino bambina minore minorenne criança minderjarig jeugd barn
    lapsi alaikäinen dziecko niepełnoletni dítě gyerek gyermek kiskorú copil çocuk ребёнок дитина
    παιδί"""
)
GROWN = vocabulary(
    """adult grown senior parent grandparent erwachsen erwachsene erwachsener volljährig adulte
    majeur adulto adulta maggiorenne volwassen volwassene vuxen voksen aikuinen dorosły dospělý
    felnőtt взрослый"""
)
_UNDER = re.compile(r"\b(under|u|unter|moins de|menor de|onder) ?([5-9]|1[0-8])s?\b")
_OVER = re.compile(r"\b(over|uber|ab|plus de|mayor de) ?(18|21)s?\b|\b18 (or|and) (over|older)\b")


class Reply(Enum):
    """What a cell says about coming."""

    YES = auto()
    NO = auto()  # to whatever was asked
    AWAY = auto()  # in so many words, as "Not attending"
    UNSURE = auto()


@lru_cache(maxsize=1024)
def yes_or_no(text: str) -> bool | None:
    """Return whether a cell starts with yes or with no, or None if with neither."""
    if text[:1] in _SIGNS:
        return _SIGNS[text[0]]
    words = plain(_CLAUSE_END.split(text[:200], maxsplit=1)[0])
    if len(words) != 1 or (len(words[0]) == 1 and len(text) > 1 and text[1:] != ".0"):
        return None  # such as "No reply", "N/A" or "1/4/27"
    return True if words[0] in _YES else False if words[0] in _NO else None


@lru_cache(maxsize=1024)
def read_reply(text: str) -> Reply | None:
    """Return what a cell says about coming, or None if nothing."""
    said, words = yes_or_no(text), set(plain(text))
    if said:
        return Reply.YES
    if said is None and words & _UNSURE:
        return Reply.UNSURE
    if words & _AWAY:
        return Reply.AWAY if said is False or not words & _NEGATIONS else None
    if words & COMING and words & _NEGATIONS and not words & _EAGER:
        return Reply.AWAY
    rest = words - _POLITE
    if said is False or (rest and rest <= _NO - {"n", "0"} | {"not", "out", "sick", "ill", "away"}):
        return Reply.NO
    is_keen = words & (COMING | _AGREED) and (words & _EAGER or not words & _NEGATIONS)
    return Reply.YES if is_keen or rest == {"in"} else None


@lru_cache(maxsize=1024)
def is_only_reply(text: str) -> bool:
    """Return whether a few words are a reply and hold no name, as "Not coming" does."""
    words = [word for word in plain(text) if not word.isdigit()]
    return _IN_REPLIES.issuperset(words) and read_reply(" ".join(words)) is not None


def age_group(text: str) -> bool | None:
    """Return True if the text speaks only of children, False if only of adults, or else None."""
    words = plain(text)
    young = bool(YOUNG.intersection(words) or _UNDER.search(" ".join(words)))
    grown = bool(GROWN.intersection(words) or _OVER.search(" ".join(words)) or "18+" in text)
    return None if young == grown else young
