from typing import Any

import msgspec
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from foundation.api import PlainSerializer, valid_input
from foundation.files.text import read_upload
from tournaments.play import uploads
from tournaments.play.models import PlayedGame
from tournaments.play.perspectives import perspectives_on
from tournaments.play.replays import Moment, Replay, replay_for
from tournaments.play.services import whole_record

AS = OpenApiParameter("as", description="One of the game's `perspectives`. By default, the first.")


class GameSerializer(serializers.ModelSerializer[PlayedGame]):
    players = serializers.ListField(source="seated", child=serializers.CharField(), help_text="By seat.")

    class Meta:
        model = PlayedGame
        fields = ["code", "match", "board", "origin", "number", "players", "winning_side", "turns"]


class RecordFileSerializer(PlainSerializer):
    file = serializers.FileField()


class ReplayFaultSerializer(PlainSerializer):
    at = serializers.IntegerField(
        allow_null=True, help_text="The illegal action. Null if none can be played."
    )
    rule = serializers.CharField()
    message = serializers.CharField()
    tried = serializers.CharField()
    legal = serializers.ListField(child=serializers.CharField())


class LogLineSerializer(PlainSerializer):
    text = serializers.CharField(source="*")
    rule = serializers.CharField()


class AbandonedSerializer(PlainSerializer):
    at = serializers.IntegerField()
    choice = serializers.CharField(help_text="The action in words, if you may know it.")
    lines = LogLineSerializer(many=True)


class RewoundSerializer(PlainSerializer):
    to = serializers.IntegerField()
    seed_hash = serializers.CharField()
    seed = serializers.CharField(allow_null=True)
    length = serializers.IntegerField(help_text="How many actions were abandoned.")
    abandoned = AbandonedSerializer(many=True, help_text="Those of which you may know something.")
    replays = serializers.BooleanField(help_text="Whether the abandoned actions were all legal.")
    is_in_force = serializers.BooleanField()


class ReplaySerializer(PlainSerializer):
    perspectives = serializers.SerializerMethodField()
    seed_hash = serializers.CharField()
    seed = serializers.CharField(allow_null=True, help_text="For those who may see the whole record.")
    last = serializers.IntegerField(allow_null=True, help_text="The last moment that can be drawn.")
    fault = ReplayFaultSerializer(allow_null=True)
    misstates_its_outcome = serializers.BooleanField()
    rewinds = RewoundSerializer(many=True)

    def get_perspectives(self, replay: Replay) -> list[str]:
        return [each.key for each in perspectives_on(replay.game, self.context["request"].user)]


class TurnSerializer(PlainSerializer):
    number = serializers.IntegerField()
    title = serializers.CharField()
    step = serializers.IntegerField(help_text="The moment at which it opens.")
    lines = LogLineSerializer(many=True)
    steps = serializers.ListField(child=serializers.IntegerField(), help_text="The moment of each line.")


class MomentSerializer(PlainSerializer):
    at = serializers.IntegerField()
    choice = serializers.CharField(help_text="The last action in words, if you may know it.")
    view = serializers.SerializerMethodField()

    @extend_schema_field(OpenApiTypes.OBJECT)
    def get_view(self, moment: Moment) -> Any:
        return msgspec.to_builtins(moment.view)


class Games(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[PlayedGame]):
    """A game that was played online, simulated or uploaded. The list holds your own."""

    queryset = PlayedGame.objects.none()
    serializer_class = GameSerializer
    parser_classes = [MultiPartParser]
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[PlayedGame]:
        games = PlayedGame.objects
        return games.of(self.request.user) if self.action == "list" else games.visible_to(self.request.user)

    def _replay(self) -> Replay:
        return replay_for(self.get_object(), self.request.user, self.request.query_params.get("as", ""))

    @extend_schema(request=RecordFileSerializer, responses={201: GameSerializer})
    def create(self, request: Request) -> Response:
        """Upload a record. Whoever has its code can read all of it."""
        source = read_upload(valid_input(RecordFileSerializer, request)["file"], max_bytes=uploads.MAX_BYTES)
        return Response(GameSerializer(uploads.upload_record(source=source, by=request.user)).data, 201)

    def destroy(self, request: Request, code: str) -> Response:
        """Remove a record that you uploaded."""
        uploads.remove_upload(game=self.get_object(), by=request.user)
        return Response(status=204)

    @extend_schema(parameters=[AS], responses=ReplaySerializer)
    @action(detail=True)
    def replay(self, request: Request, code: str) -> Response:
        """How far the game replays, its seed's hash and its rewinds."""
        return Response(ReplaySerializer(self._replay(), context={"request": request}).data)

    @extend_schema(parameters=[AS], responses=TurnSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def turns(self, request: Request, code: str) -> Response:
        """The game in words, without the cards that you may not know."""
        return Response(TurnSerializer(self._replay().turns, many=True).data)

    @extend_schema(parameters=[AS, OpenApiParameter("at", int, "path")], responses=MomentSerializer)
    @action(detail=True, url_path=r"moments/(?P<at>[0-9]{1,9})")
    def moment(self, request: Request, code: str, at: str) -> Response:
        """The table after so many actions."""
        for moment in self._replay().moments([int(at)]):
            return Response(MomentSerializer(moment).data)
        raise Http404

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def record(self, request: Request, code: str) -> HttpResponse:
        """The whole record, with the seed and every deck list, for those who may see the lists."""
        return HttpResponse(
            whole_record(game=self.get_object(), by=request.user), content_type="application/json"
        )
