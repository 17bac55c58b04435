"""The refusal of last resort, where a game knows no more particular reason."""

from typing import TypeAlias

import msgspec

from engine.core.messages import Action, Decision

Reason: TypeAlias = tuple[str, str]  # a rule, and a message


def not_an_option(decision: Decision, action: Action, task: str) -> str:
    """`task` is what the deciding seat must do. No other seat hears of an option: it tells of a hand."""
    message = f"Here seat {decision.seat} must {task}."
    if action.seat != decision.seat:
        return message

    def likeness(option: Action) -> list[bool]:
        return [getattr(option, field) == getattr(action, field) for field in ("do", "card", "at", "to")]

    given, nearest = (
        msgspec.json.encode(each).decode() for each in (action, max(decision.options, key=likeness))
    )
    return f"{message} {given} is no option; the nearest is {nearest}."
