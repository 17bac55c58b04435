"""A game of Vanguard as plain data."""

from typing import Final, Self

from engine.core.messages import Event
from engine.core.seating import Seating
from engine.core.state import State
from engine.vanguard.abilities import trees as t
from engine.vanguard.cards import Box, Card
from engine.vanguard.modes import Mode
from engine.vanguard.references import Context, Fired, Given, Occurrence, Ref
from engine.vanguard.sides import Battle, Player
from engine.vanguard.zones import BIND, DECK, HIDDEN, LOCKED

SETUP: Final = "setup"
STAND: Final = "stand"
DRAW: Final = "draw"
RIDE: Final = "ride"
MAIN: Final = "main"
BATTLE: Final = "battle"
END: Final = "end"


class Table(State):
    __slots__ = (
        "battle",
        "battles",
        "bound_by",
        "box",
        "delayed",
        "deleted",
        "durations",
        "face_down",
        "forbidden",
        "hand_windows",
        "history",
        "last_circle",
        "looking",
        "mode",
        "modifiers",
        "phase",
        "place",
        "players",
        "rested",
        "seen",
        "spent",
        "stay",
        "turn",
        "turn_began",
        "turn_seat",
        "used",
        "waiting",
    )

    def __init__(self, mode: Mode, seating: Seating, box: Box, players: list[Player]) -> None:
        super().__init__(seating)
        self.mode = mode
        self.box = box
        self.players = players
        self.turn = 0
        self.turn_began = 0  # after so many actions
        self.turn_seat = 0
        self.phase: str = SETUP
        self.battle: Battle | None = None
        self.battles = 0  # begun in this turn
        # These three are indexed by `Card.index`.
        self.place: list[str] = [DECK] * len(box.cards)
        self.stay = [0] * len(box.cards)
        self.last_circle = [""] * len(box.cards)
        self.rested: set[Card] = set()
        self.face_down: set[Card] = set()
        self.seen: frozenset[Card] = frozenset()  # in a deck, and by somebody since its last shuffle
        self.deleted: frozenset[Card] = frozenset()
        # The abilities that work once and once a turn, and are used up: card, stay, ability and copy.
        self.spent: frozenset[tuple[Card, int, t.Act | t.Auto, int]] = frozenset()
        self.used: frozenset[tuple[Card, int, t.Act | t.Auto, int, int]] = frozenset()
        self.modifiers: dict[Card, tuple[Given, ...]] = {}
        self.forbidden: tuple[tuple[t.Forbid, Context], ...] = ()
        self.durations: frozenset[str] = frozenset()  # at least those of the two above
        self.bound_by: dict[Card, tuple[Card, int]] = {}  # the card whose effect it was, and its stay
        self.history: tuple[Occurrence, ...] = ()  # of this turn, as far as some ability may ask
        self.looking: tuple[Ref, ...] = ()
        self.waiting: list[Fired] = []
        self.delayed: list[Fired] = []
        self.hand_windows: set[int] = set()

    def clone(self) -> Self:
        twin = type(self)(self.mode, self.seating, self.box, [player.clone() for player in self.players])
        self.copy_progress_to(twin)
        twin.turn = self.turn
        twin.turn_began = self.turn_began
        twin.turn_seat = self.turn_seat
        twin.phase = self.phase
        twin.battle = self.battle.clone() if self.battle else None
        twin.place = self.place.copy()
        twin.stay = self.stay.copy()
        twin.rested = self.rested.copy()
        twin.face_down = self.face_down.copy()
        twin.seen = self.seen
        twin.deleted = self.deleted
        twin.spent = self.spent
        twin.modifiers = self.modifiers.copy()
        twin.used = self.used
        twin.battles = self.battles
        twin.last_circle = self.last_circle.copy()
        twin.forbidden = self.forbidden
        twin.durations = self.durations
        twin.bound_by = self.bound_by.copy()
        twin.history = self.history
        twin.looking = self.looking
        twin.waiting = self.waiting.copy()
        twin.delayed = self.delayed.copy()
        twin.hand_windows = self.hand_windows.copy()
        return twin

    @property
    def current_battle(self) -> Battle:
        assert self.battle is not None
        return self.battle

    @property
    def undecided_battle(self) -> Battle | None:
        return self.battle if self.battle and self.battle.has_hit is None else None

    def ref(self, card: Card) -> Ref:
        return Ref(card, self.stay[card.index], self.place[card.index])

    def context(self, card: Card, number: int | None = None) -> Context:
        return Context(card.owner, Ref(card, self.stay[card.index], self.place[card.index]), number)

    def is_current(self, ref: Ref) -> bool:
        return self.stay[ref.card.index] == ref.stay

    def has_not_moved(self, ref: Ref) -> bool:
        index = ref.card.index
        return self.stay[index] == ref.stay and self.place[index] == ref.place

    def is_concealed(self, card: Card) -> bool:
        """Face-down damage is not: everybody may look at it."""
        place = self.place[card.index]
        return place in HIDDEN or (place in (BIND, LOCKED) and card in self.face_down)

    def is_spent(self, this: Ref, ability: t.Act | t.Auto, copy: int) -> bool:
        if not (self.spent or self.used):
            return False
        use = this.card, this.stay, ability, copy
        if isinstance(ability, t.Act) and ability.once and use in self.spent:
            return True
        period = self._period_of(ability)
        return period is not None and (*use, period) in self.used

    def spend(self, this: Ref, ability: t.Act | t.Auto, copy: int) -> None:
        use = this.card, this.stay, ability, copy
        if isinstance(ability, t.Act) and ability.once:
            self.spent |= {use}
        if (period := self._period_of(ability)) is not None:
            self.used |= {(*use, period)}

    def _period_of(self, ability: t.Act | t.Auto) -> int | None:
        """What it can be used once in: 0 for this turn, or the number of this battle."""
        if ability.once_a_turn:
            return 0
        is_by_battle = isinstance(ability, t.Auto) and ability.once_a_battle and self.phase == BATTLE
        return self.battles if is_by_battle else None

    def team_damage(self, seat: int) -> int:
        damage = 0
        for member in self.players[seat].team:
            damage += len(self.players[member].damage)
        return damage

    def partner_of(self, seat: int) -> int | None:
        for member in self.players[seat].team:
            if member != seat:
                return member
        return None

    def log_in_hand(self, kind: str, card: Card, at: str | None = None, to: str | None = None) -> None:
        """A secret of a card that enters or leaves a hand, which a partner shares if hands are open (T11)."""
        witness = self.partner_of(card.owner) if self.mode.open_hands else None
        self.events.append(
            Event(len(self.actions), kind, card.owner, card.key, at, to, secret=True, witness=witness)
        )
