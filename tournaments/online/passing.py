"""The steps that the server takes for a player. Never on account of a hidden card: its speed would tell."""

from engine.core.game import AnyGame
from engine.core.messages import PASS, TURN, Action, Decision
from tournaments.online.models import Table


def goes_by_itself(table: Table, live: AnyGame) -> Action | None:
    if not (decision := live.decision):
        return None
    if len(decision.options) == 1 and decision.prompt in table.rules.public_prompts:
        return decision.options[0]
    chair = table.seated[decision.seat]
    is_a_reply = decision.prompt in table.rules.reply_prompts
    is_ordered = decision.prompt in chair.passes or (chair.passes_ahead and is_a_reply)
    return Action(decision.seat, PASS) if is_ordered and may_keep_passing(live, decision) else None


def may_keep_passing(live: AnyGame, decision: Decision) -> bool:
    """Only in another player's turn, where one prompt comes again and again."""
    turn = next((event for event in reversed(live.state.events) if event.kind == TURN), None)
    return turn is not None and turn.seat != decision.seat and Action(decision.seat, PASS) in decision.options


def forget_passes(table: Table, *, at_turn_of: int | None = None) -> None:
    """All of them, or those that lapse as that seat's turn begins."""
    for chair in table.seated:
        still_ahead = chair.passes_ahead and at_turn_of not in (None, chair.number)
        if chair.passes or chair.passes_ahead != still_ahead:
            chair.passes, chair.passes_ahead = [], still_ahead
            chair.save(update_fields=["passes", "passes_ahead"])
