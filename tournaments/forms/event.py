"""The form for a tournament: its format, its game and its times."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.rulebook import GAMES, MAIN_GAME
from games.forms.clock import ClockField
from games.forms.new_table import RulesForm
from games.models.titles import duration, title_of
from games.ratings import terms
from games.tables.presets import Preset
from tournaments.display.words import TIE_BREAK_NAMES
from tournaments.events.modes import mode_of
from tournaments.events.modes.arena import MOST_BOTS, MOST_DAYS, MOST_MINUTES
from tournaments.formats.base import Format
from tournaments.formats.catalogue import FINALES, FORMATS
from tournaments.formats.standings import TIE_BREAKS
from tournaments.formats.tables import MOST_ENTRANTS, MOST_ROUNDS
from tournaments.forms import ways
from tournaments.forms.lines import LinesField
from tournaments.models import Club, Event

USUAL = _("Four deals a match, or one in an arena or over days, unless you change the rules.")
GRACES = [60, 2 * 60, 5 * 60, 10 * 60, 30 * 60, 60 * 60, 24 * 60 * 60, 3 * 24 * 60 * 60]
PICTURES = {
    "mixer": "shuffle",
    "swiss": "chart",
    "round_robin": "all-meet",
    "knockout": "bracket",
    "double": "two-lives",
    "arena": "flame",
}
WHERE = "tournaments/events/form/where.html"
PACE = "tournaments/events/form/pace.html"
ABOUT = ("description", "venue", "venue_is_public")
FURTHEST_START = timedelta(days=730)


def _number(name: str, low: int, high: int, **more: Any) -> forms.Field:
    label = Event._meta.get_field(name).verbose_name  # type: ignore[union-attr]
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=False, **more)


class EventForm(forms.ModelForm[Event]):
    """An event's settings, with a form of rules for each game.

    Whatever is left empty, or does not apply to the format, keeps its usual value.
    """

    use_required_attribute = False
    is_for_series = False  # whose dates exist, though the form's instance does not

    preset = forms.ChoiceField(label=_("Game"), choices=[(game, game) for game in GAMES])
    table_size = _number("table_size", 2, 12)
    rounds = _number("rounds", 1, MOST_ROUNDS)
    finalists = _number("finalists", 2, MOST_ENTRANTS)
    through = _number("through", 1, 6)
    cap = _number("cap", 2, MOST_ENTRANTS)
    round_minutes = _number("round_minutes", 1, 600)
    arena_minutes = _number("arena_minutes", 5, MOST_MINUTES)
    arena_days = _number("arena_days", 2, MOST_DAYS)
    arena_bots = _number(
        "arena_bots",
        0,
        MOST_BOTS,
        help_text=_("They play only when a table is short of people, so that nobody waits long."),
    )
    turn_seconds = ClockField(help_text=_("After that a bot makes the move."))
    grace_seconds = forms.TypedChoiceField(
        label=_("Time to come to a table"),
        choices=[(seconds, lazy(duration, str)(seconds)) for seconds in GRACES],
        coerce=int,
        help_text=_("Whoever does not come forfeits and is withdrawn."),
    )

    class Meta:
        model = Event
        fields = [
            *("name", "format", "table_size", "rounds", "finale", "finalists", "through"),
            *("third_place", "seeding", "starts_at", "cap", "check_in", "rated"),
            *("over_days", "arena_minutes", "arena_days", "arena_bots"),
            *("turn_seconds", "grace_seconds", "in_room", "round_minutes", "childrens_prizes"),
            *("season", "description", "venue", "venue_is_public"),
        ]
        field_classes = {"description": LinesField}
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "starts_at": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        }
        help_texts = {
            "description": _("For all who can see the club. Web addresses become links."),
            "venue_is_public": _("Otherwise only members see it."),
            "check_in": _(
                "In the last hour. Places that nobody checks in for go to the waiting list."
            ),
        }

    def __init__(self, data: Any, club: Club, instance: Event | None = None) -> None:
        """Make the form for a new event, or for `instance`, which if unsaved is one to copy."""
        super().__init__(data, instance=instance)
        exists = bool(self.instance.pk or self.is_for_series)
        self.fields["in_room"].disabled = exists  # bots or names may be in
        self.fields["in_room"].template_name = WHERE  # type: ignore[attr-defined]
        self.fields["season"].queryset = club.seasons.all()  # type: ignore[attr-defined]
        self.fields["season"].empty_label = _("None")  # type: ignore[attr-defined]
        self.usual = (
            dict(self.initial) if instance else {n: getattr(Event(), n) for n in self.Meta.fields}
        )
        self.fields["over_days"].template_name = PACE  # type: ignore[attr-defined]
        self.fields["turn_seconds"].widget = ways.clock_widget()
        # A program that is older than the field leaves it as it was.
        self.fields["over_days"].disabled = data is not None and "over_days" not in data
        self.initial = self.usual | {"preset": instance.game if instance else MAIN_GAME}
        way = ways.way_of(
            self["in_room"].value(), self["over_days"].value(), self["format"].value()
        )
        if not instance:
            self.usual = self.usual | dict(way.usual_settings)
        for name in ("seeding", "turn_seconds", "grace_seconds"):
            self.fields[name].required = False
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["starts_at"].help_text = _(
            "In your time zone, %(zone)s. Without a time, you start it by hand."
        ) % {"zone": zone}
        if exists and self.instance.series_id:
            self.fields["starts_at"].label = _("Starts at")
            self.fields["starts_at"].help_text = _("In your time zone, %(zone)s.") % {"zone": zone}
        choices = [("", _("None")), *TIE_BREAK_NAMES.items()]
        for number, usual in enumerate([*self.instance.tie_breaks, *[""] * 4][: len(TIE_BREAKS)]):
            self.fields[f"tie_break_{number}"] = forms.ChoiceField(
                label=_("Tie-break %d") % (number + 1),
                choices=choices,
                required=False,
                initial=usual,
            )
        self.rules_forms = {}
        for game in GAMES:
            options = instance.options if instance and instance.game == game else None
            preset = Preset(
                title_of(game),
                "" if options else USUAL,
                GAMES[game].emblem,
                2,
                options or {"game": game, "rounds": way.usual_deals},
            )
            chosen = data and data.get("preset") == game
            self.rules_forms[game] = RulesForm(data if chosen else None, game, preset)
            self.rules_forms[game].fields.pop("players", None)
            self.rules_forms[game].fields["rounds"].label = _("Deals in a match")

    @property
    def formats(self) -> list[tuple[Format, str]]:
        """Each format, with the name of its icon."""
        return [(one, PICTURES.get(name, "cup")) for name, one in FORMATS.items()]

    @property
    def usual_by_way(self) -> str:
        return ways.usual_by_way()

    @property
    def days_for_a_family(self) -> int:
        return ways.days_for_a_family()

    @property
    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[f"tie_break_{number}"] for number in range(len(TIE_BREAKS))]

    def clean_starts_at(self) -> Any:
        when, now = self.cleaned_data["starts_at"], timezone.now()
        if self.instance.pk and self.instance.series_id and not when:
            raise forms.ValidationError(_("A date of a series needs a time. It can be skipped."))
        if when and when <= now:
            raise forms.ValidationError(_("That time has passed. Choose a later one, or none."))
        if when and when > now + FURTHEST_START:
            raise forms.ValidationError(_("Choose a time in the next two years."))
        return when

    def clean(self) -> None:
        """Fill in the usual values, and check that the settings go together."""
        values = self.cleaned_data
        # One that is missing or not valid uses none of the settings.
        format_ = FORMATS.get(values.get("format", ""), Format())
        game = GAMES.get(values.get("preset", ""), GAMES[MAIN_GAME])
        for_pairs = format_.pairs_only or game.players[-1] == 2
        if format_.is_timed or not format_.has_rounds:
            values["finale"] = ""
        finale = FINALES.get(values.get("finale", ""), Format())
        knockout = format_.single_elimination or finale.single_elimination
        # The page hides what does not apply, so a slip there must not count.
        applies = {
            "table_size": not for_pairs,
            "rounds": format_.counts_rounds,
            "finalists": bool(values.get("finale")),
            "through": knockout and not for_pairs,
            "arena_minutes": format_.is_timed and not values.get("over_days"),
            "arena_days": format_.is_timed and values.get("over_days"),
            "arena_bots": format_.is_timed,
        }
        for name in [name for name, used in applies.items() if not used]:
            self.errors.pop(name, None)
        for name in (*applies, "cap", "seeding", "turn_seconds", "grace_seconds"):
            if name not in self.errors and values.get(name) in (None, ""):
                values[name] = self.usual[name]
        self._fit_to_its_way(values)
        if "description" not in self.data:  # from a program that is older than these
            values.update({name: self.usual[name] for name in ABOUT})
        if for_pairs:
            values["table_size"] = 2
        if not self.errors and self.rules_forms[values["preset"]].is_valid():
            size = values["table_size"]
            if finale.pairs_only and size > 2:
                message = _("%(finale)s is for tables of two.")
                self.add_error("finale", message % {"finale": _(finale.finale_title)})
            if knockout and 2 < size <= values["through"]:
                self.add_error("through", _("At least one player must go out at each table."))
            self._check_rules(values, finale, self.rules_forms[values["preset"]].options)

    def _fit_to_its_way(self, values: dict[str, Any]) -> None:
        """Set what the way of holding the event leaves no choice in, and refuse what it cannot."""
        chosen = (values.get(name) for name in ("in_room", "over_days", "format"))
        way = ways.way_of(*chosen, turn_seconds=values.get("turn_seconds", 0))
        values.update(way.fixed_settings)
        if "turn_seconds" in values:
            values["turn_seconds"] = way.turn_seconds
        for name, fault in way.faults().items():
            self.add_error(name, fault)

    def _check_rules(self, values: dict[str, Any], finale: Format, options: dict[str, Any]) -> None:
        """Check that the rules can be played, and rated if they are to be, at every table."""
        largest = {
            "table_size": values["table_size"],
            "finalists": values["finalists"] if finale.one_table else 0,
        }
        for name, most in largest.items():
            try:
                every = [engine.read_rules(options, n) for n in range(2, most + 1)]
            except engine.BadRules as error:
                self.add_error(name, str(error))
            else:
                if values["rated"] and not all(map(terms.is_standard, every)):
                    return self.add_error("rated", terms.NEEDS_STANDARD_RULES)
        return None

    def is_valid(self) -> bool:
        return super().is_valid() and self.rules_forms[self.cleaned_data["preset"]].is_valid()

    @property
    def settings(self) -> dict[str, Any]:
        values = self.cleaned_data
        chosen = [values[field.name] for field in self.tie_break_fields]
        if not any(field.name in self.data for field in self.tie_break_fields):
            chosen = self.instance.tie_breaks
        nowhere = {} if mode_of(self.instance).has_venue else {"venue": ""}
        return (
            {name: values[name] for name in self.Meta.fields}
            | nowhere
            | {
                "options": self.rules_forms[values["preset"]].options,
                "tie_breaks": list(dict.fromkeys(filter(None, chosen))),
            }
        )
