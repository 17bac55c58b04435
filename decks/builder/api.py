from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from decks.builder import edits, serializers, services
from decks.builder.exporting import export_deck
from decks.builder.models import Deck, slots_at
from decks.builder.playtest import Playtest
from decks.builder.serializers import DeckSerializer, DeckSummarySerializer
from decks.games.registry import GAMES
from foundation.api import valid_input
from foundation.openapi import a_file
from foundation.ui.pages import attachment


def _edit(name: str, given: Any, change: Callable[..., None], summary: str) -> Any:
    """An operation that makes one change, and answers with the deck."""

    def operation(self: "Decks", request: Request, code: str) -> Response:
        deck = self.get_object()
        change(deck=deck, by=request.user, **valid_input(given, request))
        return Response(DeckSerializer(deck).data)

    operation.__name__, operation.__doc__ = name, summary
    return extend_schema(request=given)(action(detail=True, methods=["post"])(operation))


@extend_schema_view(list=extend_schema(parameters=[OpenApiParameter("q", description="Words to find.")]))
class Decks(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Deck]
):
    """Your decks and the public ones."""

    queryset = Deck.objects.none()
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Deck]:
        decks = Deck.objects.visible_to(self.request.user).select_related("owner", "format")
        if self.action != "list":
            return decks
        return decks.listed_for(self.request.user).matching(self.request.query_params.get("q", "")[:200])

    def get_serializer_class(self) -> type[DeckSummarySerializer]:
        return DeckSummarySerializer if self.action == "list" else DeckSerializer

    @extend_schema(request=serializers.NewDeckSerializer, responses={201: DeckSerializer})
    def create(self, request: Request) -> Response:
        deck = services.create_deck(by=request.user, **valid_input(serializers.NewDeckSerializer, request))
        return Response(DeckSerializer(deck).data, status=201)

    @extend_schema(request=serializers.RewriteSerializer)
    def update(self, request: Request, code: str) -> Response:
        deck = self.get_object()
        services.rewrite_deck(
            deck=deck, by=request.user, **valid_input(serializers.RewriteSerializer, request)
        )
        return Response(DeckSerializer(deck).data)

    def perform_destroy(self, instance: Deck) -> None:
        services.delete_deck(deck=instance, by=self.request.user)

    @extend_schema(request=serializers.CheckSerializer, responses=serializers.ContentsSerializer)
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Read and judge a list without saving it."""
        return Response(serializers.contents_data(**valid_input(serializers.CheckSerializer, request)))

    @extend_schema(responses=serializers.StarterSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def starters(self, request: Request) -> Response:
        """The decks that ship with each game."""
        decks = [
            {"game": slug, **deck._asdict()} for slug, game in GAMES.items() for deck in game.starter_decks
        ]
        return Response(serializers.StarterSerializer(decks, many=True).data)

    change = _edit("change", serializers.ChangeSerializer, edits.change_count, "Add or take out copies.")
    count = _edit("count", serializers.CountSerializer, edits.set_count, "Set the copies of a card.")
    move = _edit(
        "move", serializers.ToSerializer, edits.move_card, "Move one copy to another zone or a role."
    )
    resolve = _edit("resolve", serializers.ToSerializer, edits.resolve_line, "Say which card a line means.")
    provisional = _edit(
        "provisional",
        serializers.ProvisionalSerializer,
        edits.add_provisional,
        "Add a card that the library lacks.",
    )
    undo = _edit("undo", serializers.SeenSerializer, edits.undo, "Undo the last change.")
    redo = _edit("redo", serializers.SeenSerializer, edits.redo, "Make an undone change again.")
    restore = _edit("restore", serializers.RestoreSerializer, edits.restore, "Go back to a revision's cards.")
    share = _edit("share", serializers.ShareSerializer, services.share_deck, "Say who can see the deck.")

    @extend_schema(request=None, responses={201: DeckSerializer})
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, code: str) -> Response:
        """Make a private copy of your own."""
        copy = services.copy_deck(deck=self.get_object(), by=request.user)
        return Response(DeckSerializer(copy).data, status=201)

    @extend_schema(responses=serializers.RevisionSerializer(many=True))
    @action(detail=True)
    def revisions(self, request: Request, code: str) -> Response:
        """For its owner, the latest first."""
        deck = self.get_object()
        services.require_deck_owner(request.user, deck)
        revisions: Any = deck.revisions.order_by("-number").prefetch_related(slots_at("slots"))
        page = self.paginate_queryset(revisions)
        return self.get_paginated_response(serializers.RevisionSerializer(page, many=True).data)

    @extend_schema(responses=a_file("txt", "csv", "json"))
    @action(detail=True, url_path="export/(?P<kind>txt|csv|json)")
    def export(self, request: Request, code: str, kind: str) -> HttpResponse:
        """A file that imports as the same deck."""
        deck = self.get_object()
        return attachment(export_deck(deck, kind), name=deck.file_name(kind))

    @extend_schema(parameters=[serializers.TurnSerializer], responses=serializers.OddsSerializer)
    @action(detail=True)
    def odds(self, request: Request, code: str) -> Response:
        """Exact chances of each card by a turn, and of riding on curve."""
        asked = serializers.TurnSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        test = Playtest(self.get_object().contents(), timezone.localdate())
        cards = test.card_odds(asked.validated_data["turn"], goes_first=not asked.validated_data["second"])
        return Response(serializers.OddsSerializer({"cards": cards, "curve": test.curve_odds()}).data)
