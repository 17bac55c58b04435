"""What a judge reads beside a report: the play step by step, and the rulings that bear on it."""

from typing import Any, Final, NamedTuple

from msgspec import structs

from decks.cards.models import Card
from decks.games.base import Game
from decks.rulings.models import Mention, Ruling, Tag
from decks.rulings.proofs import Run
from decks.rulings.steps import Walkthrough
from engine.core.narration import Line
from engine.core.positions import AnyPosition
from engine.core.records import Record
from engine.core.walks import walk
from engine.rulesets import RULE_SETS
from foundation.files.text import is_text
from tournaments.disputes.models import Finding
from tournaments.disputes.reports import Report, Verdict
from tournaments.play.story import site_game_of
from tournaments.play.timelines import as_far_as_it_goes

MOST_RULINGS: Final = 6


def as_played(position: AnyPosition) -> AnyPosition:
    """It expects nothing but what the engine does with it."""
    moves = tuple(
        structs.replace(frame.move, refused=frame.refusal.rule if frame.refusal else None, expect={})
        for frame in walk(RULE_SETS[position.rules], position).frames
        if frame.move
    )
    return structs.replace(position, actions=moves, expect={})


def walkthrough_of(finding: Finding, report: Report, step: str | None) -> Walkthrough | None:
    """Without a verdict it stops before the play in doubt, where an unknown card would pass for a blank."""
    if finding.kind != Finding.Kind.POSITION or report.at is None:
        return None
    position = as_played(finding.position)
    if report.verdict == Verdict.NONE:
        position = structs.replace(position, actions=position.actions[: max(report.at - 1, 0)])
    rules = RULE_SETS[position.rules]
    run = Run(rules, position, walk(rules, position))
    return Walkthrough(run, site_game_of(rules.name), str(report.at) if step is None else step)


class Action(NamedTuple):
    number: int  # from 1
    who: str
    words: Line
    lines: list[Line]


class Course(NamedTuple):
    actions: list[Action]  # as far as they are legal
    at: int
    view: object  # with every hand, after `at` actions


def course_of(record: Record[Any], names: tuple[str, ...], at: int) -> Course | None:
    """Too large an `at` means the end. None if the record cannot even begin."""
    rules, cards = RULE_SETS[record.rules], record.cards_by_key()
    actions, told, shown = [], 0, None
    for number, (game, prompt) in enumerate(as_far_as_it_goes(rules, record)):
        if number:
            action = record.actions[number - 1]
            lines = [rules.narrate(event, cards, names) for event in game.state.events[told:]]
            actions.append(Action(number, names[action.seat], rules.word(action, prompt, cards), lines))
        if number <= at:
            shown = number, rules.open_view(game.state)
        told = len(game.state.events)
    return Course(actions, *shown) if shown else None


def cards_of(report: Report, game: Game) -> list[Card]:
    """Those of the library that the disputed play involves, the played ones first."""
    keys = [key for key in report.workings.cards if is_text(key)]
    return sorted(Card.objects.filter(game=game.slug, key__in=keys), key=lambda card: keys.index(card.key))


def rulings_on(report: Report, game: Game) -> list[Ruling]:
    """Those on both a card and the deciding rule come first, then on either, then on any rule applied."""
    rulings = Ruling.objects.current().filter(game=game.slug)
    on_cards = rulings.filter(pk__in=Mention.objects.of(*cards_of(report, game)).values("ruling"))
    by_bearing = (
        on_cards.tagged(Tag.Kind.RULE, report.rule),
        rulings.tagged(Tag.Kind.RULE, report.rule)[: MOST_RULINGS // 2],
        on_cards,
        rulings.tagged(Tag.Kind.RULE, *report.workings.rules),
    )
    return list(dict.fromkeys(each for found in by_bearing for each in found[:MOST_RULINGS]))[:MOST_RULINGS]
