import json
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, parsers, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from decks.games.registry import GAMES
from decks.rulings import services, tasks
from decks.rulings.api.fields import faults_by_field, game_field, names_field, ruling_field, seen_field
from decks.rulings.checking import Entry
from decks.rulings.models import Change, Question, Ruling
from decks.rulings.search import search
from decks.rulings.sheets import export_rulings
from foundation.accounts.actors import require_judge
from foundation.api import PlainSerializer, SlugField, valid_input
from foundation.jobs.api import JobSerializer
from foundation.locks import fingerprint
from foundation.openapi import a_file
from foundation.ui.pages import attachment


@extend_schema_field(OpenApiTypes.OBJECT)
class PositionField(serializers.JSONField):
    """An object in the API, and text within."""

    def to_representation(self, value: Any) -> Any:
        return json.loads(value) if value else None

    def to_internal_value(self, data: Any) -> Any:
        return json.dumps(super().to_internal_value(data), separators=(",", ":"))


class RulingSerializer(serializers.ModelSerializer[Ruling]):
    cards = names_field(source="content.cards")
    keywords = names_field(source="content.keywords")
    rules = names_field(source="content.rules")
    formats = names_field(
        source="content.formats", help_text="With none, it holds in every format of its game."
    )
    superseded_by = ruling_field()
    position = PositionField(allow_null=True)
    version = serializers.SerializerMethodField()

    class Meta:
        model = Ruling
        fields = ["slug", "game", "question", "answer", "source", "date", "cards", "keywords", "rules"]
        fields += ["formats", "position", "is_shipped", "superseded_by", "version"]

    def get_version(self, ruling: Ruling) -> str:
        return fingerprint(ruling.content)


class EntrySerializer(PlainSerializer):
    question = serializers.CharField()
    answer = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    date = serializers.DateField()
    cards = names_field(default=list, help_text="Each a name, a number, or `Name (number)`.")
    keywords = names_field(default=list)
    rules = names_field(default=list)
    formats = names_field(default=list)
    position = PositionField(default=None, allow_null=True)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        given["position"] = given["position"] or ""
        entry = Entry(**{name: given.pop(name) for name in Entry.__struct_fields__})
        return given | {"entry": entry}


class NewRulingSerializer(EntrySerializer):
    game = game_field()
    supersedes = ruling_field(default=None)
    answers = SlugField(slug_field="code", queryset=Question.objects.all(), allow_null=True, default=None)


class ChangedRulingSerializer(EntrySerializer):
    note = serializers.CharField(max_length=200, default="", allow_blank=True)
    seen = seen_field()


class SuccessorSerializer(PlainSerializer):
    superseded_by = ruling_field(source="successor", help_text="A null puts the ruling back in force.")
    note = serializers.CharField(max_length=200, default="", allow_blank=True)


class RulingSearchSerializer(PlainSerializer):
    q = serializers.CharField(max_length=200, default="", allow_blank=True, help_text='Words, or "a phrase".')
    game = game_field(default="", allow_blank=True)
    card = serializers.CharField(max_length=200, default="", allow_blank=True)
    keyword = serializers.CharField(max_length=120, default="", allow_blank=True)
    rule = serializers.CharField(max_length=10, default="", allow_blank=True)
    # `format` chooses how any call's answer is rendered.
    in_format = serializers.CharField(source="format", max_length=50, default="", allow_blank=True)
    superseded = serializers.BooleanField(default=False, help_text="List those as well.")


class ChangeSerializer(serializers.ModelSerializer[Change]):
    class Meta:
        model = Change
        fields = ["by", "at", "verb", "differences", "note"]


class RulingsFileSerializer(PlainSerializer):
    file = serializers.FileField()
    game = game_field(default="", allow_blank=True, help_text="That of the rows which name none.")
    dry_run = serializers.BooleanField(default=False)


class Rulings(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Ruling]):
    """Rulings. Only rules judges may change them."""

    queryset = Ruling.objects.none()
    serializer_class = RulingSerializer
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Ruling]:
        return Ruling.objects.visible_to(self.request.user).whole()

    @extend_schema(parameters=[RulingSearchSerializer])
    def list(self, request: Request) -> Response:
        asked = RulingSearchSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        found = search(**asked.validated_data, by=request.user).whole()
        return self.get_paginated_response(RulingSerializer(self.paginate_queryset(found), many=True).data)

    @extend_schema(request=NewRulingSerializer, responses={201: RulingSerializer})
    def create(self, request: Request) -> Response:
        require_judge(request.user)
        given = valid_input(NewRulingSerializer, request)
        with faults_by_field():
            ruling = services.publish(game=GAMES[given.pop("game")], **given, by=request.user)
        return Response(RulingSerializer(ruling).data, status=201)

    @extend_schema(request=ChangedRulingSerializer)
    def update(self, request: Request, slug: str) -> Response:
        ruling, given = self.get_object(), valid_input(ChangedRulingSerializer, request)
        with faults_by_field():
            return Response(RulingSerializer(services.change(ruling=ruling, **given, by=request.user)).data)

    def perform_destroy(self, instance: Ruling) -> None:
        services.remove(ruling=instance, by=self.request.user)

    @extend_schema(request=SuccessorSerializer)
    @action(detail=True, methods=["put"], url_path="superseded-by")
    def supersede(self, request: Request, slug: str) -> Response:
        """Name the ruling that supersedes this one."""
        ruling, given = self.get_object(), valid_input(SuccessorSerializer, request)
        return Response(RulingSerializer(services.supersede(ruling=ruling, **given, by=request.user)).data)

    @extend_schema(responses=ChangeSerializer(many=True))
    @action(detail=True)
    def history(self, request: Request, slug: str) -> Response:
        """The latest change first."""
        changes: Any = self.get_object().history.all()
        return self.get_paginated_response(ChangeSerializer(self.paginate_queryset(changes), many=True).data)

    @extend_schema(request=RulingsFileSerializer, responses={202: JobSerializer})
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[parsers.MultiPartParser])
    def upload(self, request: Request) -> Response:
        """Import a rulings file. The job's result is the report."""
        require_judge(request.user)
        job = tasks.request_import(**valid_input(RulingsFileSerializer, request), by=request.user)
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(responses=a_file("csv"))
    @action(detail=False)
    def export(self, request: Request) -> HttpResponse:
        """Every ruling, as CSV that imports again."""
        return attachment(export_rulings(by=request.user)[0], name="rulings.csv")
