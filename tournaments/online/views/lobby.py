"""The lobby, and the ways from it to a new table."""

from typing import Final, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from decks.cards.models import Card
from decks.formats.models import Format
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from foundation.accounts.links import keep_link
from foundation.ui.actions import action
from foundation.ui.live import render_live
from foundation.ui.pages import bound, cleaned, refusals_on
from tournaments.online.challenges import Other, open_table, playable_formats
from tournaments.online.forms import ChallengeForm, QuickGameForm
from tournaments.online.models import Chair, Table
from tournaments.online.views.finding import format_at
from tournaments.online.views.rows import rows_of

_MOST_UNFINISHED: Final = 50
_MOST_OTHERS: Final = 8


class Shelf(NamedTuple):
    format: Format
    cover: Card | None
    form: QuickGameForm


def lobby(request: HttpRequest) -> HttpResponse:
    return render_live(request, "online/lobby.html", "online/my_tables.html", lambda: _context(request.user))


def _context(actor: Actor) -> dict[str, object]:
    own = Table.objects.of(actor)
    unfinished = rows_of(own.unfinished()[:_MOST_UNFINISHED], actor)
    at_events = Table.objects.visible_to(actor).in_play().exclude(match=None).exclude(pk__in=own.values("pk"))
    return {
        "unfinished": sorted(unfinished, key=lambda row: not row.needs_them),
        "finished": rows_of(own.filter(state=Table.State.OVER)[:_MOST_OTHERS], actor),
        "to_watch": rows_of(at_events.order_by("-pk")[:_MOST_OTHERS], actor),
        "shelves": lambda: _shelves(actor),  # a poll does not ask for them
    }


def _shelves(actor: Actor) -> list[Shelf]:
    """The first format of each rule set."""
    formats: dict[str, Format] = {}
    for each in playable_formats():
        formats.setdefault(each.rule_set, each)
    shelves: list[Shelf] = []
    for each in sorted(formats.values(), key=lambda each: list(RULE_SETS).index(each.rule_set)):
        starter = each.of_game.starter_decks[sum(shelf.format.game == each.game for shelf in shelves)]
        cover = Card.objects.filter(game=each.game, printings__number=starter.cover).first()
        shelves.append(Shelf(each, cover, QuickGameForm(format_=each, by=actor, auto_id=f"{each.slug}-%s")))
    return shelves


def new_table(request: HttpRequest, slug: str) -> HttpResponse:
    format_ = format_at(slug)
    form = bound(ChallengeForm, request, format_=format_, by=request.user, asked=request.GET.get("deck", ""))
    if form.is_valid():
        with refusals_on(form):
            return redirect(take(request, open_table(format=format_, **form.terms(), by=request.user)))
    formats = [each for each in playable_formats() if each.game == format_.game and each.is_shipped]
    return render(request, "online/new.html", {"form": form, "format": format_, "formats": formats})


@action
def quick_game(request: HttpRequest, slug: str) -> Table | str:
    """Against bots at once, or on to the form for a challenge, with the deck that was chosen."""
    format_ = format_at(slug)
    if "challenge" in request.POST:
        return reverse("table-new", args=[slug], query={"deck": request.POST.get("deck", "")})
    given = cleaned(QuickGameForm(request.POST, format_=format_, by=request.user))
    bots = [Other(given["bot"] or "standard") for _ in RULE_SETS[format_.rule_set].seating.seats[1:]]
    return take(request, open_table(format=format_, deck=given["deck"], others=bots, by=request.user))


def take(request: HttpRequest, chair: Chair) -> Table:
    """Without an account, it is the browser that holds the chair."""
    if chair.link:
        keep_link(request, chair.link)
    return chair.table
