"""A game of Buddyfight as plain data."""

from typing import Final, Self

from engine.buddyfight.abilities.trees import Auto, Cards, Duration, Effect, Grant
from engine.buddyfight.cards import Box, Card
from engine.buddyfight.zones import AREAS, BUDDY, DECK, FIELD, GAUGE, HAND, MONSTER_AREAS, SET
from engine.core.messages import Action
from engine.core.seating import ONE_ON_ONE
from engine.core.state import State

START: Final = "start"
MAIN: Final = "main"
ATTACK: Final = "attack"
FINAL: Final = "final"
COUNTER: Final = "counter"  # no phase, but like MAIN and FINAL a prompt at which cards are played


class Ref:
    """A card during one stay. Once it has left the field it is a new card, and the Ref is stale."""

    __slots__ = ("card", "stay")

    def __init__(self, card: Card, stay: int) -> None:
        self.card = card
        self.stay = stay


class Context:
    """What "you", "this" and "that" mean to an ability, and which area its card is being called to."""

    __slots__ = ("area", "seat", "that", "this")

    def __init__(self, this: Ref, that: Ref | None = None, area: str | None = None) -> None:
        self.seat = this.card.owner
        self.this = this
        self.that = that
        self.area = area


class Play:
    """A call, equip, cast or Act that has been declared, and is not yet carried out."""

    __slots__ = ("action", "context", "effects", "target")

    def __init__(
        self, action: Action, context: Context, effects: tuple[Effect, ...], target: Cards | None
    ) -> None:
        self.action = action
        self.context = context
        self.effects = effects
        self.target = target


class Fired:
    """An automatic ability waiting to resolve."""

    __slots__ = ("ability", "context", "option")

    def __init__(self, ability: Auto, context: Context, option: Action) -> None:
        self.ability = ability
        self.context = context
        self.option = option


class Order:
    """An attack that a spell has called for. The context's `that` is the attacker."""

    __slots__ = ("context", "on_damage")

    def __init__(self, context: Context, on_damage: tuple[Effect, ...]) -> None:
        self.context = context
        self.on_damage = on_damage


class Battle:
    """Never changed, so that clones can share it."""

    __slots__ = ("aimed_at", "attackers", "is_nullified", "target")

    def __init__(
        self, attackers: tuple[Ref, ...], aimed_at: str, target: Ref | None, is_nullified: bool = False
    ) -> None:
        self.attackers = attackers
        self.aimed_at = aimed_at
        self.target = target  # none for the fighter
        self.is_nullified = is_nullified


class Player:
    __slots__ = ("areas", "deck", "gauge", "hand", "has_buddy_called", "is_doomed", "life", "piles")

    def __init__(self, piles: dict[str, list[Card]], life: int) -> None:
        self.piles = piles
        self.deck = piles[DECK]  # the last card is the top one
        self.hand = piles[HAND]
        self.gauge = piles[GAUGE]
        self.areas: dict[str, Card | None] = dict.fromkeys(AREAS)
        self.life = life
        self.has_buddy_called = False
        self.is_doomed = False  # by Lifelink Lose, until losses are next checked

    def clone(self) -> "Player":
        twin = Player({name: pile.copy() for name, pile in self.piles.items()}, self.life)
        twin.areas = self.areas.copy()
        twin.has_buddy_called = self.has_buddy_called
        twin.is_doomed = self.is_doomed
        return twin

    @property
    def buddy(self) -> Card:
        return self.piles[BUDDY][0]

    @property
    def monsters(self) -> list[Card]:
        return [card for area in MONSTER_AREAS if (card := self.areas[area])]

    @property
    def field(self) -> list[Card]:
        return [card for card in self.areas.values() if card] + self.piles[SET]

    @property
    def size(self) -> int:
        return sum(card.printed.size for card in self.monsters)

    def find(self, key: str | None, place: str | None) -> Card | None:
        """The card that an action means. With no place, it is in the hand."""
        if place in self.areas:
            card = self.areas[place]
            return card if card and card.key == key else None
        pile = self.hand if place is None else self.piles[SET] if place == SET else []
        return next((card for card in pile if card.key == key), None)

    def get(self, key: str | None, place: str | None) -> Card:
        card = self.find(key, place)
        assert card is not None
        return card


class ThisTurn:
    """What has happened in the turn, where a rule or a card allows only so much of it."""

    __slots__ = ("acts", "attacks", "has_called_impact_monster", "played", "stands")

    def __init__(self) -> None:
        self.acts = 0
        self.attacks = 0
        self.has_called_impact_monster = False
        self.played: set[tuple[int, str]] = set()  # seats, and names that are once per turn
        self.stands: dict[Card, int] = {}  # by Double or Triple Attack

    def clone(self) -> "ThisTurn":
        twin = ThisTurn()
        twin.acts = self.acts
        twin.attacks = self.attacks
        twin.has_called_impact_monster = self.has_called_impact_monster
        twin.played = self.played.copy()
        twin.stands = self.stands.copy()
        return twin


class Table(State):
    __slots__ = (
        "battle",
        "box",
        "modifiers",
        "order",
        "phase",
        "place",
        "players",
        "plays",
        "rested",
        "souls",
        "stay",
        "this_turn",
        "turn",
        "turn_seat",
        "waiting",
    )

    def __init__(self, box: Box, players: list[Player]) -> None:
        super().__init__(ONE_ON_ONE)
        self.box = box
        self.players = players
        self.turn = 1
        self.turn_seat = 0
        self.phase: str = START
        self.this_turn = ThisTurn()
        self.battle: Battle | None = None
        self.order: Order | None = None
        self.plays: tuple[Play, ...] = ()  # a play, and then perhaps the Counter that answers it
        # These two are indexed by `Card.index`.
        self.place: list[str] = [DECK] * len(box.cards)
        self.stay = [0] * len(box.cards)
        self.rested: set[Card] = set()
        self.souls: dict[Card, tuple[Card, ...]] = {}
        self.modifiers: dict[Card, tuple[tuple[Grant, Duration], ...]] = {}
        self.waiting: list[Fired] = []

    def clone(self) -> Self:
        twin = type(self)(self.box, [player.clone() for player in self.players])
        self.copy_progress_to(twin)
        twin.turn = self.turn
        twin.turn_seat = self.turn_seat
        twin.phase = self.phase
        twin.this_turn = self.this_turn.clone()
        twin.battle = self.battle
        twin.order = self.order
        twin.plays = self.plays
        twin.place = self.place.copy()
        twin.stay = self.stay.copy()
        twin.rested = self.rested.copy()
        twin.souls = self.souls.copy()
        twin.modifiers = self.modifiers.copy()
        twin.waiting = self.waiting.copy()
        return twin

    def ref(self, card: Card) -> Ref:
        return Ref(card, self.stay[card.index])

    def context(self, card: Card, area: str | None = None) -> Context:
        return Context(self.ref(card), None, area)

    def is_current(self, ref: Ref) -> bool:
        return self.stay[ref.card.index] == ref.stay

    def is_on_field(self, card: Card) -> bool:
        return self.place[card.index] in FIELD

    def attackers(self) -> list[Card]:
        """Those that are still in the battle."""
        return [ref.card for ref in self.battle.attackers if self.is_current(ref)] if self.battle else []

    def attacked_monster(self) -> Card | None:
        target = self.battle.target if self.battle else None
        return target.card if target and self.is_current(target) else None

    def is_battle_on(self) -> bool:
        """Whether an attack has been declared that can still hit."""
        battle = self.battle
        if battle is None or battle.is_nullified or not self.attackers():
            return False
        return battle.target is None or self.is_current(battle.target)
