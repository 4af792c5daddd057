"""A table once its cards are dealt, as one viewer sees it."""

from zoneinfo import ZoneInfo

from accounts.circles import Circle
from games.display import menus
from games.display.hand import HeldCard, hand_of
from games.display.history import moment
from games.display.recommendation import recommend
from games.display.round_over import match_over, next_round, round_over
from games.display.seats import shown_seats
from games.display.tabletop import Tabletop
from games.engine import DRAW, PASS
from games.engine.cards import card_of
from games.engine.view import advice_for
from games.kinds import kind_of
from games.live import Region
from games.models import Match, Seat, Status, naming
from games.tables import clocks, hints, talk
from games.tables.next_game import has_other_games
from games.tables.screen import Screen, onlookers, screen

# One version's tabletops, by all in which they differ, such as names, speakers and face-up hands.
Tabletops = dict[tuple[object, ...], Tabletop]


class DealtTable:
    """What one viewer may know of a table in play, and the regions that show it."""

    def __init__(self, match: Match, circle: Circle, tabletops: Tabletops, zone: str) -> None:
        self.match, self.viewer_id, self.zone = match, circle.player_id, zone
        self.names = naming.seat_names(match, circle)
        self.avatars = avatars = [seat.avatar_for(circle) for seat in match.seated]
        self.held = match.held_by(circle.player_id)
        self.alone = len(self.held) == 1  # on a shared device nobody is simply "you"
        self.playing = [seat for seat in self.held if not seat.left_at]
        self.others = menus.others_at(match, circle, self.names, avatars)
        self.may_talk = bool(self.others and self.playing)
        self.hint_has_a_cost = bool(self.playing) and hints.have_a_cost(match)

        self.own, self.pass_to = own, _ = self._screen()
        view = match.view_from(own.number if own else None)
        self.guidance = kind_of(match).guide(view) if own and not match.ended else None
        self.guided = self.guidance.move if self.guidance else None
        self.pointed = card_of(self.guided) if self.guided else None
        if self.guided:  # another move would skip parts of the lesson
            # A wild card keeps all its suits, so that it opens the picker as in any game.
            offered = (move for move in view.legal if card_of(move) == self.pointed)
            view = view._replace(legal=tuple(offered))
        self.hint = None
        if own and own.hint in view.legal:
            self.hint = recommend(view, own.hint, self.names)
            self.pointed = self.hint.card
        self.view, self.hand = view, hand_of(view)
        self.your_turn = view.turn is not None and view.turn == view.seat
        self.is_automatic = bool(own and own.bot)

        self.unread = talk.unread_phrases(match, self.held)
        speaking = talk.speaking_seats(match, self.held)
        # With no clock the listener may well be looking, and then a bubble is all that they need.
        self.is_being_said = not match.is_slow and all(
            seat in speaking and len(phrases) == 1 for seat, phrases in self.unread.items()
        )
        if not self.is_being_said:
            speaking = [one for one in speaking if one not in self.unread]
        clock, on_holiday = clocks.seconds_left(match), self._on_holiday()
        if any(seat.has_turn for seat in on_holiday):
            clock = None
        flagged = tuple(seat.number for seat in on_holiday if self.held)  # not for spectators
        if (alike := (view.hands, flagged, *self.names, *avatars, *speaking)) not in tabletops:
            seats = shown_seats(match.seated, self.names, avatars, view, speaking, clock)
            for number in flagged:
                seats[number] = seats[number]._replace(on_holiday=True)
            tabletops[alike] = Tabletop(match, view, seats, match.round_number)
        self.tabletop = tabletops[alike]
        self.told = self.tabletop.told

    def _screen(self) -> Screen:
        return screen(self.match, self.held)

    def _onlookers(self) -> list[Seat]:
        return onlookers(self.match, self.held)

    def _on_holiday(self) -> list[Seat]:
        match = self.match
        has_clocks = match.is_slow and match.status == Status.PLAYING
        return list(filter(clocks.holiday_end, match.seated)) if has_clocks else []

    def attributes(self) -> dict[str, object]:
        """Return what the page's scripts read from its root."""
        # Never after a draw: the speed of the answer would tell whether the card fitted.
        is_forced = len(self.view.legal) == 1 and not self.told.drawing
        return {
            **self._progress(),
            "data-linger": round(clocks.linger(self.match) * 1000),
            "data-called": any(seat.has_turn and not seat.bot for seat in self.playing),
            "data-forced": is_forced and not self.guidance and not self.is_automatic,
        }

    def _progress(self) -> dict[str, object]:
        """Return how far the deal has come, and for whom, where a page plays out what it missed."""
        match, done = self.match, self.told.done
        leaps, is_kept = match.is_slow or match.plays_forced, match.keeps_what_is_missed
        if not (leaps or is_kept):
            return {}
        moves = len(self.view.history)
        last_turn = self.told.drawing or (done[-1].drew + 1 if done else 0)
        return {
            "data-moves": moves,
            "data-moves-before": moves - last_turn if leaps else None,
            "data-kept": is_kept,
            "data-onlookers": " ".join(str(seat.pk) for seat in self._onlookers()),
        }

    def regions(self) -> list[Region]:
        """Return the regions from top to bottom."""
        match = self.match
        return [
            *self._unread(),
            *self.cards(),
            *self._hint_cost(),
            *([menus.talk_menu(match)] if self.may_talk else []),
            menus.table_menu(match, self.viewer_id, self.held, self.names, self.others),
        ]

    def cards(self) -> list[Region]:
        """Return the regions that follow the cards: the felt, the hand and what lies over them."""
        match, view = self.match, self.view
        # A spectator stands behind the first seat.
        near = (self.own or self.pass_to or (self.held or match.seated)[0]).number
        return [
            self.tabletop.seen_from(
                near,
                face_up=view.rules.open_hands and self.own is not None,
                own=view.seat,
                alone=self.alone,
                may_draw=DRAW in view.legal,
            ),
            self.tabletop.news,
            self._near(near),
            *self._hand(),
            Region("overlays", "games/tables/overlays.html", overlays=self._overlays()),
        ]

    def _unread(self) -> list[Region]:
        """Return the phrases that wait to be read, or nothing."""
        if not self.unread:
            return []
        said = tuple(
            (self.names[seat.number], self.avatars[seat.number], tuple(map(_in_words, phrases)))
            for seat, phrases in self.unread.items()
        )
        values = {"code": self.match.code, "said": said, "is_being_said": self.is_being_said}
        return [Region("unread", "games/tables/unread.html", **values)]

    def _near(self, number: int) -> Region:
        seat = self.tabletop.seats[number]
        if self.own:  # whose cards are in the hand below
            shown = self.tabletop.everyone[number]._replace(shown=())
            seat = self.tabletop.seat(shown, is_you=self.alone)
        return Region(
            "near",
            "games/tables/near.jinja",
            your_turn=self.your_turn,
            coached=bool(self.guidance),
            hinted=bool(self.hint),
            seat=seat,
            prompt=self._prompt(),
            buttons=self._buttons(),
        )

    def _prompt(self) -> Region:
        advice = advice_for(self.match.state, self.view.seat)
        if self.guidance:
            return Region(
                "coach",
                f"games/engine/{self.match.game}/lesson.html",
                code=self.match.code,
                step=self.guidance.step,
                mover=self.told.mover,
                advice=advice,
                centre=self.view.centre,
                pointed=self.pointed,
            )
        away = tuple(self.names[seat.number] for seat in self.playing if seat.is_away)
        all_away = bool(away) and len(away) == len(self.playing)
        return Region.shared(
            "prompt",
            "games/tables/prompt.jinja",
            mover=self.told.mover,
            your_turn=self.your_turn,
            paused=clocks.is_paused(self.match),
            away=all_away,
            rated=self.match.is_strictly_rated,
            away_is_last=kind_of(self.match).away_counts_as_left,
            clock_stopped=self.match.clock_stopped,
            sharers_away=() if all_away else away,
            pass_to=self.pass_to and self.names[self.pass_to.number],
            hint=self.hint,
            advice=advice,
            alone=self.alone,
            seated=bool(self.held),
            plays=bool(self.playing),
            missed=bool(self.own and self.own.missed),
            holiday_end=self._holiday_end(),
        )

    def _holiday_end(self) -> str:
        """Return until when the clock waits for whoever is to move. Spectators are not told."""
        if self.view.turn is None or not self.held:
            return ""
        end = clocks.holiday_end(self.match.seated[self.view.turn])
        return moment(end.astimezone(ZoneInfo(self.zone))) if end else ""

    def _has_next_game(self) -> bool:
        """Return whether a slow table has no more need of the viewer, who has other games."""
        if not (self.match.is_slow and self.viewer_id and self.held):
            return False
        is_needed = any(seat.has_turn or seat.is_away for seat in self.playing)
        return not is_needed and has_other_games(self.viewer_id, after=self.match.code)

    def _buttons(self) -> Region:
        legal, in_play = self.view.legal, self.view.turn is not None
        # With a pass too, or to ask after a draw would tell the table that the card fits.
        may_ask = len(legal) > 1 or (legal == (PASS,) and self.told.drawing > 0)
        offers_hint = may_ask and hints.are_given(self.match)
        return Region.shared(
            "",
            "games/tables/buttons.html",
            code=self.match.code,
            may_go_home=in_play and bool(self.held) and not self.playing,
            may_come_back=in_play and any(seat.is_away for seat in self.playing),
            has_next_game=in_play and self._has_next_game(),
            offers_hint=offers_hint and not self.hint and not self.is_automatic,
            hint_has_a_cost=offers_hint and self.hint_has_a_cost,
            may_draw=DRAW in legal,
            may_pass=PASS in legal,
            has_choice=len(legal) > 1,
            hinted=self.hint.move if self.hint else "",
            drawn=tuple(self._playable()) if PASS in legal else (),
        )

    def _hint_cost(self) -> list[Region]:
        """Return the question that comes before a match's first hint, or nothing.

        It stays on the page between turns, so that no move has to send it.
        """
        if not self.hint_has_a_cost:
            return []
        template, has_company = "games/tables/hint_cost.html", len(self.match.people) > 1
        return [Region.shared("hint-cost", template, code=self.match.code, has_company=has_company)]

    def _hand(self) -> list[Region]:
        """Return the viewer's cards, the cover over a shared device's, or nothing."""
        if self.own:
            # Enough to tell this deal's cards from the last's, and all tables share the drawings.
            deal, template = self.match.round_number % 2, "games/tables/held_card.jinja"
            cards = [
                Region.shared("", template, mine=one, deal=deal, pointed=one.card == self.pointed)
                for one in self.hand
            ]
            values = {"seat": self.own.number, "your_turn": self.your_turn, "cards": cards}
            return [Region("hand", "games/tables/hand.jinja", **values)]
        if not (self.playing and self.told.mover):
            return []
        offered = [self.pass_to] if self.pass_to else self.playing
        return [
            Region(
                "cover",
                "games/tables/cover.html",
                code=self.match.code,
                seats=tuple((seat.pk, self.names[seat.number]) for seat in offered),
                is_passing=bool(self.pass_to),
            )
        ]

    def _overlays(self) -> list[Region]:
        """Return a suit picker for each wild card that fits, or the score sheet."""
        if self.view.turn is None:
            return [self._round_over()]
        wild = (one for one in self._playable() if len(one.moves) > 1)
        template = "games/tables/suit_picker.html"
        return [Region("", template, mine=one, hint=self.hint, only=self.guided) for one in wild]

    def _round_over(self) -> Region:
        match, coached = self.match, bool(self.guidance)
        if match.status == Status.FINISHED:
            onward = match_over(match, self.held, coached=coached, has_next=self._has_next_game())
        else:
            onward = next_round(match, self.held, self.names, has_next=self._has_next_game())
        return round_over(match, self.held, self.names, self.avatars, onward, coached=coached)

    def _playable(self) -> list[HeldCard]:
        return [one for one in self.hand if one.moves and one.copy == 1]


def _in_words(phrase: str) -> tuple[str, str]:
    picture, words = talk.PHRASES[phrase]
    return picture, str(words)
