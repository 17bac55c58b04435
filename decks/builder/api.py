from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from decks.builder import services
from decks.builder.contents import Contents
from decks.builder.lists import MAX_COPIES
from decks.builder.models import Deck
from decks.builder.reading import read_deck
from decks.formats.api import VerdictSerializer, format_field
from decks.formats.rules import MAIN
from foundation.api import PlainSerializer, valid_input


class LineSerializer(PlainSerializer):
    count = serializers.IntegerField()
    zone = serializers.CharField()
    name = serializers.CharField()
    number = serializers.CharField(source="printing.number", allow_null=True)


class ContentsSerializer(PlainSerializer):
    lines = LineSerializer(many=True)
    text = serializers.CharField()
    verdict = VerdictSerializer()
    not_automated = serializers.ListField(child=serializers.CharField())


def contents_data(contents: Contents, on: date | None = None) -> Any:
    described = {
        "lines": contents.lines,
        "text": contents.as_text(),
        "verdict": contents.verdict(on or timezone.localdate()),
        "not_automated": [card.key for card in contents.not_automated],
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
        fields = [*DeckSummarySerializer.Meta.fields, "revision", "contents"]

    @extend_schema_field(ContentsSerializer)
    def get_contents(self, deck: Deck) -> Any:
        return contents_data(deck.contents())


class _ListSerializer(PlainSerializer):
    format = format_field()
    text = serializers.CharField(allow_blank=True, trim_whitespace=False)


class CheckSerializer(_ListSerializer):
    on = serializers.DateField(required=False)


class NewDeckSerializer(_ListSerializer):
    name = serializers.CharField(max_length=80)
    visibility = serializers.ChoiceField(Deck.Visibility.choices, default=Deck.Visibility.PRIVATE)


class RewriteSerializer(NewDeckSerializer):
    revision = serializers.IntegerField(help_text="The one that you edited; a stale one gets 409.")


class CountSerializer(PlainSerializer):
    card = serializers.CharField(help_text="A card number.")
    change = serializers.IntegerField(min_value=-MAX_COPIES, max_value=MAX_COPIES)
    zone = serializers.CharField(default=MAIN)


class RoleSerializer(PlainSerializer):
    role = serializers.CharField()
    card = serializers.CharField(allow_blank=True, help_text="A card number, or empty to name none.")


class Decks(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Deck]
):
    """Your decks and the public ones."""

    queryset = Deck.objects.none()
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Deck]:
        decks = Deck.objects.visible_to(self.request.user).select_related("owner", "format")
        return decks.listed_for(self.request.user) if self.action == "list" else decks

    def get_serializer_class(self) -> type[DeckSummarySerializer]:
        return DeckSummarySerializer if self.action == "list" else DeckSerializer

    @extend_schema(request=NewDeckSerializer, responses={201: DeckSerializer})
    def create(self, request: Request) -> Response:
        deck = services.create_deck(by=request.user, **valid_input(NewDeckSerializer, request))
        return Response(DeckSerializer(deck).data, status=201)

    @extend_schema(request=RewriteSerializer)
    def update(self, request: Request, code: str) -> Response:
        deck = self.get_object()
        services.rewrite_deck(deck=deck, by=request.user, **valid_input(RewriteSerializer, request))
        return Response(DeckSerializer(deck).data)

    def perform_destroy(self, instance: Deck) -> None:
        services.delete_deck(deck=instance, by=self.request.user)

    @extend_schema(request=CheckSerializer, responses=ContentsSerializer)
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Read and judge a list without saving it."""
        given = valid_input(CheckSerializer, request)
        return Response(contents_data(read_deck(given["text"], given["format"]), given.get("on")))

    @extend_schema(request=CountSerializer)
    @action(detail=True, methods=["post"])
    def count(self, request: Request, code: str) -> Response:
        """Add or take out copies of one card."""
        deck = self.get_object()
        services.change_count(deck=deck, by=request.user, **valid_input(CountSerializer, request))
        return Response(DeckSerializer(deck).data)

    @extend_schema(request=RoleSerializer)
    @action(detail=True, methods=["post"])
    def role(self, request: Request, code: str) -> Response:
        """Name a card of the deck for a role, such as `first-vanguard`."""
        deck = self.get_object()
        services.fill_role(deck=deck, by=request.user, **valid_input(RoleSerializer, request))
        return Response(DeckSerializer(deck).data)

    @extend_schema(request=None, responses={201: DeckSerializer})
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, code: str) -> Response:
        """Make a private copy of your own."""
        return Response(
            DeckSerializer(services.copy_deck(deck=self.get_object(), by=request.user)).data, status=201
        )
