"""A game of Farmilliar Battle as plain data."""

from operator import attrgetter
from typing import Final, Self, TypeAlias, get_args

from engine.core.messages import PASS, Action, Event
from engine.core.randomness import Stream
from engine.core.seating import ONE_ON_ONE
from engine.core.state import State
from engine.farmilliar.abilities import trees as t
from engine.farmilliar.abilities.kits import ACTIVATED, ENDURANCE, LAST_CHANCE, MARKS, STRENGTH, Ability, Kit
from engine.farmilliar.faces import CURSE

SUMMON: Final = "summon"
COMBAT: Final = "combat"
FINISHING: Final = "finishing"
END: Final = "end"

DECK: Final = "deck"
HAND: Final = "hand"
GRAVEYARD: Final = "graveyard"
CASTING: Final = "casting"  # a Spell while it resolves
TOKENS: Final = "tokens"
LOST_TOKENS: Final = "lost-tokens"
PILES: Final = (DECK, HAND, GRAVEYARD, CASTING, TOKENS, LOST_TOKENS)
IN_PLAY: Final = "in-play"

PASSES: Final = [Action(seat, PASS) for seat in ONE_ON_ONE.seats]

_EVENTS: Final = (*get_args(t.Doing), *get_args(t.Coming), t.Attached.event)
_NO_LISTENERS: Final[dict[str, tuple["Context", ...]]] = dict.fromkeys(
    (STRENGTH, ENDURANCE, MARKS, ACTIVATED, LAST_CHANCE, *_EVENTS), ()
)
_KEY: Final = attrgetter("key")

SUMMONS_A_TURN: Final = 2
NOBODY: Final = 0  # the serial of no Farmilliar
FOR_GOOD: Final = 1_000_000_000  # the last turn of a gift that does not wear off
MAX_EFFECTS: Final = 25_000  # in a game. Many fit in one step, so the limit on steps would come too late

Gifts: TypeAlias = tuple[tuple[t.Trait, int], ...]  # each with the last turn for which it lasts


class Card:
    """One copy of a face. Where it is, and what has happened to it, is kept by the state."""

    __slots__ = ("bearing_seat", "face", "key", "kind", "kit", "owner", "play")

    def __init__(self, owner: int, kit: Kit) -> None:
        self.owner = owner
        self.kit = kit
        self.face = kit.face
        self.key = kit.key
        self.kind = kit.kind
        self.play = kit.plays[owner]  # summons or casts it
        self.bearing_seat = 1 - owner if kit.kind == CURSE else owner  # whose Farmilliars can bear it (H6)

    def __repr__(self) -> str:
        return f"<{self.key} of seat {self.owner}>"


def in_key_order(cards: list[Card]) -> list[Card]:
    """The order of a hand or a deck is a secret."""
    return sorted(cards, key=_KEY)


class Piece:
    """A Farmilliar during one stay in play. Steps know it by its serial, which is never used again."""

    __slots__ = ("attacked", "borne", "card", "damage", "figures", "given", "label", "seat", "serial")

    def __init__(self, card: Card, serial: int, label: str) -> None:
        self.card = card
        self.seat = card.owner
        self.serial = serial
        self.label = label  # what actions call it: "Attic Rat", or "Attic Rat #2" beside another
        self.damage = 0
        self.attacked = False
        self.borne: tuple[Card, ...] = ()
        self.given: Gifts = ()  # both change through `moves` only, which keeps `figures` true
        self.figures = card.kit.figures  # with all that it bears and was given, before auras and damage

    def clone(self) -> "Piece":
        twin = Piece(self.card, self.serial, self.label)
        twin.damage = self.damage
        twin.attacked = self.attacked
        twin.borne = self.borne
        twin.given = self.given
        twin.figures = self.figures
        return twin

    def number_borne(self, kind: str) -> int:
        number = 0
        for card in self.borne:
            if card.kind == kind:
                number += 1
        return number

    def owner_named_by(self, seat: int) -> int | None:
        """An action names the owner only of another seat's Farmilliar."""
        return None if self.seat == seat else self.seat


class Context:
    """An ability of a card, and what its words point to. `home` is the Farmilliar that has or bears it."""

    __slots__ = ("ability", "card", "foe", "home", "it", "seat")

    def __init__(
        self, seat: int, card: Card, ability: Ability, home: int = NOBODY, it: int = NOBODY, foe: int = NOBODY
    ) -> None:
        self.seat = seat
        self.card = card
        self.ability = ability
        self.home = home
        self.it = it
        self.foe = foe

    def about(self, it: int, foe: int) -> "Context":
        return Context(self.seat, self.card, self.ability, self.home, it, foe)


