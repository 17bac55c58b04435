"""The battle phase (V14-V21)."""

from typing import Final

from msgspec import structs

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.vanguard import figures, moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.listeners import fire
from engine.vanguard.abilities.timing import SETTLE
from engine.vanguard.cards import Card
from engine.vanguard.checks import DamageCheck, DriveCheck
from engine.vanguard.guarding import GUARD_STEP
from engine.vanguard.state import BATTLE, Battle, Ref, Table
from engine.vanguard.zones import (
    ALL_UNITS,
    BACK_ROW_OPPOSITE,
    BEHIND,
    FRONT_ROW,
    MATE,
    REAR_CIRCLES,
    VANGUARD,
)

_CANNOT_ATTACK: Final = t.CannotAttack()
_REACHES_BACK_ROW: Final = t.ReachesBackRow()
_ATTACKS_ALL: Final = t.AttacksAll()


class _Attack(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.turn < table.mode.first_attack_turn:
            return
        table.phase = BATTLE
        seat = table.turn_seat
        options = [
            Action(seat, "attack", card.key, circle, target)
            for circle in FRONT_ROW
            if (card := table.players[seat].circles[circle]) and card not in table.rested
            for target in targets_of(table, card, circle)
        ]
        if options:
            table.ask(self, Decision(seat, "attack", (*options, Action(seat, PASS))))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            return
        mine, theirs = table.players[action.seat], table.players[table.seating.facing[action.seat]]
        attacker, mate = mine.unit_at(action.at), mine.circles[MATE] if action.at == VANGUARD else None
        moves.set_rested(table, attacker, True)
        if action.to == ALL_UNITS:
            targets = [card for circle in (VANGUARD, *REAR_CIRCLES) if (card := theirs.circles[circle])]
            table.log("attack-all", action.seat, attacker.key, at=action.at)
        else:
            targets = [theirs.unit_at(action.to)]
            table.log("attack", action.seat, attacker.key, at=action.at, to=action.to, other=targets[0].key)
        if mate:
            table.log("legion-attack", action.seat, mate.key)
        refs = tuple(map(table.ref, targets))
        table.battle = Battle(table.ref(attacker), table.ref(mate) if mate else None, refs)
        fire(table, "attacks", attacker, *targets, mate=mate)
        table.then(*_STEPS_OF_A_BATTLE, self)


def targets_of(table: Table, card: Card, circle: str) -> list[str]:
    grants = figures.grants(table, card)
    if _CANNOT_ATTACK in grants:
        return []
    if _ATTACKS_ALL in grants:
        return [ALL_UNITS]
    theirs = table.players[table.seating.facing[card.owner]].circles
    in_reach = (*FRONT_ROW, BACK_ROW_OPPOSITE[circle]) if _REACHES_BACK_ROW in grants else FRONT_ROW
    return [target for target in in_reach if theirs[target]]


class _Boost(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        circle = BEHIND[table.current_battle.attacker.place]
        card = table.players[seat].circles[circle]
        if card and card not in table.rested and figures.has_skill(table, card, "boost"):
            options = (Action(seat, "boost", card.key, circle), Action(seat, PASS))
            table.ask(self, Decision(seat, "boost", options))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            battle = table.current_battle
            booster = table.players[action.seat].unit_at(action.at)
            table.rested.add(booster)
            table.battle = structs.replace(battle, booster=table.ref(booster))
            table.log("boost", action.seat, booster.key)
            fire(table, "boosts", booster, *(ref.card for ref in (battle.attacker, battle.mate) if ref))


class _Drive(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        battle = table.current_battle
        for _ in range(figures.drive_checks(table, battle)):
            table.then(DriveCheck(battle.attacker.card))


class _Strike(Step[Table]):
    """Every hit is settled before any damage is checked, so no trigger can undo one."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        battle = table.current_battle
        targets = [target for target in battle.targets if table.has_not_moved(target)]
        if not (targets and table.has_not_moved(battle.attacker)):
            table.log("no-battle", table.turn_seat)
            return
        hit = [target for target in targets if _is_hit(table, battle, target)]
        for target in hit:
            fire(table, "hits", battle.attacker.card, target.card, mate=battle.mate_card)
            if battle.booster is not None and table.has_not_moved(battle.booster):
                fire(table, "boosted-attack-hits", battle.booster.card, target.card)
        table.then(*(_Retire(target) for target in hit if target.place != VANGUARD))
        if hit and hit[0].place == VANGUARD:
            cards_left = len(table.players[battle.defender].deck)
            for _ in range(min(figures.critical(table, battle.attacker.card), cards_left)):
                table.then(DamageCheck(battle.defender))


def _is_hit(table: Table, battle: Battle, target: Ref) -> bool:
    attack, defence = figures.attack_power(table, battle), figures.defence_power(table, battle, target.card)
    kind = "hit" if attack >= defence else "miss"
    if kind == "hit" and figures.has_trait(table, target.card, t.CannotBeHit):
        kind = "nullified"
    attacker, other = battle.attacker.card, target.card.key
    table.log(
        kind, attacker.owner, attacker.key, to=target.place, other=other, amount=attack, against=defence
    )
    return kind == "hit"


class _Retire(Step[Table]):
    __slots__ = ("target",)

    def __init__(self, target: Ref) -> None:
        self.target = target

    def run(self, table: Table) -> None:
        moves.retire(table, self.target.card)


class _RetireGuardians(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        for player in table.players:
            while player.guardians:
                moves.drop(table, player.guardians[0])


class _Close(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        battle = table.current_battle
        fire(table, "battle-ends", battle.attacker.card, mate=battle.mate_card)


class _Expire(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.battle = None
        if table.modifiers:
            table.modifiers = {
                card: lasting
                for card, given in table.modifiers.items()
                if (lasting := tuple(modifier for modifier in given if modifier[1] != "battle"))
            }


_STEPS_OF_A_BATTLE: Final = (
    *(_Boost(), SETTLE),
    GUARD_STEP,
    _Drive(),
    *(_Strike(), _RetireGuardians(), SETTLE),
    *(_Close(), SETTLE, _Expire()),
)
BATTLE_PHASE: Final = _Attack()
