from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from decks.cards.models import Card
from engine.rulesets import RULE_SETS
from foundation.ui.pages import attachment
from tournaments.play import story
from tournaments.play.models import PlayedGame
from tournaments.play.services import whole_record


def _game(request: HttpRequest, code: str) -> PlayedGame:
    return get_object_or_404(PlayedGame.objects.visible_to(request.user), code=code)


def game_page(request: HttpRequest, code: str) -> HttpResponse:
    game = _game(request, code)
    record, site_game = game.record, game.match.event.format.of_game
    rules, turns = RULE_SETS[record.rules], story.turns_of(game, request.user)
    asked = request.GET.get("turn", "1")
    turn = next((turn for turn in turns if str(turn.number) == asked), None)
    fault = story.why_it_does_not_replay(rules, record)
    board_turn = max(turn.number, 1) if turn else len(turns)
    cards = Card.objects.filter(game=site_game.slug, key__in=record.cards_by_key())
    context = {
        "game": game,
        "match": game.match,
        "turns": turns,
        "turn": turn,
        "shown": [turn] if turn else turns,
        "fault": fault,
        "library": {card.key: card for card in cards},
        "site_game": site_game,
        "names": list(map(str, game.seats)),
        "view": None if fault else story.view_as_turn_opens(rules, record, board_turn),
        "reveals_all": game.shows_its_record_to(request.user),
    }
    return render(request, "play/game.html", context)


def download(request: HttpRequest, code: str) -> HttpResponse:
    document = whole_record(game=_game(request, code), by=request.user)
    return attachment(document, name=f"game-{code}.json")
