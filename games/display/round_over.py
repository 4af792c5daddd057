"""The panel at the end of a round: its score sheet, and what comes next."""

from accounts.avatars import Avatar
from accounts.friends import Friends
from accounts.models import Player
from games.bots.trained import is_trained
from games.display.ladder import next_on_the_ladder
from games.display.rating import reasons
from games.display.sheet import latest_sheet
from games.display.trophies import just_won
from games.engine.rulebook import MAIN_GAME
from games.engine.scoring import long_enough
from games.kinds import kind_of
from games.live import Region
from games.models import Match, Seat, Status
from games.tables import clocks


def round_over(
    match: Match,
    held: list[Seat],
    names: list[str],
    avatars: list[Avatar],
    onward: Region,
    *,
    coached: bool,
) -> Region:
    """Return the panel for a viewer who holds these seats and knows these names.

    `onward` has the buttons below the sheet.
    """
    sheet, me = latest_sheet(match, names, avatars), held[0] if len(held) == 1 else None
    is_finished = match.status == Status.FINISHED
    scores = Region(
        "",
        "games/tables/sheet.html",
        sheet=sheet,
        placed=is_finished,
        mine=me and me.number,
        rules=match.rules,
        keeps_score=match.keeps_score,
    )
    return Region(
        "",
        "games/tables/round_over.html",
        game=match.game,
        number=sheet.number,
        boom=sheet.boom,
        winners=tuple(row.name for row in sheet.winners),
        leader=sheet.lines[0].name,
        is_finished=is_finished,
        ended=match.ended,
        has_organiser=kind_of(match).assigns_seats,
        you_left=bool(me and me.left_at),
        you_won=bool(me and me.place == 1),
        you_went_out=bool(me and sheet.winners and sheet.winners[0].seat == me.number),
        is_tied=not is_finished and long_enough(match.rules, match.totals, match.round_number),
        coached=coached,
        scores=scores,
        trophies=just_won(match, held, names),
        onward=onward,
    )


def next_round(match: Match, held: list[Seat], names: list[str], *, has_next: bool) -> Region:
    """Return the way on from a deal that is not the last."""
    playing, template = [seat for seat in held if not seat.left_at], "games/tables/next_round.html"
    values = {"code": match.code, "paused": clocks.is_paused(match), "has_next_game": has_next}
    if playing and not playing[0].ready:
        return Region("onward", template, number=match.round_number, **values)
    reading = tuple(names[seat.number] for seat in match.seated if not (seat.ready or seat.bot))
    return Region("onward", template, reading=reading, **values)


def match_over(match: Match, held: list[Seat], *, coached: bool, has_next: bool) -> Region:
    """Return the ways on from a finished match. `has_next` says that the viewer has other games."""
    has_winner = bool(match.latest_round.winners)
    kind, me = kind_of(match), held[0] if len(held) == 1 else None
    is_rated = bool(match.rated and me and me.place)
    counts_away = match.is_strictly_rated or kind.away_counts_as_left
    goes_on = bool(held) and not any(map(kind.has_walked_off, held))
    change = getattr(me, "rating_change", None) if is_rated else None
    return Region(
        "onward",
        "games/tables/match_over.html",
        code=match.code,
        is_rated=is_rated,
        rating=change and change.new_rating,
        change=change and str(change),
        is_uncounted=bool(me and me.is_uncounted),
        reasons=reasons(held),
        was_away=any(seat.left_at and seat.absent_since for seat in held) and counts_away,
        belongs_to_event=kind.belongs_to_event,
        event_url=match.event_url,
        pause_url=kind.pause_url(match) if goes_on else "",
        result_url=kind.result_url(match) if held else "",
        offers_rematch=bool(held) and kind.offers_rematch,
        rematch=_rematch(match, held),
        ladder=next_on_the_ladder(match, held),
        offers_review=bool(held) and has_winner and is_trained(match.game) and not coached,
        coached=coached,
        other_game="" if match.game == MAIN_GAME else match.game,
        is_guest=bool(held and held[0].player and held[0].player.is_guest),
        has_next_game=has_next,
        could_befriend=bool(held) and _could_befriend(match, held[0].holder),
        has_more_rounds=match.round_number > 1,
        seed=match.dealing_seed if kind.is_shuffled else "",
        contributions=tuple(match.shuffler.contributions),
    )


def _could_befriend(match: Match, player: Player | None) -> bool:
    """Return whether somebody at the table could be asked to be this player's friend."""
    others = [seat.player for seat in match.seated if seat.player]
    return player is not None and any(map(Friends(player).could_ask, others))


def _rematch(match: Match, held: list[Seat]) -> str:
    """Return how the rematch stands for a viewer: none, open, theirs (to go back to) or missed."""
    if not (held and match.rematch):
        return "none"
    if match.rematch.status == Status.WAITING:
        return "open"
    return "theirs" if match.rematch.held_by(held[0].holder_id) else "missed"
