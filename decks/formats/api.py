from django.db.models import QuerySet
from rest_framework import serializers, viewsets

from decks.formats.models import Format, RestrictionList
from foundation.api import PlainSerializer, SlugField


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
        fields = ["starts", "entries"]


class FormatSerializer(serializers.ModelSerializer[Format]):
    lists = RestrictionListSerializer(many=True)

    class Meta:
        model = Format
        fields = ["slug", "game", "name", "about", "rule_set", "definition", "lists"]


class Formats(viewsets.ReadOnlyModelViewSet[Format]):
    """Formats, with their dated restriction lists."""

    queryset = Format.objects.none()
    serializer_class = FormatSerializer
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Format]:
        return Format.objects.visible_to(self.request.user).prefetch_related("lists")
