"""A format's rules and restrictions, as data."""

from msgspec import Struct

MAIN = "main"


class Quota(Struct, frozen=True):
    """How many cards with a trait a deck holds."""

    code: str
    trait: str
    noun: str
    most: int
    least: int = 0

    @property
    def bound(self) -> str:
        return f"{'exactly' if self.least == self.most else 'at most'} {self.most}"

    def __str__(self) -> str:
        return f"{self.bound.capitalize()} {self.noun}"


class Role(Struct, frozen=True):
    """A part that one of the deck's cards must be able to play. A list may name it, in the zone `code`."""

    code: str
    name: str
    trait: str
    needs: str


class Rules(Struct, frozen=True):
    eras: tuple[str, ...]
    size: int
    copies: int
    quotas: tuple[Quota, ...] = ()
    roles: tuple[Role, ...] = ()

    @property
    def zones(self) -> tuple[str, ...]:
        return (MAIN, *(role.code for role in self.roles))


class NotAs(Struct, frozen=True, tag_field="kind", tag="not-as"):
    names: tuple[str, ...]
    role: str

    def __str__(self) -> str:
        return f"Not as {self.role.replace('-', ' ')}: {'; '.join(self.names)}"


class Total(Struct, frozen=True, tag_field="kind", tag="total"):
    """At most so many from a group. A ban is a total of 0, and a limit is a group of one."""

    names: tuple[str, ...]
    most: int

    def __str__(self) -> str:
        return f"At most {self.most} in all of: {'; '.join(self.names)}"


Restriction = NotAs | Total
