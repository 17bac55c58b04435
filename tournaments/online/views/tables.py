"""A table's page, which is the waiting room and then the board, and all that can be done there."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from foundation.addresses import public_address
from foundation.errors import Refused
from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, refusals_as_messages, refusals_on
from foundation.ui.polls import idle_while
from tournaments.events.views.finding import match_at
from tournaments.online import challenges, chat, judging, matches, moves
from tournaments.online.forms import BotForm, ChatForm, ConcessionForm, JoinForm, MoveForm, TimeForm
from tournaments.online.limits import MAX_CHAT_LENGTH
from tournaments.online.models import Table
from tournaments.online.pulses import pulses_of
from tournaments.online.sights import sight_of
from tournaments.online.views.finding import table_at
from tournaments.online.views.lobby import take
from tournaments.online.views.showing import Showing


def _is_current(request: HttpRequest, seen: str, code: str) -> bool:
    return seen in pulses_of(code)


@idle_while(_is_current)
@never_cache  # or the back button could show an old prompt
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    """With `X-Seen`, it gives only the live parts, or nothing if that is still the table's pulse."""
    if "X-Seen" in request.headers:
        return _news(request, code)
    table = table_at(request, code)
    context = _context(request, table)
    shown = context["shown"]
    if shown.sight.view is not None:
        if request.method == "POST":
            if not shown.me:
                messages.warning(request, "Every seat is taken, so you are watching.")
            return redirect(table)
        return render(request, "online/board.html", {**context, "chat_length": MAX_CHAT_LENGTH})
    form = bound(JoinForm, request, format_=table.format, by=request.user, players=shown.sight.players)
    if form.is_valid():
        with refusals_on(form):
            chair = challenges.join_table(table=table, **form.cleaned_data, by=request.user)
            return redirect(take(request, chair))
    return render(request, "online/room.html", {**context, "form": form})


def _context(request: HttpRequest, table: Table) -> dict[str, Any]:
    sight = sight_of(table, request.user)
    return {
        "table": table,
        "sight": sight,
        "shown": Showing(sight, request.headers.get("X-Log", "")),
        "address": public_address(request, table.get_absolute_url()),
    }


def _news(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "online/news.html", _context(request, table_at(request, code)))


def _at_the_table(change: Callable[[HttpRequest, Table], None]) -> Callable[[HttpRequest, str], HttpResponse]:
    """The page's script is answered with the table as it now is, and a plain form is led back to it."""

    @require_POST
    @wraps(change)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        table = table_at(request, code)
        if "X-Seen" not in request.headers:
            with refusals_as_messages(request):
                change(request, table)
            return redirect(table)
        said = ""
        try:
            change(request, table)
        except Refused as refusal:
            said = str(refusal)
        response = _news(request, code)
        response["X-Refusal"] = quote(said)
        return response

    return view


@_at_the_table
def move(request: HttpRequest, table: Table) -> None:
    moves.make_move(table=table, **cleaned(MoveForm(request.POST)), by=request.user)


@_at_the_table
def pass_ahead(request: HttpRequest, table: Table) -> None:
    moves.pass_ahead(table=table, is_on=bool(request.POST.get("is_on")), by=request.user)


@_at_the_table
def concede(request: HttpRequest, table: Table) -> None:
    moves.concede(table=table, **cleaned(ConcessionForm(request.POST)), by=request.user)


@_at_the_table
def get_ready(request: HttpRequest, table: Table) -> None:
    moves.get_ready(table=table, by=request.user)


@_at_the_table
def say(request: HttpRequest, table: Table) -> None:
    chat.say(table=table, **cleaned(ChatForm(request.POST)), by=request.user)


@_at_the_table
def seat_bot(request: HttpRequest, table: Table) -> None:
    challenges.seat_bot(table=table, **cleaned(BotForm(request.POST)), by=request.user)


@_at_the_table
def pause(request: HttpRequest, table: Table) -> None:
    judging.pause(table=table, by=request.user)


@_at_the_table
def resume(request: HttpRequest, table: Table) -> None:
    judging.resume(table=table, by=request.user)


@_at_the_table
def add_time(request: HttpRequest, table: Table) -> None:
    judging.add_time(table=table, **cleaned(TimeForm(request.POST)), by=request.user)


@action
def leave(request: HttpRequest, code: str) -> str:
    challenges.leave_table(table=table_at(request, code), by=request.user)
    return "lobby"


@action
def rematch(request: HttpRequest, code: str) -> Table:
    return challenges.rematch(table=table_at(request, code), by=request.user)


@action
def sit_down(request: HttpRequest, pk: int) -> Table:
    return matches.sit_down(match=match_at(request, pk), by=request.user)
