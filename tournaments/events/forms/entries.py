"""Entering, and what an entry brings."""

from typing import Any

from django import forms

from decks.builder.models import Deck
from decks.builder.starters import starters_of
from decks.games.base import StarterDeck
from foundation.accounts.actors import Actor, user_of
from foundation.files.text import read_upload
from tournaments.events.attendance import DETAILS
from tournaments.events.entrants import MAX_BYTES, Entrant, pasted, read_entrants
from tournaments.events.models import Entry, Event, Seat
from tournaments.events.names import MAX_NAME_LENGTH


class NamesForm(forms.Form):
    names = forms.CharField(
        label="Add regulars", help_text="One name a line.", widget=forms.Textarea({"rows": 5}), strip=False
    )


class EntrantsForm(forms.Form):
    names = forms.CharField(required=False, strip=False, widget=forms.Textarea({"rows": 4}))
    file = forms.FileField(
        label="Or a list as a file",
        required=False,
        help_text="Text, CSV or a workbook. Its columns may be name, team, club, byes, table and paid.",
    )

    def __init__(self, *args: Any, event: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.event = event
        names = self.fields["names"]
        names.label = f"Add {event.entry_noun}s"
        names.help_text = "One a line, as “Knights: Ann, Bob”." if event.is_for_teams else "One name a line."
        entered = Seat.objects.filter(entry__event=event).values("player")
        regulars = event.organisation.players.filter(is_regular=True).exclude(pk__in=entered)
        self.fields["regulars"] = forms.MultipleChoiceField(
            choices=[] if event.is_for_teams else list(regulars.values_list("name", "name")),
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def entrants(self) -> list[Entrant]:
        given, teams = self.cleaned_data, self.event.is_for_teams
        source = given["file"] and read_upload(given["file"], max_bytes=MAX_BYTES)
        return [
            *(Entrant((name,)) for name in given["regulars"]),
            *pasted(given["names"], teams=teams),
            *(read_entrants(source, teams=teams) if source else ()),
        ]


class _DeckField(forms.ChoiceField):
    """A deck on the site or, where the engine plays the format, one of the game's starter decks."""

    def __init__(self, event: Event, by: Actor) -> None:
        self.user = user_of(by)
        self.decks = (
            Deck.objects.listed_for(by).filter(format__game=event.format.game).select_related("owner")
        )
        self.starters = starters_of(event.format.of_game) if event.format.rule_set else {}
        super().__init__(
            choices=self._groups,
            required=False,
            help_text="Later changes to it do not change the registered list.",
        )

    def _groups(self) -> list[tuple[str, object]]:
        decks = self.decks.order_by("-updated_at")
        groups = {
            "Yours": [(deck.code, deck.name) for deck in decks if deck.owner == self.user],
            "Starter decks": [(slug, starter.name) for slug, starter in self.starters.items()],
            "Public": [(d.code, f"{d.name}, by {d.owner}") for d in decks if d.owner != self.user],
        }
        return [("", "No deck yet"), *((label, group) for label, group in groups.items() if group)]

    def clean(self, value: Any) -> Deck | StarterDeck | None:
        chosen = super().clean(value)
        return self.starters.get(chosen) or self.decks.filter(code=chosen).first()


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=MAX_NAME_LENGTH)

    def __init__(self, *args: Any, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if user_of(by):
            del self.fields["name"]


class SignUpForm(JoinForm):
    def __init__(self, *args: Any, event: Event, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, by=by, **kwargs)
        if event.is_for_teams:
            self.fields["team"] = forms.CharField(
                label="Team name", max_length=MAX_NAME_LENGTH, help_text="You can then invite the others."
            )
        if user_of(by):
            self.fields["deck"] = _DeckField(event, by)


class DeckForm(forms.Form):
    """One of three ways to register a deck."""

    text = forms.CharField(
        label="Or paste a list", required=False, widget=forms.Textarea({"rows": 5, "class": "list"})
    )
    deck_log = forms.CharField(
        label="Or give a Deck Log code", required=False, max_length=200, help_text="The staff must accept it."
    )

    def __init__(self, *args: Any, event: Event, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"deck": _DeckField(event, by), **self.fields}

    def clean(self) -> dict[str, Any]:
        if not self.errors and sum(map(bool, self.cleaned_data.values())) != 1:
            raise forms.ValidationError("Choose a deck, paste a list or give a code: one of the three.")
        return self.cleaned_data


class DetailsForm(forms.Form):
    def __init__(self, *args: Any, entry: Entry, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {name: getattr(entry, name) for name in DETAILS}
        is_seeded = entry.event.structure == Event.Structure.CUT_ONLY
        self.fields |= forms.fields_for_model(
            Entry, ["club", "fixed_table", "seeding" if is_seeded else "earned_byes"]
        )


class TickForm(forms.Form):
    detail = forms.ChoiceField(choices=[(name, name) for name in ("checked_in", "paid")])
    value = forms.BooleanField(required=False)


class NameForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)


class LineupForm(forms.Form):
    def __init__(self, *args: Any, entry: Entry, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        members = entry.members
        for number, member in enumerate(members[: entry.event.team_size], 1):
            self.fields[f"seat_{number}"] = forms.TypedChoiceField(
                choices=[(each.pk, str(each)) for each in members], coerce=int, initial=member.pk
            )
