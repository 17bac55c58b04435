"""What is true of the table now. Selectors, values, conditions and grants all rest on one another."""

from typing import Final, assert_never

from msgspec import structs

from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.circumstances import fits_relations, fits_state, is_the_case
from engine.buddyfight.abilities.figures import Bonus, figure, keywords_with
from engine.buddyfight.abilities.printed_match import fits_identity, fits_size, fits_type
from engine.buddyfight.abilities.pronouns import at_hand, cards_in, is_at_hand, refs_of, seats_of, soul_of
from engine.buddyfight.abilities.sieves import Search, Sieve, search_of, sieve_of
from engine.buddyfight.cards import Card
from engine.buddyfight.pending import Context, Ref
from engine.buddyfight.printed import MONSTERS, Kind
from engine.buddyfight.state import Table
from engine.buddyfight.zones import FIELD, ITEM, SOUL

_MAX_VALUE: Final = 1_000_000
_WITH_FIGURES: Final = (*MONSTERS, ITEM)


def select(table: Table, selector: t.Pronoun | t.Cards, context: Context) -> list[Card]:
    if not isinstance(selector, t.Cards):
        return at_hand(table, refs_of(table, selector, context))
    search = search_of(selector)
    found, sieve = _gathered(table, selector, search, context), search.sieve
    if sieve is None or not found:
        return found
    return [card for card in found if card not in table.face_down and _passes(table, card, sieve, context)]


def finds(table: Table, selector: t.Cards, context: Context) -> bool:
    """Whether it would select anything."""
    search = search_of(selector)
    sieve = search.sieve
    for card in _gathered(table, selector, search, context):
        if sieve is None or (card not in table.face_down and _passes(table, card, sieve, context)):
            return True
    return False


def unsifted(table: Table, selector: t.Cards, context: Context) -> list[Card]:
    """All that are in its zones, whether or not they match."""
    return _gathered(table, selector, search_of(selector), context)


def _gathered(table: Table, selector: t.Cards, search: Search, context: Context) -> list[Card]:
    found: list[Card] = []
    for seat, zone in search.zones[context.seat]:
        if zone == "monster":
            found += table.players[seat].monsters
        elif zone == SOUL:
            for host in _refs(table, selector.under, context) if selector.under else (context.this,):
                if host.card.owner == seat:
                    found += soul_of(table, host)
        else:
            found += cards_in(table, seat, zone, context)
    return found if len(selector.zones) == 1 else list(dict.fromkeys(found))


def is_among(table: Table, card: Card, cards: t.Cards, context: Context) -> bool:
    return card in unsifted(table, cards, context) and fits(table, card, cards.match, context)


def _refs(table: Table, cards: t.Pronoun | t.Cards, context: Context) -> tuple[Ref, ...]:
    if isinstance(cards, t.Cards):
        return table.refs(select(table, cards, context))
    return refs_of(table, cards, context)


def includes(table: Table, cards: t.Pronoun | t.Cards, ref: Ref, context: Context) -> bool:
    if isinstance(cards, t.This):
        return context.this.card is ref.card and context.this.stay == ref.stay
    if not isinstance(cards, t.Cards):
        return any(own.card is ref.card and own.stay == ref.stay for own in refs_of(table, cards, context))
    if ref.card.owner not in seats_of(cards.whose, context.seat):
        return False
    if "anywhere" in cards.zones:
        return fits(table, ref.card, cards.match, context)
    return is_at_hand(table, ref) and is_among(table, ref.card, cards, context)


def fits(table: Table, card: Card, match: t.Match | None, context: Context) -> bool:
    """A face-down card fits nothing."""
    return match is None or (card not in table.face_down and fits_face_up(table, card, match, context))


def fits_face_up(table: Table, card: Card, match: t.Match, context: Context) -> bool:
    return _passes(table, card, sieve_of(match), context)


def _passes(table: Table, card: Card, sieve: Sieve, context: Context) -> bool:
    match = sieve.match
    return not (
        (sieve.state and not fits_state(table, card, match))
        or (sieve.identity and not fits_identity(card.printed, match))
        or (sieve.types and not fits_type(_kind(table, card), match))
        or (sieve.size and not fits_size(_size_if_monster(table, card, context), match))
        or (sieve.figures and not _fits_figures(table, card, sieve, context))
        or (sieve.relations and not fits_relations(table, card, match, context))
        or (sieve.rest and not _fits_the_rest(table, card, match, context))
    )


def _kind(table: Table, card: Card) -> Kind:
    return "item" if table.place[card.index] == ITEM else card.kind  # B28


def _size_if_monster(table: Table, card: Card, context: Context) -> int | None:
    if card.kind not in MONSTERS or table.place[card.index] == ITEM:
        return None
    return size(table, card, is_sizing=context.is_sizing) if table.box.resizes else card.size


def _fits_figures(table: Table, card: Card, sieve: Sieve, context: Context) -> bool:
    if _kind(table, card) not in _WITH_FIGURES:
        return False
    given = grants(table, card)
    for name, least, most in sieve.figures:
        has = figure(card, name, given)
        if least is not None and has < value(table, least, context):
            return False
        if most is not None and has > value(table, most, context):
            return False
    return True


def _fits_the_rest(table: Table, card: Card, match: t.Match, context: Context) -> bool:
    return (
        (match.keyword is None or _has_keyword(table, card, match.keyword))
        and (not match.any_of or any(fits_face_up(table, card, each, context) for each in match.any_of))
        and not (match.unless and fits_face_up(table, card, match.unless, context))
    )


