from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from decks.games.registry import GAMES
from decks.rulings import questions
from decks.rulings.api.fields import faults_by_field, game_field, names_field, ruling_field, seen_field
from decks.rulings.models import Question
from foundation.api import PlainSerializer, valid_input
from foundation.locks import fingerprint


class QuestionSerializer(serializers.ModelSerializer[Question]):
    cards, rules, ruling = names_field(), names_field(), ruling_field()
    asked_by, answered_by = serializers.CharField(), serializers.CharField(allow_null=True)
    version = serializers.SerializerMethodField()

    class Meta:
        model = Question
        fields = ["code", "game", "text", "cards", "rules", "asked_by", "asked_at"]
        fields += ["answer", "ruling", "answered_by", "answered_at", "version"]

    def get_version(self, question: Question) -> str:
        return fingerprint(question.as_answered)


class NewQuestionSerializer(PlainSerializer):
    game = game_field()
    text = serializers.CharField()
    cards, rules = names_field(default=list), names_field(default=list)


class AnswerSerializer(PlainSerializer):
    answer = serializers.CharField(default="", allow_blank=True)
    ruling = ruling_field(default=None)
    seen = seen_field()


class Questions(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Question]):
    """Your questions; for a rules judge, everybody's. Deleting one withdraws it."""

    queryset = Question.objects.none()
    serializer_class = QuestionSerializer
    permission_classes = [IsAuthenticated]
    lookup_field = "code"

    def get_queryset(self) -> QuerySet[Question]:
        return Question.objects.visible_to(self.request.user).select_related(
            "asked_by", "answered_by", "ruling"
        )

    @extend_schema(request=NewQuestionSerializer, responses={201: QuestionSerializer})
    def create(self, request: Request) -> Response:
        given = valid_input(NewQuestionSerializer, request)
        with faults_by_field():
            question = questions.ask(game=GAMES[given.pop("game")], **given, by=request.user)
        return Response(QuestionSerializer(question).data, status=201)

    def perform_destroy(self, instance: Question) -> None:
        questions.withdraw(question=instance, by=self.request.user)

    @extend_schema(responses=QuestionSerializer(many=True))
    @action(detail=False)
    def waiting(self, request: Request) -> Response:
        """Those without an answer, the oldest first."""
        waiting = self.get_queryset().filter(answered_at=None).reverse()
        return self.get_paginated_response(
            QuestionSerializer(self.paginate_queryset(waiting), many=True).data
        )

    @extend_schema(request=AnswerSerializer)
    @action(detail=True, methods=["put"])
    def answer(self, request: Request, code: str) -> Response:
        """Answer in words, with a ruling, or both."""
        question = self.get_object()
        with faults_by_field():
            questions.answer(question=question, **valid_input(AnswerSerializer, request), by=request.user)
        return Response(QuestionSerializer(question).data)
