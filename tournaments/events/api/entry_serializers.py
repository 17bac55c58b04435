from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from decks.builder.models import Deck
from foundation.api import PlainSerializer, SlugField
from tournaments.events.api.base import id_field, reader_is_staff, with_number_keys
from tournaments.events.attendance import DETAILS
from tournaments.events.limits import MAX_MEMBERS, MAX_NOTE_LENGTH
from tournaments.events.models import DeckCheck, Entry, Seat


class PrivateSeatSerializer(serializers.ModelSerializer[Seat]):
    class Meta:
        model = Seat
        fields = ["link", "deck_accepted"]


class SeatSerializer(serializers.ModelSerializer[Seat]):
    name = serializers.CharField(source="player.name")
    has_deck = serializers.BooleanField()
    deck_log = serializers.SerializerMethodField(help_text="Null while the list is hidden from you.")
    private = serializers.SerializerMethodField()

    class Meta:
        model = Seat
        fields = ["id", "entry", "player", "name", "number", "has_left", "has_deck", "deck_log", "private"]

    def get_deck_log(self, seat: Seat) -> str | None:
        return seat.deck_log if seat.event.lists_published or self._is_open_to_the_reader(seat) else None

    @extend_schema_field(PrivateSeatSerializer(allow_null=True))
    def get_private(self, seat: Seat) -> dict[str, Any] | None:
        return PrivateSeatSerializer(seat).data if self._is_open_to_the_reader(seat) else None

    def _is_open_to_the_reader(self, seat: Seat) -> bool:
        return reader_is_staff(self.context, seat.event) or seat.belongs_to(self.context["request"].user)


class EntryDetailsSerializer(serializers.ModelSerializer[Entry]):
    class Meta:
        model = Entry
        fields = [*DETAILS]


class PrivateEntrySerializer(EntryDetailsSerializer):
    lacks = serializers.ListField(child=serializers.CharField(), help_text="What keeps it from starting.")

    class Meta(EntryDetailsSerializer.Meta):
        fields = [*DETAILS, "lacks", "invitation"]


class EntrySerializer(serializers.ModelSerializer[Entry]):
    event = serializers.CharField(source="event.code")
    seats = SeatSerializer(many=True)
    private = serializers.SerializerMethodField()

    class Meta:
        model = Entry
        fields = ["id", "event", "name", "team", "status", "seats", "private"]

    @extend_schema_field(PrivateEntrySerializer(allow_null=True))
    def get_private(self, entry: Entry) -> dict[str, Any] | None:
        may_see = reader_is_staff(self.context, entry.event) or entry.belongs_to(self.context["request"].user)
        return PrivateEntrySerializer(entry).data if may_see else None


class EntrantsSerializer(PlainSerializer):
    names = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="Players, or teams such as `Knights: Ann, Bob`.",
    )
    file = serializers.FileField(required=False, help_text="A list or a table of them.")
    checked_in = serializers.BooleanField(default=False)


class _DeckField(SlugField[Deck]):
    def __init__(self, **options: Any) -> None:
        super().__init__(slug_field="code", queryset=Deck.objects.none(), **options)

    def get_queryset(self) -> QuerySet[Deck]:
        return Deck.objects.visible_to(self.context["request"].user)


class SignUpSerializer(PlainSerializer):
    deck = _DeckField(required=False)
    team = serializers.CharField(default="", help_text="The name of the team that you found.")


class RegistrationSerializer(PlainSerializer):
    deck = _DeckField()


class DeckLogSerializer(PlainSerializer):
    code = serializers.CharField(max_length=200)


class InviteSerializer(PlainSerializer):
    username = serializers.CharField(max_length=150)


class JoinSerializer(PlainSerializer):
    invitation = serializers.CharField(
        default="", help_text="Not needed if the team has invited you by name."
    )


class MemberSerializer(PlainSerializer):
    name = serializers.CharField()


class LineupSerializer(PlainSerializer):
    seats = serializers.ListField(child=id_field(), max_length=MAX_MEMBERS, help_text="Ids, from seat 1 on.")


class NewDeckCheckSerializer(PlainSerializer):
    found = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=999),
        default=dict,
        help_text="Copies counted, by the place of their line in the registered list, from 0.",
    )
    other = serializers.CharField(max_length=MAX_NOTE_LENGTH, default="", help_text="Any other fault.")

    def validate_found(self, found: dict[str, int]) -> dict[int, int]:
        return with_number_keys(found, "places of lines")


class DeckCheckSerializer(serializers.ModelSerializer[DeckCheck]):
    faults = serializers.ListField(child=serializers.CharField())
    judge = serializers.CharField(allow_null=True)

    class Meta:
        model = DeckCheck
        fields = ["faults", "judge", "at"]


class TermSerializer(PlainSerializer):
    entry = serializers.IntegerField(source="player")
    value = serializers.FloatField()
    part = serializers.IntegerField(allow_null=True)
    whole = serializers.IntegerField(allow_null=True)
    floored = serializers.BooleanField()


class WorkingSerializer(PlainSerializer):
    key = serializers.CharField()
    value = serializers.FloatField(help_text="The mean of the terms.")
    terms = TermSerializer(many=True)