class Player:
    __slots__ = ("deck", "field", "graveyard", "hand", "piles", "shown", "shuffler", "tokens")

    def __init__(self, piles: dict[str, list[Card]], shuffler: Stream) -> None:
        self.piles = piles
        self.deck = piles[DECK]  # the last card is the top one
        self.hand = piles[HAND]
        self.graveyard = piles[GRAVEYARD]
        self.tokens = piles[TOKENS]
        self.field: list[Piece] = []
        self.shown: list[str] = []  # keys of the cards that everybody knows to be in the hand
        self.shuffler = shuffler

    def clone(self) -> "Player":
        twin = Player({name: pile.copy() for name, pile in self.piles.items()}, self.shuffler.clone())
        twin.field = [piece.clone() for piece in self.field]
        twin.shown = self.shown.copy()
        return twin

    def labelled(self, label: str | None) -> Piece:
        for piece in self.field:
            if piece.label == label:
                return piece
        raise LookupError(label)


class Turn:
    """All that starts afresh with each turn."""

    __slots__ = ("moves", "number", "quiet", "raided", "seat", "summoned", "summons", "used", "warmed_up")

    def __init__(self, number: int, seat: int) -> None:
        self.number = number
        self.seat = seat
        self.summoned = 0
        self.summons = SUMMONS_A_TURN  # how many are allowed
        self.raided = False  # whether the opponent has been attacked (F7)
        self.quiet = False  # whether it still counts towards a stalled game (H8)
        self.moves = 0  # cards played, abilities activated and attacks made
        self.used: tuple[Card, ...] = ()  # cards in play that have been activated (H2)
        self.warmed_up: tuple[int, ...] = ()  # the serials of those that have attacked at all

    def clone(self) -> "Turn":
        twin = Turn(self.number, self.seat)
        twin.summoned = self.summoned
        twin.summons = self.summons
        twin.raided = self.raided
        twin.quiet = self.quiet
        twin.moves = self.moves
        twin.used = self.used
        twin.warmed_up = self.warmed_up
        return twin


class Table(State):
    __slots__ = (
        "arrivals",
        "attacker",
        "dice",
        "effects_left",
        "in_peril",
        "listeners",
        "phase",
        "pieces",
        "place",
        "players",
        "quiet_turns",
        "target",
        "turn",
        "waiting",
    )

    def __init__(self, players: list[Player], turn: Turn, dice: Stream) -> None:
        super().__init__(ONE_ON_ONE)
        self.players = players
        self.turn = turn
        self.dice = dice
        self.phase: str = SUMMON
        self.place: dict[Card, str] = {}
        self.pieces: dict[int, Piece] = {}  # of both fields, by serial, oldest first
        self.arrivals = 0  # the last serial given out
        # The abilities in play, by topic, oldest first.
        self.listeners: dict[str, tuple[Context, ...]] = _NO_LISTENERS.copy()
        self.waiting: list[Context] = []  # abilities that have been set off
        self.in_peril = False  # whether a Farmilliar may be without endurance
        self.attacker = self.target = NOBODY  # of a fight, until strengths are compared
        self.effects_left = MAX_EFFECTS
        self.quiet_turns = 0

    def clone(self) -> Self:
        twin = type(self)([player.clone() for player in self.players], self.turn.clone(), self.dice.clone())
        self.copy_progress_to(twin)
        twin.phase = self.phase
        twin.place = self.place.copy()
        clones = {piece.serial: piece for player in twin.players for piece in player.field}
        twin.pieces = {serial: clones[serial] for serial in self.pieces}
        twin.arrivals = self.arrivals
        twin.listeners = self.listeners.copy()
        twin.waiting = self.waiting.copy()
        twin.in_peril = self.in_peril
        twin.attacker, twin.target = self.attacker, self.target
        twin.effects_left = self.effects_left
        twin.quiet_turns = self.quiet_turns
        return twin

    def decks_are_empty(self) -> bool:
        return not (self.players[0].deck or self.players[1].deck)

    def log_card(self, kind: str, card: Card, is_secret: bool = False) -> None:
        self.events.append(Event(len(self.actions), kind, card.owner, card.key, secret=is_secret))

    def log_of(
        self,
        kind: str,
        piece: Piece,
        other: str | None = None,
        amount: int | None = None,
        against: int | None = None,
    ) -> None:
        step = len(self.actions)
        self.events.append(
            Event(step, kind, piece.seat, piece.card.key, piece.label, None, other, amount, against)
        )

    def log_pair(
        self, kind: str, one: Piece, other: Piece, amount: int | None = None, against: int | None = None
    ) -> None:
        step, key, other_key = len(self.actions), one.card.key, other.card.key
        self.events.append(
            Event(step, kind, one.seat, key, one.label, other.label, other_key, amount, against)
        )
