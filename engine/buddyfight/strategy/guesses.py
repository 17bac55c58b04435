"""What a selector, a condition or an amount comes to, as far as a view tells. The rest is hoped for."""

from functools import lru_cache
from typing import Final

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.printed_match import fits_as_printed
from engine.buddyfight.abilities.pronouns import seats_of
from engine.buddyfight.printed import UNKNOWN_CARD, Printed
from engine.buddyfight.strategy.outlook import Outlook, Seen, Spot
from engine.buddyfight.zones import AREAS, DECK, DROP, FIGHTER, GAUGE, HAND, ITEM, SET, SOUL
from engine.core.boards import UNKNOWN

SHOWN: Final = "shown"
_LIKELY: Final = 3  # cards that a search, or a look at the deck, is hoped to turn up
_WHOLE_DECK: Final = 50
_UNKNOWN: Final[tuple[Printed, ...]] = (UNKNOWN_CARD,)


class Scope:
    """What an ability's pronouns mean. Every pronoun but This and Other is taken for That."""

    __slots__ = ("other", "that", "this")

    def __init__(self, this: Seen | None, that: list[Seen], other: list[Seen]) -> None:
        self.this = this
        self.that = that
        self.other = other

    def about(self, that: list[Seen]) -> "Scope":
        return Scope(self.this, that, self.other)


NO_SCOPE: Final = Scope(None, [], [])


def scope_of(outlook: Outlook, event: t.Trigger | None, this: Seen | None) -> Scope:
    """The likeliest parties to an event: those in the battle, if any of them fit."""
    scope = Scope(this, [], [])
    if event is None:
        return scope
    threat = outlook.view.threat
    at_risk = [
        Seen(*spot, card.card) for spot in (threat.cards if threat else ()) if (card := outlook.at(spot))
    ]
    subject = at_risk or _party(outlook, event.who, scope)
    foes = [seen for seen in outlook.battling() if not subject or seen.seat != subject[0].seat]
    return Scope(this, subject, _party(outlook, event.other, scope) or foes)


def _party(outlook: Outlook, who: t.Pronoun | t.Cards | str | None, scope: Scope) -> list[Seen]:
    cards = [] if who is None or isinstance(who, str) else found(outlook, who, scope)
    return ([seen for seen in cards if outlook.is_battling(seen.spot)] or cards)[:1]


def found(outlook: Outlook, selector: t.Selector, scope: Scope) -> list[Seen]:
    """Of a Choose, all that could be chosen."""
    if isinstance(selector, t.Choose):
        selector = selector.among
    if isinstance(selector, t.Cards):
        cards: list[Seen] = []
        for seat in seats_of(selector.whose, outlook.seat):
            for zone in selector.zones:
                cards += _in(outlook, seat, zone, selector, scope)
        match = selector.match
        return cards if match is None else [seen for seen in cards if _fits(outlook, seen, match, scope)]
    if isinstance(selector, t.This):
        return [scope.this] if scope.this else []
    if isinstance(selector, t.Top):
        count = min(amount(outlook, selector.count, scope), _WHOLE_DECK)
        tops = [Seen(seat, DECK, UNKNOWN_CARD) for seat in seats_of(selector.whose or "you", outlook.seat)]
        return [top for top in tops for _ in range(count)]
    if isinstance(selector, t.Together):
        return [seen for part in selector.parts for seen in found(outlook, part, scope)]
    return scope.other if isinstance(selector, t.Other) else scope.that


def _in(outlook: Outlook, seat: int, zone: str, cards: t.Cards, scope: Scope) -> list[Seen]:
    areas = outlook.view.players[seat].areas
    if zone in ("monster", "anywhere"):
        return [Seen(seat, area, each.card) for area, each in areas.items() if area != ITEM]
    if zone in AREAS:
        return [Seen(seat, zone, areas[zone].card)] if zone in areas else []
    if zone == "event":
        return [seen for seen in scope.that if seen.seat == seat]
    if zone == SOUL:
        hosts = found(outlook, cards.under or t.This(), scope)
        return [
            Seen(seat, SOUL, card) for host in hosts if host.seat == seat for card in outlook.soul_of(host)
        ]
    return [Seen(seat, zone, card) for card in _pile(outlook, seat, zone)]


