"""A game of Vanguard as plain data."""

from typing import Final, Self

from msgspec import Struct

from engine.core.messages import Event
from engine.core.randomness import Stream
from engine.core.seating import Seating
from engine.core.state import State
from engine.vanguard.abilities.trees import Auto, Duration, Grant
from engine.vanguard.cards import Box, Card
from engine.vanguard.modes import Mode
from engine.vanguard.zones import CIRCLES, DAMAGE, DECK, GUARDIAN, HAND, VANGUARD

SETUP: Final = "setup"
STAND: Final = "stand"
DRAW: Final = "draw"
RIDE: Final = "ride"
MAIN: Final = "main"
BATTLE: Final = "battle"
END: Final = "end"


class Ref:
    """A card during one stay in a zone. Once it leaves, it is a new card and the Ref is stale (V26)."""

    __slots__ = ("card", "place", "stay")

    def __init__(self, card: Card, stay: int, place: str) -> None:
        self.card = card
        self.stay = stay
        self.place = place


class Context:
    """What "you", "this" and "that" mean to an ability."""

    __slots__ = ("number", "seat", "that", "this")

    def __init__(self, seat: int, this: Ref, that: Ref | None = None, number: int | None = None) -> None:
        self.seat = seat
        self.this = this
        self.that = that
        self.number = number


class Fired:
    """An AUTO waiting to resolve."""

    __slots__ = ("ability", "context", "secret")

    def __init__(self, ability: Auto, context: Context, secret: bool = False) -> None:
        self.ability = ability
        self.context = context
        self.secret = secret


class Battle(Struct, frozen=True):
    attacker: Ref
    mate: Ref | None
    targets: tuple[Ref, ...]  # the vanguard first, if it is among them
    booster: Ref | None = None
    guards: tuple[tuple[Card, Card], ...] = ()  # each guardian, and the target that it protects

    @property
    def defender(self) -> int:
        return self.targets[0].card.owner

    @property
    def mate_card(self) -> Card | None:
        return self.mate.card if self.mate else None

    def is_target(self, card: Card) -> bool:
        return any(target.card is card for target in self.targets)


class Player:
    __slots__ = ("circles", "damage", "deck", "guardians", "hand", "locked", "piles", "revealed", "shuffler")

    def __init__(self, piles: dict[str, list[Card]], shuffler: Stream) -> None:
        self.piles = piles
        self.deck = piles[DECK]  # the last card is the top one
        self.hand = piles[HAND]
        self.damage = piles[DAMAGE]
        self.guardians = piles[GUARDIAN]
        self.circles: dict[str, Card | None] = dict.fromkeys(CIRCLES)
        self.locked: dict[str, Card] = {}  # by circle; `circles` has no unit there
        self.revealed: list[str] = []  # keys of the cards that everybody knows to be in the hand
        self.shuffler = shuffler

    def clone(self) -> "Player":
        twin = Player({name: pile.copy() for name, pile in self.piles.items()}, self.shuffler.clone())
        twin.circles = self.circles.copy()
        twin.locked = self.locked.copy()
        twin.revealed = self.revealed.copy()
        return twin

    @property
    def vanguard(self) -> Card:
        card = self.circles[VANGUARD]
        assert card is not None
        return card

    def unit_at(self, circle: str | None) -> Card:
        card = self.circles[circle or ""]
        assert card is not None
        return card

    def in_hand(self, key: str | None) -> Card:
        return next(card for card in self.hand if card.key == key)


class Table(State):
    __slots__ = (
        "battle",
        "box",
        "delayed",
        "deleted",
        "face_down",
        "hand_windows",
        "mode",
        "modifiers",
        "phase",
        "place",
        "players",
        "rested",
        "spent",
        "stay",
        "turn",
        "turn_seat",
        "waiting",
    )

    def __init__(self, mode: Mode, seating: Seating, box: Box, players: list[Player]) -> None:
        super().__init__(seating)
        self.mode = mode
        self.box = box
        self.players = players
        self.turn = 0
        self.turn_seat = 0
        self.phase: str = SETUP
        self.battle: Battle | None = None
        # These two are indexed by `Card.index`.
        self.place: list[str] = [DECK] * len(box.cards)
        self.stay = [0] * len(box.cards)
        self.rested: set[Card] = set()
        self.face_down: set[Card] = set()
        self.deleted: frozenset[Card] = frozenset()
        self.spent: frozenset[tuple[Card, int]] = frozenset()  # abilities that work once, by number
        self.modifiers: dict[Card, tuple[tuple[Grant, Duration], ...]] = {}
        self.waiting: list[Fired] = []
        self.delayed: list[Fired] = []
        self.hand_windows: set[int] = set()

    def clone(self) -> Self:
        twin = type(self)(self.mode, self.seating, self.box, [player.clone() for player in self.players])
        self.copy_progress_to(twin)
        twin.turn = self.turn
        twin.turn_seat = self.turn_seat
        twin.phase = self.phase
        twin.battle = self.battle
        twin.place = self.place.copy()
        twin.stay = self.stay.copy()
        twin.rested = self.rested.copy()
        twin.face_down = self.face_down.copy()
        twin.deleted = self.deleted
        twin.spent = self.spent
        twin.modifiers = self.modifiers.copy()
        twin.waiting = self.waiting.copy()
        twin.delayed = self.delayed.copy()
        twin.hand_windows = self.hand_windows.copy()
        return twin

    @property
    def current_battle(self) -> Battle:
        assert self.battle is not None
        return self.battle

    def ref(self, card: Card) -> Ref:
        return Ref(card, self.stay[card.index], self.place[card.index])

    def context(self, card: Card, number: int | None = None) -> Context:
        return Context(card.owner, self.ref(card), None, number)

    def is_current(self, ref: Ref) -> bool:
        return self.stay[ref.card.index] == ref.stay

    def has_not_moved(self, ref: Ref) -> bool:
        return self.is_current(ref) and self.place[ref.card.index] == ref.place

    def team_damage(self, seat: int) -> int:
        return sum(len(self.players[member].damage) for member in self.seating.team_of(seat))

    def partner_of(self, seat: int) -> int | None:
        return next((member for member in self.seating.team_of(seat) if member != seat), None)

    def log_in_hand(self, kind: str, card: Card, *, at: str | None = None, to: str | None = None) -> None:
        """A secret of a card that enters or leaves a hand, which a partner shares if hands are open (T11)."""
        witness = self.partner_of(card.owner) if self.mode.open_hands else None
        self.events.append(
            Event(len(self.actions), kind, card.owner, card.key, at, to, secret=True, witness=witness)
        )
