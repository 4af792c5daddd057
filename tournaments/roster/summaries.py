"""Rows that stand among the entrants but are nobody: totals, averages and second headers."""

from collections.abc import Mapping, Sequence

from tournaments.roster.rows import Row
from tournaments.roster.titles import read_title
from tournaments.roster.values import has_address
from tournaments.roster.words import NAME_PARTS, meaning, plain, vocabulary

_SUMS = vocabulary(
    """total totals subtotal sum count average averages avg mean median summe gesamt zwischensumme
    anzahl durchschnitt mittelwert moyenne somme effectif promedio media média suma totaal totale
    gemiddelde aantal totalt summa antal yhteensä keskiarvo razem średnia celkem průměr összesen
    std stdev deviation átlag итого всего среднее"""
)
_LABELS = _SUMS | vocabulary(
    """date due points possible maximum minimum highest lowest weight weighting category datum
    punkte punktzahl barème coefficient fecha puntos data punti pontos punten poäng"""
)
_EXTREMES = {"max", "min"}  # names too, so each counts only with the other or with a label
_BESIDE = _EXTREMES | vocabulary(
    """class overall grand group year score marks grade out of number players participants entrants
    attendees pupils students people général classe de la clase posibles mögliche teilnehmer dev
    standard maximale"""
)
# Their words are names too, or say too little alone.
_PHRASES = ("out of", "number of", "page of", "high score", "low score", "top score")
# German and Dutch join words, as in "Klassendurchschnitt".
_ENDINGS = ("durchschnitt", "punktzahl", "anzahl", "summe", "mittelwert", "gemiddelde")
_SECOND_HEADERS = ("Open-Ended Response", '{"ImportId"')  # of SurveyMonkey and Qualtrics


def summary_rows(body: Sequence[Row], columns: Mapping[str, int], has_header: bool) -> set[int]:
    """Return the numbers of the rows that sum up or describe the list.

    A row with an address, or with a first and a last name, is always somebody.
    """
    parts = [columns[part] for part in NAME_PARTS if part in columns]
    labels = {row.number: words for row in body if (words := _label(row, parts))}
    alone = {words[0] for words in labels.values() if not words[1:]}
    if not alone >= _EXTREMES:
        labels = {n: words for n, words in labels.items() if not _EXTREMES.issuperset(words)}
    if not (people := [row for row in body if row.number not in labels]):
        return set()
    usual = _usual_shape(people[:200], parts)
    found = set()
    for row in body:
        if words := labels.get(row.number, []):
            closes = row.number > people[-1].number and not _SUMS.isdisjoint(words)
            has_figures = any(character.isdigit() for character in "".join(row.cells))
            is_odd = bool(words[1:]) or not usual <= _shape(row, parts)
            if closes or (has_figures and is_odd) or (words[1:] and row.number < people[0].number):
                found.add(row.number)
    top = body[:2] if has_header else []
    return found | {row.number for row in top if _is_second_header(row, parts)}


def _label(row: Row, parts: Sequence[int]) -> list[str]:
    """Return the words in a row's name, if they are all words for a summary."""
    named = [cell for cell in map(row.at, parts) if any(map(str.isalpha, cell))]
    words = plain(named[0] if named else row.filled[0])
    words = [_ending(word) for word in words if not any(map(str.isdigit, word))]
    is_phrase = " ".join(words[:2]) in _PHRASES
    is_label = is_phrase or _LABELS.intersection(words) or _EXTREMES.issuperset(words)
    rest = words[2:] if is_phrase else words
    if named[1:] or not is_label or not all(w in _LABELS or w in _BESIDE for w in rest):
        return []
    return [] if any(map(has_address, row.cells)) else words


def _ending(word: str) -> str:
    return next(filter(word.endswith, _ENDINGS), word)


def _shape(row: Row, parts: Sequence[int]) -> set[int]:
    """Return the columns that a row fills, and -1 if its name has several words."""
    filled = {at for at, cell in enumerate(row.cells) if cell}
    words = [word for word in " ".join(map(row.at, parts)).split() if word[0].isalpha()]
    return filled | {-1} if words[1:] else filled


def _usual_shape(people: Sequence[Row], parts: Sequence[int]) -> set[int]:
    shapes = [_shape(row, parts) for row in people]
    return {at for at in set().union(*shapes) if 2 * sum(at in s for s in shapes) > len(shapes)}


def _is_second_header(row: Row, parts: Sequence[int]) -> bool:
    names = list(filter(None, map(row.at, parts)))
    if not names or any(map(has_address, row.cells)):
        return False
    is_question = names[0].count(" ") > 2 and read_title(names[0]).field in NAME_PARTS
    has_titles = meaning(names[0]) and len({meaning(cell) for cell in row.filled} - {None}) > 1
    return bool(names[0].startswith(_SECOND_HEADERS) or is_question or has_titles)
