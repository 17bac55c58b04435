"""Results, and the judges' work."""

import re
from collections.abc import Sequence
from typing import Any, Final

from django import forms

from decks.builder.lines import Line
from tournaments.events.judging import MAX_EXTRA_MINUTES
from tournaments.events.limits import MAX_NOTE_LENGTH
from tournaments.events.models import Match, Penalty, Score

_BUTTON: Final = re.compile(r"(\d{1,18}):(\d),(\d{1,18}):(\d),(\d|L)", re.ASCII)


def button_value(match: Match, score: Score) -> str:
    """It names the entries, so it cannot be read from the wrong side."""
    return f"{match.a_id}:{score.a},{match.b_id}:{score.b},{'L' if score.double_loss else score.draws}"


class BoardForm(forms.Form):
    board = forms.IntegerField(min_value=0, max_value=9, required=False)

    def clean_board(self) -> int:
        return self.cleaned_data["board"] or 0


class ScoreForm(BoardForm):
    correct = forms.BooleanField(required=False)
    score = forms.CharField()

    def clean(self) -> dict[str, Any]:
        given = _BUTTON.fullmatch(self.cleaned_data.pop("score", ""))
        if not given:
            raise forms.ValidationError("Choose a result.")
        a, wins_a, b, wins_b = map(int, given.groups()[:4])
        level = {"double_loss": True} if given[5] == "L" else {"draws": int(given[5])}
        return self.cleaned_data | {"wins": {a: wins_a, b: wins_b}} | level


class TypedForm(forms.Form):
    round = forms.IntegerField(min_value=1, max_value=999)
    line = forms.CharField(max_length=40, required=False)


class CallForm(forms.Form):
    note = forms.CharField(label="What is it about? (optional)", max_length=MAX_NOTE_LENGTH, required=False)


class ExtensionForm(forms.Form):
    minutes = forms.IntegerField(label="Extra minutes, in all", min_value=0, max_value=MAX_EXTRA_MINUTES)


class PenaltyForm(forms.Form):
    kind = forms.ChoiceField(label="Penalty", choices=Penalty.Kind.choices)
    reason = forms.CharField(max_length=MAX_NOTE_LENGTH)


class TablePenaltyForm(PenaltyForm):
    def __init__(self, *args: Any, match: Match, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats = {str(seat.pk): seat for entry in match.entries for seat in entry.members}
        chosen = forms.TypedChoiceField(label="Player", choices=list(seats.items()), coerce=seats.__getitem__)
        self.fields = {"seat": chosen, **self.fields}


class DeckCheckForm(forms.Form):
    other = forms.CharField(
        label="Any other fault",
        max_length=MAX_NOTE_LENGTH,
        required=False,
        help_text="Such as a card that is not on the list, or marked sleeves.",
    )

    def __init__(self, *args: Any, lines: Sequence[Line], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lines = lines
        for place, line in enumerate(lines):
            self.fields[f"found-{place}"] = forms.IntegerField(min_value=0, max_value=99, initial=line.count)

    @property
    def rows(self) -> list[tuple[Line, forms.BoundField]]:
        return [(line, self[f"found-{place}"]) for place, line in enumerate(self.lines)]

    def clean(self) -> dict[str, Any]:
        found = {place: self.cleaned_data.get(f"found-{place}") for place in range(len(self.lines))}
        return {"found": found, "other": self.cleaned_data.get("other", "")}
