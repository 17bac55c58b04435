"""Physical cards, and the indexes of who listens for what. Built once for a set of decks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

from engine.core.boards import UNKNOWN
from engine.core.decks import Deck, laid_out
from engine.core.errors import NotAutomated
from engine.core.trees import Node
from engine.vanguard.abilities import trees as t
from engine.vanguard.plays import Plays, plays_of
from engine.vanguard.profiles import Held, Mentions, Profile, kinds_given_by, profile_of
from engine.vanguard.units import Unit
from engine.vanguard.zones import PILES, places_in

_NO_EVENTS: Final[frozenset[str]] = frozenset()
_NO_KINDS: Final[frozenset[type[Node]]] = frozenset()


class Card:
    """One copy of a unit. Where it is, and what has happened to it, is kept by the state."""

    __slots__ = (
        "acts",
        "events",
        "grade",
        "has_shield",
        "index",
        "key",
        "known",
        "may_act",
        "open_to",
        "owner",
        "plays",
        "power",
        "profile",
        "skill",
        "unit",
        "verdicts",
    )

    def __init__(self, index: int, owner: int, unit: Unit, profile: Profile, plays: Plays) -> None:
        self.index = index
        self.owner = owner
        self.unit = unit
        self.profile = profile
        self.plays = plays
        self.key = unit.key
        self.known = unit.key != UNKNOWN
        self.grade = unit.grade
        self.power = unit.power
        self.has_shield = unit.shield is not None
        self.skill = unit.skill
        self.acts = profile.acts
        self.verdicts: dict[t.Match, bool] = {}  # of the tests of its print that this game has made
        # These depend on the other cards of the game too, so the Box settles them.
        self.may_act = False
        self.events = _NO_EVENTS  # of its own events, those that somebody may wait for
        self.open_to = _NO_KINDS  # the kinds of grant that a CONT or a ban may give it

    def __repr__(self) -> str:
        return f"<{self.key} of seat {self.owner}>"


class Watch:
    """An AUTO that waits for a player or for other cards, with all of a seat's copies that have it."""

    __slots__ = ("cards", "held", "in_own_turn", "phase", "places")

    def __init__(self, held: Held[t.Auto], cards: list[Card]) -> None:
        self.held = held
        self.cards = cards
        self.places = held.places
        moments = [each for each in held.ability.when.during if isinstance(each, t.During)]
        self.in_own_turn = any(each.whose == "you" for each in moments)
        self.phase: str | None = moments[0].phase if moments else None


class Aura:
    """A CONT that works on other cards, as one card has it."""

    __slots__ = ("ability", "places", "source")

    def __init__(self, source: Card, ability: t.Cont) -> None:
        self.source = source
        self.ability = ability
        self.places = places_in(ability.zones)


class Box:
    """All the cards of one game. `given` is whatever a position has granted them beforehand."""

    __slots__ = (
        "abilities_look_back",
        "act_piles",
        "auras",
        "cards",
        "changes_clans",
        "conts_grant_abilities",
        "decks",
        "events",
        "granted",
        "grants_acts",
        "kinds",
        "remembered",
        "watches",
    )

    def __init__(self, units_by_seat: Iterable[Iterable[Unit]], given: tuple[t.Grant, ...] = ()) -> None:
        self.cards: list[Card] = []
        copies = [self._add(seat, units) for seat, units in enumerate(units_by_seat)]
        distinct = [cards[0] for of_a_seat in copies for cards in of_a_seat]
        if inexact := {card.key: None for card in distinct if not card.profile.is_exact}:
            raise NotAutomated(list(inexact))
        mentions = Mentions(given)
        for card in distinct:
            mentions.include(card.profile.mentions)
        self.kinds = mentions.kinds | {Node, t.Power, t.Critical}  # triggers give these two
        self.events = mentions.events
        self.remembered = mentions.remembered
        self.granted = mentions.granted
        self.abilities_look_back = not self.kinds.isdisjoint({t.It, t.Affected, t.Did})
        self.changes_clans = t.AlsoClan in self.kinds
        self.grants_acts = t.Act in mentions.granted

        # These four are by the seat that is concerned; the last is first by whose turn it is.
        seats = range(len(copies))
        self.decks = [[card for card in self.cards if card.owner == seat] for seat in seats]
        self.act_piles = [_piles_with_acts([cards[0] for cards in of_a_seat]) for of_a_seat in copies]
        self.auras = [_auras_over(seat, self.cards) for seat in seats]
        watches = [
            Watch(held, cards) for each in copies for cards in each for held in cards[0].profile.watching
        ]
        self.watches = [[_watches_over(seat, turn_seat, watches) for seat in seats] for turn_seat in seats]

        for seat, of_a_seat in enumerate(copies):
            self._introduce(seat, of_a_seat, mentions)
        self.conts_grant_abilities = any(t.Gains in card.open_to for card in distinct)

    def _add(self, seat: int, units: Iterable[Unit]) -> list[list[Card]]:
        """Gives the copies of each unit together."""
        copies: dict[str, list[Card]] = {}
        for unit in units:
            earlier = copies.setdefault(unit.key, [])
            profile = earlier[0].profile if earlier else profile_of(unit)
            plays = earlier[0].plays if earlier else plays_of(seat, unit.key)
            card = Card(len(self.cards), seat, unit, profile, plays)
            earlier.append(card)
            self.cards.append(card)
        return list(copies.values())

    def _introduce(self, seat: int, copies: list[list[Card]], mentions: Mentions) -> None:
        """Tells a seat's cards what the others may have to do with them."""
        granted = [event for event in self.events if event in self.granted]
        events = _NO_EVENTS.union(granted, self.remembered, *[in_a_turn[seat] for in_a_turn in self.watches])
        open_to = _NO_KINDS.union(mentions.imposed, self.auras[seat])
        for cards in copies:
            profile = cards[0].profile
            its_events, its_kinds = events.union(profile.autos), open_to.union(profile.conts)
            for card in cards:
                card.may_act = self.grants_acts or bool(card.acts)
                card.events, card.open_to = its_events, its_kinds


def _piles_with_acts(cards: list[Card]) -> list[str]:
    zones = {zone for card in cards for held in card.acts for zone in held.ability.zones}
    return [pile for pile in PILES if pile in zones]


def _auras_over(seat: int, cards: list[Card]) -> dict[type[Node], list[Aura]]:
    auras: dict[type[Node], list[Aura]] = {}
    for card in cards:
        for ability in card.profile.auras:
            if _may_mean(ability.target, card.owner, seat):
                for kind in kinds_given_by(ability):
                    auras.setdefault(kind, []).append(Aura(card, ability))
    return auras


def _watches_over(seat: int, turn_seat: int, watches: list[Watch]) -> dict[str, list[Watch]]:
    by_event: dict[str, list[Watch]] = {}
    for watch in watches:
        when, owner = watch.held.ability.when, watch.cards[0].owner
        if _may_mean(when.who, owner, seat) and (owner == turn_seat or not watch.in_own_turn):
            by_event.setdefault(when.event, []).append(watch)
    return by_event


def _may_mean(who: t.This | t.Cards | t.Whose, you: int, seat: int) -> bool:
    """Whether it can be that seat or a card of it, however the seats are paired."""
    whose = who.whose if isinstance(who, t.Cards) else who
    return whose != ("opponent" if seat == you else "you")


def box_for(decks: Sequence[Deck[Unit]]) -> Box:
    return _cached_box(tuple(decks))


@lru_cache(maxsize=64)
def _cached_box(decks: tuple[Deck[Unit], ...]) -> Box:
    return Box(map(laid_out, decks))
