from django import forms

from decks.builder.lists import MAX_COPIES
from decks.builder.models import Deck
from decks.formats.models import Format


class ListForm(forms.Form):
    format = forms.ModelChoiceField(Format.objects.all(), to_field_name="slug", empty_label=None)
    text = forms.CharField(
        label="Deck list",
        required=False,
        strip=False,
        help_text="One card a line, such as “4 Wingal”, “Wingal x4” or “4 TD01/009EN Wingal”. "
        "Leave it empty to pick cards by search instead.",
        widget=forms.Textarea({"class": "list", "rows": 16, "spellcheck": "false"}),
    )


class DeckForm(ListForm):
    name = forms.CharField(max_length=80)
    visibility = forms.ChoiceField(label="Who can see it", choices=Deck.Visibility.choices)


class RewriteForm(DeckForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)


class CountForm(forms.Form):
    card = forms.CharField()
    zone = forms.CharField()
    change = forms.IntegerField(min_value=-MAX_COPIES, max_value=MAX_COPIES)


class RoleForm(forms.Form):
    role = forms.CharField()
    card = forms.CharField(required=False)
