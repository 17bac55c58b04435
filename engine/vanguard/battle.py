"""The battle phase (V14-V21)."""

from typing import Final

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.vanguard import figures, moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.listeners import fire
from engine.vanguard.abilities.timing import SETTLE
from engine.vanguard.cards import Card
from engine.vanguard.checks import DamageCheck, DriveCheck
from engine.vanguard.state import BATTLE, Battle, Table
from engine.vanguard.zones import BACK_ROW_OPPOSITE, BEHIND, FRONT_LEFT, FRONT_RIGHT, FRONT_ROW, VANGUARD

CANNOT_ATTACK: Final = t.CannotAttack()
_REACHES_BACK_ROW: Final = t.ReachesBackRow()


def current_battle(table: Table) -> Battle:
    assert table.battle is not None
    return table.battle


class _Attack(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if table.turn < table.mode.first_attack_turn:
            return
        table.phase = BATTLE
        seat = table.turn_seat
        mine, theirs = table.players[seat].circles, table.players[table.seating.facing[seat]].circles
        targets = [circle for circle in FRONT_ROW if theirs[circle]]
        options: list[Action] = []
        for circle in FRONT_ROW:
            card = mine[circle]
            if card is None or card in table.rested:
                continue
            grants = figures.grants(table, card)
            if CANNOT_ATTACK not in grants:
                options += [Action(seat, "attack", card.key, circle, target) for target in targets]
                if _REACHES_BACK_ROW in grants and theirs[BACK_ROW_OPPOSITE[circle]]:
                    options.append(Action(seat, "attack", card.key, circle, BACK_ROW_OPPOSITE[circle]))
        if options:
            table.ask(self, Decision(seat, "attack", (*options, Action(seat, PASS))))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            return
        attacker = table.players[action.seat].unit_at(action.at)
        target = table.players[table.seating.facing[action.seat]].unit_at(action.to)
        table.rested.add(attacker)
        table.battle = Battle(table.ref(attacker), table.ref(target))
        table.log("attack", action.seat, attacker.key, at=action.at, to=action.to, other=target.key)
        fire(table, "attacks", attacker, target)
        table.then(*_STEPS_OF_A_BATTLE, self)


class _Boost(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat = table.turn_seat
        circle = BEHIND[current_battle(table).attacker.place]
        card = table.players[seat].circles[circle]
        if card and card not in table.rested and figures.has_skill(table, card, "boost"):
            options = (Action(seat, "boost", card.key, circle), Action(seat, PASS))
            table.ask(self, Decision(seat, "boost", options))

    def answer(self, table: Table, action: Action) -> None:
        if action.do != PASS:
            battle = current_battle(table)
            booster = table.players[action.seat].unit_at(action.at)
            table.rested.add(booster)
            table.battle = Battle(battle.attacker, battle.target, table.ref(booster))
            table.log("boost", action.seat, booster.key)
            fire(table, "boosts", booster, battle.attacker.card)


class _Guard(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        target = current_battle(table).target.card
        seat = target.owner
        player = table.players[seat]
        grade = player.vanguard.grade
        keys = {
            card.key: None for card in player.hand if card.unit.shield is not None and card.grade <= grade
        }
        options = [Action(seat, "guard", key) for key in keys]
        for circle in (FRONT_LEFT, FRONT_RIGHT):
            card = player.circles[circle]
            if card and card is not target and figures.has_skill(table, card, "intercept"):
                options.append(Action(seat, "intercept", card.key, circle))
        if options or player.hand:  # also with no guardian in it: what a hand holds is secret
            table.ask(self, Decision(seat, "guard", (*options, Action(seat, PASS))))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            return
        player = table.players[action.seat]
        if action.do == "guard":
            moves.guard_with(table, player.in_hand(action.card))
        else:
            moves.intercept_with(table, player.unit_at(action.at))
        table.then(SETTLE, self)


class _Drive(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        battle = current_battle(table)
        for _ in range(figures.drive_checks(table, battle)):
            table.then(DriveCheck(battle.attacker.card))


class _Strike(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        battle = current_battle(table)
        attacker, target = battle.attacker.card, battle.target.card
        if not (table.has_not_moved(battle.attacker) and table.has_not_moved(battle.target)):
            table.log("no-battle", attacker.owner)
            return
        attack, defence = figures.attack_power(table, battle), figures.defence_power(table, battle)
        hit = attack >= defence
        table.log("hit" if hit else "miss", attacker.owner, attacker.key, amount=attack, against=defence)
        if hit:
            self._land(table, battle, attacker, target)

    def _land(self, table: Table, battle: Battle, attacker: Card, target: Card) -> None:
        fire(table, "hits", attacker, target)
        if battle.booster is not None and table.has_not_moved(battle.booster):
            fire(table, "boosted-attack-hits", battle.booster.card, target)
        if battle.target.place == VANGUARD:
            for _ in range(min(figures.critical(table, attacker), len(table.players[target.owner].deck))):
                table.then(DamageCheck(target.owner))
        else:
            moves.retire(table, target)


class _RetireGuardians(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        for player in table.players:
            while player.guardians:
                moves.drop(table, player.guardians[0])


class _Close(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        fire(table, "battle-ends", current_battle(table).attacker.card)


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
    _Guard(),
    _Drive(),
    *(_Strike(), _RetireGuardians(), SETTLE),
    *(_Close(), SETTLE, _Expire()),
)
BATTLE_PHASE: Final = _Attack()
