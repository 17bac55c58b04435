"""A battle, from its declaration to its end (B15-B17, B22, B23, B25, B27)."""

from typing import Final

from engine.buddyfight import attacks, counters, life
from engine.buddyfight.abilities import queries
from engine.buddyfight.abilities.figures import INFINITE
from engine.buddyfight.abilities.interpreter import Run
from engine.buddyfight.abilities.listeners import announce, befall
from engine.buddyfight.abilities.pronouns import at_hand
from engine.buddyfight.abilities.timing import SETTLE
from engine.buddyfight.attacks import LINK
from engine.buddyfight.fight import Battle
from engine.buddyfight.leaving import destroy
from engine.buddyfight.pending import Occurrence, Order
from engine.buddyfight.prompts import ATTACK
from engine.buddyfight.state import Table
from engine.buddyfight.steps import END, Begin
from engine.buddyfight.zones import AREAS, CENTRE, ITEM
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step

STANDS: Final = {"double-attack": 1, "triple-attack": 2}
_OF_A_DECLARATION: Final = frozenset(("rests", "attacks", "attacked", "fighter-attacked"))


def declare(table: Table, action: Action, order: Order | None = None) -> None:
    seat, to = action.seat, action.to or ""
    attackers = attacks.attackers_of(table, action)
    target = table.players[1 - seat].areas.get(to)
    table.battle = battle = Battle(table.refs(attackers), attackers, to, target)
    table.this_turn.attacks += 1
    kind, other = (ATTACK, target.key) if target else ("attack-fighter", None)
    for card in attackers:
        table.log(kind, seat, card.key, at=table.place[card.index], to=to, other=other)
        table.rested.add(card)
        kind = LINK
    table.then(counters.CHANCES_IN_BATTLE[seat], _Hit(order) if order else _HIT, SETTLE, _END)
    if table.box.resizes or not _OF_A_DECLARATION.isdisjoint(table.box.heeded):
        _announce(table, battle)
        table.then(SETTLE)


def _announce(table: Table, battle: Battle) -> None:
    attackers, targets, by = (
        battle.declared,
        (table.ref(battle.monster),) if battle.monster else (),
        battle.manner,
    )
    announce(table, Occurrence("rests", None, attackers))
    announce(table, Occurrence("attacks", None, attackers, targets, by))
    if targets:
        announce(table, Occurrence("attacked", None, targets, attackers, by))
    else:
        announce(table, Occurrence("fighter-attacked", 1 - table.turn_seat, (), attackers, by))


def attack_power(table: Table, battle: Battle) -> int:
    total = 0
    for card in battle.attackers:
        total += queries.power(table, card)
    return total if total < INFINITE else INFINITE


def attack_critical(table: Table, battle: Battle) -> int:
    total = 0
    for card in battle.attackers:
        total += queries.critical(table, card)
    return total


def defense(table: Table, battle: Battle) -> int:
    """Of the attacked monster, or of the attacked fighter's item."""
    card = table.players[1 - table.turn_seat].areas[ITEM] if battle.is_on_fighter else battle.monster
    return queries.defense(table, card) if card else 0


class _Hit(Step[Table]):
    __slots__ = ("order",)

    def __init__(self, order: Order | None) -> None:
        self.order = order

    def run(self, table: Table) -> None:
        battle, seat, order = table.battle, table.turn_seat, self.order
        assert battle is not None
        battle.has_struck = True
        if not battle.is_on:
            if not battle.is_nullified:
                table.log("no-battle", seat)
            return
        power, needed = attack_power(table, battle), defense(table, battle)
        is_whole = len(battle.attackers) == len(battle.declared)
        sources = battle.declared if is_whole else table.refs(battle.attackers)
        if battle.monster:
            table.log("hit" if power >= needed else "miss", seat, amount=power, against=needed)
            if "counterattack" in table.box.keywords:
                table.then(SETTLE, _COUNTERATTACK)
            if power >= needed:
                may_pierce = battle.aimed_at == CENTRE and "penetrate" in table.box.keywords
                piercing = (_PENETRATE,) if may_pierce else ()
                destroy(table, [battle.monster], sources, battle.manner, if_destroyed=piercing)
        elif power < needed:
            table.log("blocked", 1 - seat, amount=power, against=needed)
        else:
            rider = (Begin(order.context), Run(order.on_damage), END) if order else ()
            life.damage(
                table, 1 - seat, attack_critical(table, battle), sources, battle.manner, if_dealt=rider
            )


class _Penetrate(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if cards := [card for card in table.attackers() if "penetrate" in queries.keywords(table, card)]:
            for card in cards:
                table.log("penetrate", card.owner, card.key)
            damage = sum([queries.critical(table, card) for card in cards])
            life.damage(table, 1 - table.turn_seat, damage, table.refs(cards))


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
        striker, victim = table.attacked_monster(), table.players[table.turn_seat].areas.get(action.at or "")
        if striker and victim:
            table.log("counterattack", action.seat, action.card)
            destroy(table, [victim], (table.ref(striker),))


def _stand_again(table: Table) -> None:
    stands = table.this_turn.stands
    for card in table.attackers():
        names = queries.keywords(table, card)
        allowed = max([STANDS.get(name, 0) for name in names]) if names else 0
        if allowed and stands.get(card, 0) < allowed:
            stands[card] = stands.get(card, 0) + 1
            table.rested.discard(card)
            table.log("stand", card.owner, card.key)


class _End(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if not table.box.keywords.isdisjoint(STANDS):
            _stand_again(table)
        if "battle-ends" in table.box.heeded or table.box.resizes:
            attackers, target = table.attackers(), table.attacked_monster()
            befall(table, "battle-ends", [*attackers, target] if target else attackers)
            table.then(SETTLE, _CLEAR, SETTLE)
        else:
            _CLEAR.run(table)


class _Clear(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.battle = None
        table.expire("battle")


class _OrderedAttack(Question[Table]):
    """The attack that a spell has called for, if the rules allow it."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        order, seat = table.order, table.turn_seat
        assert order is not None
        ready = {
            table.place[card.index]: card
            for card in at_hand(table, order.context.that)[:1]
            if card.owner == seat
            and table.place[card.index] in AREAS
            and not attacks.attacker_obstacle(table, card, is_ordered=True)
        }
        if options := attacks.options_with(table, ready):
            table.ask(self, Decision(seat, "target", tuple(options), order.context.this.card.key))
        else:
            table.order = None

    def answer(self, table: Table, action: Action) -> None:
        order, table.order = table.order, None
        declare(table, action, order)


_HIT: Final = _Hit(None)
_PENETRATE: Final = _Penetrate()
_COUNTERATTACK: Final = _Counterattack()
_END: Final = _End()
_CLEAR: Final = _Clear()
ORDERED_ATTACK: Final = _OrderedAttack()
