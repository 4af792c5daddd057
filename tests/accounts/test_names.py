"""Folding names, and the keys by which the database finds and sorts them."""

import sys
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Concat
from django.test import Client

from accounts.models import Player, Report
from accounts.models.name_keys import NameKeyField, NameKeyModel, NameKeyQuerySet
from accounts.names import KEY_LENGTH, fold_name
from goboom_site.personal.erasing import erase
from tests.conftest import account, browser_of
from tests.rig.pages import Page
from tournaments.models import Club, Person

ALIKE = {
    "jose pena": ["José Peña", "JOSE PENA", "Jose\u0301 Pen\u0303a", " jose\xa0 pena", "José-Peña"],
    "oneil": ["ONeil", *(f"O{mark}Neil" for mark in "'’‘`´ʼʻ′＇")],
    "strauss": ["Strauß", "STRAUẞ", "Strauss"],
    "isik": ["Işık", "IŞIK", "İşik", "I\u0307şik"],
    "olga": ["Ольга", "ольга", "ОЛЬГА", "Olga"],
    "andrey": ["Андрей", "Андреи\u0306"],
    "lukasz soren": ["Łukasz Søren"],
    "liming": ["李明", "黎明"],
    "ann": ["Ａｎｎ", "Ⓐⓝⓝ", "A\u200bnn"],
    "🐱": ["🐱"],
    "❤": ["❤", "❤\ufe0f"],
    "👍": ["👍", "👍🏽"],
    "\U00030000": ["\U00030000"],  # a Chinese character with no spelling in a to z
    "...": [" ... "],
    "ь": ["ь", "Ь"],
    "": ["", " "],
}


def test_like_names_have_one_key():
    assert {key: set(map(fold_name, names)) for key, names in ALIKE.items()} == {
        key: {key} for key in ALIKE
    }


