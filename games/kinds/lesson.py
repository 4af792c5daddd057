"""The table of the guided first game."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.coach import lesson
from games.engine import View
from games.engine.cards import Cards
from games.kinds.base import Guidance, TableKind
from games.models import Match


class Lesson(TableKind):
    """A fixed deal against one bot, with a guide in place of hints."""

    title = _("Your first game")
    is_shuffled = False
    gives_hints = False
    waits_for_go_on = True
    is_aided = True
    offers_rematch = False

    def deal(self, match: Match) -> tuple[int, Cards]:
        return lesson.DEALER, lesson.PACK

    def guide(self, view: View[Any]) -> Guidance:
        return Guidance(lesson.step(view), lesson.suggestion(view))
