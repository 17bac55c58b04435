"""Whose seats a record's are. An upload names decks, not people, so the registered lists must tell."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import Any, Final, NamedTuple

from engine.core.records import DeckList, Record, listed
from engine.rulesets import RULE_SETS
from foundation.errors import Refused
from foundation.wording import printable
from tournaments.disputes.examining.strangers import strangers_among
from tournaments.disputes.models import Finding
from tournaments.disputes.records import record_called
from tournaments.disputes.table import Table, obstacle_to_the_engine, table_of
from tournaments.play.story import site_game_of

_MOST_DIFFERENCES: Final = 40
_ONLY_AN_UPLOAD: Final = (
    "An upload can show that a game is legal, but not that it is the game that was played."
)
Order = tuple[int, ...]  # for each of the record's seats, the table's


class LineUp(NamedTuple):
    names: tuple[str, ...]  # by the record's seats
    sides: tuple[int, int] | None  # the match's, by the record's. None if nothing tells who is who
    caveats: tuple[str, ...] = ()
    objection: str = ""  # why it cannot be taken as a game of this match
    notes: tuple[str, ...] = ()  # these tell of the lists
    not_automated: tuple[str, ...] = ()
    is_as_registered: bool = True

    def side(self, of_the_record: int | None) -> int | None:
        return None if self.sides is None or of_the_record is None else self.sides[of_the_record]


def line_up(finding: Finding) -> LineUp:
    if finding.evidence_id is None:
        return _of_the_sites_own(finding)
    record, rules = finding.record, RULE_SETS[finding.record.rules]
    names = tuple(f"seat {n + 1} ({printable(deck.name):.40})" for n, deck in enumerate(record.decks))
    strangers = strangers_among(record.cards, rules, site_game_of(rules.name))
    unseated = LineUp(names, None, (_ONLY_AN_UPLOAD,), not_automated=strangers.not_automated)
    if strangers.notes:
        objection = "The record's cards are not those of this site's library."
        return unseated._replace(objection=objection, notes=tuple(strangers.notes[:_MOST_DIFFERENCES]))
    if obstacle := obstacle_to_the_engine(finding.case):
        return unseated._replace(caveats=(f"{obstacle} No list was compared.", _ONLY_AN_UPLOAD))
    table = table_of(finding.case)
    if record.rules != table.rules.name or len(record.decks) != len(table.decks):
        return unseated._replace(objection=f"The record is not of a game of {finding.case.event.format}.")
    return _by_the_lists(record, table, unseated)


def _of_the_sites_own(finding: Finding) -> LineUp:
    """Simulated games come back as they were first played, even if the sides have changed places."""
    case = finding.case
    if case.match is None:
        raise Refused(obstacle_to_the_engine(case))
    record = record_called(case, finding.subject)
    seat = record.seated[0].seat
    assert seat
    return LineUp(record.names, (0, 1) if seat.entry_id == case.match.a_id else (1, 0))


def _by_the_lists(record: Record[Any], table: Table, unseated: LineUp) -> LineUp:
    differences = {order: list(_differences(record, table, order)) for order in _orders(table)}
    fitting = [order for order, found in differences.items() if not found]
    if not fitting:
        notes = tuple(min(differences.values(), key=len)[:_MOST_DIFFERENCES])
        return unseated._replace(objection="The record's decks are not the registered ones.", notes=notes)
    caveats = unseated.caveats
    if not all(table.decks):
        caveats = ("Not every player has registered a list to compare the record with.", *caveats)
    side_of = table.rules.seating.side_of
    if len({side_of[order[0]] for order in fitting}) > 1:
        return unseated._replace(caveats=("The lists do not tell which player had which seat.", *caveats))
    order = fitting[0]
    names = tuple(table.names[seat] for seat in order) if len(fitting) == 1 else unseated.names
    first = side_of[order[0]]
    return unseated._replace(names=names, sides=(first, 1 - first), caveats=caveats)


def _orders(table: Table) -> Iterator[Order]:
    """Those that keep partners together."""
    seating = table.rules.seating
    for order in permutations(seating.seats):
        if len({seating.side_of[order[seat]] for seat in seating.teams[0]}) == 1:
            yield order


def _differences(record: Record[Any], table: Table, order: Order) -> Iterator[str]:
    for played, seat in zip(record.decks, order, strict=True):
        if deck := table.decks[seat]:
            for difference in _between(played, listed(table.rules.equipped(deck))):
                yield f"{table.names[seat]}: {difference}"


def _between(played: DeckList, registered: DeckList) -> Iterator[str]:
    ours, theirs = Counter(played.cards), Counter(registered.cards)
    for key in sorted(ours | theirs):
        if ours[key] != theirs[key]:
            yield f"{ours[key]} {key} in the record, {theirs[key]} on the list."
    if played.order:
        yield "the record sets the order in which the deck lay before its shuffle."
    for role, keys in played.roles.items():
        for key in sorted(set(keys) - set(registered.roles.get(role, ()))):
            if theirs[key]:
                yield f"the record lets {key} be the {printable(role):.40}, and the list does not."
