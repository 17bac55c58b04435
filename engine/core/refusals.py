"""What every game's refusals share."""

from typing import TypeAlias

import msgspec

from engine.core.messages import Action, Decision

Reason: TypeAlias = tuple[str, str]  # a rule, and a message


def not_an_option(decision: Decision, task: str) -> str:
    """The message of last resort. `task` is what the deciding seat must do."""
    return f"Here seat {decision.seat} must {task}."


def hint(decision: Decision | None, refused: Action) -> str:
    """For whoever wrote the action into a file: the option that it may have meant. It tells of a hand."""
    options = decision.options if decision else ()
    alike = [option for option in options if (option.seat, option.do) == (refused.seat, refused.do)]
    if not alike:
        return ""

    def likeness(option: Action) -> list[bool]:
        return [getattr(option, field) == getattr(refused, field) for field in ("card", "at", "to")]

    return f" The nearest option is {msgspec.json.encode(max(alike, key=likeness)).decode()}."
