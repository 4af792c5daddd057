"""The template context of a table once its cards are dealt."""

from typing import Any, NamedTuple

from games.display.recommendation import recommend
from games.display.seats import shown_seats
from games.display.sheet import latest_sheet
from games.display.tabletop import tabletop
from games.display.turns import news
from games.engine import PASS, View
from games.engine.view import advice_for
from games.kinds import kind_of
from games.live import Viewer
from games.models import Match, Seat, Status, naming
from games.tables import clocks, hints, talk


class Screen(NamedTuple):
    """Whose hand a device shows, or whom it has to be passed to first."""

    seat: Seat | None
    pass_to: Seat | None = None


def screen(match: Match, held: list[Seat]) -> Screen:
    """Return what a device that holds these seats shows."""
    playing = [seat for seat in held if not seat.left_at]
    if len(held) < 2 or not playing:
        return Screen(playing[0] if playing else None)
    mover = next((seat for seat in playing if seat.has_turn and not seat.bot), None)
    showing = next((seat for seat in playing if seat.showing), None)
    if match.rules.open_hands:
        return Screen(mover or playing[0])
    return Screen(None, mover) if mover and mover != showing else Screen(showing)


class Menu(NamedTuple):
    """What the table's menu offers one viewer."""

    event_url: str
    pace: str  # if the viewer may change it
    may_leave: tuple[tuple[int, str], ...]  # each seat's id and name
    may_mute: bool
    is_alone: bool


def table_in_play(match: Match, viewer: Viewer, held: list[Seat]) -> dict[str, Any]:
    """Return the context of a dealt table, for a viewer who holds the seats `held`."""
    playing = [seat for seat in held if not seat.left_at]
    own, pass_to = screen(match, held)
    names = naming.seat_names(match, viewer.player_id)
    view = match.view_from(own.number if own else None)
    guidance = kind_of(match).guide(view) if own and not match.ended else None
    if pointed := guidance.card if guidance else None:
        view = view._replace(legal=(pointed,))  # another lead would skip parts of the lesson
    everyone = shown_seats(
        match.seated, names, view, talk.speaking_seats(match, held), clocks.seconds_left(match)
    )
    near = next((seat.number for seat in (own, pass_to, *held) if seat), None)
    shown = tabletop(match, view, everyone, near, face_up=view.rules.open_hands and own is not None)
    told, in_play, is_auto = shown["turns"], view.turn is not None, bool(own and own.bot)
    hint = recommend(view, own.hint, names) if own and own.hint in view.legal else None
    # With a pass too, or to ask after a draw would tell the table that the card fits.
    may_ask = len(view.legal) > 1 or (view.legal == (PASS,) and told.drawing > 0)
    away = any(seat.is_away for seat in playing)
    alone = len(held) == 1  # on a shared device nobody is simply "you"
    return {
        **shown,
        **({"sheet": None} if in_play else _round_over(match, names)),
        "own": own,
        "alone": alone,
        "me": held[0] if alone else None,
        "playing": playing,
        "plays": bool(playing),
        "pass_to": pass_to,
        "pass_to_name": pass_to and names[pass_to.number],
        "away": away,
        "missed": bool(own and own.missed),
        "round_number": match.round_number,
        "your_turn": in_play and view.turn == view.seat,
        "called": any(seat.has_turn and not seat.bot for seat in playing),
        "news": news(told, match.size),
        "advice": advice_for(match.state, view.seat),
        "naming": [one for one in shown["hand"] if len(one.moves) > 1 and one.copy == 1],
        "may_pass": PASS in view.legal,
        "may_go_home": in_play and bool(held) and not playing,
        "may_come_back": in_play and away,
        "forced": _is_forced(view, told.drawing) and not guidance and not is_auto,
        "linger": round(clocks.linger(match) * 1000),
        "step": guidance.step if guidance else None,
        "pointed": hint.card if hint else pointed,
        "hint": hint,
        "offers_hint": may_ask and hints.are_given(match) and not hint and not is_auto,
        "menu": _menu(match, viewer, names, held, [] if match.finished_at else playing),
    }


def _menu(
    match: Match, viewer: Viewer, names: list[str], held: list[Seat], playing: list[Seat]
) -> Menu:
    return Menu(
        event_url=match.event_url,
        pace=match.pace if playing and viewer.player_id == match.host_id else "",
        may_leave=tuple((seat.pk, names[seat.number]) for seat in playing),
        may_mute=bool(held),
        is_alone=len(held) == 1,
    )


def _round_over(match: Match, names: list[str]) -> dict[str, Any]:
    is_checkable = match.status == Status.FINISHED and kind_of(match).is_shuffled
    return {
        "sheet": latest_sheet(match, names),
        "reading": [names[seat.number] for seat in match.seated if not (seat.ready or seat.bot)],
        "revealed": match.shuffler if is_checkable else None,
    }


def _is_forced(view: View[Any], drawn: int) -> bool:
    # Never after a draw: the speed of the answer would tell whether the card fitted.
    return len(view.legal) == 1 and not drawn
