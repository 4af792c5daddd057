"""Pages as regions: what is drawn, what is sent, and that a stream always ends up with the page."""

import gzip
import re
import zlib
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from django.template import Context, Template, engines
from django.utils import translation
from django.utils.translation import templatize
from jinja2.nodes import Call

from accounts.models import Player
from games import engine
from games.display.table import table_feed
from games.live import Page, Region, Viewer, hub, regions
from games.live.packing import GZIP_HEADER, GzipPieces
from games.live.subscribers import Topic
from games.tables import hints, locking, play, presence, seating, talk
from games.tables.refusals import Refusal
from tests.games.setups import fresh, table
from tests.rig.streams import Screen


def stock(cards):
    return Region("", "games/tables/stock.html", stock=cards, may_draw=False)


def page(*news, cards=5):
    piles = Region("piles", "games/tables/piles.jinja", stock=stock(cards))
    told = Region("news", "games/tables/news.jinja", news=tuple(enumerate(news)), round=1)
    both = Region("overlays", "games/tables/overlays.html", overlays=[piles, told])
    return Page({"id": "table", "data-a": True, "data-b": False, "data-c": '"0"'}, [both])


def test_a_new_stream_gets_the_page_and_then_only_the_innermost_region_that_changed():
    sent = {}
    assert page("One.").update_for(sent) == str(page("One."))
    assert page("One.", "<Two>").update_for(sent) == (
        '<div id="table" data-a data-c="&quot;0&quot;" data-changes>'
        '<div id="news" class="unseen" role="log">'
        '<p id="news-1-0">One.</p><p id="news-1-1">&lt;Two&gt;</p></div></div>'
    )
    update = page("One.", "<Two>", cards=4).update_for(sent)
    assert ("Stock: 4" in update, 'id="piles"' in update, "One." in update) == (True, True, False)
    assert page("One.", "<Two>", cards=4).update_for(sent).endswith("data-changes></div>")


def test_equal_values_are_drawn_once_for_each_language():
    regions._draw.cache_clear()
    for language in ("en", "de", "en", "de"):
        with translation.override(language):
            assert "Stock: 7" in Template("{{ part }}").render(Context({"part": stock(7)}))
    assert regions._draw.cache_info().misses == 2


def test_values_that_python_hashes_alike_are_not_taken_for_each_other():
    assert hash(-1) == hash(-2)
    assert ["Stock: -1" in str(stock(cards)) for cards in (-1, -2)] == [True, False]


def test_a_model_is_refused_since_it_looks_the_same_after_a_change():
    with pytest.raises(TypeError, match="no region takes one"):
        str(stock((1, Player(pk=1))))


def test_makemessages_finds_every_string_that_a_jinja_template_translates():
    jinja = engines["jinja2"]
    paths = list(Path(jinja.dirs[0]).rglob("*.jinja"))
    assert paths
    for path in paths:
        source = path.read_text(encoding="utf-8")
        calls = jinja.env.parse(source).find_all(Call)
        translated = [call for call in calls if getattr(call.node, "name", "") == "_"]
        assert len(re.findall(r"\b_\(", templatize(source))) == len(translated), path.name


def test_each_gzip_piece_can_be_read_as_it_arrives_and_together_they_are_a_file():
    packer, reader, texts = GzipPieces(), zlib.decompressobj(wbits=31), [b"ab" * 9000, b"", b"c"]
    pieces = [GZIP_HEADER, *map(packer.piece, texts)]
    assert [reader.decompress(piece) for piece in pieces] == [b"", *texts]
    assert gzip.decompress(b"".join([*pieces, packer.end()])) == b"".join(texts)


def something_happens(match, people, chance):
    """Return the match after any change, as whoever made it still holds it."""
    player, code = chance.choice(people), match.code
    seat = chance.choice(match.held_by(player.pk))
    if match.status == "waiting":
        return seating.start(code, people[0])
    if chance.random() < 0.25:
        return chance.choice(
            [
                lambda: talk.say(code, player, "hello"),
                lambda: presence.take_the_screen(code, player, seat.pk),
                lambda: talk.set_muted(
                    code, player, match.seated[0].pk, muted=chance.random() < 0.5
                ),
                lambda: hints.take_hint(code, player, match.version),
            ]
        )()
    if match.between_rounds:
        return play.ready_for_next_round(code, match.round_number, player)
    mover, legal = match.seated[match.state.turn], engine.legal_moves(match.state)
    move = chance.choice([one for one in legal if one != engine.DRAW] or legal)
    return play.make_move(code, move, match.version, mover.device_owner or mover.player)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["classic", "duel", "eights"])
def test_any_run_of_updates_with_losses_and_reconnections_gives_the_fresh_page(
    ann, ben, outsider, game, seed, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(hints, "move_or_fallback", lambda bot, view: view.legal[0])
    monkeypatch.setattr(talk, "SHOWN_FOR", talk.SHOWN_FOR * 1000)  # so that no page depends on time
    Player.objects.filter(pk=ben.pk).update(is_private=True)
    size, chance = 2 if game == "duel" else 3, Random(seed)
    match = table(
        ann, ben, start=False, size=size, game=game, rounds=2, hand_size=3, setup={"public": True}
    )
    if size == 3:
        seating.share_device(match.code, ann, "Gran")
    viewers = [Viewer(one.pk, False, "en", "http://testserver") for one in (ann, ben, outsider)]
    streams, partial = {viewer: ({}, Screen()) for viewer in viewers}, 0

    monkeypatch.setattr(hub, "topics", {("table", match.code): Topic(table_feed, match.code)})
    monkeypatch.setattr(hub, "loop", Mock())
    monkeypatch.setattr(locking, "queue_task", Mock())
    monkeypatch.setattr(
        play, "save_moves_if_current", held := Mock(wraps=locking.save_moves_if_current)
    )

    while (match := fresh(match)).status != "finished":
        try:
            # Unannounced, it is as if another process had made it, and the held match is stale.
            with django_capture_on_commit_callbacks(execute=chance.random() < 0.8):
                changed = something_happens(match, [ann, ben], chance)
        except Refusal:
            continue
        pages = table_feed.render_loaded(changed, viewers)
        for viewer in viewers:
            if chance.random() < 0.2:  # the notice was lost, or a newer page overtook this one
                continue
            if chance.random() < 0.1:  # the connection broke, with this update on its way
                pages[viewer].update_for(streams[viewer][0])
                streams[viewer] = {}, streams[viewer][1]
            sent, screen = streams[viewer]
            partial += "data-changes" in (update := pages[viewer].update_for(sent))
            with monkeypatch.context() as forgetting:
                forgetting.setattr(regions, "_draw", regions._draw.__wrapped__)
                drawn = str(table_feed.render(match.code, [viewer])[1][viewer])
            assert screen.show(update) == Screen().show(drawn)
            assert ("Private player" in screen.html) == (viewer.player_id == outsider.pk)
    assert partial > 10
    assert held.called
