"""A stored game, played again for one reader. All that the pages and the API tell of it comes from here."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, NamedTuple

from engine.core.errors import EngineError
from engine.core.game import AnyGame
from engine.core.messages import Action, Event
from engine.core.narration import Line
from engine.core.randomness import commitment
from engine.core.records import Record
from engine.core.replay import game_after, replay
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor
from tournaments.play.models import PlayedGame
from tournaments.play.perspectives import Perspective, perspective_on
from tournaments.play.story import Turn, site_game_of, turns_in
from tournaments.play.timelines import as_far_as_it_goes, before_each_rewind


class Fault(NamedTuple):
    """Why the replay stops short. `at` is None where it cannot even begin."""

    at: int | None
    rule: str = ""
    message: str = ""
    tried: str = ""
    legal: tuple[str, ...] = ()


class Moment(NamedTuple):
    at: int  # how many actions have been taken
    view: object
    choice: str  # the last of them in words, if the reader may know it


class Abandoned(NamedTuple):
    """An action that a rewind took back, and what it had led to."""

    at: int
    choice: str
    lines: list[Line]


class Rewound(NamedTuple):
    to: int
    seed_hash: str
    seed: str | None
    length: int  # how many actions were abandoned
    abandoned: list[Abandoned]  # those of which the reader may know something
    replays: bool
    is_in_force: bool  # or a later rewind went back as far


class Replay:
    def __init__(self, game: PlayedGame, perspective: Perspective, *, shows_seeds: bool = False) -> None:
        self.game, self.perspective, self.shows_seeds = game, perspective, shows_seeds
        self._record, self._cards = game.record, game.record.cards_by_key()
        self._rules = RULE_SETS[game.record.rules]
        if perspective.is_alone and self._rules.with_closed_hands:
            self._rules = RULE_SETS[self._rules.with_closed_hands]
        self.site_game = site_game_of(self._rules.name)
        self.names = [each.name for each in game.seated]

    @property
    def seed_hash(self) -> str:
        return commitment(self._record.seed)

    @property
    def seed(self) -> str | None:
        return self._record.seed if self.shows_seeds else None

    @cached_property
    def fault(self) -> Fault | None:
        """An upload may hold anything, and after an erratum or a rules fix so may an old record."""
        try:
            illegal = replay(self._rules, self._record).first_illegal
        except EngineError as error:
            return Fault(None, message=str(error) if self.shows_seeds else "")
        if illegal is None:
            return None
        if not self.shows_seeds:  # the reason and the options tell what a hand holds
            return Fault(illegal.index, illegal.rule)
        tried = self._told(self._record.actions[illegal.index], illegal.prompt)
        legal = tuple(self._told(option, illegal.prompt) for option in illegal.legal)
        return Fault(illegal.index, illegal.rule, illegal.message, tried, legal)

    @property
    def misstates_its_outcome(self) -> bool:
        return not self.fault and self._record.outcome not in (None, self._at_its_last.outcome)

    @cached_property
    def _at_its_last(self) -> AnyGame:
        return game_after(self._rules, self._record, self.last)

    @property
    def last(self) -> int | None:
        """The last moment that can be drawn."""
        return self.fault.at if self.fault else len(self._record.actions)

    @cached_property
    def events(self) -> list[Event]:
        """The site's own log outlives a change to the rules. An upload's is only a claim."""
        if self.game.origin != PlayedGame.Origin.UPLOADED:
            events = list(self._record.events)
        else:
            events = [] if self.last is None else self._at_its_last.state.events
        return [self.perspective.seen(event) for event in events]

    @cached_property
    def turns(self) -> list[Turn]:
        return turns_in(self._rules, self.events, self._cards, self.names)

    @cached_property
    def stops(self) -> list[int]:
        """The moments worth stepping to: a pass that changes nothing in the log is not one."""
        last = self.last or 0
        steps = {0, last, *(event.step for event in self.events), *self._record.reshuffles()}
        return sorted(step for step in steps if step <= last)

    def moments(self, wanted: Collection[int]) -> list[Moment]:
        """Those of them that the game reaches."""
        found, played = [], as_far_as_it_goes(self._rules, self._record)
        for at, (game, prompt) in zip(range(max(wanted, default=-1) + 1), played, strict=False):
            if at in wanted:
                choice = self._choice(self._record.actions[at - 1], prompt) if at else ""
                found.append(Moment(at, self.perspective.view(game), choice))
        return found

    @cached_property
    def rewinds(self) -> list[Rewound]:
        told = []
        for number, (rewind, before) in enumerate(before_each_rewind(self._record), 1):
            abandoned = self._course_of(before, since=rewind.to)
            told.append(
                Rewound(
                    to=rewind.to,
                    seed_hash=commitment(rewind.seed),
                    seed=rewind.seed if self.shows_seeds else None,
                    length=len(rewind.abandoned),
                    abandoned=[each for each in abandoned if each.choice or each.lines],
                    replays=len(abandoned) == len(rewind.abandoned),
                    is_in_force=all(later.to > rewind.to for later in self._record.rewinds[number:]),
                )
            )
        return told

    def _course_of(self, record: Record[Any], *, since: int) -> list[Abandoned]:
        course, told = [], 0
        for at, (game, prompt) in enumerate(as_far_as_it_goes(self._rules, record)):
            if at > since:
                events = map(self.perspective.seen, game.state.events[told:])
                lines = [self._rules.narrate(event, self._cards, self.names) for event in events]
                course.append(Abandoned(at - 1, self._choice(record.actions[at - 1], prompt), lines))
            told = len(game.state.events)
        return course

    def _choice(self, action: Action, prompt: str) -> str:
        return self._told(action, prompt) if self.perspective.knows(action) else ""

    def _told(self, action: Action, prompt: str) -> str:
        return f"{self._name(action)}: {self._rules.word(action, prompt, self._cards)}"

    def _name(self, action: Action) -> str:
        return self.names[action.seat] if action.seat in range(len(self.names)) else f"Seat {action.seat}"


def replay_for(game: PlayedGame, reader: Actor, perspective: str = "") -> Replay:
    seen_from = perspective_on(game, reader, perspective)
    return Replay(game, seen_from, shows_seeds=game.shows_its_record_to(reader))