def test_no_letter_of_any_alphabet_folds_by_its_case():
    letters = (one for one in map(chr, range(sys.maxunicode // 8)) if one.isupper())
    assert [one for one in letters if fold_name(one) != fold_name(one.lower())] == []


def test_a_name_that_is_spelt_out_at_length_fits_its_column_and_is_found(db):
    player = Player.objects.create(username="long", display_name="ﷺ" * 40)
    assert len(player.display_name_key) == KEY_LENGTH
    assert list(Player.objects.public(player.display_name)) == [player]


def save_some(player):
    player.save(update_fields=["display_name"])


def save_loaded_in_part(player):
    part = Player.objects.only("display_name").get(pk=player.pk)
    part.display_name = player.display_name
    part.save()


def update(player):
    Player.objects.filter(display_name="Ann").update(display_name=player.display_name)


def update_by_expression(player):
    name = Concat(Value("Émi"), Value("le"))
    Player.objects.filter(display_name="Ann").update(display_name=name)


def bulk_update(player):
    Player.objects.bulk_update([player], ["display_name"])


def bulk_create(player):
    Player.objects.bulk_create([Player(username="other", display_name=player.display_name)])


def bulk_create_over_a_row(player):
    Player.objects.bulk_create(
        [player], update_conflicts=True, update_fields=["display_name"], unique_fields=["pk"]
    )


def in_the_admin(player):
    staff = browser_of(account("Staff", is_staff=True, is_superuser=True))
    form = {"username": "ann", "display_name": player.display_name}
    staff.post(f"/admin/accounts/player/{player.pk}/change/", form)


@pytest.mark.parametrize(
    "write",
    [
        Player.save,
        save_some,
        save_loaded_in_part,
        update,
        update_by_expression,
        bulk_update,
        bulk_create,
        bulk_create_over_a_row,
        in_the_admin,
    ],
)
def test_the_key_follows_the_name_however_it_is_written(ann, write):
    ann.display_name = "Émile"
    write(ann)
    assert Player.objects.get(display_name="Émile").display_name_key == "emile"


def test_an_erased_account_keeps_no_key_of_its_names(db):
    erase(account("Zebedee"))
    assert "zebedee" not in str(list(Player.objects.values()))


def keyed_models():
    return {
        model: keys
        for model in apps.get_models()
        if (keys := [one for one in model._meta.fields if isinstance(one, NameKeyField)])
    }


def test_every_model_with_a_key_has_what_keeps_it_right():
    assert set(keyed_models()) >= {Player, Report, Club, Person}
    for model in keyed_models():
        assert issubclass(model, NameKeyModel)
        assert isinstance(model._default_manager.all(), NameKeyQuerySet)


def test_no_locale_of_the_database_has_a_say_in_the_order(db):
    wanted = "C" if connection.vendor == "postgresql" else None
    for model, keys in keyed_models().items():
        with connection.cursor() as cursor:
            columns = connection.introspection.get_table_description(cursor, model._meta.db_table)
        collations = {column.name: column.collation for column in columns}
        assert {collations[key.column] for key in keys} == {wanted}


def test_the_migrations_fill_the_keys_of_old_rows(db):
    player = Player.objects.create(username="Emile", display_name="Émile")
    Report.objects.create(player=player, name="Émile")
    Club.objects.create(name="Émile").people.create(name="Émile")
    keys = [
        (model, key.name)
        for model in (Player, Report, Club, Person)
        for key in keyed_models()[model]
    ]
    for model, key in keys:
        model.objects.update(**{key: ""})
    for path in ("accounts.migrations.0006_name_keys", "tournaments.migrations.0008_name_keys"):
        import_module(path).Migration.operations[-1].code(apps, None)
    assert [getattr(model.objects.get(), key) for model, key in keys] == ["emile"] * 5


# In the order of the alphabet, and by username in the opposite one.
NAMES = ["Ann Zed", "Anna", "Émile", "José", "李明", "Ольга", "O’Neil", "Zoe", "🐱"]


@pytest.fixture
def players(db):
    return Player.objects.bulk_create(
        Player(username=f"user_{number}", display_name=name)
        for number, name in enumerate(reversed(NAMES))
    )


def shown(response):
    text = Page(response).text
    return sorted((name for name in NAMES if name in text), key=text.index)


def from_the_api(search):
    return [one["name"] for one in Client().get("/api/v1/players", {"q": search}).json()["items"]]


def test_the_players_page_goes_by_the_name_shown_and_the_api_by_username(players):
    Player.objects.create(username="Kit")
    page = Client().get("/players/")
    assert shown(page) == NAMES
    assert "user_5 Kit Kit 李明" in Page(page).text
    assert from_the_api("") == ["Kit", *reversed(NAMES)]


def test_the_page_the_api_and_the_admin_find_a_name_however_it_is_typed(players):
    staff = browser_of(account("Staff", is_staff=True, is_superuser=True, is_private=True))
    for search, found in {
        "éMILE": ["Émile"],
        "jose": ["José"],
        "Jose\u0301": ["José"],
        "ОЛЬГ": ["Ольга"],
        "o'neil": ["O’Neil"],
        "O´Neil": ["O’Neil"],
        "明": ["李明"],
        "🐱": ["🐱"],
        "ÜSER_1": ["Zoe"],
        "’": [],
        "%": [],
        "\u0301": [],
    }.items():
        assert from_the_api(search) == found, search
        assert shown(Client().get("/players/", {"q": search})) == found, search
        assert shown(staff.get("/admin/accounts/player/", {"q": search})) == found, search


def test_the_admin_sorts_players_and_reports_by_name(players):
    staff = browser_of(account("Staff", is_staff=True, is_superuser=True))
    Report.objects.bulk_create(Report(player=one, name=one.name) for one in players)
    assert shown(staff.get("/admin/accounts/player/?o=1")) == NAMES
    assert shown(staff.get("/admin/accounts/report/?o=1")) == NAMES
