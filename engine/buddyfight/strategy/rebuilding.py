"""A table made from a view.

The cards are laid out as at the start of the phase, which is then played up to the decision. Whatever that
cannot bring back, such as an ability half resolved, leaves a table that looks different, and is refused.
"""

from functools import lru_cache
from typing import Final

from engine.buddyfight import legality, moves
from engine.buddyfight.abilities import queries
from engine.buddyfight.addresses import card_of, unused_copies
from engine.buddyfight.attacks import LINK
from engine.buddyfight.box import Box
from engine.buddyfight.cards import ACT, Card
from engine.buddyfight.pending import Modifier
from engine.buddyfight.printed import UNKNOWN_CARD, Flag, Printed
from engine.buddyfight.prompts import ATTACK, COUNTER, FINAL, MAIN, START
from engine.buddyfight.setup import bare_table
from engine.buddyfight.state import Table
from engine.buddyfight.strategy import hidden
from engine.buddyfight.turn import PHASES
from engine.buddyfight.views import PlayerView, View
from engine.buddyfight.zones import BUDDY, DECK, DROP, FLAG, GAUGE, HAND, SET, SOUL
from engine.core.decks import Deck
from engine.core.game import AnyGame, AnyRules, Game
from engine.core.messages import PASS, Action, Decision
from engine.core.randomness import Stream, derive

PROMPTS: Final = ("charge", MAIN, "move", ATTACK, COUNTER, FINAL)  # at which a table can be made


def rebuilt(rules: AnyRules, view: View, decision: Decision, own: Deck[Printed]) -> Table | None:
    """One that gives the deciding seat this very view and decision, with its hidden cards in any order."""
    if decision.prompt not in PROMPTS or view.plays or any(player.lasting for player in view.players):
        return None
    lists: list[tuple[Flag, tuple[Printed, ...]]] = []
    for seat, player in enumerate(view.players):
        unseen = hidden.left_of(own, player) if seat == decision.seat else hidden.guessed(player)
        if player.flag.flag is None or len(unseen) != hidden.count_hidden(player):
            return None
        cards = sorted([*hidden.in_sight(player), *unseen], key=lambda card: card.key)
        lists.append((player.flag.flag, tuple(cards)))
    game = Game(rules, _laid_out(_box_of(tuple(lists)), view))
    if not _reach(game, view, decision):
        return None
    table: Table = game.state
    if table.decision != decision and view.phase != START:
        _use_up_what_is_not_offered(game, decision)
    return table if table.decision == decision and game.view(decision.seat) == view else None


def redealt(original: Table, seat: int, seed: str) -> Table:
    """A copy with both decks, both gauges and the hand of this seat's opponent dealt afresh."""
    table = original.clone()
    for owner, player in enumerate(table.players):
        places = [GAUGE] * len(player.gauge) + [HAND] * len(player.hand) * (owner != seat)
        for place in places:
            moves.move(table, player.piles[place][0], DECK)
        player.shuffles = Stream(derive(seed, owner))
        player.shuffles.shuffle(player.deck)
        for place in places:
            moves.move(table, player.deck[-1], place)
    return table


@lru_cache(maxsize=8)
def _box_of(lists: tuple[tuple[Flag, tuple[Printed, ...]], ...]) -> Box:
    return Box(lists)


def _laid_out(box: Box, view: View) -> Table:
    table = bare_table(box, "")
    table.turn, table.turn_seat, table.phase = view.turn, view.turn_seat, view.phase
    for seat, player in enumerate(view.players):
        _spread(table, seat, player)
    for seat, player in enumerate(view.players):
        _mark(table, seat, player, view)
    table.this_turn.acts, table.this_turn.plays = view.acts_used, view.plays_made
    table.this_turn.ties, table.this_turn.attacks = view.ties, len(table.rested) if view.turn == 1 else 0
    if view.phase == START and view.turn > 1 and (hand := table.players[view.turn_seat].hand):
        moves.move(table, hand[-1], DECK)  # to be drawn again
    table.then(*PHASES.beginning_at(view.phase))
    return table


