"""A scripted game's open decision, as its player is asked it."""

from engine.core.decks import Definition
from tests.engine.soak import GAME_OF, probe_of


def cards_of(game):
    places, _ = probe_of(game.rules.name).places(game.state)
    held = (getattr(card, name, None) for card, _ in places for name in ("unit", "printed", "face"))
    return {card.key: card for card in held if isinstance(card, Definition)}


def asking(game, cards=None):
    decision, site_game = game.decision, GAME_OF[game.rules.name]
    return site_game.ask(game.rules, decision, game.view(decision.seat), cards or cards_of(game))


def question(script):
    return str(asking(script.game).line)


def offers(script, verb):
    return [offer for offer in asking(script.game).offers if offer.action.do == verb]


def hints(script, verb):
    return [offer.hint for offer in offers(script, verb)]
