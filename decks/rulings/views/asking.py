from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from decks.rulings import questions
from decks.rulings.forms import AnswerForm, QuestionForm, faults_on
from decks.rulings.models import Question
from decks.rulings.search import related_to
from decks.rulings.views import question_or_404
from foundation.accounts.actors import is_judge, require_judge, require_user
from foundation.locks import fingerprint
from foundation.ui.actions import action
from foundation.ui.pages import bound, page_of


def own_questions(request: HttpRequest) -> HttpResponse:
    asked = Question.objects.of(require_user(request.user)).select_related("asked_by")
    return render(request, "rulings/questions.html", {"page": page_of(asked, request)})


def queue(request: HttpRequest) -> HttpResponse:
    """The longest wait first; or, of those that are answered, the latest."""
    require_judge(request.user)
    every = Question.objects.visible_to(request.user).select_related("asked_by")
    shows_answered = "answered" in request.GET
    listed = (
        every.exclude(answered_at=None).order_by("-answered_at")
        if shows_answered
        else every.waiting().reverse()
    )
    return render(
        request, "rulings/queue.html", {"page": page_of(listed, request), "shows_answered": shows_answered}
    )


def ask(request: HttpRequest) -> HttpResponse:
    require_user(request.user)
    initial = {
        "game": request.GET.get("game"),
        "cards": request.GET.get("card"),
        "rules": request.GET.get("rule"),
    }
    form = bound(QuestionForm, request, initial=initial)
    if form.is_valid():
        with faults_on(form):
            return redirect(questions.ask(**form.arguments(), by=request.user))
    return render(request, "rulings/ask.html", {"form": form, "most": questions.MAX_WAITING})


def question_page(request: HttpRequest, code: str) -> HttpResponse:
    require_user(request.user)
    question = question_or_404(request, code)
    context: dict[str, object] = {"question": question, "game": question.of_game}
    if request.method == "POST" or is_judge(request.user):
        require_judge(request.user)
        ruling = question.ruling.slug if question.ruling else ""
        initial = {"answer": question.answer, "ruling": ruling, "seen": fingerprint(question.as_answered)}
        context["form"] = form = bound(AnswerForm, request, initial=initial)
        if form.is_valid():
            with faults_on(form):
                return _answered(request, question, form)
        question.refresh_from_db()
    if not question.ruling:
        context["related"] = related_to(question)
    return render(request, "rulings/question.html", context)


def _answered(request: HttpRequest, question: Question, form: AnswerForm) -> HttpResponse:
    questions.answer(question=question, **form.cleaned_data, by=request.user)
    if "publish" in request.POST and not question.ruling:
        return redirect(reverse("ruling-new", query={"answers": question.code}))
    messages.success(request, f"Answered {question.asked_by}.")
    return redirect("question-queue")


@action
def withdraw(request: HttpRequest, code: str) -> str:
    questions.withdraw(question=question_or_404(request, code), by=request.user)
    messages.success(request, "Your question is withdrawn.")
    return "questions"
