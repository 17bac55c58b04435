from typing import Any

import msgspec
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from decks.builder.models import Deck
from decks.builder.starters import starters_of
from decks.formats.models import Format
from decks.games.base import StarterDeck
from engine.bots.players import BOTS
from engine.core.messages import Action
from foundation.accounts.actors import Actor
from foundation.api import PlainSerializer, SlugField
from foundation.errors import Refused
from tournaments.events.models import Event
from tournaments.online.limits import MAX_GAMES

_DECK = "A deck's code, or a starter deck's name in lower case with hyphens."
_BOT = f"One of: {', '.join(BOTS)}."


def deck_named(name: str, format_: Format, by: Actor) -> Deck | StarterDeck:
    starters = starters_of(format_.of_game)
    if deck := starters.get(name) or Deck.objects.visible_to(by).filter(code=name).first():
        return deck
    raise Refused(f"There is no deck “{name}”. The starter decks are: {', '.join(starters)}.")


def _seat(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=3, help_text="A seat.", **options)


def _count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**31 - 1, **options)


class OtherChairSerializer(PlainSerializer):
    bot = serializers.CharField(default="", allow_blank=True, help_text=f"{_BOT} Blank for a person.")
    deck = serializers.CharField(default="", allow_blank=True, help_text="The bot's. Blank: any starter.")


class ChallengeSerializer(PlainSerializer):
    format = SlugField(slug_field="slug", queryset=Format.objects.all())
    deck = serializers.CharField(help_text=_DECK)
    others = OtherChairSerializer(many=True, required=False, help_text="From seat 1 on, a partner first.")
    best_of = serializers.ChoiceField(Event.BestOf.choices, default=1)
    hands = serializers.ChoiceField(Event.Hands.choices, default=Event.Hands.OPEN)
    minutes = _count(default=None, allow_null=True, help_text="For each player, in each game.")
    days = _count(default=None, allow_null=True, help_text="For each move.")


class TakeChairSerializer(PlainSerializer):
    deck = serializers.CharField(help_text=_DECK)
    number = _seat(default=None, allow_null=True)


class BotChairSerializer(OtherChairSerializer):
    number = _seat()
    bot = serializers.CharField(default="standard", help_text=_BOT)


@extend_schema_field(OpenApiTypes.OBJECT)
class ActionField(serializers.Field[Action, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Action:
        try:
            return msgspec.json.decode(msgspec.json.encode(data), type=Action)
        except (msgspec.DecodeError, ValueError, TypeError) as error:
            raise serializers.ValidationError(f"That is not an action: {error}.") from None

    def to_representation(self, value: Action) -> Any:
        return msgspec.to_builtins(value)


class OnlineMoveSerializer(PlainSerializer):
    version = _count(help_text="The table's, when it offered the action.")
    action = ActionField(help_text="One of the decision's options, as it was given.")
    keep_passing = serializers.BooleanField(default=False, help_text="Pass so for the rest of the turn.")


class ConcessionSerializer(PlainSerializer):
    game = serializers.IntegerField(min_value=1, max_value=MAX_GAMES, help_text="Its number.")
    whole_match = serializers.BooleanField(default=False)


class TeamChatSerializer(PlainSerializer):
    text = serializers.CharField()


class AddedTimeSerializer(PlainSerializer):
    number = _seat()
    minutes = _count()
