from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from decks.rulings.models import Question, Ruling


def ruling_or_404(request: HttpRequest, slug: str) -> Ruling:
    return get_object_or_404(Ruling.objects.visible_to(request.user).whole(), slug=slug)


def question_or_404(request: HttpRequest, code: str) -> Question:
    return get_object_or_404(Question.objects.visible_to(request.user), code=code)
