"""Each game's rules and glossary."""

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from decks.cards.views import game_or_404
from decks.games.base import Game
from decks.games.registry import GAMES
from decks.rulings.links import game_with_rule, rule_url
from decks.rulings.models import Ruling, Tag


def first_rules(request: HttpRequest) -> HttpResponse:
    return redirect("rules", next(iter(GAMES)))


def one_rule(request: HttpRequest, rule_id: str) -> HttpResponse:
    if game := game_with_rule(rule_id.upper()):
        return redirect(rule_url(game, rule_id.upper()))
    raise Http404


def rules(request: HttpRequest, game: str) -> HttpResponse:
    of_game = game_or_404(game)
    counts = _rulings_by(Tag.Kind.RULE, of_game)
    chapters = [(c, [(rule, counts.get(rule.id)) for rule in c.rules]) for c in of_game.rulebook.chapters]
    return render(request, "rulings/rules.html", {"game": of_game, "chapters": chapters})


def glossary(request: HttpRequest, game: str) -> HttpResponse:
    of_game = game_or_404(game)
    counts = _rulings_by(Tag.Kind.KEYWORD, of_game)
    in_order = sorted(of_game.rulebook.keywords, key=lambda keyword: keyword.name.casefold())
    keywords = [(keyword, counts.get(keyword.name)) for keyword in in_order]
    return render(request, "rulings/glossary.html", {"game": of_game, "keywords": keywords})


def _rulings_by(kind: Tag.Kind, game: Game) -> dict[str, int]:
    tags = Tag.objects.filter(kind=kind, ruling__in=Ruling.objects.current().filter(game=game.slug))
    return dict(tags.order_by().values_list("value").annotate(Count("pk")))
