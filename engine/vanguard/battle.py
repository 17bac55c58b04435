"""The battle phase (V14-V21). The guard step is in `guarding`, and the two after it are in `striking`."""

from typing import Final

from engine.core.messages import PASS, Action, Decision, Event
from engine.core.state import Question, Step
from engine.vanguard import figures, moves
from engine.vanguard.abilities import lasting
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.listeners import fire, fire_for_player
from engine.vanguard.abilities.timing import SETTLE, Lingering, settle_before
from engine.vanguard.attacking import (
    has_the_usual_reach,
    is_kept_from_boosting,
    sweep_of,
    targets_of,
    within_reach,
)
from engine.vanguard.guarding import GUARD_STEP
from engine.vanguard.plays import PASSES
from engine.vanguard.references import Ref
from engine.vanguard.sides import Battle
from engine.vanguard.state import BATTLE, Table
from engine.vanguard.striking import DAMAGE_STEP, DRIVE_STEP
from engine.vanguard.zones import ALL_UNITS, BEHIND, FRONT_LEFT, FRONT_RIGHT, FRONT_ROW, MATE, VANGUARD

_ENDINGS: Final = frozenset({"battle-ends", "boost-ends", "defence-ends"})


class _Attack(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.turn < table.mode.first_attack_turn:
            return
        table.phase = BATTLE
        seat = table.turn_seat
        ours, theirs = table.players[seat].circles, table.players[table.seating.facing[seat]].circles
        left, right = theirs[FRONT_LEFT], theirs[FRONT_RIGHT]
        options: list[Action] = []
        for circle in FRONT_ROW:
            card = ours[circle]
            if card and card not in table.rested:
                if (card.open_to or card in table.modifiers) and not has_the_usual_reach(table, card):
                    targets = targets_of(table, card, circle)
                    options += [Action(seat, "attack", card.key, circle, target) for target in targets]
                    continue
                on_the_left, on_the_vanguard, on_the_right = card.plays.attacks[circle]
                if left:
                    options.append(on_the_left)
                options.append(on_the_vanguard)
                if right:
                    options.append(on_the_right)
        if options:
            options.append(PASSES[seat])
            table.ask(self, Decision(seat, "attack", tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            return
        seat, to = action.seat, action.to or ""
        table.battles += 1
        if "attack-step-begins" in table.box.events:
            fire_for_player(table, "attack-step-begins", seat)
        attacker = table.ref(table.players[seat].unit_at(action.at))
        table.steps.append(self)
        if table.waiting or to == ALL_UNITS:
            table.then(SETTLE, _Aim(attacker, to, ()))
        else:
            target = table.players[table.seating.facing[seat]].unit_at(to)
            _begin(table, attacker, (table.ref(target),))


class _Aim(Question[Table]):
    """The attack is made, unless an ability has just ruled it out. A sweep may have its targets chosen."""

    __slots__ = ("attacker", "chosen", "to")

    def __init__(self, attacker: Ref, to: str, chosen: tuple[str, ...]) -> None:
        self.attacker = attacker
        self.to = to
        self.chosen = chosen

    def run(self, table: Table) -> None:
        card, circle = self.attacker.card, self.attacker.place
        is_ready = table.has_not_moved(self.attacker) and card not in table.rested
        circles = within_reach(table, card, circle) if is_ready else []
        theirs, sweep = table.players[table.seating.facing[card.owner]], sweep_of(table, card)
        if sweep is None:
            circles = [self.to] if self.to in circles else []
        elif sweep.count is not None and sweep.count < len(circles):
            if len(self.chosen) < sweep.count:
                left = (each for each in circles if each not in self.chosen)
                options = tuple(Action(card.owner, "target", theirs.unit_at(each).key, each) for each in left)
                table.ask(self, Decision(card.owner, "target", options, card.key, sweep))
                return
            circles = [each for each in circles if each in self.chosen]
        if circles:
            refs = tuple([table.ref(theirs.unit_at(each)) for each in circles])
            _begin(table, self.attacker, refs, self.to == ALL_UNITS and sweep == t.AttacksAll())
        else:
            table.log("no-attack", card.owner, card.key)
            table.then(_LINGERING, _EXPIRE)

    def answer(self, table: Table, action: Action) -> None:
        table.then(_Aim(self.attacker, self.to, (*self.chosen, action.at or "")))


def _begin(table: Table, attacker: Ref, refs: tuple[Ref, ...], is_on_all: bool = False) -> None:
    card, at, seat = attacker.card, attacker.place, table.turn_seat
    mate = table.players[seat].circles[MATE] if at == VANGUARD else None
    if is_on_all:
        table.log("attack-all", seat, card.key, at=at)
    else:
        for target in refs:
            table.events.append(
                Event(len(table.actions), "attack", seat, card.key, at, target.place, target.card.key)
            )
    if mate:
        table.log("legion-attack", seat, mate.key)
    table.battle = battle = Battle(attacker, table.ref(mate) if mate else None, refs)
    moves.set_rested(table, card, True)
    if mate or "attacks" in card.events:
        fire(table, "attacks", attacker, refs, battle.mate)
    if "attacked" in table.box.events:
        for target in refs:
            fire(table, "attacked", target, (attacker,))
    table.steps += _A_VANGUARDS_BATTLE if at == VANGUARD else _A_REAR_GUARDS_BATTLE


def resume_at_the_guard_step(table: Table) -> None:
    """The rest of the battle phase, for a table whose battle was laid out and not played."""
    table.then(GUARD_STEP, DRIVE_STEP, _CLOSE, BATTLE_PHASE)


def _attacking(battle: Battle) -> tuple[Ref, ...]:
    return (battle.attacker, battle.mate) if battle.mate else (battle.attacker,)


class _Boost(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        attacker = table.current_battle.attacker
        circle = BEHIND[attacker.place]
        card = table.players[table.turn_seat].circles[circle]
        can_boost = card is not None and card not in table.rested and figures.has_skill(table, card, "boost")
        if card and can_boost and not is_kept_from_boosting(table, card, attacker.card):
            table.ask(self, card.plays.boosts[circle])

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            battle, card = table.current_battle, table.players[action.seat].unit_at(action.at)
            battle.booster = booster = table.ref(card)
            table.log("boost", action.seat, card.key)
            moves.set_rested(table, card, True)
            fire(table, "boosts", booster, _attacking(battle))
            fire(table, "boosted", battle.attacker, (booster,), battle.mate)


class _BeginGuarding(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.waiting:  # what the attack and the boost have set off
            table.then(SETTLE, self)
            return
        if "guard-step-begins" in table.box.events:
            fire_for_player(table, "guard-step-begins", table.current_battle.defender)
        settle_before(table, GUARD_STEP)


class _Close(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if not _ENDINGS.isdisjoint(table.box.events):
            battle = table.current_battle
            fire(table, "battle-ends", battle.attacker, battle.targets, battle.mate)
            if battle.booster:
                fire(table, "boost-ends", battle.booster, _attacking(battle))
            for target in battle.targets:
                fire(table, "defence-ends", target, (battle.attacker,))
        if table.waiting or table.delayed:
            table.then(_LINGERING, _EXPIRE)
        else:
            _EXPIRE.run(table)


class _Expire(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.battle = None
        if table.durations:
            lasting.expire(table, "battle")


_CLOSE: Final = _Close()
_LINGERING: Final = Lingering("battle-ends")
_EXPIRE: Final = _Expire()
BATTLE_PHASE: Final = _Attack()
# Reversed, as they lie on the stack. The guard step and a vanguard's damage step are begun by the one before.
_A_VANGUARDS_BATTLE: Final = [_Boost(), _BeginGuarding(), DRIVE_STEP, _CLOSE][::-1]
_A_REAR_GUARDS_BATTLE: Final = [_Boost(), _BeginGuarding(), DAMAGE_STEP, _CLOSE][::-1]
