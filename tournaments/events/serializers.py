from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from rest_framework import serializers

from decks.builder.models import Deck
from decks.formats.api import format_field
from foundation.api import PlainSerializer, SlugField
from tournaments.events.models import Entry, Event, Match, Round


class EventSerializer(serializers.ModelSerializer[Event]):
    format = format_field()
    date = serializers.DateField(default=timezone.localdate)
    organisation = serializers.CharField(max_length=80, default="", help_text="One of yours, or a new one.")
    is_sample = serializers.BooleanField(read_only=True)

    class Meta:
        model = Event
        read_only_fields = ["code", "state", "lists_published", "is_sample"]
        fields = [*read_only_fields, "name", "organisation", "format", "date", "best_of", "tiebreaks"]


class EntrySerializer(serializers.ModelSerializer[Entry]):
    has_deck = serializers.SerializerMethodField()

    class Meta:
        model = Entry
        fields = ["id", "name", "has_deck", "dropped"]

    def get_has_deck(self, entry: Entry) -> bool:
        return entry.revision_id is not None


class MatchSerializer(serializers.ModelSerializer[Match]):
    round = serializers.IntegerField(source="round.number")
    a = EntrySerializer()
    b = EntrySerializer(allow_null=True)

    class Meta:
        model = Match
        fields = ["id", "round", "table", "a", "b", "is_rematch", "source", "wins_a", "wins_b", "draws"]


class RoundSerializer(serializers.ModelSerializer[Round]):
    matches = MatchSerializer(many=True)

    class Meta:
        model = Round
        fields = ["number", "matches"]


class StandingSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    entry = EntrySerializer()
    score = serializers.IntegerField(source="standing.score")
    record = serializers.ListField(
        source="standing.card.record", child=serializers.IntegerField(), help_text="Wins, losses and draws."
    )
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    simulated = serializers.IntegerField(help_text="How many of the results were simulated.")


class _DeckField(SlugField[Deck]):
    def __init__(self, **options: Any) -> None:
        super().__init__(slug_field="code", queryset=Deck.objects.none(), **options)

    def get_queryset(self) -> QuerySet[Deck]:
        return Deck.objects.visible_to(self.context["request"].user)


class SignUpSerializer(PlainSerializer):
    deck = _DeckField(required=False)


class RegistrationSerializer(PlainSerializer):
    deck = _DeckField()


class NamesSerializer(PlainSerializer):
    names = serializers.ListField(child=serializers.CharField())


class PublishSerializer(PlainSerializer):
    published = serializers.BooleanField()


class PairSerializer(PlainSerializer):
    expected = serializers.IntegerField(
        required=False, help_text="The round that you mean; another gets 409."
    )


class ResultSerializer(PlainSerializer):
    correct = serializers.BooleanField(default=False, help_text="For staff: replace a stored result.")
    wins = serializers.DictField(child=serializers.IntegerField(), help_text="Games won, by entry id.")
    draws = serializers.IntegerField(default=0)

    def validate_wins(self, wins: dict[str, int]) -> dict[int, int]:
        try:
            return {int(entry): games for entry, games in wins.items()}
        except ValueError:
            raise serializers.ValidationError("The keys are entry ids.") from None
