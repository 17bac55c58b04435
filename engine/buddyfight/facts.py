"""What a position may expect of a table."""

from collections.abc import Iterable

from engine.buddyfight import battle
from engine.buddyfight.abilities import queries
from engine.buddyfight.cards import Card
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DROP, SET
from engine.core.rules import Fact


def of_game(table: Table) -> dict[str, Fact]:
    facts: dict[str, Fact] = {"turn": table.turn, "phase": table.phase, "in-battle": bool(table.battle)}
    if table.battle:
        facts["attack-power"] = battle.attack_power(table, table.battle)
        facts["attack-critical"] = battle.attack_critical(table, table.battle)
        facts["defense"] = battle.defense(table, table.battle)
    return facts


def of_seat(table: Table, seat: int) -> dict[str, Fact]:
    player = table.players[seat]
    damage = (event.amount or 0 for event in table.events if (event.kind, event.seat) == ("damage", seat))
    facts: dict[str, Fact] = {
        "life": player.life,
        "damage-taken": sum(damage),
        "gauge": len(player.gauge),
        "hand": _keys(player.hand),
        "hand-size": len(player.hand),
        "deck-size": len(player.deck),
        "drop": _keys(player.piles[DROP]),
        "drop-size": len(player.piles[DROP]),
        "set": _keys(player.piles[SET]),
        "buddy": player.buddy.key,
        "buddy-called": player.has_buddy_called,
        "total-size": queries.total_size(table, seat),
        "set-souls": _keys(card for host in player.piles[SET] for card in table.souls.get(host, ())),
    }
    for area, card in player.areas.items():
        facts[area] = card.key if card else ""
        if card:
            facts |= {f"{area}-{name}": fact for name, fact in _of_card(table, card).items()}
    return facts


def _of_card(table: Table, card: Card) -> dict[str, Fact]:
    soul = table.souls.get(card, ())
    return {
        "power": queries.power(table, card),
        "critical": queries.critical(table, card),
        "defense": queries.defense(table, card),
        "size": queries.size(table, card),
        "keywords": tuple(sorted(queries.keywords(table, card))),
        "rested": card in table.rested,
        "soul": _keys(soul),
        "soul-size": len(soul),
    }


def _keys(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(card.key for card in cards)
