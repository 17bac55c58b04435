"""Loading the rulings that each game ships."""

from django.db import transaction

from decks.cards.models import Printing
from decks.games.base import Game
from decks.games.registry import GAMES
from decks.games.rulebooks import ShippedRuling
from decks.rulings import proofs, store
from decks.rulings.contents import CardName, Content
from decks.rulings.models import Ruling
from foundation.accounts.actors import SYSTEM


@transaction.atomic
def load_shipped_rulings() -> None:
    """Whether a ruling is superseded is the site's own affair, and stays."""
    store.lock_rulings()
    contents: dict[str, Content] = {}
    for game in GAMES.values():
        starters = _starters(game)
        contents |= {each.slug: _content(game, each, starters) for each in game.shipped_rulings()}
    rulings, due = store.stored(contents), []
    for slug, content in contents.items():
        ruling = rulings.get(slug) or Ruling(slug=slug)
        if not ruling.is_shipped or ruling.content != content:
            ruling.is_shipped = True
            due.append((ruling, content))
    store.write(due, verbs=("Shipped with Cardsite", "Changed by an upgrade"), by=SYSTEM)
    for dropped in Ruling.objects.filter(is_shipped=True).exclude(slug__in=contents):
        _drop(dropped)


def _starters(game: Game) -> dict[str, CardName]:
    """By their own names. The library may have other cards of those names, or have renamed these."""
    printings = Printing.objects.filter(game=game.slug, number__in=[c.number for c in game.starter_cards])
    names = dict(printings.values_list("number", "card__name"))
    return {c.name: CardName(names.get(c.number, c.name), c.number) for c in reversed(game.starter_cards)}


def _content(game: Game, ruling: ShippedRuling, starters: dict[str, CardName]) -> Content:
    return Content(
        game=game.slug,
        question=ruling.question.strip(),
        answer=ruling.answer.strip(),
        source=ruling.source,
        date=ruling.date,
        cards=tuple(starters.get(name, CardName(name)) for name in ruling.cards),
        keywords=ruling.keywords,
        rules=ruling.rules,
        formats=ruling.formats,
        position=proofs.as_stored(ruling.position),
    )


def _drop(ruling: Ruling) -> None:
    """One that the site has built on becomes the site's own."""
    if ruling.superseded_by_id or ruling.supersedes.exists() or ruling.questions.exists():
        ruling.is_shipped = False
        ruling.save(update_fields=["is_shipped"])
        ruling.history.create(verb="No longer shipped with Cardsite")
    else:
        ruling.delete()
