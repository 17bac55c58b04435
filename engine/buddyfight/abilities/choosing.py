"""Settling which cards an effect is done to. They are left in the frame's `picked`."""

from collections import Counter
from collections.abc import Callable

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.costs import Cost, unpaid_part
from engine.buddyfight.abilities.queries import how_many, unsifted
from engine.buddyfight.abilities.reach import Part, pool
from engine.buddyfight.addresses import choice_of
from engine.buddyfight.cards import Card
from engine.buddyfight.state import Table
from engine.buddyfight.zones import DECK, GAUGE, HAND
from engine.core.messages import PASS, Action, Decision
from engine.core.state import Question


class Task:
    __slots__ = ("about", "allows", "payment", "prompt", "still_due")

    def __init__(
        self,
        prompt: str,
        about: object,
        allows: Callable[[Table, Card], bool],
        payment: t.CardEffect | None = None,
        still_due: Cost = (),
    ) -> None:
        self.prompt = prompt
        self.about = about
        self.allows = allows
        self.payment = payment  # if this is part of a cost
        self.still_due = still_due  # the rest of that cost, which no choice may make unpayable


class Choosing(Question[Table]):
    """Works through the parts of a selector. A Choose takes its cards one at a time, as `picks`."""

    __slots__ = ("parts", "picks", "taken", "task")

    def __init__(
        self, task: Task, parts: tuple[Part, ...], taken: tuple[Card, ...] = (), picks: tuple[Card, ...] = ()
    ) -> None:
        self.task = task
        self.parts = parts
        self.taken = taken
        self.picks = picks

    def run(self, table: Table) -> None:
        if not self.parts:
            table.note(picked=self.taken)
            return
        part = self.parts[0]
        if not isinstance(part, t.Choose):
            self._finish_part(table, tuple(self._unclaimed(table)))
            return
        wanted = self._wanted(table, part)
        left = [] if wanted == 0 else self._left(table, part)
        if part.among.zones == (GAUGE,):
            self._finish_part(table, tuple(left[::-1][:wanted]))
        elif wanted == 0 or not (left or self._is_secret(table, part)):
            self._finish_part(table, self.picks)
        else:
            self._offer(table, part, left, wanted)

    def _offer(self, table: Table, choice: t.Choose, left: list[Card], wanted: int | None) -> None:
        context, seat = table.frame, self._chooser(table, choice)
        options = list(dict.fromkeys(choice_of(table, seat, card) for card in left))
        is_search = DECK in choice.among.zones
        if is_search:
            options.sort(key=lambda option: (option.at, option.card))  # or they would tell the deck's order
        may_find_nothing = is_search and choice.among.match is not None and self.task.payment is None
        if choice.up_to or wanted is None or may_find_nothing or not left:
            options.append(Action(seat, PASS))
        elif not self._is_secret(table, choice) and (len(left) <= wanted or len(options) == 1):
            self._pick(table, left[0])
            return
        table.ask(
            self, Decision(seat, self.task.prompt, tuple(options), context.this.card.key, self.task.about)
        )

    def answer(self, table: Table, action: Action) -> None:
        choice = self.parts[0]
        assert isinstance(choice, t.Choose)
        fitting = [
            card for card in self._left(table, choice) if choice_of(table, action.seat, card) == action
        ]
        if fitting:
            if action.at == DECK:
                table.seen.add(fitting[0])
            self._pick(table, fitting[0])
        else:
            self._finish_part(table, self.picks)

    def _pick(self, table: Table, card: Card) -> None:
        table.then(Choosing(self.task, self.parts, self.taken, (*self.picks, card)))

    def _finish_part(self, table: Table, cards: tuple[Card, ...]) -> None:
        Choosing(self.task, self.parts[1:], (*self.taken, *cards)).run(table)

    def _chooser(self, table: Table, choice: t.Choose) -> int:
        return 1 - table.frame.seat if choice.by_opponent else table.frame.seat

    def _wanted(self, table: Table, choice: t.Choose) -> int | None:
        return None if choice.count is None else how_many(table, choice.count, table.frame) - len(self.picks)

    def _is_secret(self, table: Table, choice: t.Choose) -> bool:
        """Then the player is always asked, or being passed over would tell what the cards are."""
        zones, context = choice.among.zones, table.frame
        left = [card for card in unsifted(table, choice.among, context) if card not in self.picks]
        return bool(left) and (
            DECK in zones
            or ("shown" in zones and not context.shown_to_all)
            or any(card in table.face_down for card in left)
            or (HAND in zones and any(table.place[card.index] == HAND for card in left))
        )

    def _unclaimed(self, table: Table) -> list[Card]:
        cards, claimed = pool(table, self.parts[0], table.frame), self.taken + self.picks
        return [card for card in cards if card not in claimed and self.task.allows(table, card)]

    def _left(self, table: Table, choice: t.Choose) -> list[Card]:
        cards, wanted = self._unclaimed(table), self._wanted(table, choice) or 0
        if choice.same_name:
            names = Counter(card.name for card in cards)
            fitting = [card.name for card in self.picks] or [n for n in names if names[n] >= wanted]
            cards = [card for card in cards if card.name in fitting]
        payment = self.task.payment
        if payment is None:
            return cards
        needs_no_card = all(isinstance(part, (t.PayGauge, t.PayLife)) for part in self.task.still_due)
        if needs_no_card and not self.parts[1:]:
            return cards
        rest = (structs.replace(choice, count=max(0, wanted - 1)), *self.parts[1:])
        cost = (*[structs.replace(payment, target=part) for part in rest], *self.task.still_due)
        taken = (*self.taken, *self.picks)
        return [card for card in cards if not unpaid_part(table, cost, table.frame, (*taken, card))]


class Arranging(Question[Table]):
    """Puts the picked cards in the order in which they go to the deck, each beyond the one before."""

    __slots__ = ("effect", "is_secret", "placed")

    def __init__(self, effect: t.Put, is_secret: bool, placed: int = 0) -> None:
        self.effect = effect
        self.is_secret = is_secret
        self.placed = placed

    def run(self, table: Table) -> None:
        context = table.frame
        left = context.picked[self.placed :]
        if len(left if self.is_secret else {card.key for card in left}) > 1:
            options = tuple(dict.fromkeys(choice_of(table, context.seat, card) for card in left))
            table.ask(self, Decision(context.seat, "arrange", options, context.this.card.key, self.effect))

    def answer(self, table: Table, action: Action) -> None:
        cards = list(table.frame.picked)
        card = next(each for each in cards[self.placed :] if choice_of(table, action.seat, each) == action)
        cards.remove(card)
        cards.insert(self.placed, card)
        table.note(picked=tuple(cards))
        table.then(Arranging(self.effect, self.is_secret, self.placed + 1))
