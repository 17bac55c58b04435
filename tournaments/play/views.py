from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from decks.cards.models import Card
from foundation.accounts.links import keep_link
from foundation.addresses import public_address
from foundation.files.text import read_upload
from foundation.ui.actions import action
from foundation.ui.pages import attachment, bound, page_of, refusals_on
from tournaments.play import uploads
from tournaments.play.forms import UploadForm
from tournaments.play.models import PlayedGame
from tournaments.play.perspectives import perspectives_on
from tournaments.play.replays import Moment, Replay, replay_for
from tournaments.play.services import whole_record
from tournaments.play.story import library_of

MAX_FRAMES: Final = 12


def _game(request: HttpRequest, code: str) -> PlayedGame:
    return get_object_or_404(PlayedGame.objects.visible_to(request.user), code=code)


def my_games(request: HttpRequest) -> HttpResponse:
    context = {"page": page_of(PlayedGame.objects.of(request.user), request, 20), "form": UploadForm()}
    return render(request, "play/games.html", context)


def upload(request: HttpRequest) -> HttpResponse:
    form = bound(UploadForm, request)
    if form.is_valid():
        with refusals_on(form, "file"):
            source = read_upload(form.cleaned_data["file"], max_bytes=uploads.MAX_BYTES)
            game = uploads.upload_record(source=source, by=request.user)
            if request.user.is_anonymous:
                keep_link(request, game.upload.link)
            return redirect(game)
    return render(request, "play/upload.html", {"form": form})


@action
def remove(request: HttpRequest, code: str) -> str:
    uploads.remove_upload(game=_game(request, code), by=request.user)
    messages.success(request, "The record is removed.")
    return reverse("games")


def game_page(request: HttpRequest, code: str) -> HttpResponse:
    game = _game(request, code)
    perspectives = perspectives_on(game, request.user)
    # A link may have been copied by somebody who sees more than this reader.
    asked = next((each.key for each in perspectives if each.key == request.GET.get("as")), "")
    replay = replay_for(game, request.user, asked)
    library, at = _library(replay), _moment_asked(request, replay)
    context = {
        "game": game,
        "match": game.match,
        "series": game.series(),
        "replay": replay,
        "site_game": replay.site_game,
        "library": library,
        "perspectives": perspectives,
        "asked": asked,
        "at": at,
        "frame": next((_frame(replay, moment, library) for moment in replay.moments([at])), None),
        # Without a turn or a set-up in which nobody had a choice, since it has no moment of its own.
        "turn_menu": {turn.step: turn for turn in replay.turns}.values(),
        "turn": [turn for turn in replay.turns if turn.step <= at][-1],
        "onward": _onward(replay, at),
        "address": public_address(request, game.url_at(at)),
        "may_remove": uploads.may_remove(game, request.user),
    }
    return render(request, "play/game.html", context)


@never_cache
@gzip_page
def frames(request: HttpRequest, code: str) -> HttpResponse:
    """The table at several moments, which the viewer fetches before they are wanted."""
    replay = replay_for(_game(request, code), request.user, request.GET.get("as", ""))
    wanted = {_number(each) for each in request.GET.getlist("at")[:MAX_FRAMES]}
    library = _library(replay)
    return JsonResponse({each.at: _frame(replay, each, library) for each in replay.moments(wanted)})


def download(request: HttpRequest, code: str) -> HttpResponse:
    document = whole_record(game=_game(request, code), by=request.user)
    return attachment(document, name=f"game-{code}.json")


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _moment_asked(request: HttpRequest, replay: Replay) -> int:
    if "turn" in request.GET:
        at = replay.turns[min(_number(request.GET["turn"]), len(replay.turns) - 1)].step
    else:
        at = _number(request.GET.get("at", ""))
    return min(at, replay.last or 0)


def _onward(replay: Replay, at: int) -> dict[str, int]:
    """Where each control leads, for a browser without scripts."""

    def around(stops: list[int]) -> tuple[int, int]:
        return stops[max(bisect_left(stops, at) - 1, 0)], stops[min(bisect_right(stops, at), len(stops) - 1)]

    last = replay.stops[-1]
    turns = [*(turn.step for turn in replay.turns if turn.step < last), last]
    moves = ("back", "forward", "turn_back", "turn_forward", "end")
    return dict(zip(moves, (*around(replay.stops), *around(turns), last), strict=True))


def _library(replay: Replay) -> dict[str, Card]:
    """An upload's cards are its own, whatever they are called."""
    is_upload = replay.game.origin == PlayedGame.Origin.UPLOADED
    return {} if is_upload else library_of(replay.site_game, replay.game.record.cards_by_key())


def _frame(replay: Replay, moment: Moment, library: Mapping[str, Card]) -> dict[str, str]:
    context = {"replay": replay, "view": moment.view, "library": library}
    return {"table": render_to_string("play/table.html", context), "choice": moment.choice}
