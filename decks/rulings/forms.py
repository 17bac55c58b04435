from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from decks.formats.models import Format
from decks.games.base import Game
from decks.games.registry import GAMES, game_choices
from decks.rulings import proofs
from decks.rulings.checking import Entry
from decks.rulings.contents import MAX_QUESTION, MAX_SOURCE, Content, Faults, slug_in
from decks.rulings.models import Ruling
from foundation.ui.forms import ReplacingForm, date_input
from foundation.ui.pages import refusals_on


@contextmanager
def faults_on(form: forms.BaseForm) -> Iterator[None]:
    with refusals_on(form):
        try:
            yield
        except Faults as faults:
            for field, fault in faults.by_field.items():
                form.add_error(field if field in form.fields else None, fault)


def _area(rows: int, **attributes: str) -> forms.Textarea:
    return forms.Textarea({"rows": rows, **attributes})


def _cards_field() -> forms.CharField:
    return forms.CharField(required=False, widget=_area(2), help_text="One a line, by name or number.")


def _rules_field() -> forms.CharField:
    return forms.CharField(required=False, max_length=400, help_text="Their ids, such as V16.")


def _note_field() -> forms.CharField:
    return forms.CharField(label="Why", required=False, max_length=200, help_text="For the ruling's history.")


class RulingField(forms.CharField):
    def __init__(self, *, label: str, required: bool) -> None:
        super().__init__(
            label=label, required=required, max_length=400, help_text="Paste its address or its id."
        )

    def clean(self, value: Any) -> Ruling | None:
        text = super().clean(value)
        ruling = Ruling.objects.filter(slug=slug_in(text)).first()
        if text and not ruling:
            raise forms.ValidationError("There is no ruling at this address.")
        return ruling


class SearchForm(forms.Form):
    q = forms.CharField(label="Words", required=False, max_length=200)
    game = forms.ChoiceField(required=False, choices=game_choices)
    card = forms.CharField(required=False, max_length=200)
    keyword = forms.CharField(required=False, max_length=120)
    rule = forms.CharField(required=False, max_length=10)
    format = forms.CharField(required=False, max_length=50)
    superseded = forms.BooleanField(required=False)


class RulingForm(ReplacingForm):
    question = forms.CharField(widget=_area(2))
    answer = forms.CharField(widget=_area(6), help_text="Plain text. A rule's id becomes a link.")
    source = forms.CharField(max_length=MAX_SOURCE, help_text="Who ruled so, or where it is written.")
    date = forms.DateField(widget=date_input())
    cards = _cards_field()
    rules = _rules_field()
    keywords = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    formats = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    position = forms.CharField(
        label="Position, moves and expected outcome",
        required=False,
        widget=_area(14, spellcheck="false", **{"class": "list"}),
        help_text="Optional, as JSON. It is saved only if the engine agrees with it.",
    )
    note = _note_field()

    def __init__(self, *arguments: Any, game: Game, like: Content | None, **options: Any) -> None:
        options["initial"] = (_as_typed(like) if like else {}) | options["initial"]
        super().__init__(*arguments, **options)
        self.fields["rules"].help_text = f"Their ids, such as {next(iter(game.rulebook.rules))}."
        self._offer(
            "keywords", {k.name: k.name for k in sorted(game.rulebook.keywords, key=lambda k: k.name.lower())}
        )
        self._offer("formats", dict(Format.objects.filter(game=game.slug).values_list("slug", "name")))

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        """Also what the ruling has and the site lacks, so that an edit does not drop it."""
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices | {
            value: value for value in self.initial.get(name, ()) if value not in choices
        }

    def entry(self) -> Entry:
        typed = {name: self.cleaned_data[name] for name in Entry.__struct_fields__}
        return Entry(**_with_lists(typed))


def _with_lists(typed: dict[str, Any]) -> dict[str, Any]:
    return typed | {"cards": typed["cards"].splitlines(), "rules": [typed["rules"]]}


def _as_typed(content: Content) -> dict[str, object]:
    return {name: getattr(content, name) for name in Entry.__struct_fields__} | {
        "cards": "\n".join(map(str, content.cards)),
        "rules": ", ".join(content.rules),
        "position": proofs.laid_out(content.position),
    }


class SupersedeForm(ReplacingForm):
    successor = RulingField(label="The ruling that replaces it", required=False)
    note = _note_field()


class QuestionForm(forms.Form):
    game = forms.TypedChoiceField(choices=game_choices, coerce=GAMES.__getitem__)
    text = forms.CharField(
        label="Your question",
        widget=_area(5),
        help_text=f"Say what is on the table and what happens, in up to {MAX_QUESTION:,} characters.",
    )
    cards = _cards_field()
    rules = _rules_field()

    def arguments(self) -> dict[str, Any]:
        return _with_lists(self.cleaned_data)


class AnswerForm(ReplacingForm):
    answer = forms.CharField(
        required=False, widget=_area(5), help_text="Only the player and the judges see it."
    )
    ruling = RulingField(label="A ruling that answers it", required=False)


class ImportForm(forms.Form):
    file = forms.FileField(help_text="CSV, a workbook or JSON.")
    game = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "As the file says"), *game_choices()],
        help_text="For rows that name none.",
    )
    dry_run = forms.BooleanField(label="Preview first", required=False, initial=True)
