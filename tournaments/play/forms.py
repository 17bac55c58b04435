from django import forms

from tournaments.play.uploads import MAX_BYTES


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Game record",
        help_text=f"A JSON file of up to {MAX_BYTES / 1e6:g} MB, as a replay's page gives it.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
