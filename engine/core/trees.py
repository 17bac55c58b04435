"""What the ability trees of all games share."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, json, structs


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


def as_data(value: object) -> Any:
    """As it would come back from JSON. `msgspec.to_builtins` keeps tuples, which stored lists never equal."""
    return json.decode(json.encode(value))
