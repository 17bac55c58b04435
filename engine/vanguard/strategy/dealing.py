"""Tables that fit a view, with the cards that it hides dealt by chance."""

from typing import Final

from engine.core.decks import Deck
from engine.core.messages import PASS, Action, Decision
from engine.core.randomness import Stream
from engine.vanguard import figures, moves
from engine.vanguard.abilities import lasting
from engine.vanguard.abilities import trees as t
from engine.vanguard.battle import resume_at_the_guard_step
from engine.vanguard.cards import Box, Card
from engine.vanguard.guarding import GUARD_STEP
from engine.vanguard.main_phase import MAIN_PHASE
from engine.vanguard.modes import Mode
from engine.vanguard.piles import move
from engine.vanguard.setup import bare_table
from engine.vanguard.sides import Battle
from engine.vanguard.state import BATTLE, END, MAIN, Table
from engine.vanguard.strategy.guessing import guessed, rest_of
from engine.vanguard.turn import PHASES, RIDE_PHASE
from engine.vanguard.units import UNKNOWN_UNIT, Unit
from engine.vanguard.viewing import view_of
from engine.vanguard.views import BattleView, PlayerView, View
from engine.vanguard.zones import (
    BIND,
    DAMAGE,
    DECK,
    DROP,
    FACE_DOWN_BIND,
    FACE_DOWN_DAMAGE,
    GUARDIAN,
    HAND,
    MATE,
    SOUL,
    VANGUARD,
)

_PROMPTS: Final = ("ride", "main", "attack", "guard")  # at these, no ability is half done
_TURNED_OVER: Final = {FACE_DOWN_DAMAGE: DAMAGE, FACE_DOWN_BIND: BIND}


class Dealer:
    """A table that stands just before the decision. Each deal shuffles a clone of it."""

    __slots__ = ("_table",)

    def __init__(self, table: Table) -> None:
        self._table = table

    def deal(self, view: View, seed: str) -> Table:
        table = self._table.clone()
        for seat, player in enumerate(table.players):
            unseen, revealed = player.hand[len(view.players[seat].hand) :], player.revealed.copy()
            for card in unseen:
                move(table, card, DECK)
            player.shuffler = Stream(f"{seed}:{seat}")
            player.shuffler.shuffle(player.deck)
            for _ in unseen:
                move(table, player.deck[-1], HAND)
            player.revealed = revealed
        table.steps.pop().run(table)
        return table


def dealer_for(mode: Mode, view: View, decision: Decision, own: Deck[Unit]) -> Dealer | None:
    if decision.prompt not in _PROMPTS or (view.battle and not _is_undisturbed(view, view.battle)):
        return None
    layouts = [
        _layout(each, own if seat == decision.seat else None) for seat, each in enumerate(view.players)
    ]
    traits = tuple([trait for each in view.players for on in each.circles.values() for trait in on.traits])
    box = Box([[unit for _, unit in layout] for layout in layouts], (t.Shield(0), *traits))
    table = bare_table(mode, mode.seating_at(view.turn, view.turn_seat), box, "")
    table.turn, table.turn_seat, table.phase = view.turn, view.turn_seat, view.phase
    for seat, layout in enumerate(layouts):
        _spread(table, seat, [place for place, _ in layout])
    for seat, player in enumerate(view.players):
        _mark(table, seat, player)
        if seat != decision.seat:
            table.players[seat].revealed = [unit.key for unit in player.hand]
    _resume(table, view, decision)
    table.battles, table.turn_began = view.battles, -view.actions_this_turn
    table.waiting, table.history, table.hand_windows = [], (), set()  # how it came about is no event
    _match_figures(table, view)
    dealer = Dealer(table)
    # What a view does not show, such as a ban on guarding, may show in the options.
    return dealer if dealer.deal(view, "").decision == decision else None


def _is_undisturbed(view: View, battle: BattleView) -> bool:
    """One unit attacks one other, and both are still there."""
    defender = view.players[view.facing[view.turn_seat]]
    attacker = view.players[view.turn_seat].circles.get(battle.attacker)
    return len(battle.targets) == 1 and battle.target in defender.circles and attacker is not None


