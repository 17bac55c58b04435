from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from decks.builder.hooks import Link
from decks.builder.middleware import builder_of
from decks.builder.models import Deck, Revision
from decks.builder.services import require_deck_owner
from foundation.accounts.links import keep_link
from foundation.ui.actions import action
from foundation.ui.pages import bound, page_of, refusals_on
from tournaments.lab import services
from tournaments.lab.entrants import Entrant, find_deck
from tournaments.lab.forms import ChangeForm, StudyForm, last_playable_before, rules_in_words
from tournaments.lab.limits import KEEP_FOR
from tournaments.lab.models import Study
from tournaments.lab.planning import Terms, changes_between
from tournaments.lab.reports import Report
from tournaments.lab.statistics import ERROR_RATE

STUDIES_SHOWN = 8
CHOICES = [name for name in Terms._fields if name not in ("deck", "seed")]  # that a new study takes over


def deck_links(request: HttpRequest, deck: Deck) -> list[Link]:
    if not deck.format.rule_set:
        return []
    change = [Link("Try a change", reverse("lab-change", args=[deck.code]))]
    return [*starter_links(deck.code), *(change if deck.belongs_to(request.user) else [])]


def revision_links(deck: Deck, revision: Revision) -> list[Link]:
    url = f"{reverse('lab-change', args=[deck.code])}?before={revision.number}"
    return [Link("Try in the lab", url)] if deck.format.rule_set else []


def starter_links(slug: str) -> list[Link]:
    return [Link("Test in the lab", reverse("lab-deck", args=[slug]))]


def _subject(request: HttpRequest, handle: str) -> Entrant:
    if subject := find_deck(handle, request.user):
        return subject
    raise Http404


def _study(request: HttpRequest, code: str) -> Study:
    return get_object_or_404(Study.objects.visible_to(request.user), code=code)


def studies(request: HttpRequest) -> HttpResponse:
    page = page_of(Study.objects.visible_to(request.user), request, 30)
    return render(request, "lab/studies.html", {"page": page, "days": KEEP_FOR.days})


def study_deck(request: HttpRequest, handle: str) -> HttpResponse:
    subject = _subject(request, handle)
    form = bound(StudyForm, request, subject=subject, by=request.user, initial=_choices_asked(request))
    return _ask(request, form, {"faults": [subject.fault] if subject.fault else []})


def try_change(request: HttpRequest, handle: str) -> HttpResponse:
    subject = _subject(request, handle)
    if (deck := subject.deck) is None:
        raise Http404
    require_deck_owner(request.user, deck)
    before = _revision_asked(request, deck, "before")
    before = before or deck.revisions.get(number=last_playable_before(deck, subject))
    after = _revision_asked(request, deck, "after") or deck.latest()
    initial = _choices_asked(request) | {"before": before.number, "after": after.number}
    form = bound(ChangeForm, request, subject=subject, deck=deck, by=request.user, initial=initial)
    pair = [Entrant.of_revision(deck, each) for each in (before, after)]
    faults = list(dict.fromkeys(each.fault for each in pair if each.fault))
    return _ask(request, form, {"is_a_change": True, "changes": changes_between(*pair), "faults": faults})


def _choices_asked(request: HttpRequest) -> dict[str, object]:
    return {name: request.GET[name] for name in CHOICES if name in request.GET}


def _revision_asked(request: HttpRequest, deck: Deck, name: str) -> Revision | None:
    number = (request.POST or request.GET).get(name, "")[:9]
    return deck.revisions.filter(number=int(number)).first() if number.isdecimal() else None


def _ask(request: HttpRequest, form: StudyForm, context: dict[str, object]) -> HttpResponse:
    if form.is_valid():
        with refusals_on(form):
            study = services.start_study(terms=form.terms(), by=builder_of(request))
            if request.user.is_anonymous:
                keep_link(request, study.link)
            return redirect(study)
    subject = form.subject
    context |= {
        "form": form,
        "subject": subject,
        "is_own": subject.deck is not None and subject.deck.belongs_to(request.user),
        "earlier": Study.objects.visible_to(request.user).filter(subject=subject.handle)[:STUDIES_SHOWN],
    }
    return render(request, "lab/ask.html", context)


@never_cache
def study_page(request: HttpRequest, code: str) -> HttpResponse:
    study = _study(request, code)
    context = {
        "study": study,
        "job": study.job,
        "report": Report(study),
        "played_as": rules_in_words(study.rules),
        "one_in": round(1 / ERROR_RATE),
    }
    if "HX-Request" in request.headers:
        return render(request, "lab/results.html", context)
    if subject := find_deck(study.subject, request.user):  # unless it is deleted, or has been made private
        context |= {"deck": subject.deck, "again": _address_to_ask_again(study)}
    return render(request, "lab/study.html", context)


def _address_to_ask_again(study: Study) -> str:
    choices = {name: study.terms[name] for name in CHOICES if study.terms[name]}
    return reverse("lab-change" if study.revisions > 1 else "lab-deck", args=[study.subject], query=choices)


@action
def stop(request: HttpRequest, code: str) -> Study:
    services.stop_study(study=(study := _study(request, code)), by=request.user)
    return study


@action
def remove(request: HttpRequest, code: str) -> str:
    services.remove_study(study=_study(request, code), by=request.user)
    messages.success(request, "The study is removed.")
    return reverse("studies")
