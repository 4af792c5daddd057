"""The forms that award a result and correct one."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.buttons import TypedForm
from tournaments.forms.desk import ReasonForm, ReasonValues
from tournaments.models import Assignment
from tournaments.models.log import REASON_LENGTH

FORFEIT = 0


class AwardForm(ReasonForm):
    """A place, or a forfeit, for each entrant at a table."""

    def __init__(
        self, data: Any, assignments: Sequence[Assignment], names: Mapping[int, object]
    ) -> None:
        super().__init__(data)
        self.assignments = assignments
        places = [(n, _("Place %d") % n) for n in range(1, len(assignments) + 1)]
        for assignment in assignments:
            self.fields[f"place-{assignment.entrant_id}"] = forms.TypedChoiceField(
                label=str(names[assignment.entrant_id]),
                choices=[("", _("Choose…")), *places, (FORFEIT, _("Forfeits"))],
                coerce=int,
                initial=FORFEIT if assignment.absent else assignment.place,
            )
        self.fields["reason"] = self.fields.pop("reason")  # last

    @property
    def places(self) -> dict[int, int | None]:
        chosen = self.cleaned_data
        return {
            one.entrant_id: chosen[f"place-{one.entrant_id}"] or None for one in self.assignments
        }


class CorrectionForm(TypedForm[ReasonValues]):
    reason = forms.CharField(label=_("Reason"), max_length=REASON_LENGTH)
