from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from decks.cards.views import game_or_404
from foundation.api import PlainSerializer


class RuleSerializer(PlainSerializer):
    id = serializers.CharField()
    title = serializers.CharField()
    text = serializers.CharField()
    note = serializers.CharField()


class ChapterSerializer(PlainSerializer):
    title = serializers.CharField()
    about = serializers.CharField()
    rules = RuleSerializer(many=True)


class RulebookSerializer(PlainSerializer):
    about = serializers.CharField()
    chapters = ChapterSerializer(many=True)


class KeywordSerializer(PlainSerializer):
    name = serializers.CharField()
    text = serializers.CharField()
    rules = serializers.ListField(child=serializers.CharField())
    spellings = serializers.ListField(child=serializers.CharField())


class Rules(APIView):
    @extend_schema(responses=RulebookSerializer)
    def get(self, request: Request, game: str) -> Response:
        """A game's rules, by chapter."""
        return Response(RulebookSerializer(game_or_404(game).rulebook).data)


class Glossary(APIView):
    @extend_schema(responses=KeywordSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """The keywords of a game's card text."""
        return Response(KeywordSerializer(game_or_404(game).rulebook.keywords, many=True).data)
