import re
from typing import Any

from django import forms
from django.utils import timezone

from decks.formats.forms import FormatField
from foundation.accounts.models import User
from foundation.locks import fingerprint
from foundation.ui.forms import ReplacingForm, date_input, moment_input
from tournaments.events.limits import MAX_CUT, MAX_NOTE_LENGTH, MAX_ROUNDS
from tournaments.events.models import Event, Organisation, Player
from tournaments.events.names import MAX_NAME_LENGTH
from tournaments.events.organisations import run_by
from tournaments.events.settings import time_zones
from tournaments.leagues import finals, legs
from tournaments.leagues.fixtures import MAX_DAYS_A_ROUND
from tournaments.leagues.models import MAX_PLACINGS, MAX_POINTS, Season
from tournaments.leagues.seasons import SETTINGS, as_edited
from tournaments.leagues.tables import Table
from tournaments.leagues.wording import placing_bands

_BAND = re.compile(r"([0-9]{1,4})(?:x([0-9]{1,3}))?")


def _roster_name(label: str, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "roster", "autocomplete": "off"})
    return forms.CharField(label=label, max_length=MAX_NAME_LENGTH, widget=widget, **options)


class PlacingPointsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return ", ".join(
            str(points) if to == at else f"{points}x{to - at + 1}" for at, to, points in placing_bands(value)
        )

    def clean(self, value: Any) -> list[int]:
        text, scale = re.sub(r"\s*[x×*]\s*", "x", super().clean(value).lower()), []
        for part in filter(None, re.split(r"[\s,;/]+", text)):
            if not (band := _BAND.fullmatch(part)):
                raise forms.ValidationError(
                    f"“{part[:20]}” is not a whole number of points, such as 5 or 2x4."
                )
            scale += [int(band[1])] * int(band[2] or 1)
        if len(scale) > MAX_PLACINGS:
            raise forms.ValidationError(f"At most {MAX_PLACINGS} places earn points.")
        return scale


class SeasonForm(forms.ModelForm[Season]):
    """Only the fields of the season's kind. It is read, and never saved: the services do that."""

    format = FormatField(help_text="Of its new events. A Tag Fight format makes it a league of teams.")
    time_zone = forms.ChoiceField(choices=lambda: [(zone, zone) for zone in time_zones()])
    placing_points = PlacingPointsField(
        label="Points by placing",
        required=False,
        max_length=2000,
        help_text="From first place on. “10, 7, 5x2, 3x4” pays 5 for third and fourth, and 3 down to eighth.",
    )

    class Meta:
        model = Season
        fields = SETTINGS
        widgets = {"about": forms.Textarea({"rows": 3}), "ends": date_input()}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        instance = self.instance
        unused = ["ends", "placing_points"] if instance.has_fixtures else ["best_of", "venue", "unplayed"]
        for name in unused + (["hands"] if instance.pk and not instance.is_for_teams else []):
            del self.fields[name]
        if instance.pk:
            self.initial["format"] = instance.format.slug
        if instance.has_fixtures:
            self.fields["format"].help_text = "A Tag Fight format makes it a league of teams."
            self.fields["attendance_points"].label = "Playing a fixture"


class SettingsForm(SeasonForm, ReplacingForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["seen"] = fingerprint(as_edited(self.instance))


class NewSeasonForm(SeasonForm):
    organisation = forms.CharField(max_length=80, required=False, help_text="Your shop or club.")

    def __init__(self, *args: Any, user: User, host: Organisation | None, **options: Any) -> None:
        super().__init__(*args, **options)
        own = {each.pk for each in (*run_by(user), host) if each}
        if own:
            self.fields["organisation"] = forms.ModelChoiceField(
                Organisation.objects.filter(pk__in=own).order_by("pk"),
                to_field_name="code",
                empty_label=None,
                initial=host and host.code,
            )


class NextSeasonForm(forms.Form):
    name = forms.CharField(label="Its name", max_length=60)
    swaps = forms.IntegerField(
        label="Promoted and relegated",
        initial=0,
        min_value=0,
        help_text="So many go up from each division, and as many come down.",
    )


class NewEventForm(forms.Form):
    name = forms.CharField(max_length=80, required=False)
    date = forms.DateField(required=False, widget=date_input())


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Results file", help_text="A row a match: round, player_a, player_b, wins_a, wins_b, draws."
    )
    name = forms.CharField(label="Its name", max_length=80, required=False)
    date = forms.DateField(label="Played on", initial=timezone.localdate, widget=date_input())


