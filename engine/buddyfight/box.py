"""All the cards of one game, and the indexes of who listens for what. Built once; never changed."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.limits import is_playable
from engine.buddyfight.cards import Card, Face, face_of
from engine.buddyfight.printed import Flag, Printed, can_be_buddy
from engine.buddyfight.prompts import OCCASIONS
from engine.buddyfight.zones import FIELD, FLAG
from engine.core.errors import NotAutomated

Aura: TypeAlias = tuple[Card, t.Cont, frozenset[str]]  # with the places where it may work

_ON_THE_MAT: Final = FIELD | {FLAG}


class Box:
    __slots__ = (
        "auras",
        "auras_on",
        "autos",
        "buried_acts",
        "cards",
        "cues",
        "decks",
        "flags",
        "has_impact_monsters",
        "has_laws_on_plays",
        "heeded",
        "keywords",
        "lists",
        "memories",
        "minds_plays",
        "node_types",
        "owned",
        "prompts_on_mat",
        "resizes",
        "restrictions",
        "rules",
        "usable",
        "watched",
        "watchers",
    )

    def __init__(self, seats: Iterable[tuple[Flag, Iterable[Printed]]]) -> None:
        self.cards: list[Card] = []
        # These four are indexed by seat.
        self.flags: list[Flag] = []
        self.decks: list[list[Card]] = []
        self.lists: list[tuple[Printed, ...]] = []  # one of each card
        self.prompts_on_mat: list[set[str]] = []  # at which a card outside the hand may have a use
        self.auras: list[Aura] = []
        self.rules: list[tuple[Card, t.Rule]] = []
        self.buried_acts: set[Card] = set()  # the cards with an Act for the drop zone
        # By event: what waits for it to happen to its own card, and what waits for any card.
        self.autos: dict[tuple[str, Card], list[tuple[Card, int, t.Auto]]] = {}
        self.watchers: dict[str, list[tuple[Card, int, t.Auto]]] = {}
        # By event: what can be played in response, and what asks later whether it happened.
        self.cues: dict[str, list[tuple[Card, t.Trigger]]] = {}
        self.memories: dict[str, list[tuple[Card, t.Trigger]]] = {}
        faces = [face for flag, printeds in seats for face in self._seat(flag, printeds)]
        if manual := {face.printed.key for face in faces if not is_playable(face.printed)}:
            raise NotAutomated(sorted(manual))
        self.auras_on = self._auras_by_card()  # indexed by `Card.index`
        self.owned = [frozenset(deck) for deck in self.decks]
        self.usable = {occasion: _usable(self.cards, occasion) for occasion in OCCASIONS}
        # What no card of the game speaks of costs no time.
        self.node_types = {kind for face in faces for kind in face.node_types}
        self.heeded: frozenset[str] = frozenset([event for face in faces for event in face.heeded])
        self.watched = {*self.watchers, *self.cues, *self.memories}  # whichever card they befall
        self.restrictions: frozenset[str] = frozenset([what for face in faces for what in face.restrictions])
        self.has_laws_on_plays = t.Discount in self.node_types or t.NoCalls in self.node_types
        self.minds_plays = self.has_laws_on_plays or "cast" in self.heeded or "calling" in self.heeded
        self.resizes = t.Size in self.node_types
        self.keywords: frozenset[str] = frozenset([name for face in faces for name in face.named_keywords])
        self.has_impact_monsters = any(face.printed.kind == "impact-monster" for face in faces)

    def _seat(self, flag: Flag, printeds: Iterable[Printed]) -> set[Face]:
        """Adds the next seat's cards."""
        seat, first = len(self.flags), len(self.cards)
        deck = [Card(index, face_of(seat, printed, flag)) for index, printed in enumerate(printeds, first)]
        faces = {card.face for card in deck}
        self.cards += deck
        self.flags.append(flag)
        self.decks.append(deck)
        self.lists.append(tuple(sorted({face.printed for face in faces}, key=lambda card: card.key)))
        self.prompts_on_mat.append({prompt for face in faces for prompt in face.prompts_on_mat})
        for card in deck:
            self._index(card)
        return faces

    def _auras_by_card(self) -> list[list[Aura]]:
        """Those that can reach each card. The cards of a seat that have none of their own share one list."""
        found: list[list[Aura]] = []
        for deck in self.decks:
            shared: list[Aura] | None = None
            for card in deck:
                if t.Cont in card.face.node_types:
                    found.append(self._auras_on(card))
                else:
                    shared = self._auras_on(card) if shared is None else shared
                    found.append(shared)
        return found

    def _auras_on(self, card: Card) -> list[Aura]:
        return [
            (source, aura, at) for source, aura, at in self.auras if _may_reach(source, aura.target, card)
        ]

    def _index(self, card: Card) -> None:
        face = card.face
        for number, ability in face.standing:
            if isinstance(ability, t.Cont):
                self.auras.append((card, ability, frozenset([ability.home]) if ability.home else _ON_THE_MAT))
            elif isinstance(ability, t.Rule):
                self.rules.append((card, ability))
            elif isinstance(ability.when.who, t.This):
                self.autos.setdefault((ability.when.event, card), []).append((card, number, ability))
            else:
                self.watchers.setdefault(ability.when.event, []).append((card, number, ability))
        if "drop" in face.act_homes:
            self.buried_acts.add(card)
        for cue in face.every_cue:
            self.cues.setdefault(cue.event, []).append((card, cue))
        for memory in face.memories:
            self.memories.setdefault(memory.event, []).append((card, memory))


def _usable(cards: list[Card], occasion: str) -> frozenset[Card]:
    """Those that may have a use in the hand, if only to be shown for a buddy."""
    timely = [card for card in cards if occasion in card.face.occasions]
    buddies = {card.printed.name for card in timely if can_be_buddy(card.printed)}
    if buddies:
        timely += [card for card in cards if card.face.stands_in or card.printed.name in buddies]
    return frozenset(timely)


def _may_reach(source: Card, target: t.Pronoun | t.Cards, card: Card) -> bool:
    if isinstance(target, t.Cards):
        return target.whose != ("opponent" if source.owner == card.owner else "you")
    return source is card or not isinstance(target, t.This)