def _layout(player: PlayerView, deck: Deck[Unit] | None) -> list[tuple[str, Unit]]:
    """Each of a player's cards, with its place. Those that the view hides come last."""
    placed = [(circle, on.unit) for circle, on in player.circles.items()] + list(player.locked.items())
    for place, units in (
        (HAND, player.hand),
        (SOUL, player.soul),
        (DROP, player.drop),
        (BIND, player.bind),
        (FACE_DOWN_BIND, player.face_down_bind),
        (DAMAGE, player.face_up_damage),
        (FACE_DOWN_DAMAGE, player.face_down_damage),
        (GUARDIAN, player.guardians),
    ):
        placed += [(place, unit) for unit in units]
    seen = [unit for _, unit in placed if unit is not UNKNOWN_UNIT]
    places = [HAND] * (player.hand_size - len(player.hand)) + [DECK] * player.deck_size
    hidden = rest_of(deck, seen) if deck else []
    if len(hidden) < len(places):
        hidden = guessed(seen or [UNKNOWN_UNIT], player.circles[VANGUARD].unit.clans, len(places))
    return placed + list(zip(places, hidden, strict=False))


def _spread(table: Table, seat: int, places: list[str]) -> None:
    for card, place in zip(table.players[seat].deck.copy(), places, strict=True):
        if place != DECK:
            move(table, card, _TURNED_OVER.get(place, place), secret=True)
        if place in _TURNED_OVER:
            table.face_down.add(card)


def _mark(table: Table, seat: int, seen: PlayerView) -> None:
    player = table.players[seat]
    for circle in seen.locked:
        moves.lock(table, player.unit_at(circle))
    for circle, on in seen.circles.items():
        if on.rested:
            table.rested.add(player.unit_at(circle))
        if on.deleted:
            table.deleted |= {player.unit_at(circle)}
    for held in player.vanguard.acts if seen.has_used_legion else ():
        if held.ability.is_legion:
            table.spend(table.ref(player.vanguard), held.ability, held.copy)


def _resume(table: Table, view: View, decision: Decision) -> None:
    """The rest of the turn, with the step that asks this decision on top."""
    if decision.prompt == "ride":
        table.then(RIDE_PHASE, *PHASES.beginning_at(MAIN))
    elif decision.prompt == "main":
        table.then(MAIN_PHASE, *PHASES.beginning_at(BATTLE))
        _spend_what_is_not_offered(table, decision)
    elif view.battle is None:
        table.then(*PHASES.beginning_at(BATTLE))
    else:
        _resume_the_battle(table, view.battle)
        if decision.seat != table.current_battle.defender:
            table.steps.pop()
            GUARD_STEP.answer(table, Action(table.current_battle.defender, PASS))


def _spend_what_is_not_offered(table: Table, decision: Decision) -> None:
    offered = [(option.at, option.ability) for option in decision.options]
    for circle, card in table.players[decision.seat].circles.items():
        for held in card.acts if card else ():
            if card and held.ability.once_a_turn and (circle, held.number) not in offered:
                table.spend(table.ref(card), held.ability, held.copy)


def _resume_the_battle(table: Table, seen: BattleView) -> None:
    seat = table.turn_seat
    attacking, attacked = table.players[seat], table.players[table.seating.facing[seat]]
    attacker, target = attacking.unit_at(seen.attacker), attacked.unit_at(seen.target)
    mate = attacking.circles[MATE] if seen.attacker == VANGUARD else None
    table.battle = battle = Battle(
        table.ref(attacker), table.ref(mate) if mate else None, (table.ref(target),)
    )
    battle.booster = table.ref(attacking.unit_at(seen.booster)) if seen.booster else None
    guardians = [card for player in table.players for card in player.guardians]
    for unit in seen.targets[0].guardians:
        card = guardians.pop([each.key for each in guardians].index(unit.key))
        battle.guards[card] = target
    table.then(*PHASES.beginning_at(END))
    resume_at_the_guard_step(table)


def _match_figures(table: Table, view: View) -> None:
    """What the cards' own abilities do not explain was given, and is taken to last for the turn."""
    for is_an_ability in (True, False):  # a gained ability may explain other traits
        for seat, laid in enumerate(view_of(table, None).players):
            for circle, on in view.players[seat].circles.items():
                has = laid.circles[circle].traits
                lacks = [g for g in on.traits if g not in has and isinstance(g, t.Gains) == is_an_ability]
                _give(table, table.players[seat].unit_at(circle), lacks)
    for seat, player in enumerate(view.players):
        for circle, on in player.circles.items():
            card = table.players[seat].unit_at(circle)
            if power := on.power - figures.power(table, card):
                _give(table, card, [t.Power(power)])
            if critical := on.critical - figures.critical(table, card):
                _give(table, card, [t.Critical(critical)])
    if (battle := table.battle) and view.battle and battle.guards:
        guardian, target = next(iter(battle.guards.items()))
        if shield := view.battle.defence - figures.defence_power(table, battle, target):
            _give(table, guardian, [t.Shield(shield)])


def _give(table: Table, card: Card, grants: list[t.Grant]) -> None:
    for grant in grants:
        lasting.give(table, card, (grant,), "battle" if isinstance(grant, t.CannotBeHit) else "turn", card)
