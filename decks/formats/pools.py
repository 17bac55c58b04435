"""Single cards in a format: finding those that it takes, and saying how it takes one."""

from datetime import date
from typing import Literal, NamedTuple

from decks.cards.models import Card
from decks.cards.search import index
from decks.cards.search.index import AllOf, AnyOf, Match, Not
from decks.formats.checks.belonging import is_in_pool
from decks.formats.models import Format, held


class Standing(NamedTuple):
    tone: Literal["success", "warning", "error", ""]
    label: str


def pool_of(format_: Format) -> Match:
    rules = format_.rules
    in_sets = AnyOf((index.any_of("era", rules.eras), index.any_of("set", rules.sets)))
    parts: list[Match] = [index.exactly("game", format_.game), Not(index.exactly("limit", "0"))]
    return AllOf((*parts, in_sets) if rules.eras or rules.sets else tuple(parts))


def allowed_in(format_: Format, on: date) -> Match:
    bans = (each for each in format_.restrictions_on(on) if each.kind == "banned" and not each.under)
    names = [name for each in bans for name in each.names]
    return AllOf((pool_of(format_), Not(AnyOf((index.any_of("card", names), index.any_of("number", names))))))


def standing_of(card: Card, format_: Format, on: date) -> Standing:
    one, rules = held(card), format_.rules
    has_no_zone = all(zone.admits and one.has(zone.admits) is False for zone in rules.zones)
    if card.profile.limit == 0 or has_no_zone or is_in_pool(one, rules) is False:
        return Standing("", "Not legal")
    listed = [each for each in format_.restrictions_on(on) if one.is_among(each.names)]
    if any(each.kind == "banned" and not each.under for each in listed):
        return Standing("error", "Banned")
    if listed:
        return Standing(
            "warning", "; ".join(each.heading.replace("one of", "one of a group") for each in listed)
        )
    return Standing("success", "Legal") if is_in_pool(one, rules) else Standing("warning", "Not known")
