"""A record played again: its true winner, or its first illegal action."""

from typing import Any

from msgspec import structs

from decks.rulings.steps import with_names
from engine.core.errors import NotAutomated
from engine.core.game import AnyRules
from engine.core.messages import CONCEDE, TIME_OUT, Action, Outcome
from engine.core.records import Record
from engine.core.replay import FirstIllegal, replay
from engine.rulesets import RULE_SETS
from foundation.wording import counted
from tournaments.disputes import reports
from tournaments.disputes.examining.line_ups import LineUp, line_up
from tournaments.disputes.examining.wording import options_in_words
from tournaments.disputes.models import Finding
from tournaments.disputes.reports import Report, Verdict, Workings
from tournaments.disputes.table import side_names

_GIVEN_UP = {CONCEDE: ", by concession", TIME_OUT: ", on time"}


def verified(finding: Finding) -> Report:
    record, seats = finding.record, line_up(finding)
    if objection := objection_to(seats):
        return objection
    rules = RULE_SETS[record.rules]
    try:
        played = replay(rules, record)
    except NotAutomated as error:
        return reports.not_automated(tuple(error.names))
    if played.first_illegal:
        report = _illegal(played.first_illegal, record, rules, seats)
        if finding.evidence_id is None:
            note = "The site refereed this game, so the engine's rules have changed since, or its record has."
            return structs.replace(report, caveats=(note,))
        return report
    return _valid(played.outcome, record, rules, seats)


def objection_to(seats: LineUp) -> Report | None:
    if seats.not_automated:
        return reports.not_automated(seats.not_automated)
    if seats.objection:
        return Report(Verdict.NONE, seats.objection, workings=Workings(notes=seats.notes))
    return None


def _illegal(fault: FirstIllegal, record: Record[Any], rules: AnyRules, seats: LineUp) -> Report:
    action, cards = record.actions[fault.index], record.cards_by_key()
    who = f", by {seats.names[action.seat]}," if action.seat in rules.seating.seats else ""
    workings = Workings(
        notes=(with_names(fault.message, seats.names),),
        tried=str(rules.word(action, fault.prompt, cards)),
        legal=options_in_words(rules, fault.legal, fault.prompt, cards, seats.names),
        cards=(action.card,) if action.card and action.card in cards else (),
        rules=(fault.rule,),
    )
    headline = f"Action {fault.index + 1}{who} is illegal under {fault.rule}."
    return Report(
        Verdict.ILLEGAL, headline, seats.caveats, at=fault.index, rule=fault.rule, workings=workings
    )


def _valid(outcome: Outcome | None, record: Record[Any], rules: AnyRules, seats: LineUp) -> Report:
    sides, caveats = side_names(seats.names, rules), seats.caveats
    if record.outcome and record.outcome != outcome:
        caveats = (f"The file claims otherwise: {_ending(record.outcome, sides, ())}", *caveats)
    headline = f"No illegal action in {counted(len(record.actions), 'action')}. "
    headline += _ending(outcome, sides, record.actions)
    if outcome is None or outcome.result == "unfinished":
        return Report(Verdict.UNFINISHED, headline, caveats)
    side, workings = seats.side(outcome.winner), Workings(rules=(outcome.rule,))
    return Report(Verdict.VALID, headline, caveats, side, rule=outcome.rule, workings=workings)


def _ending(outcome: Outcome | None, sides: list[str], actions: tuple[Action, ...]) -> str:
    if outcome is None:
        return "The record stops before the game's end."
    if outcome.winner in (0, 1):
        how = _GIVEN_UP.get(actions[-1].do, f", by {outcome.rule}") if actions else ""
        return f"Victory for {sides[outcome.winner]}{how}."
    return "The game is drawn." if outcome.result == "draw" else "The game ran past the engine's limit."
