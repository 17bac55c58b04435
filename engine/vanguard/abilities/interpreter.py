"""Running a sequence of effects, pausing wherever a player must choose."""

from typing import Final, assert_never

from msgspec import structs

from engine.core.state import Step
from engine.vanguard import moves
from engine.vanguard.abilities import lasting
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.choices import choose_one
from engine.vanguard.abilities.conditions import hold
from engine.vanguard.abilities.costs import Payment
from engine.vanguard.abilities.picking import Picking
from engine.vanguard.abilities.placing import apply
from engine.vanguard.abilities.questions import Declaring, Looking, Offering
from engine.vanguard.abilities.selection import measure, seats_of, select
from engine.vanguard.abilities.sequels import Sequel, Task
from engine.vanguard.abilities.wants import wants_of
from engine.vanguard.checks import EndCheck, trigger_effects
from engine.vanguard.losing import check_damage
from engine.vanguard.references import Context
from engine.vanguard.state import Table
from engine.vanguard.zones import DAMAGE


def pay_and_resolve(table: Table, ability: t.Act | t.Auto, context: Context) -> None:
    kind = "ability" if ability.zones else "delayed"  # what a `Later` puts off works in no zone
    table.log(kind, context.seat, context.this.card.key, amount=context.number)
    todo = (Payment(ability.cost), *ability.effects) if ability.cost else ability.effects
    table.then(Resolve(todo, context), _FINISH)


class _Finish(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        table.looking = ()
        check_damage(table)


_FINISH: Final = _Finish()


class Resolve(Sequel):
    __slots__ = ()

    def run(self, table: Table) -> None:
        if not self.todo:
            return
        first, sequel = self.todo[0], Resolve(self.todo[1:], self.context)
        if isinstance(first, Task):
            first.run(table, sequel)
        elif type(first) is t.Draw:  # a trigger's, which would otherwise fail a test for each card effect
            _take_from_the_top(table, first, sequel)
        elif isinstance(first, t.CardEffect):
            _act_on_cards(table, first, sequel)
        elif isinstance(first, t.PlayerEffect):
            _act_as_a_player(table, first, sequel)
        else:
            _steer(table, first, sequel)


def _act_on_cards(table: Table, effect: t.CardEffect, sequel: Sequel) -> None:
    target = effect.target
    if type(target) is t.Choose and target.is_of_one_open_card:
        choose_one(table, effect, target, sequel)
    elif isinstance(target, t.Group):
        apply(table, effect, select(table, target, sequel.context), False, sequel)
    else:
        Picking((effect,), wants_of(table, target, sequel.context), False, sequel).go_on(table)


def _act_as_a_player(table: Table, effect: t.PlayerEffect, sequel: Sequel) -> None:
    seat = sequel.context.seat
    match effect:
        case t.Draw() | t.SoulCharge():
            _take_from_the_top(table, effect, sequel)
        case t.Look():
            Looking(effect, sequel).run(table)
        case t.Declare():
            Declaring(effect, sequel).run(table)
        case t.Shuffle():
            moves.shuffle(table, seat)
            sequel.resume(table)
        case t.DealDamage():
            check = DamageCheck(table.seating.facing[seat], triggers_nullified=effect.triggers_nullified)
            table.then(*[check] * effect.count, sequel)
        case t.ExtraDriveCheck():
            if battle := table.undecided_battle:
                battle.extra_drives += 1
            sequel.resume(table)
        case t.LoseGame():
            table.lose(seats_of(table, effect.who, seat), "V7")
        case t.WinGame():
            table.lose(seats_of(table, "opponent", seat), "V7")
        case _:
            assert_never(effect)


def _take_from_the_top(table: Table, effect: t.Draw | t.SoulCharge, sequel: Sequel) -> None:
    context = sequel.context
    count = min(
        effect.count * measure(table, effect.for_each, context), len(table.players[context.seat].deck)
    )
    if effect.up_to and count:  # the player may stop after any card
        kind = type(effect)
        sequel.resume(table, t.May((kind(), kind(count - 1, up_to=True))[:count]))
        return
    for _ in range(count):
        if isinstance(effect, t.Draw):
            moves.draw(table, context.seat)
        else:
            moves.soul_charge(table, context.seat, context.this.card.owner)
    sequel.resume(table, context=structs.replace(context, did=count > 0))


def _steer(
    table: Table,
    effect: t.May | t.Pay | t.If | t.Repeat | t.EachPlayer | t.AsOpponent | t.Later | t.Forbid,
    sequel: Sequel,
) -> None:
    context = sequel.context
    match effect:
        case t.May() | t.Pay():
            Offering(effect, sequel).run(table)
        case t.If():
            sequel.resume(
                table, *(effect.effects if hold(table, effect.conditions, context) else effect.otherwise)
            )
        case t.Repeat():
            sequel.resume(table, *effect.effects, t.If(effect.conditions, (effect,)))
        case t.EachPlayer() | t.AsOpponent():
            seats = [table.seating.facing[context.seat]]
            if isinstance(effect, t.EachPlayer):
                seats = list(table.seating.in_turn_order(table.turn_seat))
            turns: list[t.Effect | Task] = []
            for seat in seats:
                turns += (_Become(seat), *effect.effects)
            sequel.resume(table, *turns, _Become(context.seat))
        case t.Later():
            lasting.delay(table, effect, context)
            sequel.resume(table)
        case t.Forbid():
            lasting.forbid(table, effect, context)
            sequel.resume(table)
        case _:
            assert_never(effect)


class _Become(Task):
    """From here on, this seat is "you"."""

    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table, sequel: Sequel) -> None:
        sequel.resume(table, context=structs.replace(sequel.context, seat=self.seat))


class DamageCheck(Step[Table]):
    """Abilities that this sets off wait until the guardians have gone (V20), or the ability has ended."""

    __slots__ = ("seat", "triggers_nullified")

    def __init__(self, seat: int, *, triggers_nullified: bool = False) -> None:
        self.seat = seat
        self.triggers_nullified = triggers_nullified

    def run(self, table: Table) -> None:
        card = moves.reveal_top(table, self.seat, "damage-check")
        table.steps.append(EndCheck(card, DAMAGE))
        if not self.triggers_nullified and (effects := trigger_effects(table, card)):
            table.steps.append(Resolve(effects, table.context(card)))
