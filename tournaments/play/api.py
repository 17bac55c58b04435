from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import PlainSerializer
from tournaments.play.models import PlayedGame
from tournaments.play.services import whole_record
from tournaments.play.story import turns_of


class GameSerializer(serializers.ModelSerializer[PlayedGame]):
    class Meta:
        model = PlayedGame
        fields = ["code", "match", "board", "number", "winner", "turns"]


class LogLineSerializer(PlainSerializer):
    text = serializers.CharField(source="*")
    rule = serializers.CharField()


class TurnSerializer(PlainSerializer):
    number = serializers.IntegerField()
    title = serializers.CharField()
    lines = LogLineSerializer(many=True)


class Games(mixins.RetrieveModelMixin, viewsets.GenericViewSet[PlayedGame]):
    """A game that the engine played."""

    queryset = PlayedGame.objects.none()
    serializer_class = GameSerializer
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[PlayedGame]:
        return PlayedGame.objects.visible_to(self.request.user)

    @extend_schema(responses=TurnSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def turns(self, request: Request, code: str) -> Response:
        """The game in words, without the cards that you may not know."""
        return Response(TurnSerializer(turns_of(self.get_object(), request.user), many=True).data)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def record(self, request: Request, code: str) -> HttpResponse:
        """The whole record: for staff, and for all once the deck lists are published."""
        return HttpResponse(
            whole_record(game=self.get_object(), by=request.user), content_type="application/json"
        )
