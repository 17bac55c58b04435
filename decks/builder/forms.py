from typing import Any

from django import forms

from decks.builder.exporting import about_export
from decks.builder.lists import MAX_COPIES, MAX_LINE_LENGTH
from decks.builder.models import MAX_NOTES_LENGTH, Deck
from decks.builder.playtest import MAX_TURN
from decks.builder.reading import MAX_FILE_BYTES, read_deck, read_deck_source
from decks.formats.forms import FormatField
from decks.formats.models import Format
from foundation.files.text import read_upload


class ListForm(forms.Form):
    format = FormatField()
    text = forms.CharField(
        label="Deck list",
        required=False,
        strip=False,
        help_text="One card a line, such as “4 Wingal”, “Wingal x4” or “4 TD01/009EN Wingal”.",
        widget=forms.Textarea({"class": "list", "rows": 14, "spellcheck": "false"}),
    )


class _DeckForm(ListForm):
    name = forms.CharField(max_length=80, required=False)
    file = forms.FileField(
        label="Or a file in its place", required=False, help_text="Text, CSV, JSON or a workbook."
    )
    notes = forms.CharField(max_length=MAX_NOTES_LENGTH, required=False, widget=forms.Textarea({"rows": 3}))

    def deck(self) -> dict[str, Any]:
        """Our own export fills in what the form leaves open. Raises Unreadable."""
        given = self.cleaned_data
        if not given["file"]:
            contents = read_deck(given["text"], given["format"])
            return {"name": given["name"] or "New deck", "notes": given["notes"], "contents": contents}
        source = read_upload(given["file"], max_bytes=MAX_FILE_BYTES)
        about, format_ = about_export(source), given["format"]
        if its_own := Format.objects.filter(slug=about.deck_format).first():
            is_left_open = format_ == Format.objects.first() or format_.game != its_own.game
            format_ = its_own if is_left_open else format_
        return {
            "name": given["name"] or about.name or source.name.rpartition(".")[0][:80] or "New deck",
            "notes": given["notes"] or about.notes,
            "contents": read_deck_source(source, format_),
        }


class NewDeckForm(_DeckForm):
    visibility = forms.ChoiceField(label="Who can see it", choices=Deck.Visibility.choices, required=False)

    def deck(self) -> dict[str, Any]:
        return super().deck() | {"visibility": self.cleaned_data["visibility"] or Deck.Visibility.PRIVATE}


def _number(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=10**9, **options)


class RewriteForm(_DeckForm):
    revision = _number(widget=forms.HiddenInput)


class RevisionForm(forms.Form):
    revision = _number()


class RestoreForm(RevisionForm):
    number = _number()


class _LineForm(forms.Form):
    card = forms.CharField(max_length=MAX_LINE_LENGTH)
    zone = forms.CharField(max_length=20, required=False)


class ChangeForm(_LineForm):
    change = forms.IntegerField(min_value=-MAX_COPIES, max_value=MAX_COPIES)


class CountForm(_LineForm, RevisionForm):
    count = forms.IntegerField(min_value=0, max_value=MAX_COPIES)


class ToForm(_LineForm, RevisionForm):
    to = forms.CharField(max_length=200, required=False)


class ProvisionalForm(forms.Form):
    name = forms.CharField(max_length=200)
    count = forms.IntegerField(min_value=1, max_value=MAX_COPIES)
    zone = forms.CharField(max_length=20, required=False)


class BestMatchForm(RevisionForm):
    text = forms.CharField(max_length=1000)
    zone = forms.CharField(max_length=20, required=False)
    change = forms.IntegerField(min_value=-1, max_value=1)


class ShareForm(forms.Form):
    visibility = forms.ChoiceField(choices=Deck.Visibility.choices)


class PlaytestForm(forms.Form):
    seed = forms.SlugField(max_length=40, required=False)
    back = forms.TypedMultipleChoiceField(choices=[(at, at) for at in range(20)], coerce=int, required=False)
    draws = forms.IntegerField(min_value=0, max_value=60, required=False)
    turn = forms.IntegerField(min_value=1, max_value=MAX_TURN, required=False)
    second = forms.BooleanField(required=False)
