"""A table's own columns are public. Whatever is said of its game comes from a Sight."""

from typing import Any

import msgspec
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from foundation.api import PlainSerializer
from tournaments.online.api.inputs import ActionField
from tournaments.online.models import Table
from tournaments.online.sights import Sight
from tournaments.play.api import TurnSerializer
from tournaments.play.story import site_game_of, turns_in


@extend_schema_field(OpenApiTypes.OBJECT)
class _EngineField(serializers.Field[Any, Any, Any, Any]):
    def to_representation(self, value: object) -> Any:
        return msgspec.to_builtins(value)


class OnlineTableSerializer(serializers.ModelSerializer[Table]):
    format = serializers.CharField(source="format.slug")
    rematch = serializers.CharField(source="rematch.code", allow_null=True)
    stage = serializers.CharField(help_text="waiting, playing, checking, between, over or closed.")
    title = serializers.CharField()

    class Meta:
        model = Table
        fields = [
            *("code", "title", "stage", "asked", "format", "rule_set"),
            *("best_of", "minutes", "days", "match", "board", "rematch"),
        ]


class OnlineContestSerializer(PlainSerializer):
    board = serializers.IntegerField(help_text="Its number, or 0 for the whole match.")
    table = OnlineTableSerializer(allow_null=True, help_text="Once a player has sat down.")
    obstacles = serializers.ListField(child=serializers.CharField(), help_text="Why it cannot begin.")


class OnlinePlayerSerializer(PlainSerializer):
    number = serializers.IntegerField()
    name = serializers.CharField()
    side = serializers.IntegerField()
    bot = serializers.CharField()
    is_taken = serializers.BooleanField()
    is_ready = serializers.BooleanField()
    seconds = serializers.FloatField(allow_null=True)
    is_ticking = serializers.BooleanField()


class OnlineGameSerializer(PlainSerializer):
    number = serializers.IntegerField()
    seed_hash = serializers.CharField(source="commitment", help_text="SHA-256 of the seed.")
    seed = serializers.CharField(help_text="Blank until the match is over and you may see its lists.")
    reshuffles = serializers.ListField(child=serializers.CharField(), help_text="A hash for each rewind.")
    result = serializers.CharField(help_text="Blank, win, draw or unfinished.")
    winning_side = serializers.IntegerField(allow_null=True)
    rule = serializers.CharField()
    replay = serializers.CharField(source="replay.code", allow_null=True, help_text="Its code among `games`.")


class SaidSerializer(PlainSerializer):
    name = serializers.CharField()
    text = serializers.CharField()
    at = serializers.DateTimeField()


class OfferSerializer(PlainSerializer):
    action = ActionField()
    text = serializers.CharField(source="line")
    hint = serializers.CharField()


class OpenDecisionSerializer(PlainSerializer):
    prompt = serializers.CharField()
    text = serializers.CharField()
    options = OfferSerializer(many=True)
    is_lone = serializers.BooleanField(help_text="Wait a moment, or your speed tells that you had no choice.")
    may_keep_passing = serializers.BooleanField()


class SightSerializer(PlainSerializer):
    table = OnlineTableSerializer()
    version = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True, help_text="Yours. Null for a spectator.")
    is_paused = serializers.BooleanField()
    note = serializers.CharField()
    score = serializers.ListField(child=serializers.IntegerField(), help_text="By side.")
    winning_side = serializers.IntegerField(allow_null=True, help_text="Of the match.")
    starts_in = serializers.FloatField(allow_null=True, help_text="Seconds, between two games.")
    players = OnlinePlayerSerializer(many=True)
    games = OnlineGameSerializer(many=True)
    passes_ahead = serializers.BooleanField(help_text="You let all go by until your next turn.")
    chat = SaidSerializer(many=True)
    game = serializers.IntegerField(help_text="The number of the one that the rest describes.")
    view = _EngineField(allow_null=True)
    decision = serializers.SerializerMethodField()
    turns = serializers.SerializerMethodField()

    @extend_schema_field(OpenDecisionSerializer(allow_null=True))
    def get_decision(self, sight: Sight) -> Any:
        if not (decision := sight.decision):
            return None
        asking = site_game_of(sight.table.rule_set).ask(sight.rules, decision, sight.view, sight.cards)
        put = {"prompt": decision.prompt, "text": asking.line, "options": asking.offers}
        flags = {"is_lone": sight.is_lone, "may_keep_passing": sight.may_keep_passing}
        return OpenDecisionSerializer(put | flags).data

    @extend_schema_field(TurnSerializer(many=True))
    def get_turns(self, sight: Sight) -> Any:
        turns = turns_in(sight.rules, sight.events, sight.cards, sight.names) if sight.events else []
        return TurnSerializer(turns, many=True).data