class _EventField(forms.ModelChoiceField[Event]):
    def label_from_instance(self, obj: Event) -> str:
        return f"{obj.date}: {obj}"


class AttachForm(forms.Form):
    def __init__(self, *args: Any, season: Season, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["event"] = _EventField(legs.attachable(season), to_field_name="code", empty_label=None)


class WeightForm(forms.Form):
    weight = forms.IntegerField()


class DivisionForm(forms.Form):
    name = forms.CharField(max_length=40)


class PlaceForm(forms.Form):
    names = forms.CharField(max_length=200_000, widget=forms.Textarea({"rows": 3}), help_text="One a line.")

    def __init__(self, *args: Any, season: Season, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["names"].label = f"Add {season.noun}s, or move them here"
        if season.is_for_teams and season.has_fixtures:
            self.fields["names"].help_text = "One a line, as “Knights: Ann, Bob”."


class AdjustmentForm(forms.Form):
    name = _roster_name("For")
    points = forms.IntegerField(
        min_value=-MAX_POINTS, max_value=MAX_POINTS, help_text="A minus sign takes them away."
    )
    reason = forms.CharField(max_length=MAX_NOTE_LENGTH, help_text="Everybody can read it beside the table.")


class PairForm(forms.Form):
    first_due = forms.DateTimeField(label="First deadline", widget=moment_input())
    days = forms.IntegerField(label="Days a round", initial=7, min_value=1, max_value=MAX_DAYS_A_ROUND)
    confirmed = forms.BooleanField(label="Begin without those who are not ready", required=False)


class DeadlineForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, widget=forms.HiddenInput)
    due = forms.DateTimeField(label="New deadline", widget=moment_input())
    and_later = forms.BooleanField(label="Move the later rounds by as much", required=False)


class FinalForm(ReplacingForm):
    size = forms.IntegerField(label="Places", min_value=2, max_value=MAX_CUT)
    date = forms.DateField(widget=date_input())
    shape = forms.ChoiceField(label="Played as", choices=finals.Shape)
    best_of = forms.TypedChoiceField(label="Matches", choices=Event.BestOf, coerce=int)

    def __init__(self, *args: Any, table: Table, **options: Any) -> None:
        super().__init__(*args, **options)
        field = finals.eligible(table)[:MAX_CUT]
        self.fields["without"] = forms.MultipleChoiceField(
            choices=[(each.name, each.name) for each in field], required=False
        )
        self.initial = {"size": max(2, min(4, len(field))), "date": legs.next_date(table.season)}
        if leg := table.division.final_leg:
            final, away = leg.event, {*leg.absent, *(each.pk for each in finals.withdrawn(table))}
            self.initial = {
                "size": max(2, min(len(leg.seeded), sum(each.pk not in away for each in field))),
                "date": final.date,
                "shape": finals.Shape.SWISS if final.is_swiss else final.cut,
                "best_of": final.best_of,
                "without": [each.name for each in field if each.pk in away],
            }
        self.initial["seen"] = fingerprint(finals.as_seeded(table.division))


class PlayerForm(ReplacingForm):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, help_text="It changes in every event.")
    club = forms.CharField(max_length=MAX_NAME_LENGTH, required=False)
    is_regular = forms.BooleanField(label="A regular", required=False)

    def __init__(self, *args: Any, player: Player, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial = self.as_edited(player) | {"seen": fingerprint(self.as_edited(player))}

    @staticmethod
    def as_edited(player: Player) -> dict[str, object]:
        return {"name": player.name, "club": player.club, "is_regular": player.is_regular}


class ClaimForm(forms.Form):
    note = forms.CharField(
        label="A note for the organisers",
        max_length=MAX_NOTE_LENGTH,
        required=False,
        help_text="Something that shows it was you, such as the deck you played.",
    )


class MergeForm(forms.Form):
    duplicate = _roster_name("The duplicate")
    into = _roster_name("The one to keep")
