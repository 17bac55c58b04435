"""A position judged: is it possible, are its plays legal, and what follows?"""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from decks.rulings.proofs import require_modest_log
from decks.rulings.steps import with_names
from engine.core.boards import UNKNOWN
from engine.core.game import AnyRules
from engine.core.lists import Fault
from engine.core.positions import AnyPosition, keys_named, pool_of
from engine.core.resolving import Resolution, resolve
from engine.core.walks import Walk
from engine.rulesets import RULE_SETS
from foundation.wording import some_of
from tournaments.disputes import reports
from tournaments.disputes.examining.strangers import Strangers, strangers_among
from tournaments.disputes.examining.wording import options_in_words
from tournaments.disputes.models import Finding
from tournaments.disputes.reports import Report, Verdict, Workings
from tournaments.disputes.table import side_names, table_of
from tournaments.play.story import site_game_of

_SIDE: Final = re.compile(r"(?:board\.sides|decks)\[(\d)\]\.?([a-z_]*).*")


def resolved(finding: Finding) -> Report:
    position = finding.position
    rules = RULE_SETS[position.rules]
    named = keys_named(rules, position.board, pool_of(rules, position)) | {m.card for m in position.actions}
    strangers = strangers_in(position, named)
    found = resolve(rules, position)
    if found.faults:
        return impossible(found.faults, position)
    if manual := tuple(sorted({*found.not_automated, *strangers.not_automated})):
        return reports.not_automated(manual)
    assert found.walk
    require_modest_log(found.walk)
    caveats = (*missing_lists(position), *departures(finding, strangers))
    return _of_the_walk(found, found.walk, rules, caveats, strangers)


def strangers_in(position: AnyPosition, keys: Iterable[str | None]) -> Strangers:
    wanted = set(keys)
    cards = [card for card in position.cards if card.key in wanted]
    return strangers_among(cards, RULE_SETS[position.rules], site_game_of(position.rules))


def missing_lists(position: AnyPosition) -> tuple[str, ...]:
    listed = {seat for seat, deck in enumerate(position.decks) if deck.cards}
    without = [name for seat, name in enumerate(position.names) if seat not in listed]
    return (f"There is no list to check the cards of {' or '.join(without)} against.",) if without else ()


def departures(finding: Finding, strangers: Strangers) -> tuple[str, ...]:
    """Where a position brings its own cards or lists, the answer may not be this table's."""
    lists = zip(finding.position.decks, table_of(finding.case).lists, strict=False)
    found = {
        "The position defines some of its cards itself, otherwise than the library.": strangers.notes,
        "The position's lists are not the registered ones.": any(
            registered.cards and given.cards != registered.cards for given, registered in lists
        ),
    }
    return tuple(caveat for caveat, holds in found.items() if holds)


def impossible(faults: Sequence[Fault], position: AnyPosition) -> Report:
    notes = tuple(_in_words(fault, position.names) for fault in faults)
    return Report(Verdict.IMPOSSIBLE, "No game can have reached this position.", workings=Workings(notes))


def _in_words(fault: Fault, names: Sequence[str]) -> str:
    reason = with_names(fault.reason, names)
    if (side := _SIDE.fullmatch(fault.place)) and int(side[1]) < len(names):
        return f"{names[int(side[1])]}{side[2] and ', '}{side[2].replace('_', ' ')}: {reason}"
    return f"{fault.place}: {reason}"


def _of_the_walk(
    found: Resolution, walk: Walk, rules: AnyRules, caveats: tuple[str, ...], strangers: Strangers
) -> Report:
    refused = next((number for number, frame in enumerate(walk.frames) if frame.refusal), None)
    frame, cards = walk.frames[refused or -1], {**rules.starter_cards, **walk.cards}
    refusal = frame.refusal if found.is_legal is False else None
    lines = [rules.narrate(event, cards, walk.names) for each in walk.frames[:0:-1] for event in each.events]
    played = [each.action.card for each in walk.frames[::-1] if each.action]
    spoken_of = [part.key for line in lines for part in line.parts if not isinstance(part, str)]
    applied = [refusal.rule if refusal else "", *(line.rule for line in lines)]
    workings = Workings(
        notes=(
            *([with_names(refusal.message, walk.names)] if refusal else []),
            *_doubts(found),
            *strangers.notes,
        ),
        tried=str(rules.word(frame.action, frame.prompt, cards)) if refusal and frame.action else "",
        legal=options_in_words(rules, frame.legal, frame.prompt, cards, walk.names) if refusal else (),
        cards=tuple(dict.fromkeys(key for key in (*played, *spoken_of) if key and key != UNKNOWN)),
        rules=tuple(dict.fromkeys(filter(None, applied))),
    )
    if found.is_legal is None:
        headline = "The answer hangs on a card that is left unknown, so the engine gives no verdict."
        return Report(Verdict.NONE, headline, caveats, at=found.doubts[0].frame, workings=workings)
    if refusal and frame.action:
        headline = f"Play {refused}, by {walk.names[frame.action.seat]}, is illegal under {refusal.rule}."
        return Report(Verdict.ILLEGAL, headline, caveats, at=refused, rule=refusal.rule, workings=workings)
    verdict, headline = _legal(len(walk.frames) - 1)
    side = found.outcome.winner if found.outcome else None
    headline += _what_follows(found, side_names(walk.names, rules))
    return Report(verdict, headline, caveats, side, at=len(walk.frames) - 1, workings=workings)


def _doubts(found: Resolution) -> list[str]:
    return [
        (f"Play {doubt.frame}: " if doubt.frame else "")
        + doubt.reason
        + (
            f" It would go otherwise with: {some_of([f'“{key}”' for key in doubt.cards], most=12)}."
            if doubt.cards
            else ""
        )
        for doubt in found.doubts
    ]


def _legal(plays: int) -> tuple[Verdict, str]:
    if not plays:
        return Verdict.POSSIBLE, "The position is possible."
    return (
        Verdict.LEGAL,
        f"The position is possible, and {'the play' if plays == 1 else 'every play'} is legal.",
    )


def _what_follows(found: Resolution, sides: list[str]) -> str:
    if found.doubts:
        return " What follows hangs on a card that is left unknown."
    if found.outcome is None:
        return ""
    if found.outcome.winner is not None:
        return f" It ends in victory for {sides[found.outcome.winner]}, by {found.outcome.rule}."
    return (
        " The game is then drawn." if found.outcome.result == "draw" else " It runs past the engine's limit."
    )
