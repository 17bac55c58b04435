"""A game of Buddyfight as plain data."""

from collections.abc import Sequence
from typing import Self

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.box import Box
from engine.buddyfight.cards import Card
from engine.buddyfight.fight import Battle
from engine.buddyfight.pending import (
    Context,
    Fired,
    Lingering,
    Modifier,
    Moment,
    Order,
    Play,
    Ref,
    Remains,
    Threat,
)
from engine.buddyfight.players import Player
from engine.buddyfight.prompts import START
from engine.buddyfight.this_turn import ThisTurn
from engine.buddyfight.zones import FIELD, FLAG, SOUL
from engine.core.seating import ONE_ON_ONE
from engine.core.state import State, Step


class Table(State):
    __slots__ = (
        "battle",
        "box",
        "extra_turns",
        "face_down",
        "frames",
        "intervene",
        "is_in_peril",
        "lifelinks",
        "lingering",
        "modifiers",
        "moment",
        "moments",
        "newcomers",
        "order",
        "phase",
        "place",
        "players",
        "plays",
        "remains",
        "rested",
        "seen",
        "souls",
        "stay",
        "this_turn",
        "threats",
        "turn",
        "turn_seat",
        "waiting",
    )

    def __init__(
        self, box: Box, players: list[Player], place: list[str], stay: list[int], intervene: Step["Table"]
    ) -> None:
        super().__init__(ONE_ON_ONE)
        self.box = box
        self.players = players
        # Deals with the newest threat. It can lead to any effect, so what threatens cannot import it.
        self.intervene = intervene
        self.turn = 1
        self.turn_seat = 0
        self.extra_turns: tuple[int, ...] = ()
        self.phase: str = START
        self.this_turn = ThisTurn()
        self.is_in_peril = True  # somebody may have lost, until `life.halts` finds otherwise
        self.battle: Battle | None = None
        self.order: Order | None = None
        # Three stacks, each with its newest last.
        self.plays: tuple[Play, ...] = ()
        self.frames: tuple[Context, ...] = ()  # of the plays and abilities in progress
        self.threats: tuple[Threat, ...] = ()
        # What waits for the effect in progress to end, in this order.
        self.newcomers: tuple[Card, ...] = ()  # for which room has yet to be made
        self.waiting: list[Fired] = []
        self.moments: tuple[Moment, ...] = ()
        self.lifelinks: tuple[Ref, ...] = ()
        self.moment: Moment | None = None  # to which the open question lets a player respond
        # These two are indexed by `Card.index`.
        self.place = place
        self.stay = stay
        self.rested: set[Card] = set()
        self.souls: dict[Card, tuple[Card, ...]] = {}
        self.face_down: dict[Card, bool] = {}  # in souls, and whether the owner may look
        self.seen: set[Card] = set()  # out of sight, but somebody knows where it lies
        self.modifiers: dict[Card, tuple[Modifier, ...]] = {}
        self.lingering: tuple[Lingering, ...] = ()
        self.remains: dict[Card, Remains] = {}

    def clone(self) -> Self:
        first, second = self.players
        players = [first.clone(), second.clone()]
        twin = type(self)(self.box, players, self.place.copy(), self.stay.copy(), self.intervene)
        self.copy_progress_to(twin)
        twin.turn = self.turn
        twin.turn_seat = self.turn_seat
        twin.extra_turns = self.extra_turns
        twin.phase = self.phase
        twin.this_turn = self.this_turn.clone()
        twin.battle = self.battle.clone() if self.battle else None
        twin.is_in_peril = self.is_in_peril
        twin.order = self.order
        twin.plays = self.plays
        twin.frames = self.frames
        twin.threats = self.threats
        twin.newcomers = self.newcomers
        twin.waiting = self.waiting.copy()
        twin.moments = self.moments
        twin.lifelinks = self.lifelinks
        twin.moment = self.moment
        twin.rested = self.rested.copy()
        twin.souls = self.souls.copy()
        twin.face_down = self.face_down.copy()
        twin.seen = self.seen.copy()
        twin.modifiers = self.modifiers.copy()
        twin.lingering = self.lingering
        twin.remains = self.remains.copy()
        return twin

    def ref(self, card: Card) -> Ref:
        return Ref(card, self.stay[card.index])

    def refs(self, cards: Sequence[Card], follows: bool = False) -> tuple[Ref, ...]:
        if len(cards) == 1:
            return (Ref(cards[0], self.stay[cards[0].index], follows),)
        return tuple([Ref(card, self.stay[card.index], follows) for card in cards])

    def context(self, card: Card) -> Context:
        return Context(card.owner, Ref(card, self.stay[card.index]))

    @property
    def frame(self) -> Context:
        return self.frames[-1]

    def note(self, **changes: object) -> None:
        """In the frame of the ability in progress."""
        self.frames = (*self.frames[:-1], structs.replace(self.frames[-1], **changes))

    def note_done(self, is_done: bool) -> None:
        if t.IfDone in self.box.node_types and self.frames[-1].is_done != is_done:
            self.note(is_done=is_done)

    def is_current(self, ref: Ref) -> bool:
        return self.stay[ref.card.index] == ref.stay

    def is_on_field(self, card: Card) -> bool:
        return self.place[card.index] in FIELD

    def is_at_home(self, card: Card, home: t.Home | None) -> bool:
        """Whether the card is where an ability of it works."""
        place = self.place[card.index]
        if home is None:
            return place in FIELD or place == FLAG
        if place == home == SOUL:
            return card not in self.face_down and self.is_on_field(self.host_of(card))
        return place == home

    def host_of(self, card: Card) -> Card:
        for host, soul in self.souls.items():
            if card in soul:
                return host
        raise LookupError(f"{card} is in no soul.")

    def in_force(self) -> list[Lingering]:
        if not self.lingering:
            return []
        return [
            each
            for each in self.lingering
            if each.until != "while-here" or self.is_current(each.context.this)
        ]

    def attackers(self) -> list[Card]:
        """Those that are still in the battle."""
        return self.battle.attackers if self.battle else []

    def attacked_monster(self) -> Card | None:
        return self.battle.monster if self.battle else None

    def expire(self, *durations: str) -> None:
        if not (self.modifiers or self.lingering):
            return
        self.modifiers = {
            card: lasting
            for card, given in self.modifiers.items()
            if (lasting := tuple([each for each in given if each.until not in durations]))
        }
        self.lingering = tuple([each for each in self.in_force() if each.until not in durations])
