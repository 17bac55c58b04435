"""Who may add and change cards."""

from django.core.exceptions import PermissionDenied

from decks.cards.models import Card
from decks.games.base import Game
from foundation.accounts.actors import Actor, is_editor, require_editor, require_user, user_of


def may_add(actor: Actor, game: Game) -> bool:
    return is_editor(actor) or (game.is_home_made and user_of(actor) is not None)


def require_may_add(actor: Actor, game: Game) -> None:
    if not may_add(actor, game):
        require_editor(actor)


def may_correct(actor: Actor, card: Card) -> bool:
    if is_editor(actor):
        return True
    return may_add(actor, card.of_game) and not card.printings.exclude(author=require_user(actor)).exists()


def require_may_correct(actor: Actor, card: Card) -> None:
    if not may_correct(actor, card):
        raise PermissionDenied("Only card editors, and the author of a home-made card, may change it.")
