"""A site with a long history: the demo's matches, copied over and over among many players.

The copies have seats, results and ratings. They have no rounds or moves, which no list reads.
"""

from copy import copy
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Match, Rating, RatingChange, Result, Seat, with_seats
from games.models.match import new_code, new_seed
from games.ratings.ledger import RatingsInMemory
from goboom_site import demo

MATCHES_A_PLAYER = 33  # the site has one player for every so many matches
KEEN_SHARE = 10  # the first player sits in one match of so many
BATCH = 2000


class BigSite:
    def __init__(self, most: int) -> None:
        with transaction.atomic():
            list(demo.sample_matches(demo.sample_players("")))
        self.patterns = list(Match.objects.prefetch_related(with_seats("", "result")))
        self.chance, self.book, self.made = Random(1), RatingsInMemory(), 0
        self.players: list[Player] = []
        self.step = timedelta(days=1000) / most

    def grow_to(self, size: int) -> None:
        """Ends now, and so overlaps what an earlier call made."""
        wanted = range(len(self.players), size // MATCHES_A_PLAYER)
        self.players += Player.objects.bulk_create(Player(username=f"sample{n}") for n in wanted)
        now = timezone.now()
        for first in range(self.made, size, BATCH):
            numbers = range(first, min(size, first + BATCH))
            self._store([self._copy(n, now - (size - n) * self.step) for n in numbers])
        self.made = size
        Rating.objects.all().delete()
        Rating.objects.bulk_create(self.book.values(), BATCH)

    def _copy(self, number: int, when: datetime) -> Match:
        pattern = self.chance.choice(self.patterns)
        match = copy(pattern)
        match.pk, match.code, match.seed = None, new_code(), new_seed()
        match.finished_at, match.public = when, self.chance.random() < 0.8
        match.seated = match.seated = [copy(seat) for seat in pattern.seated]
        people = self.chance.sample(self.players[2:], len(match.people))
        if number % KEEN_SHARE == 0:
            people[0] = self.players[0]
            if number % KEEN_SHARE**2 == 0 and people[1:]:  # a rival, in a tenth of those
                people[1] = self.players[1]
        for seat, player in zip(match.people, people, strict=True):
            seat.player = player
        return match

    def _store(self, matches: list[Match]) -> None:
        Match.objects.bulk_create(matches)
        results = []
        for match in matches:
            for seat in match.seated:
                result = copy(seat.result)
                seat.pk, seat.match, result.match, result.player = None, match, match, seat.player
                result.finished_at, result.public = (
                    match.finished_at or timezone.now(),
                    match.public,
                )
                results.append((seat, result))
        Seat.objects.bulk_create(seat for seat, _ in results)
        for seat, result in results:
            result.seat = seat
        Result.objects.bulk_create(result for _, result in results)
        rated = (match for match in matches if match.rated and match.seated[0].place)
        RatingChange.objects.bulk_create(one for match in rated for one in self.book.apply(match))
