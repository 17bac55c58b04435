from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(label="What the token is for", max_length=60)
