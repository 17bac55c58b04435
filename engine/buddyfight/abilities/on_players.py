"""Effects on players, battles and plays."""

from typing import assert_never

from msgspec import structs

from engine.buddyfight import life, moves
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.laws import cannot, is_unstoppable, never
from engine.buddyfight.abilities.listeners import announce
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.abilities.queries import how_many
from engine.buddyfight.cards import CAST
from engine.buddyfight.pending import Context, Occurrence
from engine.buddyfight.prompts import FINAL
from engine.buddyfight.state import Table
from engine.buddyfight.steps import DONE
from engine.buddyfight.zones import DECK


def perform(table: Table, effect: t.PlayerEffect, context: Context) -> bool:
    """Returns whether it has done anything. Damage says so itself, once it is dealt."""
    seat, player = context.seat, table.players[context.seat]
    match effect:
        case t.PayGauge():
            if len(player.gauge) < effect.count:
                return False
            moves.pay_gauge(table, seat, effect.count)
        case t.Draw():
            drawer, count = seat ^ effect.by_opponent, how_many(table, effect.count, context)
            if not count or _is_forbidden(table, drawer, "draws-by-effect"):
                return False
            moves.draw(table, drawer, count)
        case t.Shuffle():
            _shuffle(table, seat ^ effect.opponents)
        case t.PayLife():
            if player.life < effect.count:
                return False
            life.pay(table, seat, effect.count)
        case t.GainLife():
            gainer, amount = seat ^ effect.by_opponent, how_many(table, effect.amount, context)
            if _is_forbidden(table, gainer, "gains-life-by-effect"):
                return False
            life.gain(table, gainer, amount)
            return amount > 0
        case t.SetLife():
            life.set_to(table, seat, effect.life)
        case t.DealDamage():
            amount, sources = how_many(table, effect.amount, context), (context.this,)
            for victim in seats_of(effect.to or "opponent", seat):
                life.damage(table, victim, amount, sources, irreducible=effect.irreducible, if_dealt=(DONE,))
            return False
        case t.Reduce():
            return _reduce(table, effect)
        case t.NullifyAttack():
            return _nullify_attack(table, context)
        case t.NullifyPlay():
            return _nullify_play(table, context)
        case t.NullifyLifelink():
            for ref in context.subjects:
                table.this_turn.unlinked |= {(ref.card, ref.stay)}
                table.log("unlink", ref.card.owner, ref.card.key)
        case t.ExtraTurn():
            table.extra_turns = (seat, *table.extra_turns)
            table.stop_if_runaway(table.extra_turns)
            table.log("extra-turn", seat)
        case t.ExtraAttackPhase():
            if (table.turn_seat, table.phase) != (seat, FINAL):
                return False
            table.this_turn.extra_attack_phases += 1
            table.log("extra-attack-phase", seat)
        case t.WinGame():
            table.log("win", seat, context.this.card.key)
            table.lose([1 - seat], "B3")
        case t.OnTopOf():
            if under := player.areas[context.playing or ""]:
                moves.cover(table, under, context.this.card)
        case _:
            assert_never(effect)
    return True


def _is_forbidden(table: Table, seat: int, what: str) -> bool:
    if is_forbidden := never(table, seat, what):
        table.log(f"never-{what}", seat)
    return is_forbidden


def _shuffle(table: Table, seat: int) -> None:
    player = table.players[seat]
    player.shuffles.shuffle(player.deck)
    table.seen.difference_update(player.deck)
    table.log("shuffle", seat)
    shown = [
        ref for ref in table.frame.shown if (ref.card.owner, table.place[ref.card.index]) != (seat, DECK)
    ]
    table.note(shown=tuple(shown))


def _reduce(table: Table, effect: t.Reduce) -> bool:
    threat = table.threats[-1] if table.threats else None
    if threat is None or not threat.amount:
        return False
    left = 0 if effect.by is None else max(0, threat.amount - effect.by)
    table.threats = (*table.threats[:-1], structs.replace(threat, amount=left))
    return True


def _nullify_attack(table: Table, context: Context) -> bool:
    battle = table.battle
    if battle is None or battle.has_struck or not battle.is_on:
        return False
    if stubborn := [card for card in table.attackers() if cannot(table, card, "be-nullified", context.this)]:
        table.log("unstoppable", stubborn[0].owner, stubborn[0].key)
        return False
    table.log("nullify", context.seat)
    battle.nullify()
    announce(table, Occurrence("attack-nullified", table.turn_seat, (), battle.declared, battle.manner))
    return True


def _nullify_play(table: Table, context: Context) -> bool:
    for depth, play in enumerate(table.plays):
        card = play.this.card
        if play.moment is not None and play.moment is context.moment and not play.is_nullified:
            if play.action.do == CAST and is_unstoppable(table, card):
                table.log("unstoppable", card.owner, card.key)
                return False
            table.log("nullify-play", card.owner, card.key)
            nullified = structs.replace(play, is_nullified=True)
            table.plays = (*table.plays[:depth], nullified, *table.plays[depth + 1 :])
            return True
    return False
