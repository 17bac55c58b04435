"""The pages of players and teams, and claims on a guest's results."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from foundation.accounts.actors import user_of
from foundation.locks import lock_row, require_unchanged
from foundation.ui.actions import action
from foundation.ui.pages import bound, cleaned, page_of, refusals_on
from tournaments.events import penalties, roster
from tournaments.events.access import require_role
from tournaments.events.models import Player, Role, Team
from tournaments.leagues import charts, claims
from tournaments.leagues.forms import ClaimForm, PlayerForm
from tournaments.leagues.models import Claim, Contender
from tournaments.leagues.profiles import Profile, finishes


def _page(request: HttpRequest, contender: Contender, **context: Any) -> HttpResponse:
    profile = Profile(contender)
    page = page_of(profile.entries, request, size=20)
    context |= {
        "contender": contender,
        "profile": profile,
        "page": page,
        "finishes": finishes(page),
        "plots": [charts.rating_plot(f"{each.game.name} rating", each.rungs[0]) for each in profile.ratings],
        "is_organiser": contender.organisation.grants(request.user, Role.ORGANISER),
    }
    return render(request, "leagues/profile.html", context)


def team(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, get_object_or_404(Team, pk=pk))


def player(request: HttpRequest, pk: int, form: PlayerForm | None = None) -> HttpResponse:
    player_, user = get_object_or_404(Player, pk=pk), user_of(request.user)
    is_own = user is not None and player_.user == user
    sees_penalties = is_own or player_.organisation.grants(request.user, Role.JUDGE)
    return _page(
        request,
        player_,
        player=player_,
        is_own=is_own,
        penalties=penalties.history_of(player_) if sees_penalties else None,
        edit_form=form or PlayerForm(player=player_),
        claim_form=ClaimForm(),
        own_claim=user and player_.claims.filter(user=user).first(),
        own_player=user and claims.own_player(player_, user),
        is_proven=claims.is_proven(player_, request.user),
        claims=player_.claims.select_related("user"),
    )


def edit_player(request: HttpRequest, pk: int) -> HttpResponse:
    player_ = get_object_or_404(Player, pk=pk)
    require_role(request.user, player_.organisation, Role.ORGANISER)
    form = bound(PlayerForm, request, player=player_)
    if form.is_valid():
        with refusals_on(form, "name"), transaction.atomic():
            given = dict(form.cleaned_data)
            roster.lock_roster(player_.organisation)
            lock_row(player_)
            require_unchanged(form.as_edited(player_), given.pop("seen"))
            roster.edit_player(player=player_, **given, by=request.user)
            return redirect(player_)
    return player(request, pk, form)


@action
def claim(request: HttpRequest, pk: int) -> Player:
    guest = get_object_or_404(Player, pk=pk)
    if claims.claim_player(player=guest, **cleaned(ClaimForm(request.POST)), by=request.user):
        messages.success(request, f"Your claim waits for an organiser of {guest.organisation}.")
    else:
        messages.success(request, f"The results of {guest} now belong to your account.")
    return guest


@action
def approve_claim(request: HttpRequest, pk: int) -> None:
    granted = claims.approve_claim(claim=get_object_or_404(Claim, pk=pk), by=request.user)
    messages.success(request, f"The results of {granted} now belong to {granted.user}.")


@action
def dismiss_claim(request: HttpRequest, pk: int) -> None:
    claims.dismiss_claim(claim=get_object_or_404(Claim, pk=pk), by=request.user)
