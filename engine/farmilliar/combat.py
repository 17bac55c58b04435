"""The Combat Step: fights (F5, H3, H4), the direct attack (F7, H5) and the win (F8)."""

from typing import Final

from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step
from engine.farmilliar import moves
from engine.farmilliar.abilities.kits import MARKS
from engine.farmilliar.abilities.listeners import fire
from engine.farmilliar.abilities.timing import SETTLE, Settle, announce, once_settled
from engine.farmilliar.figures import (
    ATTACKS_TWICE,
    CANNOT_ATTACK,
    CANNOT_RAID,
    endurance_of,
    marks_of,
    strength_of,
)
from engine.farmilliar.state import COMBAT, NOBODY, PASSES, Context, Piece, Table


def damage_taken(lead: int, own_marks: tuple[str, ...], foe_marks: tuple[str, ...]) -> int:
    """By a Farmilliar whose strength exceeds its foe's by `lead`."""
    if lead > 0:
        return 0
    if lead == 0:
        return 0 if "stubborn" in own_marks else 1
    return 2 if "fierce" in foe_marks else 1


def targets(table: Table, seat: int) -> list[Piece]:
    field, guards = table.players[1 - seat].field, []
    auras = table.listeners[MARKS]
    for piece in field:
        if "guard" in (marks_of(table, piece) if auras else piece.figures.marks):
            guards.append(piece)
    return guards or field


class _Attacks(Question[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        seat, auras = table.turn.seat, table.listeners[MARKS]
        options: list[Action] = []
        foes: list[Piece] | None = None
        for piece in table.players[seat].field:
            if piece.attacked:
                continue
            marks = marks_of(table, piece) if auras else piece.figures.marks
            if CANNOT_ATTACK in marks:
                continue
            if foes is None:
                foes = targets(table, seat)
            if foes:
                for foe in foes:
                    options.append(Action(seat, "attack", None, piece.label, foe.label))
            elif not table.turn.raided and CANNOT_RAID not in marks and table.players[1 - seat].tokens:
                options.append(Action(seat, "attack-player", None, piece.label))
        options.append(PASSES[seat])
        table.ask(self, Decision(seat, COMBAT, tuple(options)))

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            _end_combat(table)
            return
        seat = table.turn.seat
        attacker = table.players[seat].labelled(action.at)
        _use_attack(table, attacker)
        if action.do == "attack":
            _attack(table, attacker, table.players[1 - seat].labelled(action.to))
        else:
            _attack_player(table, attacker)


ATTACKS: Final = _Attacks()


def _use_attack(table: Table, attacker: Piece) -> None:
    turn = table.turn
    turn.moves += 1
    if attacker.serial in turn.warmed_up:
        attacker.attacked = True
    else:
        turn.warmed_up += (attacker.serial,)
        attacker.attacked = ATTACKS_TWICE not in marks_of(table, attacker)


def _end_combat(table: Table) -> None:
    opponent = 1 - table.turn.seat
    if not table.players[opponent].tokens:
        table.log("no-tokens", opponent)
        table.lose([opponent], "F8")


def _attack(table: Table, attacker: Piece, target: Piece) -> None:
    table.attacker, table.target = attacker.serial, target.serial
    table.log_pair("attack", attacker, target)
    listeners = table.listeners
    if (
        listeners["attacks"]
        or listeners["attacks-farmilliar"]
        or listeners["attacked"]
        or listeners["fights"]
    ):
        fire(table, "attacks", attacker, target.serial)
        fire(table, "attacks-farmilliar", attacker, target.serial)
        fire(table, "fights", attacker, target.serial)
        fire(table, "attacked", target, attacker.serial)
        fire(table, "fights", target, attacker.serial)
    once_settled(table, _FIGHT)


class _Fight(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        attacker, target = table.pieces.get(table.attacker), table.pieces.get(table.target)
        blows: tuple[tuple[int, int], ...] = ()
        if attacker is None or target is None:
            table.log("no-fight")
        else:
            blows = _exchange_blows(table, attacker, target)
        table.attacker = table.target = NOBODY
        if table.in_peril or table.waiting:
            table.then(Settle(blows), ATTACKS)
        else:
            ATTACKS.run(table)


_FIGHT: Final = _Fight()


def _exchange_blows(table: Table, winner: Piece, loser: Piece) -> tuple[tuple[int, int], ...]:
    """Gives who has damaged whom. In a tie, the attacker comes first."""
    high, low = strength_of(table, winner), strength_of(table, loser)
    if high < low:
        winner, loser, high, low = loser, winner, low, high
    lead = high - low
    table.log_pair("win" if lead else "tie", winner, loser, high, low)
    winner_marks, loser_marks = marks_of(table, winner), marks_of(table, loser)
    to_loser, to_winner = (
        damage_taken(-lead, loser_marks, winner_marks),
        damage_taken(lead, winner_marks, loser_marks),
    )
    winner_endurance = endurance_of(table, winner) if to_winner else 0
    blows: tuple[tuple[int, int], ...] = ()
    if to_loser:
        moves.damage(table, loser, to_loser, endurance_of(table, loser))
        blows += ((winner.serial, loser.serial),)
    if to_winner:
        moves.damage(table, winner, to_winner, winner_endurance)
        blows += ((loser.serial, winner.serial),)
    fire(table, "wins" if lead else "ties", winner, loser.serial)
    fire(table, "loses" if lead else "ties", loser, winner.serial)
    return blows


def _attack_player(table: Table, attacker: Piece) -> None:
    table.turn.raided = True
    table.log_of("attack-player", attacker)
    fire(table, "attacks", attacker)
    fire(table, "attacks-player", attacker)
    table.then(SETTLE, ATTACKS)
    once_settled(table, _Raid(attacker.serial))


class _Raid(Question[Table]):
    __slots__ = ("attacker",)

    def __init__(self, attacker: int) -> None:
        self.attacker = attacker

    def run(self, table: Table) -> None:
        seat = table.turn.seat
        tokens = table.players[1 - seat].tokens
        if self.attacker not in table.pieces:
            table.log("no-fight")
        elif tokens:
            options = tuple([Action(seat, "break", token.key) for token in tokens])
            table.ask(self, Decision(seat, "token", options, about=tuple([token.face for token in tokens])))

    def answer(self, table: Table, action: Action) -> None:
        token = moves.first_with_key(table.players[1 - action.seat].tokens, action.card)
        moves.break_token(table, token)
        fire(table, "raids", table.pieces[self.attacker])
        announce(table, "bonus", Context(action.seat, token, token.kit.instant))
