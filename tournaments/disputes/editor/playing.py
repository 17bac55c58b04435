"""The panel for the plays: those so far, those that are legal next, and composing one that may not be."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from decks.games.layouts import Choice, Verb
from decks.rulings.steps import with_names
from engine.core.boards import UNKNOWN
from engine.core.messages import PASS, Action, Decision, Event
from engine.core.narration import Line
from engine.core.trees import as_data
from engine.core.walks import Refusal
from tournaments.disputes.editor.controls import Button, sent
from tournaments.disputes.editor.courses import Course
from tournaments.disputes.editor.edits import Play, Reveal, TakeBack
from tournaments.disputes.editor.focus import PLAY, Focus
from tournaments.disputes.editor.picking import Pick, candidates

MAX_LINES: Final = 60  # of one play, since abilities can loop


class Told(NamedTuple):
    """A play, with what followed. The first has no words: it is what happens as the phase begins."""

    who: str
    words: Line | None
    lines: list[Line]
    naming: str  # leads to the unknown card that it turned up
    refusal: Refusal | None = None
    take_back: str = ""


def story_of(course: Course) -> list[Told]:
    rules, names = course.rules, course.draft.table.names

    def lines(events: list[Event]) -> list[Line]:
        return [rules.narrate(event, course.cards, names) for event in events[:MAX_LINES]]

    def naming(after: int) -> str:
        blank = course.blanks.get(after)
        return Focus(PLAY, event=str(blank.event)).query if blank else ""

    return [Told("", None, lines(course.opening), naming(0))] + [
        Told(
            names[move.seat],
            rules.word(move.action, move.when or "", course.cards),
            lines(events),
            naming(number + 1),
            refusal and Refusal(refusal.rule, with_names(refusal.message, names)),
            sent(TakeBack(number)),
        )
        for number, (move, events, refusal) in enumerate(course.steps)
    ]


class Question(NamedTuple):
    who: str
    line: Line
    offers: list[Button]


def question_of(course: Course, decision: Decision) -> Question:
    table = course.draft.table
    assert course.game
    asking = table.game.ask(table.rules, decision, course.game.view(decision.seat), course.cards)
    offers = [
        Button(str(offer.line), sent(Play(offer.action, len(course.steps))), hint=offer.hint)
        for offer in sorted(asking.offers, key=lambda offer: offer.action.do != PASS)
    ]
    return Question(table.names[decision.seat], asking.line, offers)


class Naming(NamedTuple):
    who: str
    line: Line
    has_list: bool
    picks: list[Pick]


def naming_for(course: Course, focus: Focus) -> Naming | None:
    blank = next((each for each in course.blanks.values() if str(each.event) == focus.event), None)
    if blank is None or course.game is None:
        return None
    draft, (seat, event) = course.draft, blank
    picks = candidates(draft, seat, draft.layout.deck, focus.q)
    return Naming(
        draft.table.names[seat],
        course.rules.narrate(course.game.state.events[event], course.cards, draft.table.names),
        draft.has_list(seat),
        [pick._replace(edit=sent(Reveal(event, pick.card.key))) for pick in picks],
    )


class Composer:
    """A verb, what it is done with, and what it is done to: one tap each."""

    def __init__(self, course: Course, decision: Decision, focus: Focus) -> None:
        self._course, self._draft, self._focus, self._view = course, course.draft, focus, course.view
        self.seat = decision.seat if focus.seat is None else focus.seat
        self.who, self.has_list = self._draft.table.names[self.seat], self._draft.has_list(self.seat)
        verbs = self._draft.layout.verbs
        self.verb = next((verb for verb in verbs if verb.do == focus.verb), None)
        self.source = self._source(self.verb) if self.verb and focus.source else None
        timely = [verb for verb in verbs if decision.prompt in verb.prompts]
        self.timely = [self._opener(verb, decision.seat) for verb in timely]
        self.untimely = [
            (
                name,
                [self._opener(verb, seat) for verb in verbs if seat != decision.seat or verb not in timely],
            )
            for seat, name in enumerate(self._draft.table.names)
        ]

    def _opener(self, verb: Verb, seat: int) -> Button:
        return Button(verb.label, query=Focus(PLAY, seat, verb=verb.do).query)

    def _source(self, verb: Verb) -> Choice | None:
        label = self._focus.source
        if verb.sources is None:
            return Choice(label, {"card": label})
        return next((each for each in verb.sources(self._view, self.seat) if each.label == label), None)

    @property
    def picks_a_card(self) -> bool:
        return self.verb is not None and self.verb.sources is None and self.source is None

    @property
    def picks(self) -> list[Pick]:
        """The hand's named cards first. Any other is taken to be one of its unknown ones."""
        hand = tuple(key for key in self._course.hand(self.seat) if key != UNKNOWN)
        picks = candidates(self._draft, self.seat, self._draft.layout.hand, self._focus.q, hand)
        buttons = [self._with_source(Choice(pick.card.key, {"card": pick.card.key})) for pick in picks]
        ready = [
            pick._replace(
                edit=button.edit, query=button.query, left=None if pick.card.key in hand else pick.left
            )
            for pick, button in zip(picks, buttons, strict=True)
        ]
        return sorted(ready, key=lambda pick: pick.card.key not in hand)

    @property
    def buttons(self) -> list[Button]:
        assert self.verb
        if self.source is None:
            return (
                [self._with_source(each) for each in self.verb.sources(self._view, self.seat)]
                if self.verb.sources
                else []
            )
        fields = self.source.fields
        return [
            Button(each.label, self._play({**fields, **each.fields})) for each in self._targets(self.source)
        ]

    def _with_source(self, source: Choice) -> Button:
        """A choice of one is not put to the judge."""
        targets = self._targets(source)
        if len(targets) == 1:
            return Button(source.label, self._play({**source.fields, **targets[0].fields}))
        return Button(source.label, query=self._focus._replace(source=source.label, q="").query)

    def _targets(self, source: Choice) -> list[Choice]:
        assert self.verb
        if self.verb.targets:
            return self.verb.targets(self._view, self.seat)
        card = self._course.cards.get(str(source.fields.get("card"))) if self.verb.names_an_ability else None
        wordings = (
            [self._draft.table.game.wording([tree]) for tree in as_data(card).get("abilities", [])]
            if card
            else []
        )
        abilities = [Choice(words, {"ability": number}) for number, words in enumerate(wordings, 1)]
        return abilities or [Choice(source.label, {})]

    def _play(self, fields: Mapping[str, Any]) -> str:
        assert self.verb
        action = Action(self.seat, self.verb.do, **fields)
        return sent(Play(action, len(self._course.steps), from_hand=self.verb.sources is None))
