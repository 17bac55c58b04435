"""Failures that are expected, and whose messages are written for the user."""


class Refused(Exception):
    """The request is understood but cannot be carried out. Nothing has changed."""


class Conflict(Refused):
    """Somebody else's change came first."""


class Stale(Conflict):
    def __init__(self, fingerprint: str) -> None:
        super().__init__("This was changed elsewhere since you opened it. Save again to replace that change.")
        self.fingerprint = fingerprint


class Unconfirmed(Conflict):
    """The change would take more with it than was asked for. The message says what."""


class Unexplained(Unconfirmed):
    """It goes ahead only with a reason, given as `override`."""


class Unreadable(Refused):
    def __init__(self, source: str, cause: str, *, line: int | None = None) -> None:
        place = source if line is None else f"{source}, line {line}"
        super().__init__(f"{place}: {cause}")
