from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from decks.cards.claims import MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from decks.cards.columns import Chosen, Unmapped
from decks.cards.columns import labels as column_labels
from decks.cards.editing import cell_of
from decks.cards.models import Card
from decks.games.base import Game
from decks.games.fields import NONE, UNKNOWN, Choice, Field, Switch
from decks.games.registry import game_choices
from foundation.locks import fingerprint
from foundation.ui.forms import FilesField, ReplacingForm


class ImportForm(forms.Form):
    game = forms.ChoiceField(choices=game_choices)
    uploads = FilesField(
        label="Card files", help_text="JSON, CSV, workbooks or SQLite databases, up to 50 MB in all."
    )
    dry_run = forms.BooleanField(label="Only preview what would change", required=False)


class MappingForm(forms.Form):
    def __init__(self, *args: Any, game: Game, tables: list[Unmapped]) -> None:
        super().__init__(*args)
        self.tables = tables
        choices = [("", "Leave it out"), *column_labels(game).items()]
        for t, table in enumerate(tables):
            for c, (column, meaning) in enumerate(zip(table.columns, table.meanings, strict=True)):
                self.fields[f"{t}-{c}"] = forms.ChoiceField(
                    label=column,
                    choices=choices,
                    initial=meaning,
                    required=False,
                    help_text=" · ".join(table.samples[c]),
                )

    def by_table(self) -> list[tuple[Unmapped, list[forms.BoundField]]]:
        return [
            (each, [self[f"{t}-{c}"] for c in range(len(each.columns))]) for t, each in enumerate(self.tables)
        ]

    def chosen(self) -> Chosen:
        return {
            table.heading: {str(field.label): self.cleaned_data[field.name] for field in fields}
            for table, fields in self.by_table()
        }


def input_for(field: Field, *, initial: str = "") -> forms.Field:
    """It sends its first value along, so that only what the editor changed is taken as a correction."""
    options: dict[str, Any] = {"label": field.label, "help_text": field.help, "initial": initial}
    options |= {"required": False, "show_hidden_initial": True}
    if isinstance(field, Choice):
        choices = [(choice, choice[0].upper() + choice[1:]) for choice in field.choices]
        none = [(NONE, "None")] if field.may_be_none else []
        return forms.ChoiceField(choices=[("", ""), *choices, *none], **options)
    if isinstance(field, Switch):
        return forms.ChoiceField(choices=[("", ""), ("yes", "Yes"), ("no", "No")], **options)
    return forms.CharField(max_length=300, **options)


def _cell(card: Card | None, key: str) -> str:
    if card is None:
        return ""
    value = ({"name": card.name, "text": card.printed_text} | card.facts).get(key, UNKNOWN)
    return "" if (cell := cell_of(card.of_game, key, value)) == UNKNOWN else cell


class _Text(forms.CharField):
    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(initial or "").split() != str(data or "").split()  # a browser sends its own line ends


class CardForm(forms.Form):
    def __init__(self, *args: Any, game: Game, card: Card | None = None) -> None:
        super().__init__(*args)
        self.game = game
        self.fields["name"] = forms.CharField(
            max_length=MAX_NAME_LENGTH,
            initial=_cell(card, "name"),
            show_hidden_initial=True,
            required=not card,
        )
        if card:
            self.fields["note"] = forms.CharField(label="Why", max_length=200, required=False)
        elif not game.is_home_made:
            self.fields["number"] = forms.CharField(max_length=400, help_text="Such as BT01/001EN.")
        self.fields["text"] = _Text(
            max_length=MAX_TEXT_LENGTH,
            initial=_cell(card, "text"),
            show_hidden_initial=True,
            required=False,
            help_text="A dash, if it has none.",
            widget=forms.Textarea({"rows": 6}),
        )
        self.fields |= {field.key: input_for(field, initial=_cell(card, field.key)) for field in game.fields}

    def main_fields(self) -> list[forms.BoundField]:
        return [self[each.key] for each in self.game.fields if self._is_main(each)]

    def rare_fields(self) -> list[forms.BoundField]:
        return [self[each.key] for each in self.game.fields if not self._is_main(each)]

    def _is_main(self, field: Field) -> bool:
        return field.key in self.game.essentials or field.search not in ("", "limit")

    def cells(self) -> dict[str, object]:
        return {key: self.cleaned_data[key] for key in self.changed_data if key != "note"}


class GapsForm(forms.Form):
    """One fact, for many cards."""

    def __init__(self, *args: Any, field: Field, cards: Iterable[Card]) -> None:
        super().__init__(*args)
        self.cards = {f"card-{card.pk}": card for card in cards}
        for name, card in self.cards.items():
            self.fields[name] = input_for(field)
            self.fields[name].show_hidden_initial = False
            self.fields[name].widget.attrs["aria-label"] = f"{field.label} of {card.name}"

    def rows(self) -> list[tuple[Card, forms.BoundField]]:
        return [(card, self[name]) for name, card in self.cards.items()]

    def answers(self) -> list[tuple[Card, str]]:
        return [
            (card, self.cleaned_data[name]) for name, card in self.cards.items() if self.cleaned_data[name]
        ]


class SetForm(forms.Form):
    name = forms.CharField(max_length=120, required=False)

    def __init__(self, *args: Any, game: Game, initial: Mapping[str, str]) -> None:
        super().__init__(*args)
        self.initial = dict(initial)
        self.fields["era"] = forms.ChoiceField(
            choices=game.eras.items(), help_text="Formats take whole eras."
        )


class ClansForm(ReplacingForm):
    nations = forms.CharField(
        label="Clans and their nations",
        max_length=20_000,
        help_text="One clan a line, as in “Granblue: Magallanica, Stoicheia”.",
        widget=forms.Textarea({"class": "list", "rows": 26}),
    )

    @staticmethod
    def initial_for(nations: Mapping[str, list[str]]) -> dict[str, str]:
        text = "\n".join(f"{clan}: {', '.join(of)}" for clan, of in nations.items())
        return {"nations": text, "seen": fingerprint(nations)}

    def clean_nations(self) -> dict[str, list[str]]:
        nations: dict[str, list[str]] = {}
        for number, line in enumerate(self.cleaned_data["nations"].splitlines(), 1):
            clan, colon, of = map(str.strip, line.partition(":"))
            if line.strip() and not (colon and 0 < len(clan) <= 120 and clan not in nations):
                raise forms.ValidationError(
                    f"Line {number} needs a clan of its own, a colon, and its nations."
                )
            if clan:
                nations[clan] = [nation.strip() for nation in of.split(",") if nation.strip()]
        return nations
