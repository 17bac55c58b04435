"""How a side stands at the start of a turn, as numbers for benchmarks/fit_prospects.py to weigh."""

from math import fsum, log
from typing import Final

from engine.buddyfight.strategy.room import reach_of
from engine.buddyfight.strategy.traits import traits_of
from engine.buddyfight.views import PlayerView, View
from engine.buddyfight.zones import CENTRE, ITEM

_SET_SPELL: Final = 1.5  # in cards. The trial decks have none, so it cannot have a fitted weight


def features_of(view: View, seat: int) -> dict[str, float]:
    """Of a view with both hands open. Each counts differently for the side whose turn it is."""
    role = "moving" if view.turn_seat == seat else "waiting"
    amounts = _amounts(view.players[seat], view.players[1 - seat])
    return {f"{role} {name}": float(amount) for name, amount in amounts.items()}


def _amounts(player: PlayerView, foe: PlayerView) -> dict[str, float]:
    monsters = [card for area, card in player.areas.items() if area != ITEM]
    item, centre = player.areas.get(ITEM), player.areas.get(CENTRE)
    reserves = sum([traits_of(card).is_monster for card in player.hand])
    shields = sum([traits_of(card).guards for card in player.hand])
    reach = reach_of(player)
    return {
        "side": 1,
        "life": player.life,
        "log life": log(max(1, player.life)),
        "monsters": fsum([traits_of(card.card).strength for card in monsters]),
        "souls": sum([len(card.soul) for card in monsters]),
        "item": traits_of(item.card).strength if item else 0,
        "item behind the centre": item is not None and centre is not None,
        "centre": centre is not None,
        "centre defense": min(centre.defense, 10_000) / 5000 if centre else 0,
        "monsters in hand": min(reserves, 2),
        "further monsters in hand": max(0, reserves - 2),
        "shields in hand": shields,
        "other cards in hand": len(player.hand) - reserves - shields + _SET_SPELL * len(player.set_spells),
        "gauge": min(player.gauge, 4),
        "buddy call": not player.buddy_called,
        "reach": min(1.5, reach / max(1, foe.life)),
        "reach to win": reach >= foe.life and CENTRE not in foe.areas,
    }
