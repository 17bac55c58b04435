"""What the ability trees of all games share."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct, json, structs

Tree = TypeVar("Tree")


def _kebab_case(class_name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", class_name).lower()


class Node(
    Struct, frozen=True, tag_field="is", tag=_kebab_case, omit_defaults=True, forbid_unknown_fields=True
):
    """An immutable part of an ability. In JSON, `CounterBlast(2)` is {"is": "counter-blast", "count": 2}.

    msgspec omits a default by identity, so only None, False, small numbers and empty values may be defaults.
    With any other, equal trees could give different bytes.
    """


def nodes_in(tree: object) -> Iterator[Node]:
    """Every node of a tree, or of a tuple of trees."""
    if isinstance(tree, Node):
        yield tree
        tree = structs.astuple(tree)
    if isinstance(tree, tuple):
        for branch in tree:
            yield from nodes_in(branch)


def rewritten(tree: Tree, change: Callable[[Any], Any], sparing: tuple[type[Node], ...] = ()) -> Tree:
    """With every node changed, the inner ones first. A node of a spared kind stays whole."""
    if isinstance(tree, tuple):
        return cast(Tree, tuple(rewritten(branch, change, sparing) for branch in tree))
    if isinstance(tree, Node) and not isinstance(tree, sparing):
        return cast(Tree, change(type(tree)(*rewritten(structs.astuple(tree), change, sparing))))
    return tree


def as_data(value: object) -> Any:
    """As it would come back from JSON. `msgspec.to_builtins` keeps tuples, which stored lists never equal."""
    return json.decode(json.encode(value))