def _pile(outlook: Outlook, seat: int, zone: str) -> tuple[Printed, ...]:
    player, is_mine = outlook.view.players[seat], seat == outlook.seat
    if zone == HAND:
        return player.hand if is_mine else _UNKNOWN * player.hand_size
    if zone in (DROP, SET):
        return player.drop if zone == DROP else player.set_spells
    if zone in (GAUGE, DECK):
        return _UNKNOWN * (player.gauge if zone == GAUGE else min(_LIKELY, player.deck_size))
    return (outlook.view.shown or _UNKNOWN * _LIKELY) if zone == SHOWN and is_mine else ()


def _fits(outlook: Outlook, seen: Seen, match: t.Match, scope: Scope) -> bool:
    if seen.card.key == UNKNOWN:
        return True
    if match.battling is not None and not _is_battling_as(outlook, seen.spot, match.battling):
        return False
    if not _fits_face(seen.card, match) or (match.another and seen.is_like(scope.this)):
        return False
    if match.unless and _fits(outlook, seen, match.unless, scope):
        return False
    if match.soulless or match.min_soul:
        souls = len(outlook.soul_of(seen))
        if (match.soulless and souls) or souls < (match.min_soul or 0):
            return False
    card = outlook.at(seen.spot)
    figures = card or seen.card
    return (
        not (match.standing if card is not None and card.rested else match.rested)
        and _is_within(outlook, figures.power, match.min_power, match.max_power, scope)
        and _is_within(outlook, figures.defense, match.min_defense, match.max_defense, scope)
        and _is_within(outlook, figures.critical, match.min_critical, match.max_critical, scope)
    )


@lru_cache(maxsize=8192)
def _fits_face(card: Printed, match: t.Match) -> bool:
    return fits_as_printed(card, match)


def _is_battling_as(outlook: Outlook, spot: Spot, role: str) -> bool:
    return (role != "attacked" and outlook.is_attacking(spot)) or (
        role != "attacking" and outlook.is_attacked(spot)
    )


def _is_within(
    outlook: Outlook, figure: int, least: t.Value | None, most: t.Value | None, scope: Scope
) -> bool:
    return (least is None or figure >= amount(outlook, least, scope)) and (
        most is None or figure <= amount(outlook, most, scope)
    )


def amount(outlook: Outlook, value: t.Value, scope: Scope) -> int:
    if isinstance(value, int):
        return value
    if isinstance(value, t.CountOf):
        return _count(found(outlook, value.cards, scope), value.different)
    if isinstance(value, t.FigureOf):
        cards = found(outlook, value.cards, scope)
        return sum([getattr(outlook.at(seen.spot) or seen.card, value.figure) for seen in cards])
    if isinstance(value, t.Times):
        return value.factor * amount(outlook, value.value, scope)
    if isinstance(value, t.Sum):
        return sum([amount(outlook, term, scope) for term in value.terms])
    return outlook.incoming() or 2


def _count(cards: list[Seen], is_by_name: bool) -> int:
    return len({seen.card.name for seen in cards}) if is_by_name else len(cards)


def odds(outlook: Outlook, conditions: tuple[t.Condition, ...], scope: Scope) -> float:
    """That they all hold. What the view does not tell is an even chance."""
    return min([_odds(outlook, test, scope) for test in conditions]) if conditions else 1.0


def _odds(outlook: Outlook, test: t.Condition, scope: Scope) -> float:
    if isinstance(test, t.Not):
        return 1 - _odds(outlook, test.condition, scope)
    if isinstance(test, t.AnyOf):
        return max([_odds(outlook, each, scope) for each in test.conditions])
    holds = _holds(outlook, test, scope)
    return 0.5 if holds is None else float(holds)


def _holds(outlook: Outlook, test: t.Condition, scope: Scope) -> bool | None:
    view = outlook.view
    if isinstance(test, t.Count):
        count = _count(found(outlook, test.cards, scope), test.different)
        return count >= test.at_least and (test.at_most is None or count <= test.at_most)
    if isinstance(test, (t.LifeAtMost, t.LifeAtLeast)):
        life = (outlook.mine if test.who == "you" else outlook.theirs).life
        return life <= test.life if isinstance(test, t.LifeAtMost) else life >= test.life
    if isinstance(test, t.During):
        return view.turn_seat in seats_of(test.whose, outlook.seat) and test.phase in (None, view.phase)
    if isinstance(test, t.UnderAttack):
        return view.battle is not None and view.turn_seat != outlook.seat
    if isinstance(test, t.FighterAttacked):
        return outlook.is_attacked((seats_of(test.who, outlook.seat)[0], FIGHTER))
    if isinstance(test, t.LinkAttack):
        return view.battle is not None and len(view.battle.attackers) > 1
    return None
