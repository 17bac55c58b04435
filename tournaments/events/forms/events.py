"""Making and changing an event, and pairing its rounds."""

import datetime
from typing import Any

from django import forms
from django.utils import timezone

from decks.formats.forms import FormatField
from decks.formats.models import Format
from foundation.errors import Refused
from foundation.locks import fingerprint
from foundation.ui.forms import ReplacingForm, date_input, moment_input
from tournaments.events import settings
from tournaments.events.entrants import pasted
from tournaments.events.limits import MAX_ENTRIES
from tournaments.events.models import Event, Role
from tournaments.events.models.events import site_time_zone
from tournaments.events.names import key_of
from tournaments.events.presets import PRESETS
from tournaments.events.services import settings_of

_WIDGETS: dict[str, forms.Widget] = {
    "date": date_input(),
    "start": forms.TimeInput({"type": "time"}, "%H:%M"),
    "deck_deadline": moment_input(),
    "about": forms.Textarea({"rows": 2}),
}


def _time_zone_field() -> forms.ChoiceField:
    zones = [(zone, zone.replace("_", " ")) for zone in settings.time_zones()]
    return forms.ChoiceField(choices=zones, initial=site_time_zone, required=False)


class _EventForm(forms.Form):
    name = forms.CharField(max_length=80)
    format = FormatField()
    date = forms.DateField(initial=timezone.localdate, widget=_WIDGETS["date"])
    organisation = forms.CharField(
        label="Hosted by",
        max_length=80,
        required=False,
        help_text="Your shop or club, if there is one.",
        widget=forms.TextInput({"list": "organisations"}),
    )


class NewEventForm(_EventForm):
    preset = forms.ChoiceField(choices=[(key, each.name) for key, each in PRESETS.items()], initial="shop")
    players = forms.CharField(
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9}),
        help_text="One a line, or a team as “Knights: Ann, Bob”. They need no account, and more can follow.",
    )
    time_zone = _time_zone_field()
    cap = forms.IntegerField(required=False, min_value=2, max_value=MAX_ENTRIES, help_text="Blank: none.")
    repeats_weekly = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        teams = PRESETS[given["preset"]].settings.get("teams")
        if teams == Event.Teams.TAG:  # such a format may be the chosen one's tag version
            versions = Format.objects.filter(follows=given["format"], is_shipped=True)
            given["format"] = next((each for each in versions if each.rules.partners > 1), given["format"])
        try:
            is_for_teams = bool(teams) or given["format"].rules.partners > 1
            given["entrants"] = pasted(given.pop("players"), teams=is_for_teams)
        except Refused as refusal:
            self.add_error("players", str(refusal))
        given["time_zone"] = given["time_zone"] or site_time_zone()
        return given


class ImportForm(_EventForm):
    file = forms.FileField(
        label="Results file",
        help_text="CSV, a workbook or JSON, with round, player_a, player_b, wins_a, wins_b and draws.",
    )
    tiebreaks = forms.ChoiceField(label="Standings by", choices=Event.Tiebreaks.choices)
    floor = forms.CharField(
        label="Least win rate", initial="1/3", max_length=12, help_text="In tiebreaks. Some sites use 0.33."
    )
    team_size = forms.TypedChoiceField(
        label="Its names are",
        choices=[(1, "Players, or Tag Fight teams"), (2, "Teams of two seats"), (3, "Teams of three seats")],
        coerce=int,
    )

    def clean(self) -> dict[str, Any]:
        teams = Event.Teams.SEATS if self.cleaned_data.get("team_size", 1) > 1 else Event.Teams.SOLO
        return self.cleaned_data | {"teams": teams}


def as_edited(event: Event) -> object:
    return {name: str(value) for name, value in settings_of(event).items()}


class SettingsForm(ReplacingForm):
    """The deadline is typed on the event's wall clock, whatever the site's."""

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = settings_of(event) | {"seen": fingerprint(as_edited(event))}
        if event.deck_deadline:
            self.initial["deck_deadline"] = timezone.make_naive(event.deck_deadline, event.zone)
        self.fields |= forms.fields_for_model(Event, settings.SETTINGS, widgets={**_WIDGETS})
        self.fields |= {"format": FormatField(), "time_zone": _time_zone_field()}
        for name, since in settings.locked(event).items():
            self.fields[name].disabled, self.fields[name].help_text = True, f"Fixed once {since}."

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {title: [self[name] for name in names] for title, names in settings.GROUPS.items()}

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone in settings.time_zones() else datetime.UTC):
            super().full_clean()


class RoundForm(forms.Form):
    expected = forms.IntegerField()


class PairForm(RoundForm):
    preview = forms.BooleanField(required=False)
    begin_cut = forms.BooleanField(required=False)


class ByHandForm(RoundForm):
    a = forms.CharField(max_length=200)
    b = forms.CharField(max_length=200, required=False)

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.event = event

    def clean(self) -> dict[str, Any]:
        entries = {key_of(entry.name): entry for entry in self.event.entries.all()}
        names = {side: self.cleaned_data.get(side, "") for side in "ab"}
        if unknown := [name for name in names.values() if name and key_of(name) not in entries]:
            raise forms.ValidationError(f"Nobody in this event is named “{unknown[0]}”.")
        return self.cleaned_data | {side: entries.get(key_of(name)) for side, name in names.items()}


class RoleForm(forms.Form):
    username = forms.CharField(max_length=30)
    role = forms.ChoiceField(choices=Role.choices, required=False, initial=Role.JUDGE)


class OrganisationForm(forms.Form):
    name = forms.CharField(max_length=80)