def _has_keyword(table: Table, card: Card, name: str) -> bool:
    if name == "set":
        return card.face.is_set
    return card.face.lifelink is not None if name == "lifelink" else name in keywords(table, card)


def value(table: Table, amount: t.Value, context: Context) -> int:
    match amount:
        case int():
            return amount
        case t.CountOf():
            total = _count([ref.card for ref in _refs(table, amount.cards, context)], amount.different)
        case t.FigureOf():
            refs = [ref for ref in _refs(table, amount.cards, context) if ref.card not in table.face_down]
            total = sum([_last_known(table, ref, amount.figure, context) for ref in refs])
        case t.EventAmount():
            total = context.amount
        case t.Times():
            total = value(table, amount.value, context) * amount.factor
        case t.Sum():
            total = sum([value(table, term, context) for term in amount.terms])
        case _:
            assert_never(amount)
    return max(-_MAX_VALUE, min(total, _MAX_VALUE))


def how_many(table: Table, amount: t.Value, context: Context) -> int:
    count = amount if isinstance(amount, int) else value(table, amount, context)
    return count if count > 0 else 0


def _count(cards: list[Card], different: bool) -> int:
    return len({card.name for card in cards}) if different else len(cards)


def _last_known(table: Table, ref: Ref, name: t.FigureName, context: Context) -> int:
    if not table.is_current(ref):
        remains = table.remains.get(ref.card)
        return figure(ref.card, name, remains.grants if remains and remains.stay == ref.stay else ())
    if name == "size":
        return size(table, ref.card, is_sizing=context.is_sizing)
    return figure(ref.card, name, grants(table, ref.card))


def hold(table: Table, conditions: tuple[t.Condition, ...], context: Context) -> bool:
    return not conditions or all(holds(table, condition, context) for condition in conditions)


def holds(table: Table, condition: t.Condition, context: Context) -> bool:
    match condition:
        case t.Count():
            count = _count(select(table, condition.cards, context), condition.different)
            return count >= condition.at_least and (condition.at_most is None or count <= condition.at_most)
        case t.Is():
            refs = refs_of(table, condition.card, context)
            return any(includes(table, condition.among, ref, context) for ref in refs)
        case t.Not():
            return not holds(table, condition.condition, context)
        case t.AnyOf():
            return any(holds(table, each, context) for each in condition.conditions)
        case _:
            return is_the_case(table, condition, context)


def fixed(table: Table, grant: t.Grant, context: Context) -> t.Grant:
    """With its amount as a number."""
    if isinstance(grant, Bonus) and not isinstance(grant.amount, int):
        return type(grant)(value(table, grant.amount, context))
    return grant


def _given(table: Table, card: Card) -> list[tuple[t.Grant, Ref]]:
    given = table.modifiers.get(card, ())
    return [(m.grant, m.source) for m in given if m.until != "while-here" or table.is_current(m.source)]


def sourced_grants(table: Table, card: Card, only_sizes: bool = False) -> list[tuple[t.Grant, Ref]]:
    """All that a card has beyond what is printed on it, each with the card that grants it."""
    place = table.place
    if place[card.index] not in FIELD:
        return []
    found = _given(table, card) if card in table.modifiers else []
    for source, aura, places in table.box.auras_on[card.index]:
        if place[source.index] in places and table.is_at_home(source, aura.home):
            found += _granted(table, card, aura, table.context(source), only_sizes)
    if table.lingering:
        for each in table.in_force():
            if isinstance(each.ability, t.Cont):
                found += _granted(table, card, each.ability, each.context, only_sizes)
    return found


def _granted(
    table: Table, card: Card, aura: t.Cont, context: Context, only_sizes: bool
) -> list[tuple[t.Grant, Ref]]:
    if table.box.resizes and any(isinstance(grant, t.Size) for grant in aura.grants):
        context = structs.replace(context, is_sizing=True)
    elif only_sizes:
        return []
    if includes(table, aura.target, table.ref(card), context) and hold(table, aura.conditions, context):
        return [(fixed(table, grant, context), context.this) for grant in aura.grants]
    return []


def grants(table: Table, card: Card) -> tuple[t.Grant, ...]:
    if not (table.box.auras_on[card.index] or card in table.modifiers or table.lingering):
        return ()
    found = sourced_grants(table, card)
    return tuple([grant for grant, _ in found]) if found else ()


def power(table: Table, card: Card) -> int:
    given = grants(table, card)
    return figure(card, "power", given) if given else card.printed.power


def defense(table: Table, card: Card) -> int:
    given = grants(table, card)
    return figure(card, "defense", given) if given else card.printed.defense


def critical(table: Table, card: Card) -> int:
    given = grants(table, card)
    return figure(card, "critical", given) if given else card.printed.critical


def size(table: Table, card: Card, *, is_sizing: bool = False) -> int:
    if not table.box.resizes:
        return card.size
    given = _given(table, card) if is_sizing else sourced_grants(table, card, only_sizes=True)
    return figure(card, "size", [grant for grant, _ in given])


def total_size(table: Table, seat: int) -> int:
    player = table.players[seat]
    return sum([size(table, card) for card in player.monsters]) if table.box.resizes else player.printed_size


def keywords(table: Table, card: Card) -> frozenset[str]:
    given = grants(table, card)
    return keywords_with(card, given) if given else card.face.keywords
