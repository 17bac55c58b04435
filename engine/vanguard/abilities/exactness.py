"""Which trees the interpreter plays exactly, and without giving a secret away. It refuses all others."""

from typing import Final

from engine.core.trees import Node, nodes_in
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.phrases import OPPOSING_REAR_GUARD_DROPPED
from engine.vanguard.zones import DECK, HAND, HIDDEN, LOCKED

# Asking only the player who holds such a card would give the hand away. So after these events a player is
# always asked, and an AUTO can work from hand after these alone.
HAND_WINDOWS: Final = (OPPOSING_REAR_GUARD_DROPPED,)


def can_be_played_exactly(ability: t.Ability) -> bool:
    return all(map(_is_exact, nodes_in(ability)))


def _is_exact(node: Node) -> bool:
    match node:
        case t.Choose():
            return not _are_hidden_from_you(node.among)
        case t.Cards():
            return LOCKED not in node.zones or node.match is None  # a locked card shows nothing to test
        case t.Count():
            return not _tests_hidden_cards(node.cards)
        case t.MoreThan():
            return not (_tests_hidden_cards(node.cards) or _tests_hidden_cards(node.than))
        case t.Give(target=t.Cards() as cards) | t.Give(target=t.Choose(among=cards)):
            return HIDDEN.isdisjoint(cards.zones)  # the log names whatever is given something
        case t.Cont(for_each=t.Cards() as cards) if _tests_hidden_cards(cards):
            return False
        case t.Cont() | t.Act() | t.Auto() if DECK in node.zones or LOCKED in node.zones:
            return False
        case t.Cont():
            return HAND not in node.zones or isinstance(node.target, t.This)
        case t.Auto() if HAND in node.zones and not (node.cost and node.when in HAND_WINDOWS):
            return False
        case t.Act() | t.Auto():
            return _is_exact_cost(node.cost)
        case _:
            return True


def _are_hidden_from_you(cards: t.Cards) -> bool:
    return cards.whose != "you" and not HIDDEN.isdisjoint(cards.zones)


def _tests_hidden_cards(cards: t.Cards) -> bool:
    """Everybody sees what comes of a count, so it may ask a hand's size, but not what it holds."""
    return cards.match is not None and not HIDDEN.isdisjoint(cards.zones)


def _is_exact_cost(cost: tuple[t.CardEffect, ...]) -> bool:
    if any(isinstance(part.target, t.Cards) and _are_hidden_from_you(part.target) for part in cost):
        return False
    # The parts of a cost are checked one by one, which is right only if no two compete for the same cards.
    sources = [zone for part in cost if isinstance(part.target, t.Choose) for zone in part.target.among.zones]
    return len(sources) == len(set(sources))
