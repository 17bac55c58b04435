from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from decks.cards.views import game_or_404
from decks.games.base import Game
from decks.games.registry import GAMES
from decks.rulings import proofs, services
from decks.rulings.forms import RulingForm, SupersedeForm, faults_on
from decks.rulings.models import Ruling
from decks.rulings.steps import Walkthrough
from decks.rulings.views import question_or_404, ruling_or_404
from foundation.accounts.actors import require_judge
from foundation.errors import Refused
from foundation.locks import fingerprint
from foundation.ui.actions import action
from foundation.ui.pages import bound, refusals_as_messages, refusals_on


def new_ruling(request: HttpRequest) -> HttpResponse:
    """It begins as the ruling that it `supersedes`, or as the question that it `answers`."""
    require_judge(request.user)
    asked = request.GET
    earlier = ruling_or_404(request, asked["supersedes"]) if "supersedes" in asked else None
    question = question_or_404(request, asked["answers"]) if "answers" in asked else None
    origin = earlier or question
    game = origin.of_game if origin else game_or_404(asked.get("game", next(iter(GAMES))))
    initial = {"date": timezone.localdate(), "source": f"{request.user}, rules judge"}
    if "card" in asked:
        initial["cards"] = asked["card"]
    if question:
        initial |= {"question": question.text, "answer": question.answer}
        initial |= {"cards": "\n".join(question.cards), "rules": ", ".join(question.rules)}
    form = bound(RulingForm, request, game=game, like=earlier.content if earlier else None, initial=initial)
    if _is_saving(request) and form.is_valid():
        with faults_on(form):
            entry = form.entry()
            return redirect(
                services.publish(
                    game=game, entry=entry, supersedes=earlier, answers=question, by=request.user
                )
            )
    return _form_page(request, form, game, {"earlier": earlier, "question": question})


def edit_ruling(request: HttpRequest, slug: str) -> HttpResponse:
    require_judge(request.user)
    ruling = ruling_or_404(request, slug)
    if ruling.is_shipped:
        with refusals_as_messages(request):
            services.require_own(ruling)
        return redirect(ruling)
    seen = fingerprint(ruling.content)
    form = bound(RulingForm, request, game=ruling.of_game, like=ruling.content, initial={"seen": seen})
    is_behind = request.POST.get("seen", seen) not in ("", seen)
    if _is_saving(request) and form.is_valid():
        with faults_on(form):
            note, seen = form.cleaned_data["note"], form.cleaned_data["seen"]
            return redirect(
                services.change(ruling=ruling, entry=form.entry(), note=note, seen=seen, by=request.user)
            )
    return _form_page(request, form, ruling.of_game, {"ruling": ruling, "is_behind": is_behind})


def _is_saving(request: HttpRequest) -> bool:
    return "step" not in request.POST and "example" not in request.POST


def _form_page(request: HttpRequest, form: RulingForm, game: Game, context: dict[str, Any]) -> HttpResponse:
    if not _is_saving(request):
        form.errors.clear()  # a position can be tried before the rest is written
        position = form.cleaned_data.get("position") or (_example(game) if "example" in request.POST else "")
        form.data = typed = request.POST.copy()
        typed["position"] = position
        with refusals_on(form, "position"):
            if not position:
                raise Refused("Write a position first, or start from an example.")
            context["walk"] = Walkthrough(
                proofs.run_with_library(position, game), game, request.POST.get("step")
            )
    return render(
        request,
        "rulings/edit.html",
        {"form": form, "game": game, "is_previewing": not _is_saving(request), **context},
    )


def _example(game: Game) -> str:
    """The shortest shipped position that shows the most of the format."""
    parts = (f'"rules":"{game.rule_sets[0]}"', '"expect"', '"refused"', '"note"')
    shipped = Ruling.objects.filter(game=game.slug, is_shipped=True).values_list("position", flat=True)
    best = max(shipped, key=lambda text: ([part in text for part in parts], -len(text)), default="")
    return proofs.laid_out(best)


def supersede(request: HttpRequest, slug: str) -> HttpResponse:
    require_judge(request.user)
    ruling = ruling_or_404(request, slug)
    successor = ruling.superseded_by.slug if ruling.superseded_by else ""
    form = bound(
        SupersedeForm, request, initial={"successor": successor, "seen": fingerprint(ruling.superseded_by_id)}
    )
    form.fields["successor"].required = not successor
    if form.is_valid():
        with refusals_on(form, "successor"):
            return redirect(services.supersede(ruling=ruling, **form.cleaned_data, by=request.user))
    return render(request, "rulings/supersede.html", {"form": form, "ruling": ruling, "game": ruling.of_game})


@action
def remove(request: HttpRequest, slug: str) -> str:
    services.remove(ruling=ruling_or_404(request, slug), by=request.user)
    messages.success(request, "The ruling is removed.")
    return "rulings"
