"""A card's way off the field, where abilities and Soulguard may stop it (B24)."""

from typing import Final

from engine.buddyfight import moves
from engine.buddyfight.abilities.laws import cannot
from engine.buddyfight.abilities.listeners import announce, avert, outcome_of_threat, threaten
from engine.buddyfight.abilities.queries import keywords
from engine.buddyfight.addresses import address, key_for
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Destination, Exit, Occurrence, Ref
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Steps
from engine.buddyfight.zones import DROP
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question, Step

_OF_DESTRUCTION: Final = frozenset(("would-be-destroyed", "destroyed", "destroys", "would-leave"))


def destroy(
    table: Table,
    cards: list[Card],
    sources: tuple[Ref, ...],
    by: str = "effect",
    *,
    if_destroyed: Steps = (),
) -> None:
    if len(cards) == 1 and _goes_quietly(table, cards[0]):
        card = cards[0]
        table.log("destroy", card.owner, card.key, at=table.place[card.index])
        if if_destroyed:
            table.then(*if_destroyed)
        moves.move(table, card, DROP)
        return
    effect_of = sources[0] if by == "effect" else None
    doomed = []
    for card in cards:
        if cannot(table, card, "be-destroyed", effect_of):
            table.log("indestructible", card.owner, card.key)
        else:
            doomed.append(card)
    if doomed and "would-be-destroyed" in table.box.heeded:
        blow = Occurrence("would-be-destroyed", None, table.refs(doomed), sources, by)
        threaten(table, blow, _Destruction(blow, if_destroyed))
    elif doomed:
        _strike(table, doomed, sources, by, {}, if_destroyed)


def _goes_quietly(table: Table, card: Card) -> bool:
    """Whether nothing could stop its destruction, or would hear of it."""
    may_be_kept = card in table.souls or "be-destroyed" in table.box.restrictions
    return not may_be_kept and _OF_DESTRUCTION.isdisjoint(table.box.heeded)


class _Destruction(Step[Table]):
    __slots__ = ("blow", "if_destroyed")

    def __init__(self, blow: Occurrence, if_destroyed: Steps) -> None:
        self.blow = blow
        self.if_destroyed = if_destroyed

    def run(self, table: Table) -> None:
        blow, fates = self.blow, dict(outcome_of_threat(table).fates)
        cards = [r.card for r in blow.subjects if table.is_current(r) and fates.get(r.card) != "undestroyed"]
        if cards:
            _strike(table, cards, blow.others, blow.by, fates, self.if_destroyed)


def _strike(
    table: Table,
    cards: list[Card],
    sources: tuple[Ref, ...],
    by: str | None,
    fates: dict[Card, str],
    if_destroyed: Steps,
) -> None:
    """They count as destroyed at once. Whether they leave is settled by the next steps."""
    refs = table.refs(cards, follows=True)
    exits: list[Step[Table]] = []
    for ref in refs:
        card = ref.card
        table.log("destroy", card.owner, card.key, at=table.place[card.index])
        if (fate := fates.get(card, DROP)) != "remains":
            exits.append(Leaving(Exit(ref, Destination(fate), is_destroyed=True)))
    if "destroyed" in table.box.heeded:
        announce(table, Occurrence("destroyed", None, refs, sources, by))
    if "destroys" in table.box.heeded:
        announce(table, Occurrence("destroys", None, sources, refs, by))
    table.then(*exits, *if_destroyed)


def leaving(table: Table, card: Card, where: Destination) -> Step[Table]:
    return Leaving(Exit(table.ref(card), where))


class Leaving(Question[Table]):
    """Abilities that would keep the card come first, and then Soulguard."""

    __slots__ = ("exit", "is_threatened")

    def __init__(self, exit: Exit, is_threatened: bool = False) -> None:
        self.exit = exit
        self.is_threatened = is_threatened

    def run(self, table: Table) -> None:
        ref, card = self.exit.ref, self.exit.ref.card
        if (self.is_threatened and outcome_of_threat(table).fates) or not table.is_current(ref):
            return
        if not (self.is_threatened or self.exit.is_destroyed):
            # Sending a threatened card away takes the threat's place, even if Soulguard then keeps the card.
            avert(table, [card], "undestroyed")
        if not self.is_threatened and "would-leave" in table.box.heeded:
            threaten(table, Occurrence("would-leave", None, (ref,)), Leaving(self.exit, True))
        elif card in table.souls and "soulguard" in keywords(table, card):
            options = (*self._guards(table), Action(card.owner, PASS))
            table.ask(self, Decision(card.owner, "soulguard", options, card.key))
        else:
            self._leave(table)

    def answer(self, table: Table, action: Action) -> None:
        if action.do == PASS:
            self._leave(table)
        else:
            card, guard = self.exit.ref.card, self._guards(table)[action]
            table.log("soulguard", action.seat, card.key, other=guard.key)
            moves.move(table, guard, DROP)
            moves.soul_changed(table, [card])

    def _guards(self, table: Table) -> dict[Action, Card]:
        card = self.exit.ref.card
        guards: dict[Action, Card] = {}
        for under in table.souls[card]:
            key = key_for(table, card.owner, under)
            guards.setdefault(Action(card.owner, "soulguard", key, address(table, card)), under)
        return guards

    def _leave(self, table: Table) -> None:
        card, where = self.exit.ref.card, self.exit.where
        if self.exit.is_destroyed and where.to == DROP:
            moves.move(table, card, DROP)
        elif where.host is None or table.is_current(where.host):
            moves.send(table, card, where)
