"""What follows once a play is paid for: it is aimed, made known and carried out."""

from typing import Final

from msgspec import structs

from engine.buddyfight import life, moves
from engine.buddyfight.abilities import trees as t
from engine.buddyfight.abilities.listeners import befall, fire
from engine.buddyfight.abilities.queries import is_among, select
from engine.buddyfight.addresses import choice_of
from engine.buddyfight.arriving import arrive
from engine.buddyfight.cards import BUDDY_CALL, CALL, CAST, Card
from engine.buddyfight.pending import Occurrence, Terms
from engine.buddyfight.state import Table
from engine.buddyfight.steps import Runner
from engine.buddyfight.zones import DECLARED, DROP, ITEM, SET
from engine.core.messages import Action, Decision
from engine.core.state import Question, Step

PLAIN: Final = Terms()
EVENT_OF: Final[dict[str, t.Happening]] = {CAST: "cast", CALL: "calling", BUDDY_CALL: "calling"}


def _revise(table: Table, **changes: object) -> None:
    table.plays = (*table.plays[:-1], structs.replace(table.plays[-1], **changes))


class Aim(Question[Table]):
    __slots__ = ("ability",)

    def __init__(self, ability: t.Spell | t.Act) -> None:
        self.ability = ability

    def run(self, table: Table) -> None:
        targets = self._targets(table)
        if len(targets) > 1:
            card = table.frame.this.card
            table.ask(self, Decision(card.owner, "choose", tuple(targets), card.key, self.ability.effects))
        elif targets:
            self._aim(table, *targets.popitem())

    def answer(self, table: Table, action: Action) -> None:
        self._aim(table, action, self._targets(table)[action])

    def _aim(self, table: Table, action: Action, card: Card) -> None:
        table.log("aim", action.seat, card.key, at=action.at, other=table.frame.this.card.key)
        _revise(table, target=table.ref(card))

    def _targets(self, table: Table) -> dict[Action, Card]:
        context, among = table.frame, self.ability.target
        cards = select(table, among, context) if among else []
        return {choice_of(table, context.seat, card): card for card in cards}


class _Announce(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        play = table.plays[-1]
        _revise(table, moment=fire(table, Occurrence(EVENT_OF[play.action.do], None, (play.this,))))


class Resolving(Step[Table]):
    __slots__ = ("ability", "runner")

    def __init__(self, ability: t.Spell | t.Act, runner: Runner) -> None:
        self.ability = ability
        self.runner = runner

    def run(self, table: Table) -> None:
        play, among = table.plays[-1], self.ability.target
        if play.is_nullified:
            return
        if among:
            aimed = play.target
            if aimed and not (table.is_current(aimed) and is_among(table, aimed.card, among, table.frame)):
                table.log("target-lost", play.action.seat, aimed.card.key)
                aimed = None
            table.note(that=(aimed,) if aimed else ())
        table.then(self.runner(self.ability.effects, False))


class Arriving(Step[Table]):
    __slots__ = ("terms",)

    def __init__(self, terms: Terms) -> None:
        self.terms = terms

    def run(self, table: Table) -> None:
        play = table.plays[-1]
        card, area = play.this.card, play.action.to or ITEM
        # A Counter can destroy a monster that was to transform.
        if play.is_nullified or not table.is_current(play.this):
            return
        if play.action.do == BUDDY_CALL:
            life.gain(table, card.owner, 1)
        if self.terms.on_top and (under := table.players[card.owner].areas[area]):
            moves.cover(table, under, card)
        arrive(table, card, area, self.terms.rested)


class _Finish(Step[Table]):
    __slots__ = ()

    def run(self, table: Table) -> None:
        play = table.plays[-1]
        card = play.this.card
        table.plays, table.frames = table.plays[:-1], table.frames[:-1]
        if table.place[card.index] != DECLARED or not table.is_current(play.this):
            return
        is_set = card.face.is_set and not play.is_nullified
        moves.move(table, card, SET if is_set else DROP)
        if is_set:
            table.log("set", card.owner, card.key)
            befall(table, "enters", [card])


ANNOUNCE: Final = _Announce()
ARRIVING: Final = Arriving(PLAIN)
FINISH: Final = _Finish()
