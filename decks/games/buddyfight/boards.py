"""The mat, drawn from a view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from django.utils.text import slugify

from decks.games.buddyfight.sums import clashes, shown
from decks.games.mats import ATTACKER, RESTED, TARGET, Heap, Stat, Tile, heap, row, spot
from engine.buddyfight import zones
from engine.buddyfight.abilities.wording import keyword_name
from engine.buddyfight.printed import MONSTERS, Printed
from engine.buddyfight.prompts import ATTACK, FINAL, MAIN, START
from engine.buddyfight.views import CardView, PlayView, View

SHOWN: Final = "shown"

_PLACES: Final = (*zones.AREAS, zones.FIGHTER, zones.BUDDY)
_PHASES: Final = (START, MAIN, ATTACK, FINAL)
_VERBS: Final = {
    "call": "calls",
    "buddy-call": "buddy calls",
    "equip": "equips",
    "cast": "casts",
    "act": "uses",
}
_MOST_STRIPS: Final = 12


def tint(worlds: Sequence[str]) -> str:
    return f"world-{slugify(next(iter(worlds), ''))}"


def tile(card: Printed) -> Tile:
    kind, is_monster = card.kind.replace("-", " "), card.kind in MONSTERS
    return Tile(
        card,
        tint(card.flag.worlds if card.flag else card.worlds),
        " · ".join((kind.capitalize(), *card.worlds, *card.attributes)),
        Stat("size", card.size) if is_monster else None,
        "" if card.kind == "monster" else card.kind.split("-")[0],
        _stats(card, card),
    )


def _stats(now: CardView | Printed, printed: Printed) -> tuple[Stat, ...]:
    if printed.kind not in (*MONSTERS, zones.ITEM) and not now.power:
        return ()
    power = Stat.now("power", now.power, printed.power)._replace(value=shown(now.power))
    defense = (Stat.now("defense", now.defense, printed.defense),)
    has_defense = printed.kind in MONSTERS or now.defense
    return (power, Stat.now("critical", now.critical, printed.critical), *(defense if has_defense else ()))


def board(view: View, bottom: int) -> dict[str, object]:
    """The far half is turned half round, as across a table, so that the monsters face each other."""
    return {
        "phases": _PHASES,
        "far": _half(view, 1 - bottom, _PLACES[::-1]),
        "near": _half(view, bottom, _PLACES),
        "clashes": clashes(view),
        "plays": [_play(play) for play in view.plays],
        "shown": row(tile, view.shown, 0, SHOWN),
    }


def _play(play: PlayView) -> dict[str, object]:
    declared = tile(play.card).but(
        spot=spot(play.seat, zones.DECLARED, play.card.key),
        notes=(f"soul {len(play.soul)}",) if play.soul else (),
    )
    return {"seat": play.seat, "verb": _VERBS[play.do], "to": play.to, "tile": declared}


def _half(view: View, seat: int, places: Sequence[str]) -> dict[str, object]:
    player = view.players[seat]
    return {
        "seat": seat,
        "player": player,
        "places": [_place(view, seat, place) for place in places],
        "is_attacked": _part(view, seat, zones.FIGHTER) == TARGET,
        "flag": tile(player.flag).but(spot=spot(seat, zones.FLAG), tag=""),
        "size": sum(on.size for area, on in player.areas.items() if area != zones.ITEM),
        "gauge": spot(seat, zones.GAUGE),
        "strips": range(min(player.gauge, _MOST_STRIPS)),
        "deck": spot(seat, zones.DECK),
        "drop": heap("Drop", spot(seat, zones.DROP), row(tile, player.drop, seat, zones.DROP)),
        "set": list(_set_cards(view, seat)),
        "hand": row(tile, player.hand, seat, zones.HAND),
    }


def _set_cards(view: View, seat: int) -> Iterator[dict[str, object]]:
    """Actions number a set card among its copies, and the host of a soul among all set cards."""
    player, copies = view.players[seat], Counter[str]()
    for number, (card, soul) in enumerate(zip(player.set_spells, player.set_souls, strict=True), 1):
        copies[card.key] += 1
        lying = tile(card).but(spot=spot(seat, set_address(copies[card.key]), card.key))
        yield {"tile": lying, "soul": _soul(seat, set_address(number), soul)}


def set_address(number: int) -> str:
    return zones.SET if number == 1 else f"{zones.SET}-{number}"


def _soul(seat: int, host: str, cards: Sequence[Printed]) -> Heap:
    return heap("Soul", spot(seat, zones.SOUL, host), row(tile, cards, seat, zones.SOUL, host))


def _place(view: View, seat: int, area: str) -> dict[str, object]:
    place: dict[str, object] = {"name": area, "label": area, "spot": spot(seat, area)}
    player = view.players[seat]
    if area == zones.BUDDY:
        states = (RESTED,) * player.buddy_called
        return place | {
            "tiles": [tile(player.buddy).but(spot=place["spot"], tag=area, stats=(), states=states)]
        }
    if (on := player.areas.get(area)) is None:
        return place
    standing = tile(on.card).but(
        spot=place["spot"],
        corner=None if area == zones.ITEM else Stat("size", on.size),
        tag="",
        stats=_stats(on, on.card),
        states=tuple(filter(None, (RESTED * on.rested, _part(view, seat, area)))),
        notes=tuple(map(keyword_name, on.keywords)),
    )
    return place | {"tiles": [standing], "soul": _soul(seat, area, on.soul)}


def _part(view: View, seat: int, area: str) -> str:
    battle = view.battle
    if battle and seat == view.turn_seat and area in battle.attackers:
        return ATTACKER
    is_attacked = battle and seat != view.turn_seat and area == battle.target
    return TARGET if is_attacked or any(play.target == (seat, area) for play in view.plays) else ""
