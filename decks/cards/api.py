from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import exceptions, mixins, parsers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from decks.cards import editing, sets_and_clans, tasks
from decks.cards.exporting import export_cards
from decks.cards.models import Card, CardSet, Clan, Correction
from decks.cards.search import index
from decks.cards.search.results import Results
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.accounts.actors import require_editor
from foundation.api import PlainSerializer, valid_input
from foundation.jobs.api import JobSerializer
from foundation.openapi import a_file
from foundation.ui.pages import attachment


def game_named(slug: str) -> Game:
    if slug not in GAMES:
        raise exceptions.NotFound(f"The games are: {', '.join(GAMES)}.")
    return GAMES[slug]


def _names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=120))


class UnreadSerializer(PlainSerializer):
    words = serializers.CharField(help_text="Empty if the card lacks something other than a reading.")
    after = serializers.CharField(default="")
    reason = serializers.CharField(default="")


class CardSerializer(serializers.ModelSerializer[Card]):
    numbers, sets, eras, missing = _names(), _names(), _names(), _names()
    wording = serializers.CharField(help_text="What the engine does with the card.")
    unread = UnreadSerializer(many=True)

    class Meta:
        model = Card
        fields = ["game", "slug", "name", "numbers", "sets", "eras", "facts", "missing"]
        fields += ["printed_text", "automation", "wording", "unread", "is_switched_off"]


class CellsSerializer(PlainSerializer):
    cells = serializers.DictField(help_text="As a row of a card file. A null leaves a field to the files.")


class CorrectionSerializer(CellsSerializer):
    note = serializers.CharField(max_length=200, default="", allow_blank=True)


class HistorySerializer(serializers.ModelSerializer[Correction]):
    by = serializers.CharField(allow_null=True)

    class Meta:
        model = Correction
        fields = ["by", "at", "changes", "note"]


class ImportSerializer(PlainSerializer):
    files = serializers.ListField(source="uploads", child=serializers.FileField(), allow_empty=False)
    dry_run = serializers.BooleanField(default=False)
    columns = serializers.JSONField(
        binary=True,
        required=False,
        help_text="For the `heading` of each table in a job's result, its meanings.",
    )

    def validate_columns(self, columns: Any) -> Any:
        meanings = serializers.DictField(child=serializers.CharField(allow_blank=True))
        return serializers.DictField(child=meanings).run_validation(columns)


class Cards(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Card]):
    """One game's cards."""

    queryset = Card.objects.none()
    serializer_class = CardSerializer
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Card]:
        return Card.objects.visible_to(self.request.user).filter(game=game_named(self.kwargs["game"]).slug)

    @extend_schema(parameters=[OpenApiParameter("q", description="A search, as in the site's search box.")])
    def list(self, request: Request, game: str) -> Response:
        within = [index.exactly("game", game_named(game).slug)]
        results: Any = Results(request.query_params.get("q", ""), within=within, by=request.user)
        return self.get_paginated_response(CardSerializer(self.paginate_queryset(results), many=True).data)

    @extend_schema(request=CellsSerializer, responses={201: CardSerializer})
    def create(self, request: Request, game: str) -> Response:
        card = editing.add_card(
            game=game_named(game), by=request.user, **valid_input(CellsSerializer, request)
        )
        return Response(CardSerializer(card).data, status=201)

    @extend_schema(request=CorrectionSerializer)
    def partial_update(self, request: Request, game: str, slug: str) -> Response:
        """Correct the given fields. A new name gives the card a new slug."""
        card, given = self.get_object(), valid_input(CorrectionSerializer, request)
        [card] = editing.correct_cards(
            corrections=[(card, given["cells"])], note=given["note"], by=request.user
        )
        return Response(CardSerializer(card).data)

    def perform_destroy(self, instance: Card) -> None:
        editing.remove_card(card=instance, by=self.request.user)

    @extend_schema(responses=HistorySerializer(many=True))
    @action(detail=True)
    def history(self, request: Request, game: str, slug: str) -> Response:
        """What editors changed, the latest first."""
        entries: Any = self.get_object().history()
        return self.get_paginated_response(HistorySerializer(self.paginate_queryset(entries), many=True).data)

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[parsers.MultiPartParser])
    def upload(self, request: Request, game: str) -> Response:
        """Import card files. The job's result is the report."""
        require_editor(request.user)
        given = valid_input(ImportSerializer, request)
        job = tasks.request_import(game=game_named(game).slug, by=request.user, **given)
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(responses=a_file("csv", "json"))
    @action(detail=False, url_path="export/(?P<kind>csv|json)")
    def export(self, request: Request, game: str, kind: str) -> HttpResponse:
        """Every printing, as a card file that imports again."""
        return attachment(export_cards(game_named(game), kind, by=request.user), name=f"{game}-cards.{kind}")


class PublicLists(APIView):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Download the public card lists and import them."""
        return Response(JobSerializer(tasks.request_public_lists(by=request.user)).data, status=202)


class SetSerializer(serializers.ModelSerializer[CardSet]):
    class Meta:
        model = CardSet
        fields = ["code", "name", "era"]
        read_only_fields = ["code"]
        extra_kwargs = {"name": {"required": True}}


class Sets(mixins.ListModelMixin, viewsets.GenericViewSet[CardSet]):
    """One game's sets. Their eras decide which formats take them."""

    queryset = CardSet.objects.none()
    serializer_class = SetSerializer
    lookup_field = "code"
    lookup_value_regex = "[^/]+"

    def get_queryset(self) -> QuerySet[CardSet]:
        return CardSet.objects.filter(game=game_named(self.kwargs["game"]).slug)

    def update(self, request: Request, game: str, code: str) -> Response:
        sets_and_clans.edit_set(
            card_set=self.get_object(), by=request.user, **valid_input(SetSerializer, request)
        )
        return Response(SetSerializer(self.get_object()).data)


class ClansSerializer(PlainSerializer):
    nations = serializers.DictField(child=_names(), help_text="Of each clan.")


class Clans(APIView):
    """The nations whose cards each clan's decks may take."""

    @extend_schema(responses=ClansSerializer)
    def get(self, request: Request, game: str) -> Response:
        return Response({"nations": Clan.nations_in(game_named(game).slug)})

    @extend_schema(request=ClansSerializer, responses=ClansSerializer)
    def put(self, request: Request, game: str) -> Response:
        sets_and_clans.set_clans(
            game=game_named(game), by=request.user, **valid_input(ClansSerializer, request)
        )
        return self.get(request, game)
