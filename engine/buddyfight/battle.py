"""A battle, from its declaration to its end (B12-B17, B22, B23, B25, B27)."""

from functools import cache
from itertools import combinations
from typing import Final

from engine.buddyfight import counters, moves
from engine.buddyfight.abilities import queries
from engine.buddyfight.abilities.interpreter import Resolve
from engine.buddyfight.abilities.listeners import fire
from engine.buddyfight.abilities.timing import SETTLE
from engine.buddyfight.cards import Card
from engine.buddyfight.leaving import destroy
from engine.buddyfight.legality import Obstacle
from engine.buddyfight.state import ATTACK, FINAL, Battle, Order, Table
from engine.buddyfight.zones import AREAS, CENTRE, FIGHTER, ITEM, MONSTER_AREAS
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step

LINK: Final = "link"  # its `at` joins areas with +, in the order of AREAS: "left+item"
STANDS: Final = {"double-attack": 1, "triple-attack": 2}

_ONCE: Final = Obstacle("B14", "The first turn of the game allows only one attack.")
_RESTED: Final = Obstacle("B12", "{card} is rested, and only a standing card can attack.")
_BEHIND_CENTRE: Final = Obstacle("B12", "Your item cannot attack while you have a monster in the centre.")
_TOO_LATE: Final = Obstacle("B28", "Only an impact monster may attack in the final phase.")


def attacker_obstacle(table: Table, card: Card, *, is_ordered: bool = False) -> Obstacle | None:
    if table.turn == 1 and table.this_turn.attacks:
        return _ONCE
    if card in table.rested:
        return _RESTED
    if table.place[card.index] == ITEM and table.players[card.owner].areas[CENTRE]:
        return _BEHIND_CENTRE
    if table.phase == FINAL and card.kind != "impact-monster" and not is_ordered:
        return _TOO_LATE
    return None


def _targets(table: Table) -> tuple[str, ...]:
    areas = table.players[1 - table.turn_seat].areas
    monsters = tuple([area for area in MONSTER_AREAS if areas[area]])
    return monsters if areas[CENTRE] else (*monsters, FIGHTER)


def options(table: Table) -> list[Action]:
    seat, targets = table.turn_seat, _targets(table)
    areas = table.players[seat].areas
    ready = {at: card for at, card in areas.items() if card and not attacker_obstacle(table, card)}
    attacks = [Action(seat, ATTACK, card.key, at, to) for at, card in ready.items() for to in targets]
    return attacks if table.turn == 1 else [*attacks, *_links(seat, tuple(ready), targets)]


@cache
def _links(seat: int, ready: tuple[str, ...], targets: tuple[str, ...]) -> tuple[Action, ...]:
    groups = ["+".join(group) for size in range(2, len(ready) + 1) for group in combinations(ready, size)]
    return tuple(Action(seat, LINK, None, group, to) for group in groups for to in targets)


def declare(table: Table, action: Action, order: Order | None = None) -> None:
    seat, to = action.seat, action.to or ""
    areas = table.players[seat].areas
    attackers = [card for at in (action.at or "").split("+") if (card := areas[at])]
    target = table.players[1 - seat].areas.get(to)
    refs = tuple([table.ref(card) for card in attackers])
    table.battle = Battle(refs, to, table.ref(target) if target else None)
    table.this_turn.attacks += 1
    for card in attackers:
        kind = LINK if card is not attackers[0] else ATTACK if target else "attack-fighter"
        table.log(
            kind, seat, card.key, at=table.place[card.index], to=to, other=target.key if target else None
        )
        table.rested.add(card)
        fire(table, "attacks", card)
    if target:
        fire(table, "attacked", target)
    table.then(SETTLE, counters.in_battle(seat), _Hit(order), SETTLE, _END)


def attack_power(table: Table) -> int:
    return sum([queries.power(table, card) for card in table.attackers()])


def attack_critical(table: Table) -> int:
    return sum([queries.critical(table, card) for card in table.attackers()])


def defense(table: Table, battle: Battle) -> int:
    """Of the attacked monster, or of the attacked fighter's item."""
    card = table.attacked_monster() if battle.target else table.players[1 - table.turn_seat].areas[ITEM]
    return queries.defense(table, card) if card else 0


class _Hit(Step[Table]):
    __slots__ = ("order",)

    def __init__(self, order: Order | None) -> None:
        self.order = order

    def run(self, table: Table) -> None:
        battle, seat = table.battle, table.turn_seat
        assert battle is not None
        if not table.is_battle_on():
            if not battle.is_nullified:
                table.log("no-battle", seat)
            return
        power, needed, target = attack_power(table), defense(table, battle), table.attacked_monster()
        if target:
            table.log("hit" if power >= needed else "miss", seat, amount=power, against=needed)
            table.then(SETTLE, _COUNTERATTACK)
            if power >= needed:
                if battle.aimed_at == CENTRE:
                    table.then(_PENETRATE)
                destroy(table, [target])
        elif power < needed:
            table.log("blocked", 1 - seat, amount=power, against=needed)
        elif moves.damage(table, 1 - seat, attack_critical(table)) and self.order:
            table.then(Resolve(self.order.on_damage, self.order.context))


class _Penetrate(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if cards := [card for card in table.attackers() if "penetrate" in queries.keywords(table, card)]:
            for card in cards:
                table.log("penetrate", card.owner, card.key)
            damage = sum([queries.critical(table, card) for card in cards])
            moves.effect_damage(table, 1 - table.turn_seat, damage)


class _Counterattack(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        card = table.attacked_monster()
        if card is None or "counterattack" not in queries.keywords(table, card):
            return
        seat, power = card.owner, queries.power(table, card)
        options = [
            Action(seat, "counterattack", attacker.key, table.place[attacker.index], owner=attacker.owner)
            for attacker in table.attackers()
            if table.place[attacker.index] != ITEM and queries.defense(table, attacker) <= power
        ]
        if options:
            table.ask(self, Decision(seat, "counterattack", (*options, Action(seat, PASS)), card.key))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            table.log("counterattack", action.seat, action.card)
            destroy(table, [table.players[table.turn_seat].get(action.card, action.at)])


class _End(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        stands = table.this_turn.stands
        for card in table.attackers():
            allowed = max([STANDS.get(name, 0) for name in queries.keywords(table, card)], default=0)
            if stands.get(card, 0) < allowed:
                stands[card] = stands.get(card, 0) + 1
                table.rested.discard(card)
                table.log("stand", card.owner, card.key)
        table.battle = None
        table.modifiers = {
            card: lasting
            for card, given in table.modifiers.items()
            if (lasting := tuple([each for each in given if each[1] != "battle"]))
        }


class _OrderedAttack(Question[Table]):
    """The attack that a spell has just called for, if it has and the rules allow it."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        order, seat = table.order, table.turn_seat
        if order is None:
            return
        that = order.context.that
        card = that.card if that and table.is_current(that) and that.card.owner == seat else None
        at = table.place[card.index] if card else ""
        if card and at in AREAS and not attacker_obstacle(table, card, is_ordered=True):
            attacks = tuple(Action(seat, ATTACK, card.key, at, to) for to in _targets(table))
            table.ask(self, Decision(seat, "target", attacks, order.context.this.card.key))
        else:
            table.order = None

    def answer(self, table: Table, action: Action) -> None:
        order, table.order = table.order, None
        declare(table, action, order)


_PENETRATE: Final = _Penetrate()
_COUNTERATTACK: Final = _Counterattack()
_END: Final = _End()
ORDERED_ATTACK: Final = _OrderedAttack()
