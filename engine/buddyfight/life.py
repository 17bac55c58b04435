"""Damage, life, and losing (B3, B16, B20, B26)."""

from collections.abc import Sequence

from engine.buddyfight.abilities.laws import is_warded
from engine.buddyfight.abilities.listeners import announce, outcome_of_threat, threaten
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Occurrence, Ref
from engine.buddyfight.state import Table
from engine.core.state import Step


def damage(
    table: Table,
    seat: int,
    amount: int,
    sources: tuple[Ref, ...],
    by: str = "effect",
    *,
    irreducible: bool = False,
    if_dealt: tuple[Step[Table], ...] = (),
) -> None:
    if not amount:
        return
    if by == "effect" and sources[0].card.owner != seat and is_warded(table, seat):
        table.log("warded", seat)
        return
    blow = Occurrence("would-be-damaged", seat, (), sources, by, amount)
    if blow.event in table.box.heeded:
        threaten(table, blow, _Landing(blow, irreducible, if_dealt))
    else:
        _deal(table, blow, amount, if_dealt)


def _deal(table: Table, blow: Occurrence, amount: int, if_dealt: tuple[Step[Table], ...]) -> None:
    seat, sources, heeded = blow.seat or 0, blow.others, table.box.heeded
    left = max(0, table.players[seat].life - amount)
    _leave_with(table, seat, left)
    table.log("damage", seat, amount=amount, against=left)
    if "damaged" in heeded:
        announce(table, Occurrence("damaged", seat, (), sources, blow.by, amount))
    if "deals-damage" in heeded and sources[0].card.owner != seat:
        announce(table, Occurrence("deals-damage", None, sources, (), blow.by, amount))
    if if_dealt:
        table.then(*if_dealt)


class _Landing(Step[Table]):
    __slots__ = ("blow", "if_dealt", "irreducible")

    def __init__(self, blow: Occurrence, irreducible: bool, if_dealt: tuple[Step[Table], ...]) -> None:
        self.blow = blow
        self.irreducible = irreducible
        self.if_dealt = if_dealt

    def run(self, table: Table) -> None:
        left, full = outcome_of_threat(table).amount, self.blow.amount
        if left < full:
            kind = "irreducible" if self.irreducible else "reduce"
            table.log(kind, self.blow.seat, amount=full, against=left)
        if amount := full if self.irreducible else left:
            _deal(table, self.blow, amount, self.if_dealt)


def gain(table: Table, seat: int, amount: int) -> None:
    player = table.players[seat]
    player.life += amount
    table.log("gain-life", seat, amount=amount, against=player.life)
    if amount:
        announce(table, Occurrence("gains-life", seat, amount=amount))


def pay(table: Table, seat: int, amount: int) -> None:
    """This is no damage (B20)."""
    left = table.players[seat].life - amount
    _leave_with(table, seat, left)
    table.log("pay-life", seat, amount=amount, against=left)


def set_to(table: Table, seat: int, life: int) -> None:
    _leave_with(table, seat, life)
    table.log("set-life", seat, amount=life)


def _leave_with(table: Table, seat: int, life: int) -> None:
    table.players[seat].life = life
    if not life:
        table.is_in_peril = True


def lifelink(table: Table, ref: Ref) -> None:
    """Of a card that has left the field."""
    card = ref.card
    assert card.face.lifelink is not None
    if (card, ref.stay) in table.this_turn.unlinked:
        return
    if isinstance(card.face.lifelink.amount, int):
        table.log("lifelink", card.owner, card.key)
        damage(table, card.owner, card.face.lifelink.amount, (ref,))
    else:
        table.log("lifelink-lose", card.owner, card.key)
        table.players[card.owner].is_doomed = table.is_in_peril = True


def check_losses(table: Table) -> None:
    """B3. Called after each whole effect, so that one effect can make both players lose."""
    players, is_final = table.players, "would-reach-zero" not in table.box.heeded
    losers = [
        seat
        for seat, p in enumerate(players)
        if p.is_doomed or not p.deck or (not p.life and (is_final or p.is_past_saving))
    ]
    if losers:
        table.lose(losers, "B26" if players[losers[0]].is_doomed else "B3", draw_rule="B3")


def check_decks(table: Table, leaving: Sequence[Card]) -> None:
    """Cards move one at a time, yet an effect that takes the rest of both decks ends them together (B3)."""
    first, second = table.players
    is_enough = len(leaving) >= len(first.deck) + len(second.deck)
    if is_enough and all(card in leaving for card in first.deck + second.deck):
        table.lose(table.seating.seats, "B3")


def halts(table: Table, step: Step[Table]) -> bool:
    """Whether the step must stop: the game is over, or it runs again after an attempt to save a player."""
    first, second = table.players
    if (
        first.life
        and second.life
        and first.deck
        and second.deck
        and not (first.is_doomed or second.is_doomed)
    ):
        table.is_in_peril = False
        return table.outcome is not None
    if "would-reach-zero" in table.box.heeded:
        in_hand = [
            each.occurrence.seat for each in table.threats if each.occurrence.event == "would-reach-zero"
        ]
        for seat in (table.turn_seat, 1 - table.turn_seat):
            player = table.players[seat]
            if not (player.life or player.is_past_saving or seat in in_hand):
                table.then(step)
                threaten(table, Occurrence("would-reach-zero", seat), _Verdict(seat))
                return True
    check_losses(table)
    return table.outcome is not None


class _Verdict(Step[Table]):
    __slots__ = ("seat",)

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, table: Table) -> None:
        outcome_of_threat(table)
        player = table.players[self.seat]
        player.is_past_saving = not player.life
