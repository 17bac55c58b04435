from typing import Final

from decks.games.base import Game
from decks.games.buddyfight.game import Buddyfight
from decks.games.farmilliar.game import Farmilliar
from decks.games.vanguard.game import Vanguard

GAMES: Final[dict[str, Game]] = {game.slug: game for game in (Vanguard(), Buddyfight(), Farmilliar())}


def game_choices() -> list[tuple[str, str]]:
    return [(game.slug, game.name) for game in GAMES.values()]
