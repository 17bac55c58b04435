from django import forms

from decks.games.registry import game_choices
from foundation.ui.forms import FilesField


class ImportForm(forms.Form):
    game = forms.ChoiceField(choices=game_choices)
    uploads = FilesField(label="Card files", help_text="One or more JSON files, up to 50 MB in all.")
    dry_run = forms.BooleanField(label="Only preview what would change", required=False)
