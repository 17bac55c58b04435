from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from decks.cards.api import CardSerializer, CellsSerializer, game_named
from decks.cards.automation import misreadings, switching, trying
from decks.cards.automation.coverage import sets_coded, tally_of
from decks.cards.models import Card, Misreading
from foundation.accounts.actors import require_editor, require_user
from foundation.api import PlainSerializer, valid_input


class Coverage(APIView):
    @extend_schema(parameters=[OpenApiParameter("set", many=True)], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str) -> Response:
        """As `cardsite coverage --json`."""
        sets = sets_coded(game_named(game).slug, request.query_params.getlist("set"))
        return Response(tally_of(game, sets).as_data())


class ReadingSerializer(CardSerializer):
    class Meta(CardSerializer.Meta):
        fields = ["automation", "wording", "unread"]


class Readings(APIView):
    @extend_schema(request=CellsSerializer, responses=ReadingSerializer)
    def post(self, request: Request, game: str) -> Response:
        """How the engine would play a card. Nothing is stored."""
        given = valid_input(CellsSerializer, request)
        card = trying.try_card(game=game_named(game), by=request.user, **given)
        return Response(ReadingSerializer(card).data)


class SwitchSerializer(PlainSerializer):
    reason = serializers.CharField(max_length=switching.MAX_REASON)


class SwitchedOff(APIView):
    @extend_schema(request=SwitchSerializer, responses=CardSerializer)
    def put(self, request: Request, game: str, slug: str) -> Response:
        """Keep a card out of the engine's games."""
        require_editor(request.user)
        card, given = get_object_or_404(Card, game=game, slug=slug), valid_input(SwitchSerializer, request)
        return Response(CardSerializer(switching.switch_off(card=card, by=request.user, **given)).data)

    @extend_schema(responses={200: CardSerializer})
    def delete(self, request: Request, game: str, slug: str) -> Response:
        """Let the engine play it again."""
        card = get_object_or_404(Card, game=game, slug=slug)
        return Response(CardSerializer(switching.switch_on(card=card, by=request.user)).data)


class MisreadingSerializer(serializers.ModelSerializer[Misreading]):
    game = serializers.CharField(source="card.game")
    card = serializers.CharField(source="card.slug")
    by = serializers.CharField()

    class Meta:
        model = Misreading
        fields = ["id", "game", "card", "by", "at", "text", "wording", "answer", "closed_at"]


class NewMisreadingSerializer(PlainSerializer):
    game = serializers.SlugField()
    card = serializers.SlugField(help_text="Its slug.")
    text = serializers.CharField(max_length=misreadings.MAX_REPORT)


class MisreadingAnswerSerializer(PlainSerializer):
    answer = serializers.CharField(max_length=switching.MAX_REASON)
    switches_off = serializers.BooleanField(default=False)


class Misreadings(mixins.ListModelMixin, viewsets.GenericViewSet[Misreading]):
    """Reports that the engine has a card wrong: your own, or for an editor all."""

    queryset = Misreading.objects.none()
    serializer_class = MisreadingSerializer

    def get_queryset(self) -> QuerySet[Misreading]:
        return Misreading.objects.visible_to(require_user(self.request.user))

    @extend_schema(request=NewMisreadingSerializer, responses={201: MisreadingSerializer})
    def create(self, request: Request) -> Response:
        require_user(request.user)
        given = valid_input(NewMisreadingSerializer, request)
        card = get_object_or_404(Card, game=given["game"], slug=given["card"])
        misreading = misreadings.report(card=card, text=given["text"], by=request.user)
        return Response(MisreadingSerializer(misreading).data, status=201)

    @extend_schema(request=MisreadingAnswerSerializer)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, pk: str) -> Response:
        require_editor(request.user)
        misreading, given = self.get_object(), valid_input(MisreadingAnswerSerializer, request)
        misreadings.close(misreading=misreading, by=request.user, **given)
        return Response(MisreadingSerializer(misreading).data)
