"""The site's own bots: five levels for any table, and the characters of the ladder."""

from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.avatars import BOT, Avatar


class SiteBot(models.TextChoices):
    """One of the site's own bots, by its name in `games.bots.BOTS`."""


class BotLevel(SiteBot):
    """The bots that anybody may seat, from the easiest to the hardest."""

    GENTLE = "gentle", _("Playful bot")
    TIPS = "tips", _("Careful bot")
    STRONG = "strong", _("Clever bot")
    EXPERT = "expert", _("Champion bot")
    MASTER = "master", _("Master bot")


class Character(SiteBot):
    """The bots of the ladder, from the bottom. As with a level, the label goes beside a name."""

    BUBBLES = "bubbles", _("Ladder bot")
    TOASTIE = "toastie", _("Ladder bot")
    SPROUT = "sprout", _("Ladder bot")
    TOCK = "tock", _("Ladder bot")
    SKIPPER = "skipper", _("Ladder bot")
    COMET = "comet", _("Ladder bot")
    REGINA = "regina", _("Ladder bot")

    @property
    def called(self) -> str:
        """Its name at the table."""
        return self.name.title()

    @property
    def rung(self) -> int:
        """Its place on the ladder, counted from 1 at the bottom."""
        return list(Character).index(self) + 1

    @property
    def above(self) -> "Character | None":
        """The one that beating it opens, unless it is the top."""
        return next((other for other in Character if other.rung > self.rung), None)


SITE_BOTS: dict[str, SiteBot] = {bot.value: bot for bot in (*BotLevel, *Character)}
# All of them from the weakest, by how they fare one against one in the arena.
BY_STRENGTH: tuple[SiteBot, ...] = (
    *(Character.BUBBLES, BotLevel.GENTLE, Character.TOASTIE, Character.SPROUT),
    *(BotLevel.TIPS, Character.TOCK, Character.SKIPPER, Character.COMET),
    *(BotLevel.STRONG, BotLevel.EXPERT, BotLevel.MASTER, Character.REGINA),
)
BOT_CHOICES = [*BotLevel.choices, *Character.choices]
_HUES = ("sky", "peach", "leaf", "lemon", "mint", "bluebell", "pink")
BOT_AVATARS: dict[str, Avatar] = {
    BotLevel.GENTLE: Avatar(BOT, "leaf", "happy", "party"),
    BotLevel.TIPS: Avatar(BOT, "sky"),
    BotLevel.STRONG: Avatar(BOT, "violet", "glasses"),
    BotLevel.EXPERT: Avatar(BOT, "sun", "shades", "crown"),
    BotLevel.MASTER: Avatar(BOT, "rose", "stars", "top"),
    # A character is drawn whole, eyes and all.
    **{one: Avatar(f"{BOT}-{one}", hue, "") for one, hue in zip(Character, _HUES, strict=True)},
}
# The names alone do not say which is the harder.
STARS = {level.value: "★" * stars for stars, level in enumerate(BotLevel, start=1)}
_NOTES = {BotLevel.GENTLE: _("easiest"), BotLevel.MASTER: _("hardest")}
LEVELS = [
    (
        level.value,
        format_lazy(
            "{} {} ({})" if level in _NOTES else "{} {}",
            STARS[level],
            level.label,
            _NOTES.get(level),
        ),
    )
    for level in BotLevel
]
