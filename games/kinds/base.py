"""The interface of a kind of table, with the behaviour of an ordinary one."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django_stubs_ext import StrOrPromise

from games.bots import BOTS
from games.bots.fallback import move_or_fallback
from games.coach.lessons import Step
from games.engine import Move, View
from games.engine.cards import Cards
from games.models import Character, Match, Seat

# For the last to sit down to see the seal and add to the shuffle.
BEFORE_START = timedelta(seconds=3)


class Guidance(NamedTuple):
    """What a guided player is told, and the only move that they are offered."""

    step: Step
    move: Move | None


class TableKind:
    """A table that somebody opens and hosts, and others join. The other kinds override this.

    The methods that change a match are called from `games.tables`, which holds its lock.
    """

    title: StrOrPromise = ""  # in place of the game's name

    # Seating
    assigns_seats = False  # so that people come to theirs, and nobody sits, leaves or invites
    has_host = True  # who starts the game and removes players
    fills_itself = False  # with whoever asks for such a game, so that nobody is invited
    insists_on_rating = True  # if not, somebody who cannot be rated makes the match unrated
    # When a seat at a public table is freed, if its page is closed. An open one calls every 15 s.
    seat_timeout: timedelta | None = timedelta(minutes=5)
    waits_for_players = True  # if its seats are assigned: until they have come
    arrives_by_itself = False  # whoever has its page on show need not press "I'm here"

    # Play
    misses_before_away = 2  # turns in a row lost to the clock, after which a bot stands in
    away_counts_as_left = False  # at the end, as it does at any rated table
    is_shuffled = True  # from the sealed seed, so that the deal can be checked
    gives_hints = True
    waits_for_go_on = False  # whether a bot waits for a button before it clears a trick
    plays_on_without_people = False
    pauses_for_holidays = True  # if its clock is slow
    tells_every_turn = False  # of a slow game, even to somebody who plays only bots
    leaving_note: StrOrPromise = ""  # for somebody who is about to resign

    # Afterwards
    is_aided = False  # and so left out of the statistics
    gives_trophies = True
    gives_feats = True  # not where others get the same cards, which such a trophy would tell of
    offers_rematch = True
    has_daily_limit = True  # on the rated matches that count between the same people
    counts_caught_cards = True  # in statistics, which cannot keep a card secret for a while
    belongs_to_event = False  # which is told the result, and tidies its own tables away

    def heading(self, match: Match) -> str:
        """Return what stands above the table in place of the game's name, if anything."""
        return str(self.title)

    def may_add_bots(self, match: Match, player_id: int | None) -> bool:
        """Return whether this player may seat bots at the waiting table."""
        return self.is_host(match, player_id)

    def is_host(self, match: Match, player_id: int | None) -> bool:
        """Return whether this player is in charge of the table."""
        return self.has_host and player_id is not None and player_id == match.host_id

    def awaits(self, seat: Seat) -> bool:
        """Return whether the table is ready, but for this seat's player, who has yet to come."""
        return False

    def seat_freed(self, match: Match) -> None:
        """Tidy a waiting table that somebody has left. If it was the host, the next takes over."""
        holders = [seat.holder_id for seat in match.people]
        if match.host_id not in holders:
            match.host_id = holders[0] if holders else None

    def schedule_start(self, match: Match) -> None:
        """Set when a waiting table starts by itself."""
        is_ready = match.starts_when_full and not match.free_seats
        match.due_at, match.on_clock = timezone.now() + BEFORE_START if is_ready else None, False

    def line_up(self, match: Match) -> None:
        """Number those who will play from 0, just before the first deal."""
        for number, seat in enumerate(match.seated):
            if seat.number != number:
                seat.number = number
                seat.save(update_fields=["number"])

    def deal(self, match: Match) -> tuple[int, Cards]:
        """Return the dealer and the pack for the match's current round."""
        shuffler, number = match.shuffler, match.round_number
        return shuffler.dealer(match.rules, number), shuffler.pack(match.rules, number)

    def character(self, match: Match) -> Character | None:
        """Return whom the match is against, if it is one of the ladder's."""
        return None

    def bot_move(self, match: Match, level: str) -> Move:
        """Return the move of a bot of this level for the seat whose turn it is. No lock is held."""
        return move_or_fallback(BOTS[level], match.view_from(match.state.turn))

    def finished(self, match: Match) -> None:
        """Store whatever else follows from a match that has just ended, in any way."""

    def has_walked_off(self, seat: Seat) -> bool:
        """Return whether a finished match's player had resigned, or was away at its end."""
        return bool(seat.holder_id and (seat.left_at or seat.missed >= self.misses_before_away))

    def has_forfeited(self, seat: Seat) -> bool:
        """Return whether a finished match's event takes a seat's player as never having come."""
        return False

    def pause_url(self, match: Match) -> str:
        """Return where to post so as not to be given another table, if one is about to follow."""
        return ""

    def result_url(self, match: Match) -> str:
        """Return the page that a finished table leads on to, if it has one of its own."""
        return ""

    def guide(self, view: View[Any]) -> Guidance | None:
        """Return what to tell the player who has this view, if the table guides them."""
        return None