def _spread(table: Table, seat: int, seen: PlayerView) -> None:
    player = table.players[seat]
    player.life, player.has_buddy_called = seen.life, seen.buddy_called
    player.shuffles.shuffle(player.deck)
    piles = {FLAG: (seen.flag,), BUDDY: (seen.buddy,), HAND: seen.hand, DROP: seen.drop}
    for place, pile in piles.items():
        for printed in pile:
            _take(table, seat, printed, place)
    souls = {_take(table, seat, card.card, area): card.soul for area, card in seen.areas.items()}
    for printed, soul in zip(seen.set_spells, seen.set_souls, strict=True):
        souls[_take(table, seat, printed, SET)] = soul
    _fill_souls(table, seat, souls)
    for place in [GAUGE] * seen.gauge + [HAND] * (seen.hand_size - len(seen.hand)):
        moves.move(table, player.deck[-1], place)


def _take(table: Table, seat: int, printed: Printed, place: str) -> Card:
    card = next(card for card in table.players[seat].deck if card.key == printed.key)
    moves.move(table, card, place)
    return card


def _fill_souls(table: Table, seat: int, souls: dict[Card, tuple[Printed, ...]]) -> None:
    """The face-down cards come last, or one of them might be a card that is needed face up."""
    face_up = {
        host: [None if printed == UNKNOWN_CARD else _take(table, seat, printed, SOUL) for printed in soul]
        for host, soul in souls.items()
        if soul
    }
    for host, cards in face_up.items():
        table.souls[host] = tuple([card or _take_face_down(table, seat) for card in cards])


def _take_face_down(table: Table, seat: int) -> Card:
    card = table.players[seat].deck[-1]
    moves.move(table, card, SOUL)
    table.face_down[card] = False
    return card


def _mark(table: Table, seat: int, seen: PlayerView, view: View) -> None:
    """What has befallen the cards on the field. Those in a battle have yet to attack."""
    attackers = view.battle.attackers if view.battle and seat == view.turn_seat else ()
    for area, shown in seen.areas.items():
        card = table.players[seat].areas[area]
        assert card is not None
        if shown.rested and area not in attackers:
            table.rested.add(card)
        if shown.stands_used:
            table.this_turn.stands[card] = shown.stands_used
        # A view lists what effects have given before what continuous abilities give.
        if given := shown.grants[: max(0, len(shown.grants) - len(queries.grants(table, card)))]:
            table.modifiers[card] = tuple(
                [Modifier(grant, "battle" if view.battle else "turn", table.ref(card)) for grant in given]
            )


def _reach(game: AnyGame, view: View, decision: Decision) -> bool:
    """By declaring the attack in progress, if there is one, and passing all else."""
    battle = view.battle
    while (asked := game.decision) is not None and (game.state.turn, game.state.phase) == (
        view.turn,
        view.phase,
    ):
        if (asked.seat, asked.prompt) == (decision.seat, decision.prompt):
            return True
        wanted = [option for option in asked.options if option.do == PASS]
        if battle and asked.prompt == view.phase:
            blow = ("+".join(battle.attackers), battle.target)
            wanted = [o for o in asked.options if o.do in (ATTACK, LINK) and (o.at, o.to) == blow]
            battle = None
        if not wanted:
            return False
        game.apply(wanted[0])
    return False


def _use_up_what_is_not_offered(game: AnyGame, decision: Decision) -> None:
    """A view does not tell what was used that may be used only once a turn, but the options do."""
    table: Table = game.state
    assert table.decision is not None
    assert table.question is not None
    for option in table.decision.options:
        if option not in decision.options and option.do not in (ATTACK, LINK, "move"):
            table.this_turn.use(_allowances(table, option))
    table.then(table.question)
    table.decision = None
    Game(game.rules, table)  # which asks again


def _allowances(table: Table, option: Action) -> list[tuple[object, ...]]:
    card, number = card_of(table, option), option.ability or 0
    if option.do == ACT:
        act = card.face.acts[number].ability
        users = unused_copies(table, option) or [card]
        return [each for user in users for each in legality.allowances(act, table.ref(user), number)]
    return [legality.name_allowance(card)]
