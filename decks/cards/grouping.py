"""Which printings of one name are the same card, when some of them are known only in part. No database."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from decks.cards.statements import EDITOR, NOT_FACTS, Printed, Statements
from decks.games.base import Game
from decks.games.fields import Facts

_MOST_NAMESAKES = 50  # that a printing is compared with; no real name has more than a few


class Member(NamedTuple):
    number: str
    set_code: str
    era: str
    order: int
    statements: Statements
    printed: Printed
    own_wording: str | None  # of a starter card
    card_id: int | None

    @property
    def text(self) -> str | None:
        return self.own_wording if self.printed.text is None else self.printed.text

    @property
    def seniority(self) -> tuple[bool, bool, int, str]:
        """The most senior card of a name gets the plain address. A token or an advert never does."""
        return self.printed.facts.get("limit") == 0, self.own_wording is None, self.order, self.number


class Group:
    def __init__(self, marks: dict[str, Any]) -> None:
        self.marks = dict(marks)
        self.members: list[Member] = []

    def agrees_with(self, game: Game, member: Member, marks: dict[str, Any]) -> bool:
        differences = {key for key, mark in marks.items() if self.marks.get(key, mark) != mark}
        if differences == {"abilities"}:
            return game.is_rewording(self.members[0].text or "", member.text or "")
        return not differences

    def best_first(self) -> list[Member]:
        return sorted(self.members, key=lambda member: (member.text is None, member.seniority))

    def facts(self, game: Game) -> Facts:
        members = self.best_first()
        facts: Facts = {}
        for member in reversed(members):
            facts |= member.printed.facts
        for member in reversed(members):
            facts |= {k: v for k, v in member.statements.get(EDITOR, {}).items() if k not in NOT_FACTS}
        game.settle(facts, members[0].era)
        return facts


def group(game: Game, members: Iterable[Member]) -> list[Group]:
    """The best-known printings come first, so that each later one sees every card that it could be."""
    marked = [(member, _marks(game, member)) for member in members]
    groups: list[Group] = []
    for member, marks in sorted(marked, key=lambda each: (-len(each[1]), each[0].seniority)):
        home = _home(game, member, marks, groups[:_MOST_NAMESAKES])
        if home is None:
            groups.append(home := Group(marks))
        home.marks = marks | home.marks
        home.members.append(member)
    return sorted(groups, key=lambda each: min(member.seniority for member in each.members))


def _marks(game: Game, member: Member) -> dict[str, Any]:
    facts = member.printed.facts
    marks = {key: facts[key] for key in game.identity if key in facts}
    marks = {key: frozenset(mark) if isinstance(mark, list) else mark for key, mark in marks.items()}
    if member.text is not None:
        marks |= {"abilities": game.outline(member.text, facts), "is_for_decks": facts.get("limit") != 0}
    return marks


def _home(game: Game, member: Member, marks: dict[str, Any], groups: list[Group]) -> Group | None:
    if twin := next((each for each in groups if each.marks == marks), None):
        return twin
    fitting = [each for each in groups if each.agrees_with(game, member, marks)]
    if member.text is None:  # names are used again in later eras, for other cards
        fitting = [each for each in fitting if any(other.era == member.era for other in each.members)]
    if len(fitting) > 1:
        fitting = [
            each for each in fitting if any(other.set_code == member.set_code for other in each.members)
        ]
    return fitting[0] if len(fitting) == 1 else None
