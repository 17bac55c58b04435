from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from decks.formats.models import Format
from decks.games.registry import GAMES
from decks.rulings import proofs
from decks.rulings.forms import SearchForm
from decks.rulings.keywords import keyword_called
from decks.rulings.links import game_with_rule
from decks.rulings.models import Ruling
from decks.rulings.search import closest, search
from decks.rulings.steps import Walkthrough
from decks.rulings.views import ruling_or_404
from foundation.errors import Refused
from foundation.ui.pages import attachment, page_of, refusals_on

PAGE_SIZE = 25


def ruling_list(request: HttpRequest) -> HttpResponse:
    given = {name: request.GET[name] for name in request.GET if request.GET[name]}
    if len(given) < len(request.GET):  # a form sends its empty fields too, which make a poor address to share
        return redirect(f"{request.path}?{urlencode(given)}".removesuffix("?"))
    form = SearchForm(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        with refusals_on(form):
            asked = form.cleaned_data
            page = page_of(search(**asked, by=request.user).values_list("pk", flat=True), request, PAGE_SIZE)
            rulings = Ruling.objects.whole().in_order(list(page))
            if asked["q"] and not rulings:
                filters = {name: value for name, value in asked.items() if name != "q"}
                rulings = closest(search(**filters, by=request.user), asked["q"])
            context |= {"page": page, "rulings": rulings}
    return render(request, "rulings/list.html", context | _filters(form.cleaned_data))


def _filters(asked: dict[str, Any]) -> dict[str, object]:
    """The menus as they are set, and the rule or keyword that was asked for."""
    rule_id, game = asked.get("rule", "").upper(), GAMES.get(asked.get("game", ""))
    games = [game] if game else list(GAMES.values())
    formats = list(
        Format.objects.filter(is_shipped=True) | Format.objects.filter(slug=asked.get("format", ""))
    )
    keywords = [(each, found) for each in games if (found := keyword_called(each, asked.get("keyword", "")))]
    rule_game = game_with_rule(rule_id)
    return {
        "game": game or rule_game,
        "tab": game,
        "asked": asked
        | {"rule": rule_id, "keyword": keywords[0][1].name if keywords else asked.get("keyword")},
        "is_narrowed": any(value for name, value in asked.items() if name != "game"),
        "menus": [(each, [f for f in formats if f.game == each.slug]) for each in games],
        "rule": rule_game and rule_game.rulebook.rules[rule_id],
        "rule_game": rule_game,
        "keywords": keywords,
    }


def ruling_page(request: HttpRequest, slug: str) -> HttpResponse:
    ruling = ruling_or_404(request, slug)
    game, content = ruling.of_game, ruling.content
    formats = {each.slug: each for each in Format.objects.filter(slug__in=content.formats)}
    later = ruling.successor_ids()
    context: dict[str, Any] = {
        "ruling": ruling,
        "game": game,
        "in_force": Ruling.objects.filter(pk=later[-1]).first() if len(later) > 1 else None,
        "rules": [rule for rule_id in content.rules if (rule := game.rulebook.rules.get(rule_id))],
        "formats": [formats.get(slug, slug) for slug in content.formats],
    }
    if ruling.position:
        try:
            context["walk"] = Walkthrough(proofs.run(ruling.position, game), game, request.GET.get("step"))
        except Refused as refusal:
            context["fault"] = refusal
    return render(request, "rulings/ruling.html", context)


def download_position(request: HttpRequest, slug: str) -> HttpResponse:
    ruling = ruling_or_404(request, slug)
    if not ruling.position:
        raise Http404
    return attachment(proofs.laid_out(ruling.position), name=f"{slug}.json")
