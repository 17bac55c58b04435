"""What the ability trees of all games share."""

import re
from collections.abc import Iterator

from msgspec import Struct, structs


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
