"""The figures and marks of a written board that a tap changes. Each knows where the file keeps it."""

from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

Data: TypeAlias = dict[str, Any]  # a board or one of its sides, as in a position's file
Path: TypeAlias = tuple[str, ...]


def value_at(data: Data, path: Path, default: Any = None) -> Any:
    for key in path[:-1]:
        data = data.get(key, {})
    return data.get(path[-1], default)


def put_at(data: Data, path: Path, value: object, default: object = None) -> None:
    """A default is left out, and so is an object that has become empty, as a person would write it."""
    key, rest = path[0], path[1:]
    if rest:
        inner = data.get(key, {})
        put_at(inner, rest, value, default)
        value, default = inner, {}
    if value == default:
        data.pop(key, None)
    else:
        data[key] = value


@dataclass(frozen=True)
class Dial:
    """A whole number."""

    label: str
    path: Path
    steps: tuple[int, ...] = (-1, 1)
    least: int = 0
    most: int = 999

    is_switch: ClassVar[bool] = False

    def read(self, data: Data) -> int:
        return int(value_at(data, self.path, 0))

    def write(self, data: Data, value: int) -> None:
        put_at(data, self.path, value, 0)

    def said(self, value: int) -> str:
        return f"{value} {self.label.lower()}"


@dataclass(frozen=True)
class Switch(Dial):
    """On or off."""

    most: int = 1

    is_switch: ClassVar[bool] = True

    def write(self, data: Data, value: int) -> None:
        put_at(data, self.path, bool(value), False)

    def said(self, value: int) -> str:
        return self.label.lower()


@dataclass(frozen=True, kw_only=True)
class Listed(Switch):
    """On while a list holds `member`."""

    member: str

    def read(self, data: Data) -> int:
        return int(self.member in value_at(data, self.path, []))

    def write(self, data: Data, value: int) -> None:
        others = [each for each in value_at(data, self.path, []) if each != self.member]
        put_at(data, self.path, others + [self.member] * value, [])


@dataclass(frozen=True, kw_only=True)
class Gift(Dial):
    """The sum of the ability trees of one kind in a list of what a card was given."""

    kind: str

    def read(self, data: Data) -> int:
        return sum(tree["amount"] for tree in value_at(data, self.path, []) if self._is_plain(tree))

    def write(self, data: Data, value: int) -> None:
        others = [tree for tree in value_at(data, self.path, []) if not self._is_plain(tree)]
        put_at(data, self.path, others + [{"is": self.kind, "amount": value}] * bool(value), [])

    def said(self, value: int) -> str:
        return f"{value:+} {self.label.lower()}"

    def _is_plain(self, tree: Data) -> bool:
        """A file may also give an amount that hangs on the table, which no dial can show."""
        return tree.keys() == {"is", "amount"} and tree["is"] == self.kind and isinstance(tree["amount"], int)
