"""From an address to the thing that it names."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from foundation.addresses import public_address
from foundation.audit.services import log_of
from foundation.compiled import compiled, found
from tournaments.events.holds import holds_on
from tournaments.events.models import Call, Entry, Event, Match, Role, Round, Seat

_events_at = compiled(lambda code, reader: Event.objects.visible_to(reader).filter(code=code).order_by())
_matches_at = compiled(lambda pk, reader: Match.objects.visible_to(reader).filter(pk=pk).order_by())


def event_at(request: HttpRequest, code: str) -> Event:
    return found(_events_at(code, request.user))


def entry_at(request: HttpRequest, code: str, pk: int) -> Entry:
    return get_object_or_404(event_at(request, code).entries, pk=pk)


def seat_at(request: HttpRequest, pk: int) -> Seat:
    return get_object_or_404(Seat.objects.select_related("player", "entry__event__format"), pk=pk)


def match_at(request: HttpRequest, pk: int) -> Match:
    return found(_matches_at(pk, request.user))


def asked_round(request: HttpRequest, rounds: list[Round]) -> Round | None:
    """By default the one being played: the latest, or else the first that lacks a result."""
    if asked := next((each for each in rounds if str(each.number) == request.GET.get("round")), None):
        return asked
    unfinished = set(Match.objects.filter(round__in=rounds).undecided().values_list("round", flat=True))
    playing = [each for each in rounds if each.pk in unfinished]
    if playing and (playing[0].due or playing[-1] != rounds[-1]):
        return playing[0]
    return rounds[-1] if rounds else None


def search_of(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:60]


def matches_named(matches: QuerySet[Match], words: str) -> QuerySet[Match]:
    if words.isascii() and words.isdigit() and len(words) < 6:
        return matches.filter(Q(table=words) | Q(a__name=words) | Q(b__name=words))
    return matches.filter(Q(a__name__icontains=words) | Q(b__name__icontains=words)) if words else matches


def version_of(event: Event) -> str:
    """Every change to an event is logged."""
    return f"v{log_of(event).values_list('pk', flat=True).first()}"


def frame(request: HttpRequest, event: Event) -> dict[str, object]:
    """What the heading and the tabs of every page of an event need."""
    is_staff = event.organisation.grants(request.user, Role.JUDGE)
    return {
        "event": event,
        "is_staff": is_staff,
        "is_organiser": is_staff and event.is_run_by(request.user),
        "my_seat": Seat.objects.filter(entry__event=event, has_left=False).held_by(request.user).first(),
        "call_count": Call.objects.filter(match__round__event=event).count() if is_staff else 0,
        "holds": holds_on(event) if is_staff else [],
        "address": public_address(request, event.get_absolute_url()),
    }
