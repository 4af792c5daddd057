"""Taking matches into the ratings: each once, and in an order that a rebuild can follow."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from django.db import transaction

from games.models import Match, RatedMatch, Rating, RatingChange, Seat, Verdict, with_seats
from games.models.rating import ALL_TIME, Skill
from games.ratings import skill, verdicts

BATCH = 500
FIGURES = ["mu", "sigma", "matches"]

Key = tuple[int, str, str]  # player, game and month


class RatingsInMemory(dict[Key, Rating]):
    """Ratings by player, game and month. Somebody who has none yet gets the starting one."""

    def __missing__(self, key: Key) -> Rating:
        return self.setdefault(key, Rating(player_id=key[0], game=key[1], month=key[2]))

    def apply(self, match: Match) -> list[RatingChange]:
        """Move ratings by a match as its verdicts say, and return the changes. Nothing is saved."""
        seats = [seat for seat in match.seated if not seat.is_uncounted]
        before = [self[_key_of(seat, ALL_TIME)].points for seat in seats]
        for month in _months(match):
            skills = {seat: self._skill(_key_of(seat, month)) for seat in match.seated}
            for seat, new in _skills_after(match, skills).items():
                rating = self[_key_of(seat, month)]
                rating.mu, rating.sigma, rating.matches = *new, rating.matches + 1
        assert match.finished_at
        after = [self[_key_of(seat, ALL_TIME)] for seat in seats]
        return [
            RatingChange(
                seat=seat,
                player_id=rating.player_id,
                game=match.game,
                number=rating.matches,
                before=was,
                after=rating.points,
                at=match.finished_at,
                public=match.public,
            )
            for seat, was, rating in zip(seats, before, after, strict=True)
        ]

    def _skill(self, key: Key) -> Skill:
        """Return a player's skill, without giving them a rating if they have none."""
        return Skill(self[key].mu, self[key].sigma) if key in self else Skill()


def _skills_after(match: Match, skills: Mapping[Seat, Skill]) -> dict[Seat, Skill]:
    """Return the new skill of each seat whose rating the match moves."""

    def contest(places: Mapping[Seat, int]) -> dict[Seat, Skill]:
        before = [skills[seat] for seat in places]
        after = skill.after_match(match.rules, before, list(places.values()))
        return dict(zip(places, after, strict=True))

    places = {seat: seat.place or match.size for seat in match.seated}
    penalised = [seat for seat in places if seat.verdict == Verdict.PENALTY]
    played = {s: place for s, place in places.items() if not (s.is_uncounted or s in penalised)}
    # Each is put below the whole table, or of two who left, the later would gain.
    losses = {seat: contest(places | {seat: match.size + 1})[seat] for seat in penalised}
    return losses | (contest(played) if played else {})


def month_of(moment: datetime) -> str:
    """Return the month of a moment in UTC, written as 2031-05."""
    return f"{moment.astimezone(UTC):%Y-%m}"


def rate(match: Match) -> None:
    """Decide for whom a finished match counts, and move their ratings for all time and its month.

    The caller holds the match's lock. The database refuses to rate a match twice.
    """
    if match.is_strictly_rated:
        verdicts.decide(match)
    if all(seat.is_uncounted for seat in match.seated):
        return
    wanted = [_key_of(seat, month) for month in _months(match) for seat in match.seated]
    # Sorted, so that two matches with the same new players cannot each wait for the other.
    starting = [RatingsInMemory()[key] for key in sorted(wanted)]
    Rating.objects.bulk_create(starting, ignore_conflicts=True)
    held = Rating.objects.filter(
        player__in=[key[0] for key in wanted], game=match.game, month__in=_months(match)
    )
    locked = held.select_for_update().order_by("pk")
    in_memory = RatingsInMemory({_key(rating): rating for rating in locked})
    # Numbered only now: matches that share a player then stand in the order they took effect.
    RatedMatch.objects.create(match=match)
    RatingChange.objects.bulk_create(in_memory.apply(match))
    Rating.objects.bulk_update(in_memory.values(), FIGURES)
    # A newcomer for whom it did not count had a rating only so that there was a row to lock.
    if unearned := [rating.pk for rating in in_memory.values() if not rating.matches]:
        Rating.objects.filter(pk__in=unearned).delete()


def rebuild_ratings() -> Iterator[int]:
    """Rate every rated match again, while people play, and yield how many each step took."""
    in_memory = RatingsInMemory()
    entries = RatedMatch.objects.order_by("pk").values_list("pk", flat=True)
    known = list(entries.all())
    for first in range(0, len(known), BATCH):
        yield _replay(in_memory, known[first : first + BATCH])
    with transaction.atomic():
        stored = list(Rating.objects.select_for_update().order_by("pk"))
        late = _replay(in_memory, sorted(set(entries.all()) - set(known)))
        unearned = [old.pk for old in stored if _key(old) not in in_memory]
        Rating.objects.filter(pk__in=unearned).delete()
        wrong = []
        for old in stored:
            if (new := in_memory.pop(_key(old), None)) and _figures(new) != _figures(old):
                new.pk = old.pk
                wrong.append(new)
        Rating.objects.bulk_update(wrong, FIGURES, BATCH)
        # A rating that has appeared since the others were locked is right as it is.
        Rating.objects.bulk_create(in_memory.values(), BATCH, ignore_conflicts=True)
    yield late


def _replay(in_memory: RatingsInMemory, entries: Sequence[int]) -> int:
    matches = Match.objects.filter(rating_entry__in=entries).order_by("rating_entry")
    matches = matches.defer("snapshot").prefetch_related(with_seats())
    RatingChange.objects.bulk_create(
        [change for match in matches for change in in_memory.apply(match)],
        update_conflicts=True,
        update_fields=["player", "game", "number", "before", "after", "at", "public"],
        unique_fields=["seat"],
    )
    return len(entries)


def _months(match: Match) -> list[str]:
    assert match.finished_at
    return [ALL_TIME, month_of(match.finished_at)]


def _key_of(seat: Seat, month: str) -> Key:
    assert seat.player_id
    return seat.player_id, seat.match.game, month


def _key(rating: Rating) -> Key:
    return rating.player_id, rating.game, rating.month


def _figures(rating: Rating) -> list[float]:
    return [getattr(rating, name) for name in FIGURES]
