"""From what somebody asks for to a plan, or to a refusal that says what stands in the way."""

from typing import Any, NamedTuple

from msgspec import structs

from decks.builder.lines import differences
from decks.builder.services import require_deck_owner
from decks.formats.rules import MAIN
from engine.core.decks import Deck as EngineDeck
from engine.core.decks import on_the_same_shuffles
from engine.core.errors import EngineError
from engine.core.game import start
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import SYSTEM, Actor, user_of
from foundation.errors import Refused
from foundation.wording import one_of, printable
from tournaments.events.models import new_seed
from tournaments.lab.entrants import STARTERS, Entrant, Field, find_field, require_deck
from tournaments.lab.limits import GUESTS_SHARE, MAX_ROUND_ROBIN, PACES
from tournaments.lab.plans import Plan

_MOST_FAULTS = 8


class Terms(NamedTuple):
    """Decks and events are named by code or address, and starter decks by slug."""

    deck: str
    against: str = STARTERS
    games: int | None = None  # of each matchup
    bot: str = "standard"
    rules: str = ""  # by default, those of the deck's format
    partner: str = ""  # a deck without one is partnered by its own copy
    opposing_partner: str = ""
    before: int | None = None  # the number of a revision, to try a change
    after: int | None = None  # by default, the latest
    round_robin: bool = False
    leave_out: bool = False  # the field's decks that cannot be played
    seed: str = ""


class Proposal(NamedTuple):
    title: str
    subject: Entrant
    plan: Plan[Any]
    names: list[str]
    changes: list[tuple[int, str]] | None
    caveats: list[str]


def propose(terms: Terms, by: Actor) -> Proposal:
    subject = require_deck(terms.deck, by)
    rules = _rules_for(subject, terms.rules)
    size = len(RULE_SETS[rules].seating.teams[0])
    if size == 1 and (terms.partner or terms.opposing_partner):
        raise Refused("Only a Tag Fight has partners.")
    revisions = _revisions(subject, terms, by)
    field = find_field(terms.against, subject.game, by, in_teams=size > 1)
    partner, theirs = ([require_deck(x, by)] if x else [] for x in (terms.partner, terms.opposing_partner))
    _require_playable([*revisions, *partner, *theirs], like=subject)
    field = _playable_part(field, like=subject, leave_out=terms.leave_out)
    teams = [*([each, *partner] for each in revisions), *([*side, *theirs][:size] for side in field.sides)]
    if terms.round_robin and (len(revisions) > 1 or len(teams) > MAX_ROUND_ROBIN):
        raise Refused(
            f"A table of every matchup takes one revision and {MAX_ROUND_ROBIN - 1} opponents at most."
        )
    plan = Plan(
        rules,
        terms.bot,
        printable(terms.seed) or new_seed()[:16],
        _seated(teams, len(revisions), size),
        len(revisions),
        terms.round_robin,
        games=1,
    )
    plan = structs.replace(plan, games=_games_a_matchup(plan, terms.games, by))
    caveats = [caveat for team in teams for each in team for caveat in each.contents.caveats]
    _require_that_it_starts(plan)
    return Proposal(
        f"{'A change to ' * (len(revisions) - 1)}{subject.name} against {field.name}",
        subject,
        plan,
        [" and ".join(each.name for each in team) for team in teams],
        changes_between(*revisions) if len(revisions) > 1 else None,
        list(dict.fromkeys([*field.caveats, *caveats])),
    )


def most_games(bot: str, by: Actor) -> int:
    return PACES[bot].most_games // (1 if by is SYSTEM or user_of(by) else GUESTS_SHARE)


def changes_between(before: Entrant, after: Entrant) -> list[tuple[int, str]]:
    return [
        (line.count, line.name if line.zone == MAIN else f"{line.name} ({line.zone.replace('-', ' ')})")
        for line in differences(before.contents.lines, after.contents.lines)
    ]


def _rules_for(subject: Entrant, asked: str) -> str:
    if not subject.contents.format.rule_set:
        raise Refused(subject.fault)
    if asked and asked not in subject.game.rule_sets:
        raise Refused(f"{subject.name} can be played as {one_of(subject.game.rule_sets)}.")
    return asked or subject.contents.format.rule_set


def _revisions(subject: Entrant, terms: Terms, by: Actor) -> list[Entrant]:
    if terms.before is None:
        if terms.after is not None:
            raise Refused("Say which revision to compare it with.")
        return [subject]
    if (deck := subject.deck) is None:
        raise Refused("A starter deck has no revisions. Take it, and change your copy.")
    require_deck_owner(by, deck)  # nobody else sees its history
    found = []
    for number in (terms.before, terms.after or deck.latest().number):
        if (revision := deck.revisions.filter(number=number).first()) is None:
            raise Refused(f"{deck.name} has no revision {number}.")
        found.append(Entrant.of_revision(deck, revision))
    return found


def _faults_of(entrants: list[Entrant], like: Entrant) -> list[str]:
    faults = (x.fault if x.game is like.game else f"{x.name} is a deck of another game." for x in entrants)
    return list(dict.fromkeys(filter(None, faults)))


def _require_playable(entrants: list[Entrant], like: Entrant) -> None:
    if faults := _faults_of(entrants, like):
        raise Refused(" ".join(faults))


def _playable_part(field: Field, *, like: Entrant, leave_out: bool) -> Field:
    playable = [side for side in field.sides if not _faults_of(side, like)]
    faults = _faults_of([each for side in field.sides for each in side], like)
    if faults and not (leave_out and playable):
        more = [f"So it is with {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        way_out = ["You can choose to leave such decks out."] if playable else []
        raise Refused(" ".join([*faults[:_MOST_FAULTS], *more, *way_out]))
    return Field(field.name, playable, (*field.caveats, *(f"Left out: {fault}" for fault in faults)))


def _seated(teams: list[list[Entrant]], revisions: int, size: int) -> tuple[tuple[EngineDeck[Any], ...], ...]:
    decks = [[each.for_engine() for each in team] for team in teams]
    if revisions > 1:
        decks[0][0], decks[1][0] = on_the_same_shuffles(decks[0][0], decks[1][0])
    return tuple(tuple((team * size)[:size]) for team in decks)


def _games_a_matchup(plan: Plan[Any], asked: int | None, by: Actor) -> int:
    pace, most = PACES[plan.bot], most_games(plan.bot, by)
    room = most // plan.matchups
    if asked and asked > room:
        raise Refused(
            f"That makes {asked * plan.matchups:,} games, and a study with the {plan.bot} bot can have "
            f"{most:,}{'' if most == pace.most_games else ' without an account'}. "
            f"Ask for {room:,} games a matchup, or fewer."
        )
    return asked or min(pace.usual_games, room)


def _require_that_it_starts(plan: Plan[Any]) -> None:
    """So that a refusal comes at once."""
    try:
        for side in plan.sides:
            start(RULE_SETS[plan.rules], plan.sides[0] + side, plan.seed)
    except EngineError as error:
        raise Refused(str(error)) from None
