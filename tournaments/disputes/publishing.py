"""A decision as a ruling. Rulings are public, so nothing of the players or their lists goes with it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from msgspec import structs

from decks.rulings import questions, services
from decks.rulings.checking import Entry
from decks.rulings.contents import MAX_SOURCE
from engine.core import positions
from engine.core.boards import UNKNOWN
from engine.rulesets import RULE_SETS
from foundation.accounts.actors import Actor, is_judge
from foundation.errors import Conflict, Refused
from tournaments.disputes.access import require_case_judge
from tournaments.disputes.changing import lock_case, log_case
from tournaments.disputes.explaining import as_played
from tournaments.disputes.models import Case, Decision, Finding
from tournaments.disputes.reports import Verdict


def showable(case: Case) -> list[Finding]:
    """The findings whose positions a ruling can play, newest first."""
    findings = case.findings.filter(kind=Finding.Kind.POSITION).order_by("-pk")
    return [
        each for each in findings if each.report and each.report.verdict in (Verdict.LEGAL, Verdict.ILLEGAL)
    ]


def decision_to_publish(case: Case, by: Actor) -> Decision:
    decision = case.decisions.last()
    if decision is None or case.state != Case.State.DECIDED:
        raise Refused("Only a case that is decided can be published.")
    if ruling := decision.published_as:
        raise Conflict(f"The decision is published already, at {ruling.get_absolute_url()}.")
    if decision.question and not is_judge(by):
        raise Conflict("The decision has been proposed to the rules judges already.")
    return decision


@transaction.atomic
def publish_decision(
    *,
    case: Case,
    question: str,
    answer: str,
    cards: Sequence[str] = (),
    rules: Sequence[str] = (),
    finding: int | None = None,
    by: Actor,
) -> Decision:
    """Anybody can found an organisation, so its judge only proposes the ruling to the site's rules judges."""
    require_case_judge(by, case)
    lock_case(case)
    decision, event = decision_to_publish(case, by), case.event
    game = event.format.of_game
    if is_judge(by):
        entry = Entry(
            question=question,
            answer=answer,
            source=f"A judge's decision at {event}, {event.organisation}"[:MAX_SOURCE],
            date=timezone.localdate(decision.at, event.zone),
            cards=cards,
            rules=rules,
            position="" if finding is None else _anonymous(_chosen(case, finding)),
        )
        proposal = decision.question if decision.question and not decision.question.answered_at else None
        decision.ruling = services.publish(game=game, entry=entry, answers=proposal, by=by)
        log_case(by, case, "published a ruling from")
    elif finding is not None:
        raise Refused("Only a rules judge can publish a position.")
    else:
        text = f"{question.strip()}\n\nDecided at {event}: {answer.strip()}"
        decision.question = questions.ask(game=game, text=text, cards=cards, rules=rules, by=by)
        log_case(by, case, "proposed a ruling from")
    decision.save(update_fields=["ruling", "question"])
    return decision


def _chosen(case: Case, pk: int) -> Finding:
    if not case.has_its_result:
        raise Refused("A position shows the hands, so publish it once the match has its result.")
    if chosen := next((each for each in showable(case) if each.pk == pk), None):
        return chosen
    raise Refused("The case has no such position with a verdict.")


def _anonymous(finding: Finding) -> str:
    """Without names, notes or lists, and with only the cards that its board and its plays name."""
    position = as_played(finding.position)
    rules = RULE_SETS[position.rules]
    pool = positions.pool_of(rules, position)
    board = positions.board_of(rules, position, pool)
    named = {*positions.keys_named(rules, board, pool), *(move.card for move in position.actions)} - {UNKNOWN}
    cards = tuple(card for card in position.cards if card.key in named)
    moves = tuple(structs.replace(move, note="") for move in position.actions)
    bare = structs.replace(position, board=board, actions=moves, names=(), decks=(), cards=cards)
    return positions.encode(bare)
