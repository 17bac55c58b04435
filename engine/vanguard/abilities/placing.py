"""Carrying an effect out on its cards, with the questions of where each goes and in what order."""

from collections.abc import Sequence
from typing import Final

from msgspec import structs

from engine.core.messages import Action, Decision
from engine.core.state import Question
from engine.vanguard import arrivals, moves
from engine.vanguard.abilities import trees as t
from engine.vanguard.abilities.card_effects import affect, can_affect, circles_for
from engine.vanguard.abilities.outcomes import Doing
from engine.vanguard.abilities.selection import select
from engine.vanguard.abilities.sequels import Sequel, Task
from engine.vanguard.cards import Card
from engine.vanguard.references import Ref
from engine.vanguard.state import Table
from engine.vanguard.zones import BIND, DAMAGE, FACE_DOWN_BIND, FACE_DOWN_DAMAGE, LOCKED

_PLACED: Final = frozenset({t.Call, t.CallToGuard, t.Shift})


def option_for(table: Table, seat: int, do: str, card: Card) -> Action:
    """Names a card by all that tells it from its copies, and by no more than the seat may know."""
    place, is_down = table.place[card.index], card in table.face_down
    is_unknown = is_down and (place == LOCKED or (place == BIND and card.owner != seat))
    if place == LOCKED:
        place = table.last_circle[card.index]
    elif is_down:
        place = FACE_DOWN_DAMAGE if place == DAMAGE else FACE_DOWN_BIND
    key = None if is_unknown else card.key
    return Action(seat, do, key, place, owner=None if card.owner == seat else card.owner)


def choice_of(table: Table, seat: int, card: Card) -> Action:
    place = table.place[card.index]
    if card.owner == seat and place != LOCKED and card not in table.face_down:
        return card.plays.choices[place]
    return option_for(table, seat, "choose", card)


class Apply(Task):
    """Without `cards` the target is `It`, which in a cost means nothing until the part before is paid."""

    __slots__ = ("cards", "effect", "paying")

    def __init__(self, effect: t.CardEffect, cards: Sequence[Card] | None, paying: bool) -> None:
        self.effect = effect
        self.cards = cards
        self.paying = paying

    def run(self, table: Table, sequel: Sequel) -> None:
        cards = select(table, t.It(), sequel.context) if self.cards is None else self.cards
        apply(table, self.effect, cards, self.paying, sequel)


def apply(table: Table, effect: t.CardEffect, cards: Sequence[Card], paying: bool, sequel: Sequel) -> None:
    doing = Doing(effect, tuple([table.ref(card) for card in cards]), paying, sequel)
    if type(effect) in _PLACED or (type(effect) is t.Lock and isinstance(effect.target, t.Top)):
        _Placing(doing, _within_reach(table, doing), ()).run(table)
    elif type(effect) is t.Put and (effect.any_order or effect.end == "top-or-bottom"):
        _Arranging(doing, effect, _within_reach(table, doing), ()).run(table)
    else:
        done = []
        for ref in doing.cards:
            # One card's turn can rule out the next: a Legion stands as one, and has one mate.
            if table.outcome is None and can_affect(table, effect, ref.card, sequel.context, paying):
                affect(table, effect, ref.card, sequel.context, doing.by)
                done.append(ref)
        doing.finish(table, done)


def _within_reach(table: Table, doing: Doing) -> tuple[Ref, ...]:
    context = doing.sequel.context
    return tuple(
        ref for ref in doing.cards if can_affect(table, doing.effect, ref.card, context, doing.paying)
    )


