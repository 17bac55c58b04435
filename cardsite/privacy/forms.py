from typing import Any

from django import forms


class DeletionForm(forms.Form):
    confirmation = forms.CharField(label="The username, to confirm", strip=False)

    def __init__(self, *args: Any, by_password: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if by_password:
            self.fields["confirmation"].label = "Your password, to confirm"
            self.fields["confirmation"].widget = forms.PasswordInput({"autocomplete": "current-password"})
