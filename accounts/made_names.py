"""The names and usernames that the site makes, which hold nothing that anybody typed."""

import secrets

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

# Changing this list renames everybody, so that a guardian no longer knows whom a child means.
# fmt: off
ANIMALS = [
    gettext_noop("Otter"), gettext_noop("Robin"), gettext_noop("Panda"), gettext_noop("Badger"),
    gettext_noop("Koala"), gettext_noop("Falcon"), gettext_noop("Dolphin"), gettext_noop("Zebra"),
    gettext_noop("Hedgehog"), gettext_noop("Lynx"), gettext_noop("Swan"), gettext_noop("Tiger"),
    gettext_noop("Owl"), gettext_noop("Giraffe"), gettext_noop("Puffin"), gettext_noop("Fox"),
    gettext_noop("Llama"), gettext_noop("Eagle"), gettext_noop("Turtle"), gettext_noop("Gecko"),
    gettext_noop("Penguin"), gettext_noop("Bison"), gettext_noop("Toucan"), gettext_noop("Lion"),
]
# fmt: on


def made_name(id: int) -> str:
    """Return a name such as "Otter 3": always the same for one id, and never for two."""
    number, animal = divmod(id, len(ANIMALS))
    # Translators: the name that the site makes for somebody, as in "Otter 3".
    return _("%(animal)s %(number)d") % {"animal": _(ANIMALS[animal]), "number": number + 1}


def random_username() -> str:
    """Return a username such as otter48271, which may be taken."""
    return f"{secrets.choice(ANIMALS).lower()}{secrets.randbelow(90_000) + 10_000}"