class _Placing(Question[Table]):
    """Each card's owner says where it goes, and then all arrive together, whatever their grade (V11)."""

    __slots__ = ("doing", "left", "placed")

    def __init__(self, doing: Doing, left: tuple[Ref, ...], placed: tuple[tuple[Ref, str], ...]) -> None:
        self.doing = doing
        self.left = left
        self.placed = placed

    def run(self, table: Table) -> None:
        if not self.left:
            self._arrive(table)
            return
        card, effect = self.left[0].card, self.doing.effect
        options = self._options(table, card)
        if not options:
            _Placing(self.doing, self.left[1:], self.placed).run(table)
        elif isinstance(effect, t.CallToGuard) and len(options) == 1:
            self.answer(table, options[0])
        elif isinstance(effect, t.Lock | t.Shift):
            table.ask(
                self, Decision(card.owner, "place", options, self.doing.sequel.context.this.card.key, effect)
            )
        else:
            table.ask(self, Decision(card.owner, "place", options, card.key, card.unit))

    def answer(self, table: Table, action: Action) -> None:
        table.then(_Placing(self.doing, self.left[1:], (*self.placed, (self.left[0], action.to or ""))))

    def _options(self, table: Table, card: Card) -> tuple[Action, ...]:
        effect, seat = self.doing.effect, card.owner
        if isinstance(effect, t.CallToGuard):
            targets = table.current_battle.targets
            wards = [target for target in targets if table.has_not_moved(target)] or targets[:1]
            return tuple(Action(seat, "ward", card.key, to=ward.place) for ward in wards)
        if isinstance(effect, t.Call):
            key, circles = card.key, circles_for(table, effect, card, self.doing.sequel.context)
        elif isinstance(effect, t.Shift):
            key, circles = card.key, table.players[seat].usable_circles(open_only=True)
        else:
            key, circles = None, table.players[seat].usable_circles()
        taken = [circle for ref, circle in self.placed if ref.card.owner == seat]
        return tuple(Action(seat, "place", key, to=circle) for circle in circles if circle not in taken)

    def _arrive(self, table: Table) -> None:
        effect, by = self.doing.effect, self.doing.by
        placed = [(ref.card, circle) for ref, circle in self.placed]
        if isinstance(effect, t.Call):
            arrivals.call_by_ability(table, placed, by, rested=effect.rested)
        elif isinstance(effect, t.CallToGuard):
            arrivals.guard_by_ability(table, placed, by, rested=effect.rested)
        elif isinstance(effect, t.Shift):
            for card, circle in placed:
                moves.swap(table, card.owner, table.place[card.index], circle)
        else:
            for card, circle in placed:
                moves.lock_unseen(table, card, circle)
        self.doing.finish(table, [ref for ref, _ in self.placed])


class _Arranging(Question[Table]):
    """Cards go to the deck one at a time. Those that were chosen go in the order of their choosing."""

    __slots__ = ("doing", "done", "effect", "left")

    def __init__(self, doing: Doing, effect: t.Put, left: tuple[Ref, ...], done: tuple[Ref, ...]) -> None:
        self.doing = doing
        self.effect = effect
        self.left = left
        self.done = done

    def run(self, table: Table) -> None:
        effect, context = self.effect, self.doing.sequel.context
        if not self.left:
            self.doing.finish(table, self.done)
            return
        seat, asker = context.seat, context.this.card.key
        options = tuple(dict.fromkeys(option_for(table, seat, "arrange", ref.card) for ref in self.left))
        # With alike cards that others cannot see the player is still asked, or being passed over would tell.
        is_open = len(options) > 1 or (len(self.left) > 1 and table.is_concealed(self.left[0].card))
        if effect.end == "top-or-bottom":
            ends = tuple(Action(seat, "deck-end", options[0].card, to=end) for end in ("top", "bottom"))
            table.ask(self, Decision(seat, "deck-end", ends, asker, effect))
        elif is_open and not isinstance(effect.target, t.Choose):
            table.ask(self, Decision(seat, "arrange", options, asker, effect))
        else:
            self.answer(table, options[0])

    def answer(self, table: Table, action: Action) -> None:
        effect, ref = self.effect, self.left[0]
        if action.do == "deck-end":
            effect = structs.replace(effect, end="bottom" if action.to == "bottom" else None)
        else:
            ref = next(r for r in self.left if option_for(table, action.seat, "arrange", r.card) == action)
        affect(table, effect, ref.card, self.doing.sequel.context, self.doing.by)
        left = tuple(each for each in self.left if each is not ref)
        table.then(_Arranging(self.doing, self.effect, left, (*self.done, ref)))
