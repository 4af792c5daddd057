"""Blocks, which keep two players from each other's tables and invitations."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import F, Q

if TYPE_CHECKING:
    from accounts.models.player import Player


class BlockManager(models.Manager["Block"]):
    def blocked_ids_of(self, players: Collection[int]) -> defaultdict[int, set[int]]:
        """Return, for each of these players, the ids of those with a block to or from them."""
        blocked = defaultdict[int, set[int]](set)
        blocks = self.filter(Q(player__in=players) | Q(blocked__in=players))
        for one, other in blocks.values_list("player", "blocked"):
            blocked[one].add(other)
            blocked[other].add(one)
        return blocked

    def among(self, players: Mapping[int, "Player"]) -> dict[int, set[int]]:
        """Return, for each key, the keys of the players whom a block keeps from that one.

        A guardian's block covers the children on both sides, but never parts a family.
        """
        families = {key: {one.pk, *one.guardian_ids} for key, one in players.items()}
        blocked = self.blocked_ids_of(set().union(*families.values()))
        avoided = {key: set().union(*(blocked[pk] for pk in own)) for key, own in families.items()}
        concerned = [key for key in players if avoided[key]]
        return {
            key: {
                other
                for other in concerned
                if avoided[key] & families[other] and not one.is_family_of(players[other])
            }
            for key, one in players.items()
        }


class Block(models.Model):
    """One player's block on another. It works both ways."""

    # Named and not imported, since `Player` imports this module.
    player = models.ForeignKey(
        "accounts.Player", models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey("accounts.Player", models.CASCADE, related_name="+")

    objects = BlockManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(player=F("blocked")), name="block_somebody_else"),
        ]

    def __str__(self) -> str:
        return str(self.blocked)
