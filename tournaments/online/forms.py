from typing import Any, Final

import msgspec
from django import forms
from django.db.models import QuerySet

from decks.builder.models import Deck
from decks.builder.starters import starters_of
from decks.formats.models import Format
from decks.games.base import StarterDeck
from engine.core.messages import Action
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor, user_of
from tournaments.events.names import MAX_NAME_LENGTH
from tournaments.online.challenges import Other
from tournaments.online.limits import MAX_ADDED_MINUTES
from tournaments.online.sights import Player

BOTS: Final = [("standard", "A bot"), ("strong", "A strong bot"), ("random", "A bot that moves at random")]
_MINUTES: Final = (10, 20, 30, 60)
_DAYS: Final = (1, 3, 7)
_MOST_DECKS: Final = 100


class DeckField(forms.ChoiceField):
    """A starter deck, one of the actor's own, or the one whose page they came from."""

    def __init__(
        self, format_: Format, by: Actor, *, asked: str = "", blank: str = "", **options: Any
    ) -> None:
        self.decks = Deck.objects.visible_to(by).filter(format__game=format_.game)
        self.starters = starters_of(format_.of_game)
        own = self.decks.owned_by(by)
        groups = {
            "Chosen": list(self._coded(asked).exclude(pk__in=own).values_list("code", "name")),
            "Yours": list(own.values_list("code", "name")[:_MOST_DECKS]),
            "Starter decks": [(slug, starter.name) for slug, starter in self.starters.items()],
        }
        choices = [*([("", blank)] if blank else []), *(group for group in groups.items() if group[1])]
        super().__init__(choices=choices, required=not blank, initial=asked, **options)

    def valid_value(self, value: str) -> bool:
        return value in self.starters or self._coded(value).exists()

    def clean(self, value: Any) -> Deck | StarterDeck | None:
        chosen = super().clean(value)
        return self.starters.get(chosen) or self._coded(chosen).first()

    def _coded(self, code: str) -> QuerySet[Deck]:
        return self.decks.none() if "\0" in code else self.decks.filter(code=code)  # PostgreSQL refuses a NUL


class _SittingForm(forms.Form):
    def __init__(self, *args: Any, format_: Format, by: Actor, asked: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not user_of(by):
            self.fields["name"] = forms.CharField(
                label="Your name", max_length=MAX_NAME_LENGTH, required=False
            )
        self.fields["deck"] = DeckField(format_, by, asked=asked, label="Your deck")


class ChallengeForm(_SittingForm):
    def __init__(self, *args: Any, format_: Format, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, format_=format_, by=by, **kwargs)
        rules = RULE_SETS[format_.rule_set]
        has_partner = len(rules.seating.seats) > 2
        self.others = ["Partner", "First opponent", "Second opponent"] if has_partner else ["Opponent"]
        for number, label in enumerate(self.others, 1):
            who = [("", "A person, by link"), *BOTS]
            self.fields[f"bot_{number}"] = forms.ChoiceField(label=label, choices=who, required=False)
            self.fields[f"deck_{number}"] = DeckField(
                format_, by, blank="Any starter deck", label="The bot’s deck"
            )
        lengths = [(1, "One game"), (3, "Best of three")]
        self.fields["best_of"] = forms.TypedChoiceField(label="Match", choices=lengths, coerce=int)
        clocks = [
            *((f"minutes {n}", f"{n} minutes each") for n in _MINUTES),
            *((f"days {n}", f"{n} day{'s' * (n > 1)} a move") for n in _DAYS),
            ("", "No clock"),
        ]
        self.fields["clock"] = forms.ChoiceField(choices=clocks, initial="minutes 20", required=False)
        if rules.with_closed_hands:
            hands = [("open", "Open, with team chat"), ("closed", "Closed, without chat")]
            self.fields["hands"] = forms.ChoiceField(label="Partners’ hands", choices=hands)

    def other_seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"bot_{n}"], self[f"deck_{n}"]) for n in range(1, len(self.others) + 1)]

    def terms(self) -> dict[str, Any]:
        """The arguments of `open_table`."""
        given = self.cleaned_data
        unit, _, amount = given["clock"].partition(" ")
        others = [(given[bot.name], given[deck.name]) for bot, deck in self.other_seats()]
        return {
            **{key: given[key] for key in ("name", "deck", "best_of", "hands") if key in given},
            **{key: int(amount) if key == unit else None for key in ("minutes", "days")},
            "others": [Other(bot, deck if bot else None) for bot, deck in others],
        }


class QuickGameForm(forms.Form):
    def __init__(self, *args: Any, format_: Format, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["deck"] = DeckField(format_, by)
        levels = [("standard", "Standard"), ("strong", "Strong")]
        self.fields["bot"] = forms.ChoiceField(choices=levels, required=False)


class JoinForm(_SittingForm):
    def __init__(self, *args: Any, players: list[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.free = [player for player in players if not player.is_taken]
        # Once asked, the question stands, though a side may have filled up since.
        if len({player.side for player in self.free}) > 1 or "side" in self.data:
            opener = players[0].name
            sides = [("", "Either"), (0, f"With {opener}"), (1, f"Against {opener}")]
            self.fields["side"] = forms.TypedChoiceField(
                choices=sides, coerce=int, empty_value=None, required=False
            )

    def clean(self) -> dict[str, Any]:
        """The arguments of `join_table`."""
        given = self.cleaned_data
        if (side := given.pop("side", None)) is not None:
            seats = [player.number for player in self.free if player.side == side]
            if not seats:
                raise forms.ValidationError({"side": "That side is full now."})
            given["number"] = seats[0]
        return given


class BotForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=3)
    bot = forms.ChoiceField(choices=BOTS)


class MoveForm(forms.Form):
    version = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    action = forms.CharField(max_length=2000, required=False)
    keep_passing = forms.CharField(max_length=2000, required=False, help_text="A pass, in place of `action`.")

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        standing = given.get("keep_passing", "")
        try:
            action = msgspec.json.decode(standing or given.get("action", ""), type=Action)
        except msgspec.DecodeError as error:
            raise forms.ValidationError(f"That is not a move: {error}.") from None
        return given | {"action": action, "keep_passing": bool(standing)}


class ConcessionForm(forms.Form):
    game = forms.IntegerField(min_value=1, max_value=99)
    whole_match = forms.BooleanField(required=False)


class ChatForm(forms.Form):
    text = forms.CharField()


class TimeForm(forms.Form):
    number = forms.IntegerField(min_value=0, max_value=3)
    minutes = forms.IntegerField(min_value=1, max_value=MAX_ADDED_MINUTES)
