from datetime import date
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from decks.builder.contents import Contents
from decks.builder.exporting import as_text
from decks.builder.lists import MAX_COPIES, MAX_LINE_LENGTH
from decks.builder.models import MAX_NOTES_LENGTH, Deck, Revision
from decks.builder.playtest import MAX_TURN
from decks.builder.reading import MAX_FILE_BYTES, read_deck, read_deck_source
from decks.formats.api import VerdictSerializer, format_field
from foundation.api import PlainSerializer
from foundation.files.text import read_upload


class LineSerializer(PlainSerializer):
    count = serializers.IntegerField()
    zone = serializers.CharField()
    name = serializers.CharField()
    number = serializers.CharField(source="printing.number", allow_null=True)
    is_provisional = serializers.BooleanField()
    offers = serializers.ListField(child=serializers.CharField(), help_text="What an unknown line may mean.")


class ContentsSerializer(PlainSerializer):
    lines = LineSerializer(many=True)
    text = serializers.CharField()
    verdict = VerdictSerializer()
    not_automated = serializers.ListField(child=serializers.CharField())


def contents_data(contents: Contents, on: date | None = None) -> Any:
    described = {
        "lines": contents.lines,
        "text": as_text(contents),
        "verdict": contents.verdict(on or timezone.localdate()),
        "not_automated": contents.unplayable,
    }
    return ContentsSerializer(described).data


class DeckSummarySerializer(serializers.ModelSerializer[Deck]):
    format = format_field()
    owner = serializers.CharField(source="owner.username")
    is_sample = serializers.BooleanField()

    class Meta:
        model = Deck
        fields = ["code", "name", "format", "owner", "visibility", "is_sample", "updated_at"]


class DeckSerializer(DeckSummarySerializer):
    revision = serializers.IntegerField(source="latest.number")
    contents = serializers.SerializerMethodField()

    class Meta(DeckSummarySerializer.Meta):
        fields = [*DeckSummarySerializer.Meta.fields, "notes", "revision", "contents"]

    @extend_schema_field(ContentsSerializer)
    def get_contents(self, deck: Deck) -> Any:
        return contents_data(deck.contents())


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    lines = serializers.SerializerMethodField()

    class Meta:
        model = Revision
        fields = ["number", "created_at", "name", "notes", "lines"]

    @extend_schema_field(LineSerializer(many=True))
    def get_lines(self, revision: Revision) -> Any:
        return LineSerializer([slot.as_saved() for slot in revision.slots.all()], many=True).data


class _ListSerializer(PlainSerializer):
    format = format_field()
    text = serializers.CharField(allow_blank=True, trim_whitespace=False, required=False)
    file = serializers.FileField(required=False, help_text="In place of the text.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        format_, text, file = given.pop("format"), given.pop("text", None), given.pop("file", None)
        if file:
            return given | {
                "contents": read_deck_source(read_upload(file, max_bytes=MAX_FILE_BYTES), format_)
            }
        if text is None:
            raise serializers.ValidationError({"text": "Give the list as text or as a file."})
        return given | {"contents": read_deck(text, format_)}


class CheckSerializer(_ListSerializer):
    on = serializers.DateField(required=False)


class StarterSerializer(PlainSerializer):
    game = serializers.CharField()
    name = serializers.CharField()
    text = serializers.CharField(help_text="The list, as a new deck takes it.")


class ShareSerializer(PlainSerializer):
    visibility = serializers.ChoiceField(Deck.Visibility.choices)


class _DeckSerializer(_ListSerializer):
    name = serializers.CharField(max_length=80)
    notes = serializers.CharField(max_length=MAX_NOTES_LENGTH, allow_blank=True, required=False)


class NewDeckSerializer(_DeckSerializer):
    visibility = serializers.ChoiceField(Deck.Visibility.choices, default=Deck.Visibility.PRIVATE)


class SeenSerializer(PlainSerializer):
    revision = serializers.IntegerField(help_text="The one that you saw; a stale one gets 409.")


class RewriteSerializer(_DeckSerializer, SeenSerializer):
    pass


class RestoreSerializer(SeenSerializer):
    number = serializers.IntegerField(min_value=1, max_value=10**9)


class _ZoneSerializer(PlainSerializer):
    zone = serializers.CharField(max_length=20, default="", allow_blank=True)


class ProvisionalSerializer(_ZoneSerializer):
    name = serializers.CharField(max_length=200)
    count = serializers.IntegerField(min_value=1, max_value=MAX_COPIES, default=1)


class _CardSerializer(_ZoneSerializer):
    card = serializers.CharField(
        max_length=MAX_LINE_LENGTH, help_text="A number, or a line that fits no card."
    )


class ChangeSerializer(_CardSerializer):
    change = serializers.IntegerField(min_value=-MAX_COPIES, max_value=MAX_COPIES)


class CountSerializer(_CardSerializer, SeenSerializer):
    count = serializers.IntegerField(min_value=0, max_value=MAX_COPIES)


class ToSerializer(_CardSerializer, SeenSerializer):
    zone = serializers.CharField(max_length=20)
    to = serializers.CharField(max_length=200, allow_blank=True)


class TurnSerializer(PlainSerializer):
    turn = serializers.IntegerField(min_value=1, max_value=MAX_TURN, default=3)
    second = serializers.BooleanField(default=False)


class CardOddsSerializer(PlainSerializer):
    name = serializers.CharField(source="line.name")
    in_hand = serializers.FloatField()
    by_turn = serializers.FloatField()
    with_mulligan = serializers.FloatField()


class CurveOddsSerializer(PlainSerializer):
    way = serializers.CharField()
    without_mulligan = serializers.FloatField()
    with_mulligan = serializers.FloatField()


class OddsSerializer(PlainSerializer):
    cards = CardOddsSerializer(many=True)
    curve = CurveOddsSerializer(many=True)
