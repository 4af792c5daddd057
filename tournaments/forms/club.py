"""The forms of a club: its settings, roles, seasons and roster."""

from typing import Any, TypedDict

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.zones import zones_by_region
from accounts.names import validate_name
from tournaments.formats.tables import MOST_ENTRANTS
from tournaments.forms.buttons import IdsField, TypedForm, id_field
from tournaments.forms.lines import LinesField
from tournaments.models import Announcement, Club, Person, Role, Season
from tournaments.roster.groups import GROUP_LENGTH


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "about", "public"]
        field_classes = {"about": LinesField}
        widgets = {"about": forms.Textarea({"rows": 4})}
        help_texts = {
            "public": _(
                "Anyone can see the club and its tournaments, and ask to join. "
                "Otherwise only members see it, and people join by your invite link."
            )
        }


class ClubSettingsForm(ClubForm):
    """Also asks for the time zone, which a new club takes from its first series."""

    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        required=False,
        help_text=_("A series keeps to this place's clocks, summer and winter."),
    )

    def __init__(self, data: Any, instance: Club) -> None:
        zone = instance.time_zone
        super().__init__(data, instance=instance, initial={"time_zone": instance.time_zone})
        regions = zones_by_region()
        is_listed = any(zone == name for zones in regions.values() for name, _place in zones)
        own = {"UTC": "UTC"} | ({} if is_listed else {zone: zone or _("Not chosen yet")})
        self.fields["time_zone"].choices = own | regions  # type: ignore[attr-defined]


class AnnouncementForm(forms.ModelForm[Announcement]):
    class Meta:
        model = Announcement
        fields = ["words", "pinned"]
        field_classes = {"words": LinesField}
        widgets = {"words": forms.Textarea({"rows": 4})}
        help_texts = {"words": _("Plain text, for members only. Web addresses become links.")}


class MemberValues(TypedDict):
    id: int
    applicant: bool


class RoleValues(MemberValues):
    role: Role


class MemberForm(TypedForm[MemberValues]):
    id = id_field()
    applicant = forms.BooleanField(required=False)  # the button answers a request to join


class RoleForm(TypedForm[RoleValues]):
    id = id_field()
    applicant = forms.BooleanField(required=False)
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[(role.value, role.label) for role in Role if role >= Role.MEMBER],
        coerce=lambda value: Role(int(value)),
    )


class SeasonForm(forms.ModelForm[Season]):
    series = IdsField()

    class Meta:
        model = Season
        fields = ["name", "best", "is_over"]
        help_texts = {"is_over": _("Without a final, its leader goes on the roll of champions.")}

    def __init__(self, data: Any, instance: Season) -> None:
        super().__init__(data, instance=instance)
        if not instance.pk:
            del self.fields["is_over"]


class FinalForm(forms.Form):
    season = forms.ModelChoiceField(Season.objects.none(), label=_("Season"), empty_label=None)
    top = forms.IntegerField(label=_("How many qualify"), min_value=2, max_value=MOST_ENTRANTS)

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.fields["season"].queryset = club.seasons.all()  # type: ignore[attr-defined]


class PersonForm(forms.ModelForm[Person]):
    class Meta:
        model = Person
        fields = ["name", "is_child", "nickname", "group", "email"]
        help_texts = {"nickname": _("What screens and lists show. Without one, the first name.")}

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        if data is not None and "group" not in data:  # an older page must not clear it
            del self.fields["group"]


def group_field() -> forms.CharField:
    return forms.CharField(
        label=_("Group"), max_length=GROUP_LENGTH, required=False, validators=[validate_name]
    )


class GroupForm(forms.Form):
    """One of the roster's groups, or with nothing the whole class."""

    group = group_field()


class TickedGroupForm(forms.Form):
    """The people ticked, and the group to put them in."""

    ids = IdsField()
    group = group_field()
