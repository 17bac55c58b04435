from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone

from decks.builder.models import Deck
from decks.formats.forms import FormatField
from foundation.accounts.actors import Actor, user_of
from tournaments.events.models import Event

SCORES = {
    1: [(1, 0, 0), (0, 0, 1), (0, 1, 0)],
    3: [(2, 0, 0), (2, 1, 0), (1, 0, 0), (1, 1, 0), (0, 0, 1), (0, 1, 0), (1, 2, 0), (0, 2, 0)],
}


class EventForm(forms.Form):
    name = forms.CharField(max_length=80)
    format = FormatField()
    date = forms.DateField(initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    best_of = forms.TypedChoiceField(label="Matches", choices=Event.BestOf.choices, coerce=int)
    tiebreaks = forms.ChoiceField(label="Standings by", choices=Event.Tiebreaks.choices)
    organisation = forms.CharField(
        label="Hosted by", max_length=80, required=False, help_text="Your shop or club, if there is one."
    )


class NamesForm(forms.Form):
    names = forms.CharField(
        label="Add players",
        help_text="One name a line. They need no account.",
        widget=forms.Textarea({"rows": 5}),
    )


class _DeckField(forms.ModelChoiceField[Deck]):
    user: object = None

    def label_from_instance(self, obj: Deck) -> str:
        return obj.name if obj.owner == self.user else f"{obj.name}, by {obj.owner}"


class DeckChoiceForm(forms.Form):
    def __init__(self, *args: Any, event: Event, by: Actor, optional: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        decks = Deck.objects.listed_for(by).filter(format__game=event.format.game).select_related("owner")
        field = _DeckField(
            decks.alias(is_own=Q(owner=user_of(by))).order_by("-is_own", "-updated_at"),
            to_field_name="code",
            required=not optional,
            empty_label="No deck yet" if optional else "Choose a deck",
            help_text="One of yours, or a public one. Later changes to it do not change the registered list.",
        )
        field.user = by
        self.fields["deck"] = field


class PairForm(forms.Form):
    expected = forms.IntegerField()


class ScoreForm(forms.Form):
    correct = forms.BooleanField(required=False)
    score = forms.RegexField(r"^[0-9]-[0-9]-[0-9]$")

    def clean_score(self) -> list[int]:
        return [int(games) for games in self.cleaned_data["score"].split("-")]
