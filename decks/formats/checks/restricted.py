"""The restriction list."""

from collections import defaultdict
from collections.abc import Iterator

from decks.formats.restrictions import Restriction
from decks.formats.verdicts import Case, Check, Finding, Held, advice, finding, total
from decks.games.names import name_key


def check_list(case: Case) -> Iterator[Check]:
    if case.restrictions:
        problems = [problem for each in case.in_force for problem in _breaches(case, each)]
        yield Check("The restriction list", problems=problems)


def _breaches(case: Case, restriction: Restriction) -> Iterator[Finding]:
    listed = [held for held in case.deck if held.is_among(restriction.names)]
    copies = [held for held in listed if held in case.copies]
    most, where = restriction.most, " under this flag" if restriction.under else ""
    match restriction.kind:
        case "banned":
            for cards in _by_name(listed):
                yield finding("restricted", f"{{cards}} is banned{where}. Take it out.", cards)
        case "limited":
            for cards in (cards for cards in _by_name(copies) if total(cards) > most):
                message = f"{{cards}} is limited to {most}{where}. {advice(total(cards), 0, most)}"
                yield finding("restricted", message, cards)
        case "total" if total(copies) > most:
            message = (
                f"Together, these are limited to {most}{where}: {{cards}}. {advice(total(copies), 0, most)}"
            )
            yield finding("restricted", message, copies)
        case "choice" if len(_by_name(listed)) > 1:
            yield finding(
                "restricted", f"A deck may have only one of these{where}: {{cards}}. Keep one.", listed
            )
        case "not-as":
            if named := [held for held in listed if held.zone == restriction.role]:
                role = case.rules.places.get(restriction.role, restriction.role)
                yield finding("restricted", f"{{cards}} may not be the {role}{where}. Choose another.", named)


def _by_name(cards: list[Held]) -> list[list[Held]]:
    named = defaultdict(list)
    for held in cards:
        named[name_key(held.name)].append(held)
    return list(named.values())
