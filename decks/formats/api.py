from typing import Any

import msgspec
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from decks.formats import restricting, services
from decks.formats.models import Format, RestrictionList
from decks.formats.rules import Rules
from foundation.api import PlainSerializer, SlugField, valid_input
from foundation.wording import printable


def format_field() -> SlugField[Format]:
    return SlugField(slug_field="slug", queryset=Format.objects.all())


class FindingSerializer(PlainSerializer):
    code = serializers.CharField()
    message = serializers.CharField()
    cards = serializers.ListField(child=serializers.CharField())


class VerdictSerializer(PlainSerializer):
    legal = serializers.BooleanField()
    verified = serializers.BooleanField()
    size = serializers.IntegerField()
    problems = FindingSerializer(many=True)
    warnings = FindingSerializer(many=True)


class RestrictionListSerializer(serializers.ModelSerializer[RestrictionList]):
    class Meta:
        model = RestrictionList
        fields = ["starts", "entries", "is_shipped"]


class FormatSerializer(serializers.ModelSerializer[Format]):
    lists = RestrictionListSerializer(many=True)
    owner = serializers.CharField(allow_null=True)
    follows = serializers.CharField(
        source="follows.slug", allow_null=True, help_text="Its lists hold as well."
    )

    class Meta:
        model = Format
        fields = ["slug", "game", "name", "about", "rule_set", "definition", "lists", "follows", "owner"]


class OwnFormatSerializer(PlainSerializer):
    name = serializers.CharField(max_length=80)
    about = serializers.CharField(max_length=2000, allow_blank=True, default="")
    definition = serializers.JSONField(source="rules", help_text="As that of the format which it is like.")
    keeps_lists = serializers.BooleanField(default=True)

    def validate_definition(self, definition: Any) -> Rules:
        try:
            written = msgspec.json.encode(definition)
            if len(written) > 20_000 or b"\\u0000" in written:
                raise serializers.ValidationError("It must be plain text of at most 20,000 characters.")
            return msgspec.json.decode(written, type=Rules)
        except (msgspec.MsgspecError, UnicodeError) as error:
            raise serializers.ValidationError(printable(str(error))) from None


class NewFormatSerializer(OwnFormatSerializer):
    like = format_field()


class ListTextSerializer(PlainSerializer):
    text = serializers.CharField(max_length=100_000, allow_blank=True, trim_whitespace=False)
    keeps_unknown = serializers.BooleanField(default=False, help_text="Take names that the library lacks.")


class Formats(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Format]):
    """Formats, with their dated restriction lists."""

    queryset = Format.objects.none()
    serializer_class = FormatSerializer
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Format]:
        formats = Format.objects.visible_to(self.request.user)
        return formats.select_related("owner", "follows").prefetch_related("lists")

    @extend_schema(request=NewFormatSerializer, responses={201: FormatSerializer})
    def create(self, request: Request) -> Response:
        format_ = services.create_format(by=request.user, **valid_input(NewFormatSerializer, request))
        return Response(FormatSerializer(format_).data, status=201)

    @extend_schema(request=OwnFormatSerializer)
    def update(self, request: Request, slug: str) -> Response:
        format_ = self.get_object()
        services.change_format(format=format_, by=request.user, **valid_input(OwnFormatSerializer, request))
        return Response(FormatSerializer(self.get_object()).data)

    def perform_destroy(self, instance: Format) -> None:
        services.delete_format(format=instance, by=self.request.user)

    @extend_schema(request=ListTextSerializer)
    @action(detail=True, methods=["put"], url_path=r"lists/(?P<starts>[\d-]+)")
    def restriction_list(self, request: Request, slug: str, starts: str) -> Response:
        """Add or replace the list that starts on a day."""
        format_, day = self.get_object(), serializers.DateField().run_validation(starts)
        given, listed = valid_input(ListTextSerializer, request), format_.lists.filter(starts=day).first()
        restricting.save_list(format=format_, starts=day, replacing=listed, by=request.user, **given)
        return Response(FormatSerializer(self.get_object()).data)

    @extend_schema(responses={204: None})
    @restriction_list.mapping.delete
    def delete_list(self, request: Request, slug: str, starts: str) -> Response:
        """Delete the list that starts on a day."""
        listed = get_object_or_404(
            self.get_object().lists, starts=serializers.DateField().run_validation(starts)
        )
        restricting.delete_list(listed=listed, by=request.user)
        return Response(status=204)
