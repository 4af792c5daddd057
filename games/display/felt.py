"""A table with cards on it."""

from typing import Any, NamedTuple

from games import hints, lesson, pace, talk
from games.display.advice import advice
from games.display.hand import hand_of
from games.display.seats import around, chairs
from games.display.sheet import latest_sheet
from games.display.turns import news, turns
from games.engine import PASS, View
from games.engine.view import advice_for
from games.live import Viewer
from games.models import Kind, Match, Pace, Seat, Status


class Screen(NamedTuple):
    """Whose hand a device shows, or whom it has to be passed to first."""

    seat: Seat | None
    pass_to: Seat | None = None


def screen(match: Match, held: list[Seat]) -> Screen:
    playing = [seat for seat in held if not seat.left_at]
    if len(held) < 2 or not playing:
        return Screen(playing[0] if playing else None)
    mover = next((seat for seat in playing if seat.has_turn and not seat.bot), None)
    showing = next((seat for seat in playing if seat.showing), None)
    if match.rules.open_hands:
        return Screen(mover or playing[0])
    return Screen(None, mover) if mover and mover != showing else Screen(showing)


def felt(match: Match, viewer: Viewer, held: list[Seat]) -> dict[str, Any]:
    playing = [seat for seat in held if not seat.left_at]
    own, pass_to = screen(match, held)
    view = match.view_from(own.number if own else None)
    everyone = chairs(match.seated, view, talk.heard(match, held))
    near = next((seat.number for seat in (own, pass_to, *held) if seat), None)
    face_up = view.rules.open_hands and own is not None
    told = turns(view, everyone)
    coached = match.kind == Kind.LESSON and own is not None and not match.ended
    pointed = lesson.suggestion(view) if coached else None
    if pointed:  # another lead would skip parts of the lesson
        view = view._replace(legal=(pointed,))
    hint = advice(view, own.hint, match.seated) if own and own.hint in view.legal else None
    # With a pass too, or to ask after a draw would tell the table that the card fits.
    may_ask = hints.are_given(match) and (
        len(view.legal) > 1 or (view.legal == (PASS,) and told.drawing)
    )
    return {
        "own": own,
        "me": held[0] if len(held) == 1 else None,  # on a shared device nobody is simply "you"
        "playing": playing,
        "pass_to": pass_to,
        "away": any(seat.is_away for seat in playing),
        "view": view,
        "round_number": match.round_number,
        "face_up": face_up,
        "sides": around(everyone, near, open_hands=face_up),
        "mover": None if view.turn is None else everyone[view.turn],
        "called": any(seat.has_turn and not seat.bot for seat in playing),
        "turns": told,
        "news": news(told, match.size),
        "advice": advice_for(match.state, view.seat),
        "hand": hand_of(view),
        "forced": _is_forced(view, told.drawing) and not coached and not (own and own.bot),
        "linger": round(pace.linger(match) * 1000),
        "seconds_left": pace.seconds_left(match),
        "step": lesson.step(view) if coached else None,
        "pointed": hint.card if hint else pointed,
        "hint": hint,
        "offers_hint": may_ask and not hint and not (own and own.bot),
        "sheet": latest_sheet(match) if view.turn is None else None,
        "reading": [seat for seat in match.seated if not (seat.ready or seat.bot)],
        "revealed": match.shuffler
        if match.status == Status.FINISHED and match.kind != Kind.LESSON
        else None,
        "hosting": bool(playing) and viewer.player_id == match.host_id,
        "muted": {seat_id for seat in held for seat_id in seat.muted},
        "phrases": talk.PHRASES,
        "paces": Pace.choices,
    }


def _is_forced(view: View[Any], drawn: int) -> bool:
    # Never after a draw: the speed of the answer would tell whether the card fitted.
    return len(view.legal) == 1 and not drawn
