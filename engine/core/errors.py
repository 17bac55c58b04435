"""The three ways in which the engine says no."""

from collections.abc import Iterable


class EngineError(Exception):
    pass


class Malformed(EngineError):
    """A record, deck or position that cannot be understood."""


class BadPosition(Malformed):
    """A position that is written wrongly, or that no game could reach."""

    def __init__(self, place: str, reason: str) -> None:
        super().__init__(f"{place}: {reason}")
        self.place = place
        self.reason = reason


class NoSuchCard(BadPosition):
    def __init__(self, place: str, key: str, hint: str = "") -> None:
        super().__init__(place, f"there is no card “{key[:100]}”.{hint}")
        self.key = key


class IllegalAction(EngineError):
    """A well-formed action that the rules forbid here."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(f"{message} ({rule})")
        self.rule = rule
        self.message = message


class IllegalEntry(IllegalAction):
    """One among the `actions` of a file."""

    def __init__(self, index: int, rule: str, message: str) -> None:
        super().__init__(rule, f"actions[{index}] is illegal. {message}")
        self.index = index


class NotAutomated(EngineError):
    """Cards whose abilities the engine cannot play. It never plays them as blanks."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(set(names))
        super().__init__("These cards are not automated: " + "; ".join(self.names))
