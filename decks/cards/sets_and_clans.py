"""The two tables by which formats place a card: the eras of sets, and the nations of clans."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from decks.cards.changes import lock_library
from decks.cards.drafts import Draft
from decks.cards.models import CardSet, Clan
from decks.games.base import Game
from decks.games.registry import GAMES
from foundation.accounts.actors import Actor, require_editor
from foundation.audit.services import audit
from foundation.errors import Refused
from foundation.locks import require_unchanged


@transaction.atomic
def edit_set(*, card_set: CardSet, name: str, era: str, by: Actor) -> None:
    require_editor(by)
    game = GAMES[card_set.game]
    if era not in game.eras:
        raise Refused(f"The eras are: {', '.join(game.eras)}.")
    lock_library(game.slug)
    draft = Draft(game)
    draft.change_set(card_set.code, name, era)
    draft.changes().write()
    audit(by, "changed", card_set, name=name, era=era)


@transaction.atomic
def set_clans(*, game: Game, nations: Mapping[str, Sequence[str]], seen: str = "", by: Actor) -> None:
    require_editor(by)
    if not all(0 < len(clan) <= 120 and clan.isprintable() for clan in nations):
        raise Refused("A clan's name is plain text of up to 120 characters.")
    lock_library(game.slug)
    require_unchanged(Clan.nations_in(game.slug), seen)
    Clan.objects.filter(game=game.slug).delete()
    Clan.objects.bulk_create(Clan(game=game.slug, name=name, nations=of) for name, of in nations.items())
    audit(by, "changed the clans", None, game=game.slug, nations=nations)
