from typing import Any, Final

from django import forms

from decks.games.registry import GAMES
from tournaments.scorepads import limits

_TABLES: Final = {
    f"{game.slug}:{players}": f"{game.short_name}{', two against two' * (players > 2)}: {game.scoring.noun}"
    for game in GAMES.values()
    for players in game.scoring.loses_at
}


def _name(label: str) -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.MAX_NAME_LENGTH, required=False)


class NewPadForm(forms.Form):
    table = forms.ChoiceField(label="Game", choices=_TABLES.items())
    you = _name("Your name")
    opponent = _name("Your opponent")
    partner = _name("Your partner")
    their_partner = _name("Their partner")
    minutes = forms.IntegerField(
        label="Minutes on the clock", initial=limits.USUAL_MINUTES, min_value=1, max_value=limits.MAX_MINUTES
    )

    def chosen(self) -> dict[str, Any]:
        given = self.cleaned_data
        game, players = given["table"].split(":")
        seats = ("you", "opponent") if players == "2" else ("you", "partner", "opponent", "their_partner")
        return {"game": game, "names": [given[seat] for seat in seats], "minutes": given["minutes"]}


class ReportForm(forms.Form):
    length = forms.IntegerField(min_value=0)
