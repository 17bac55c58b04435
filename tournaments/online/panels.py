"""The way from an event's pages to its online tables."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from tournaments.events.models import Event, Match, Seat
from tournaments.online.matches import obstacles
from tournaments.online.models import Table
from tournaments.online.views.rows import rows_of
from tournaments.play.contests import contests_of
from tournaments.play.models import PlayedGame


def tables_of_match(request: HttpRequest, match: Match) -> str:
    context = _way_in(request, match)
    if not (context["rows"] or context["is_to_play"]):
        return ""
    games = match.games.filter(origin=PlayedGame.Origin.ONLINE).defer("document")
    return render_to_string("online/match_panel.html", context | {"games": games}, request)


def table_of_player(request: HttpRequest, match: Match, seat: Seat) -> str:
    if match.event.played != Event.Played.ONLINE:
        return ""
    return render_to_string("online/way_in.html", _way_in(request, match), request)


def tables_of_event(request: HttpRequest, event: Event) -> str:
    if event.played != Event.Played.ONLINE or event.state != Event.State.RUNNING:
        return ""
    matches = Match.objects.visible_to(request.user).filter(round__event=event).published().undecided()
    seat = Seat.objects.filter(entry__event=event, has_left=False).held_by(request.user).first()
    own = matches.of(seat.entry).exclude(b=None).first() if seat else None
    tables = Table.objects.visible_to(request.user).filter(match__in=matches).in_play()
    if request.resolver_match and request.resolver_match.url_name == "event-me":
        own = None  # their table is at the top of that page
    context = _way_in(request, own) if own else {}
    others = [row for row in rows_of(tables.order_by("match__table"), request.user) if not row.is_theirs]
    if not (own or others):
        return ""
    return render_to_string("online/event_panel.html", context | {"to_watch": others}, request)


def _way_in(request: HttpRequest, match: Match) -> dict[str, object]:
    rows = rows_of(Table.objects.visible_to(request.user).filter(match=match), request.user)
    is_online = match.event.played == Event.Played.ONLINE
    is_to_play = bool(is_online and match.b_id and not match.source and not match.round.is_preview)
    context: dict[str, object] = {"match": match, "rows": rows, "is_to_play": is_to_play}
    if not is_to_play:
        return context
    contests = [each for each in contests_of(match) if not (each.board and each.board.score)]
    own = next((each for each in contests if any(s.belongs_to(request.user) for s in each.seats)), None)
    begun = {
        row.table.board for row in rows if row.table.stage not in (Table.State.WAITING, Table.Halt.CLOSED)
    }
    ahead = [each for each in ([own] if own else contests) if each.number not in begun]
    reasons = [reason for each in ahead for reason in obstacles(match, each.number)]
    return context | {"obstacles": list(dict.fromkeys(reasons)), "may_sit": own in ahead and not reasons}
