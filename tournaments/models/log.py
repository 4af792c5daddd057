"""The log of what has happened at an event."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from games.models.titles import duration
from tournaments.models.entrant import Entrant
from tournaments.models.event import Event

REASON_LENGTH = 200


class Action(models.TextChoices):
    """Something that can happen at an event.

    Each label is filled in from the entry's `details` and its entrant's `name`.
    """

    EDITED = "edited", _("The settings were changed.")
    FROM_SEASON = "from_season", _("The entrants were taken from a season's table.")
    STARTED = "started", _("The tournament started.")
    TOO_FEW = "too_few", _("It was time to start, but fewer than two were ready.")
    PAUSED = "paused", _("The tournament was paused.")
    RESUMED = "resumed", _("The tournament went on.")
    MORE_TIME = "more_time", _("Open tables were given %(minutes)d more minutes.")
    LONGER = "longer", _("The arena was made longer by %(time)s.")
    LONGER_TURNS = "longer_turns", _("Each turn under way was made longer by %(time)s.")
    ROUNDS = "rounds", _("The number of rounds was changed from %(old)d to %(new)d.")
    AWARDED = "awarded", _("The result of round %(round)d, table %(table)d was awarded.")
    CORRECTED = "corrected", _("The result of round %(round)d, table %(table)d was corrected.")
    UNDONE = "undone", _("A correction of round %(round)d, table %(table)d was undone.")
    VOIDED = "voided", _("Later matches made void by that: %(count)d.")
    KEPT = "kept", _("Later matches kept in spite of that: %(count)d.")
    PUBLISHED = "published", _("The tables of round %(round)d were published.")
    SEATED_LATE = "seated_late", _("%(name)s was added to table %(table)d of round %(round)d.")
    ABSENT = "absent", _("%(name)s did not play round %(round)d.")
    PRESENT = "present", _("%(name)s did play round %(round)d after all.")
    TIME_CALLED = "time_called", _("Time was called.")
    CANCELLED = "cancelled", _("The tournament was cancelled.")
    PUT_BACK = "put_back", _("The tournament was put back.")
    FINISHED = "finished", _("The tournament finished.")
    LATE_ENTRY = "late_entry", _("%(name)s entered late.")
    SAT_OUT = "sat_out", _("%(name)s is sitting out.")
    CAME_BACK = "came_back", _("%(name)s came back.")
    WITHDREW = "withdrew", _("%(name)s withdrew.")
    NO_SHOW = "no_show", _("%(name)s did not come to round %(round)d, and was withdrawn.")
    WALKED_OFF = "walked_off", _("%(name)s was away from their table, and was paused.")
    BYE_GRANTED = "bye_granted", _("%(name)s was granted a bye in round %(round)d.")
    BYE_REMOVED = "bye_removed", _("%(name)s no longer has a bye in round %(round)d.")
    RESEEDED = "reseeded", _("Seeds %(one)d and %(other)d changed places.")
    MERGED = "merged", _("%(name)s had been entered twice, and the two entries were merged.")
    RECOUNTED = "recounted", _("The standings were counted again, by today's rules.")
    RECOUNT_UNDONE = "recount_undone", _("The standings were put back as first published.")


# In place of the labels above, for a table that is called a match.
OF_A_MATCH = {
    Action.AWARDED: _("The result of match %(match)d was awarded."),
    Action.CORRECTED: _("The result of match %(match)d was corrected."),
    Action.UNDONE: _("A correction of match %(match)d was undone."),
}


def action_choices() -> list[tuple[str, StrOrPromise]]:
    """Return each action with its sentence. As a function, a new one needs no migration."""
    return list(Action.choices)


class LogEntry(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # or the site
    action = models.CharField(max_length=16, choices=action_choices, db_column="deed")
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    # For an award or a correction: each entrant with their place and total, before and after.
    changes = models.JSONField(default=list)
    details = models.JSONField(default=dict)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.sentence(self.entrant)

    def sentence(self, name: object) -> str:
        """Return what happened, with this name for its entrant."""
        action = Action(self.action)
        words = OF_A_MATCH[action] if "match" in self.details else action.label
        time = duration(60 * self.details.get("minutes", 0))
        return str(words % {**self.details, "name": name, "time": time})
