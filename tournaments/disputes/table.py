"""The players and the registered decks of a case's game, in the order of the engine's seats."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from msgspec import structs

from decks.builder.lines import Line
from decks.cards.models import Card
from decks.games.base import Game
from engine.core.decks import Deck, Definition
from engine.core.game import AnyRules
from engine.core.positions import Library
from engine.core.records import DeckList, listed
from engine.rulesets import RULE_SETS
from foundation.errors import Refused
from foundation.files.text import is_text
from tournaments.disputes.models import Case
from tournaments.events import scores
from tournaments.events.models import Seat
from tournaments.play.contests import contests_of, rule_set_for


class Table(NamedTuple):
    """Side 0 is the match's entry `a`."""

    rules: AnyRules
    game: Game
    names: tuple[str, ...]
    seats: tuple[Seat | None, ...]
    decks: tuple[Deck[Any] | None, ...]  # with the cards that are not automated, marked so

    @property
    def lists(self) -> tuple[DeckList, ...]:
        """Empty for a seat that has registered none."""
        return tuple(listed(deck) if deck else DeckList("", {}) for deck in self.decks)


def obstacle_to_the_engine(case: Case) -> str:
    event, match = case.event, case.match
    if match is None:
        return "The pairing has been undone."
    if not event.format.rule_set:
        return f"The engine does not play {event.format}."
    if not case.board and scores.counts_seats(match, None):
        return "The case is about the teams' whole match. The engine needs one about a seat's game."
    return ""


def table_of(case: Case) -> Table:
    if obstacle := obstacle_to_the_engine(case):
        raise Refused(obstacle)
    assert case.match
    event = case.event
    rules = RULE_SETS[rule_set_for(event.format, event.hands)]
    contest = next((each for each in contests_of(case.match) if each.number == case.board), None)
    seats: tuple[Seat | None, ...] = tuple(contest.seats) if contest else (None,) * len(rules.seating.seats)
    names = tuple(str(seat or f"Seat {number + 1}") for number, seat in enumerate(seats))
    return Table(rules, event.format.of_game, names, seats, tuple(_deck(rules, seat) for seat in seats))


def _deck(rules: AnyRules, seat: Seat | None) -> Deck[Any] | None:
    if seat is None or seat.revision is None:
        return None
    contents = seat.revision.contents(seat.event.format)
    return contents.as_engine_deck(str(seat), seat.event.date, partial(_definition_on, rules))


def _definition_on(rules: AnyRules, line: Line) -> Definition:
    return definition_of(rules, line.card) if line.card else _manual(rules, line.name, line.name)


def definition_of(rules: AnyRules, card: Card) -> Definition:
    return card.definition() if card.is_automated else _manual(rules, card.key, card.name)


def _manual(rules: AnyRules, key: str, name: str) -> Definition:
    blank: Definition = rules.unknown_card
    return structs.replace(blank, key=key, name=name, automated=False)


def library_definition(rules: AnyRules, game: Game, key: str) -> Definition | None:
    card = Card.objects.filter(game=game.slug, key=key).first() if is_text(key) else None
    return definition_of(rules, card) if card else None


def library_of(table: Table) -> Library:
    registered = {card.key: card for deck in table.decks if deck for card, _ in deck.cards}

    def definition(key: str) -> Definition | None:
        return registered.get(key) or library_definition(table.rules, table.game, key)

    return definition


def side_names(names: Iterable[str], rules: AnyRules) -> list[str]:
    by_seat = list(names)
    return [" and ".join(by_seat[seat] for seat in team) for team in rules.seating.teams]
