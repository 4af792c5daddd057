"""The forms of the Notifications page."""

from datetime import time
from typing import Any

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.forms.zones import place_of, zones_by_region
from accounts.models import Category, MailState, NotificationSettings, Player
from accounts.notifications import choices
from accounts.notifications.mail import links

USUAL_QUIET_HOURS = time(21), time(8)


def _time_field(label: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget)


class MailAddressForm(forms.Form):
    """Asks for news by mail."""

    email = forms.EmailField(
        label=_("Your e-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class NotificationsForm(forms.Form):
    """What to send by which channel, when not to, and whose news a guardian gets."""

    pushed = forms.MultipleChoiceField(choices=Category.choices, required=False)
    mailed = forms.MultipleChoiceField(choices=Category.choices, required=False)
    is_quiet = forms.BooleanField(label=_("Send me nothing at night"), required=False)
    quiet_from = _time_field(_("From"))
    quiet_until = _time_field(_("Until"))
    time_zone = forms.ChoiceField(label=_("My time zone"), required=False)
    # What the page had a box for, since a box that it lacked was not unticked.
    shows_mail = forms.BooleanField(required=False, widget=forms.HiddenInput)
    shows_children = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, player: Player | None, browsers_zone: str) -> None:
        saved = choices.settings_of(player) if player else NotificationSettings()
        self.children = choices.news_of_children(player) if player else {}
        is_on = player is not None and saved.mail_state_for(player) == MailState.ON
        self.has_mail = is_on and links.site_can_mail_news()
        self.player, self.own_zone = player, browsers_zone or saved.time_zone
        initial = {
            "pushed": [one for one in Category.values if one not in saved.not_pushed],
            "mailed": saved.mailed,
            "is_quiet": saved.quiet_from is not None,
            "quiet_from": saved.quiet_from or USUAL_QUIET_HOURS[0],
            "quiet_until": saved.quiet_until or USUAL_QUIET_HOURS[1],
            "time_zone": saved.time_zone if saved.zone_is_chosen else "",
            "shows_mail": self.has_mail,
            "shows_children": " ".join(str(child.pk) for child in self.children),
        }
        super().__init__(data, initial=initial)
        own = _("As my device says: %(place)s") % {"place": place_of(self.own_zone)}
        zones = self.fields["time_zone"]
        assert isinstance(zones, forms.ChoiceField)
        zones.choices = [("", own), ("UTC", "UTC"), *zones_by_region().items()]

    def sorts_of_news(self) -> list[tuple[Category, bool, bool]]:
        """Return each category, and whether it is ticked for push and for mail."""
        pushed, mailed = self["pushed"].value(), self["mailed"].value()
        return [(one, one in pushed, one in mailed) for one in Category]

    def own_children(self) -> list[tuple[Player, bool]]:
        """Return each child of the guardian's own, and whether it is ticked."""
        return self._ticked(are_pupils=False)

    def pupils(self) -> list[tuple[Player, bool]]:
        """Return each child that the guardian has as its teacher, and whether it is ticked."""
        return self._ticked(are_pupils=True)

    def pupils_ticked(self) -> int:
        return sum(is_ticked for _pupil, is_ticked in self.pupils())

    def _ticked(self, *, are_pupils: bool) -> list[tuple[Player, bool]]:
        wanted = self.children | self._posted_children()
        return [
            (child, wants)
            for child, wants in wanted.items()
            if self.player and (self.player.pk not in child.family_guardian_ids) == are_pupils
        ]

    def _posted_children(self) -> dict[Player, bool]:
        if not self.is_bound:
            return {}
        read = forms.SelectMultiple().value_from_datadict
        shown = set(self.data.get("shows_children", "").split())
        ticked = {pk for name in ("children", "pupils") for pk in read(self.data, self.files, name)}
        return {one: str(one.pk) in ticked for one in self.children if str(one.pk) in shown}

    def clean(self) -> None:
        found = self.cleaned_data
        if not found["is_quiet"] or self.has_error("quiet_from") or self.has_error("quiet_until"):
            return
        if None in (found["quiet_from"], found["quiet_until"]):
            self.add_error("quiet_until", _("Say when the quiet hours begin and when they end."))
        elif found["quiet_from"] == found["quiet_until"]:
            self.add_error(
                "quiet_until", _("Quiet hours must end at another time than they begin.")
            )

    @transaction.atomic
    def save(self, player: Player) -> None:
        found = self.cleaned_data
        values = {
            "not_pushed": [one for one in Category.values if one not in found["pushed"]],
            "quiet_from": found["quiet_from"] if found["is_quiet"] else None,
            "quiet_until": found["quiet_until"] if found["is_quiet"] else None,
            "time_zone": found["time_zone"] or self.own_zone,
            "zone_is_chosen": bool(found["time_zone"]),
        }
        if found["shows_mail"]:
            values["mailed"] = [one for one in Category.values if one in found["mailed"]]
        choices.save(player, **values)
        posted = self._posted_children().items()
        choices.choose_for_children(
            player, {child: wants for child, wants in posted if wants != self.children[child]}
        )
