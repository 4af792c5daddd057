"""News of a game in play: a turn, time running out, a bot in one's seat, and the result."""

from datetime import datetime, timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.avatars import Avatar
from accounts.models import Category, Notification, Player
from accounts.notifications import Message, News, NewsKind, Reading, tell
from games.kinds import kind_of
from games.models import Ending, Match, Seat, Status, naming, with_seats
from games.news.notes import game_of

# With no clock or one this long, people may play at a sitting or may wander off.
LONG_TURN_SECONDS = 60 * 60


class TableNews(NewsKind[Match]):
    """News whose subject is a match."""

    status = Status.PLAYING

    def subjects(self) -> QuerySet[Match]:
        # Without the cards, which no message may hold.
        matches = Match.objects.filter(status=self.status).defer("snapshot", "seed")
        return matches.prefetch_related(with_seats())

    def page(self, subject: Match) -> str:
        return subject.get_absolute_url()


class YourTurn(TableNews):
    """The occasion is the position, so any move ends it."""

    name, category, is_urgent = "turn", Category.TURNS, True

    def holds(self, subject: Match, notification: Notification) -> bool:
        is_same = subject.position_version == notification.occasion
        return is_same and _is_playing(subject, notification.about)

    def message(self, subject: Match, reading: Reading) -> Message:
        names, face = _rivals(subject, reading)
        title = _("Your turn against %(names)s") % {"names": names}
        return Message(title, game_of(subject), face)

    def guardians_title(self, subject: Match, reading: Reading) -> str:
        words = {"child": reading.about.name, "names": _rivals(subject, reading)[0]}
        if subject.held_by(reading.notification.player_id):
            return _("It is %(child)s's turn in your game") % words
        return _("It is %(child)s's turn against %(names)s") % words


class TimeIsShort(TableNews):
    """The occasion is the deadline, so a move or a holiday ends it."""

    name, category, is_urgent = "time-short", Category.TIME, True
    supersedes = YourTurn.name

    def holds(self, subject: Match, notification: Notification) -> bool:
        is_same = self.is_same_deadline(subject, notification.occasion)
        return is_same and _is_playing(subject, notification.about)

    def is_same_deadline(self, match: Match, occasion: int) -> bool:
        """Return whether the clock runs as it did, but for a little time given after an outage."""
        if not (match.on_clock and match.due_at and match.turn_seconds):
            return False
        return 0 <= match.due_at.timestamp() - occasion < match.turn_seconds / 4

    def message(self, subject: Match, reading: Reading) -> Message:
        names, face = _rivals(subject, reading)
        title = _("Time is running out against %(names)s") % {"names": names}
        note = _("You have %(time)s left. Then a bot makes your move.")
        return Message(title, note % {"time": _time_until(subject.due_at)}, face)


class BotStandsIn(TableNews):
    """The occasion is when the absence began."""

    name, category, is_urgent = "stand-in", Category.TIME, True

    def holds(self, subject: Match, notification: Notification) -> bool:
        away = (seat for seat in subject.held_by(notification.about_id) if seat.is_away)
        return any(_absence(seat) == notification.occasion for seat in away)

    def message(self, subject: Match, reading: Reading) -> Message:
        names, face = _rivals(subject, reading)
        title = _("A bot is playing for you against %(names)s") % {"names": names}
        return Message(title, _("Come back, and the seat is yours again."), face)


class MatchResult(TableNews):
    name, category, status = "result", Category.RESULTS, Status.FINISHED

    def message(self, subject: Match, reading: Reading) -> Message:
        (names, face), seat = _rivals(subject, reading), _own_seat(subject, reading.about)
        winners = [one for one in subject.seated if one.place == 1]
        if subject.ended == Ending.ABANDONED or seat is None or seat.place is None:
            title = _("Your game with %(names)s has ended without a result")
        elif winners == [seat]:
            title = _("You won against %(names)s!")
        elif seat in winners:
            title = _("You shared first place in your game with %(names)s")
        elif subject.size == 2:
            title = _("%(names)s won your game")
        else:
            title = _("You came %(place)s against %(names)s")
        place = ordinal(seat.place) if seat and seat.place else ""
        return Message(title % {"names": names, "place": place}, game_of(subject), face)

    def guardians_url(self, subject: Match, guardian: Player) -> str:
        return subject.get_absolute_url()


YOUR_TURN, TIME_IS_SHORT = YourTurn(), TimeIsShort()
BOT_STANDS_IN, RESULT = BotStandsIn(), MatchResult()


def tell_of_position(match: Match) -> None:
    """Tell a locked match's players of its new position, if they are not likely to be watching."""
    if match.status == Status.FINISHED:
        tell(News(RESULT, holder, match) for holder in _absent_at_the_end(match))
    elif match.is_slow and (match.on_clock or match.clock_stopped):
        tell(turn_news(match))


def turn_news(match: Match) -> list[News]:
    """Return the news for whoever is to move, if that is a person for whom another waits."""
    seat = next((seat for seat in match.seated if seat.has_turn and not seat.bot), None)
    if seat and seat.holder and (_has_company(match) or kind_of(match).tells_every_turn):
        return [News(YOUR_TURN, seat.holder, match, match.position_version)]
    return []


def tell_of_stand_in(seat: Seat) -> None:
    """Tell whoever holds a seat that a bot has taken it over."""
    if seat.holder:
        tell([News(BOT_STANDS_IN, seat.holder, seat.match, _absence(seat))])


def _absent_at_the_end(match: Match) -> set[Player]:
    """Return those who may not have seen the match end, and did not choose to leave it."""
    is_unhurried = (match.turn_seconds or LONG_TURN_SECONDS) >= LONG_TURN_SECONDS
    may_be_left_open = is_unhurried and _has_company(match)
    return {
        seat.holder
        for seat in match.seated
        if seat.holder and (seat.absent_since or not seat.left_at)
        if match.is_slow or seat.bot or (may_be_left_open and not seat.holder.is_here)
    }


def _has_company(match: Match) -> bool:
    return len({seat.holder_id for seat in match.people}) > 1


def _is_playing(match: Match, player: Player) -> bool:
    return any(not seat.bot for seat in match.held_by(player.pk))


def _absence(seat: Seat) -> int:
    return int(seat.absent_since.timestamp()) if seat.absent_since else 0


def _own_seat(match: Match, player: Player) -> Seat | None:
    return match.seat_of(player.pk) or next(iter(match.held_by(player.pk)), None)


def _rivals(match: Match, reading: Reading) -> tuple[str, Avatar]:
    """Return whom the reader is playing, in a few words, and the face of the first."""
    own = match.held_by(reading.about.pk)
    others = [seat for seat in match.seated if seat not in own] or match.seated[1:]
    first, *rest = sorted(others, key=lambda seat: seat.is_program)
    name = naming.seat_name(first, reading.circle)
    if len(rest) == 1:
        second = naming.seat_name(rest[0], reading.circle)
        name = _("%(one)s and %(other)s") % {"one": name, "other": second}
    elif rest:
        words = ngettext("%(name)s and %(n)d other", "%(name)s and %(n)d others", len(rest))
        name = words % {"name": name, "n": len(rest)}
    return name, first.avatar_for(reading.circle)


def _time_until(deadline: datetime | None) -> str:
    now = timezone.now()
    return timeuntil(max(deadline or now, now + timedelta(minutes=1)), now, depth=1)
