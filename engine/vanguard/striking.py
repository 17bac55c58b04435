"""The drive step and the damage step of a battle (V17-V20)."""

from typing import Final

from engine.core.messages import Event
from engine.core.state import Step
from engine.vanguard import figures, moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.interpreter import DamageCheck, Resolve
from engine.vanguard.abilities.listeners import fire
from engine.vanguard.abilities.timing import SETTLE
from engine.vanguard.checks import EndCheck, trigger_effects
from engine.vanguard.references import Ref
from engine.vanguard.sides import Battle
from engine.vanguard.state import Table
from engine.vanguard.zones import HAND, VANGUARD


class _Drive(Step[Table]):
    """The drive checks, and then the strike. An ability can add to those `left`, but not take from them."""

    __slots__ = ("left",)

    def __init__(self, left: int | None = None) -> None:
        self.left = left

    def run(self, table: Table) -> None:
        battle = table.current_battle
        left = figures.drive_checks(table, battle) if self.left is None else self.left
        if battle.extra_drives and self.left is not None:
            left += battle.extra_drives
            battle.extra_drives = 0
        if not left:
            DAMAGE_STEP.run(table)
            return
        card = moves.reveal_top(table, table.turn_seat, "drive-check")
        if "drive-reveals" in battle.attacker.card.events:
            fire(table, "drive-reveals", battle.attacker, (table.ref(card),))
        table.then(EndCheck(card, HAND), _Drive(left - 1))
        if effects := trigger_effects(table, card):
            table.then(Resolve(effects, table.context(card)), SETTLE)
        elif table.waiting:
            table.then(SETTLE)


class _Strike(Step[Table]):
    """Every hit is settled before any damage is checked, so no trigger can undo one."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        battle = table.current_battle
        hit = _compare_powers(table, battle)
        battle.has_hit = bool(hit)
        if battle.guards:
            table.then(_RetireGuardians(), SETTLE)
        elif hit:
            table.steps.append(SETTLE)
        if hit:
            _follow_through(table, battle, hit)


def _compare_powers(table: Table, battle: Battle) -> list[Ref]:
    """Gives the targets that are hit."""
    hit: list[Ref] = []
    is_fought = False
    if table.has_not_moved(battle.attacker):
        for target in battle.targets:
            if table.has_not_moved(target):
                is_fought = True
                if _is_hit(table, battle, target):
                    hit.append(target)
    if not is_fought:
        table.log("no-battle", table.turn_seat)
    return hit


def _is_hit(table: Table, battle: Battle, target: Ref) -> bool:
    attack, defence = figures.attack_power(table, battle), figures.defence_power(table, battle, target.card)
    kind = "hit" if attack >= defence else "miss"
    if kind == "hit" and figures.has_trait(table, target.card, t.CannotBeHit):
        kind = "nullified"
    step, attacker, other = len(table.actions), battle.attacker.card, target.card.key
    table.events.append(
        Event(step, kind, attacker.owner, attacker.key, None, target.place, other, attack, defence)
    )
    return kind == "hit"


def _follow_through(table: Table, battle: Battle, hit: list[Ref]) -> None:
    attacker, booster = battle.attacker, battle.booster
    for target in hit:
        fire(table, "hits", attacker, (target,), battle.mate)
        if booster and table.has_not_moved(booster):
            fire(table, "boosted-attack-hits", booster, (target,))
    for target in reversed(hit):
        if target.place != VANGUARD:
            table.steps.append(_Retire(target))
        elif not figures.has_trait(table, attacker.card, t.DealsNoDamage):
            cards_left = len(table.players[battle.defender].deck)
            for _ in range(min(figures.critical(table, attacker.card), cards_left)):
                table.steps.append(DamageCheck(battle.defender))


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


DRIVE_STEP: Final = _Drive()
DAMAGE_STEP: Final = _Strike()
