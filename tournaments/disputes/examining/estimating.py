"""An unfinished game, finished many times by bots."""

from collections.abc import Callable
from typing import Final, NamedTuple

import msgspec
from msgspec import structs

from engine.bots.estimates import NOTE, Estimate, Playouts
from engine.core.errors import NotAutomated
from engine.core.possibility import faults_of
from engine.core.randomness import derive
from engine.rulesets import RULE_SETS
from tournaments.disputes import reports
from tournaments.disputes.examining.line_ups import LineUp, line_up
from tournaments.disputes.examining.resolving import departures, impossible, missing_lists, strangers_in
from tournaments.disputes.examining.verifying import objection_to
from tournaments.disputes.examining.wording import warnings_about
from tournaments.disputes.models import Finding
from tournaments.disputes.reports import Chance, Report, Verdict, Workings
from tournaments.disputes.table import side_names

PLAYOUTS_A_PART: Final = 100


class Part(NamedTuple):
    number: int
    tally: Estimate  # of its own playouts
    report_on: Callable[[Estimate], Report]  # the sum of all the parts

    def added_to(self, finding: Finding) -> Estimate:
        """The first part replaces whatever a job that was cut short has left."""
        ours, rest = self.tally, _tally_of(finding) if self.number else Estimate()
        wins = ours.wins[0] + rest.wins[0], ours.wins[1] + rest.wins[1]
        games, draws = ours.games + rest.games, ours.draws + rest.draws
        return Estimate(games, wins, draws, ours.unfinished + rest.unfinished, ours.line)


def estimated(finding: Finding, part: int) -> Report | Part:
    """A report, if there is nothing to estimate."""
    seats = _of_position(finding) if finding.is_of_a_position else line_up(finding)
    if finding.is_of_a_position:
        rules = RULE_SETS[finding.position.rules]
        if faults := faults_of(rules, finding.position):
            return impossible(faults, finding.position)
    else:
        rules = RULE_SETS[finding.record.rules]
    if objection := objection_to(seats):
        return objection
    try:
        playouts = _playouts(finding)
        tally = _played(finding, playouts, part)
    except NotAutomated as error:
        return reports.not_automated(tuple(error.names))
    return Part(part, tally, lambda whole: _report(whole, side_names(seats.names, rules), seats, playouts))


def _of_position(finding: Finding) -> LineUp:
    position = finding.position
    strangers = strangers_in(position, (card.key for card in position.cards))
    its_own = departures(finding, strangers)
    return LineUp(
        position.names,
        (0, 1),
        (*missing_lists(position), *its_own),
        notes=tuple(strangers.notes),
        not_automated=strangers.not_automated,
        is_as_registered=not its_own,
    )


def _playouts(finding: Finding) -> Playouts:
    """The seed is the match's, so that neither asking again nor a new case rolls the dice anew."""
    case = finding.case
    seed = derive(case.event.seed, "estimate", case.match_id or 0, case.board)
    if finding.is_of_a_position:
        return Playouts.of_position(RULE_SETS[finding.position.rules], finding.position, seed)
    return Playouts.of_record(RULE_SETS[finding.record.rules], finding.record, seed, finding.after)


def _played(finding: Finding, playouts: Playouts, part: int) -> Estimate:
    """The first part looks for the line, and the others keep to it."""
    first = part * PLAYOUTS_A_PART
    count = min(PLAYOUTS_A_PART, finding.playouts - first)
    return structs.replace(
        playouts.extended(Estimate(first, line=_tally_of(finding).line), count), games=count
    )


def _tally_of(finding: Finding) -> Estimate:
    return msgspec.convert(finding.tally or {}, Estimate)


def _report(tally: Estimate, sides: list[str], seats: LineUp, playouts: Playouts) -> Report:
    chances = tuple(
        Chance(name, tally.wins[side], tally.win_chance[side], tally.interval_of(side))
        for side, name in enumerate(sides)
    )
    caveats = [NOTE, *seats.caveats, *warnings_about(playouts)]
    if tally.draws or tally.unfinished:
        caveats.append(f"{tally.draws} were drawn and {tally.unfinished} ran past the engine's limit.")
    best = max(chances, key=lambda each: each.wins)
    figures = f"{best.percent} of {tally.games:,} playouts ({best.range})"
    if tally.favourite is None:
        verdict, headline = (
            Verdict.TOO_CLOSE,
            f"Neither side is a clear favourite: {best.name} won {figures}.",
        )
    else:
        verdict, headline = Verdict.FAVOURITE, f"The favourite is {best.name}, who won {figures}."
    return Report(
        verdict,
        headline,
        tuple(caveats),
        seats.side(tally.favourite),
        chances=chances,
        is_exact=seats.is_as_registered and not playouts.blanks,
        workings=Workings(seats.notes),
    )
