"""Walking a tree's own nodes. An ability that it grants is finished, and has its own "you" and "it"."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import structs

from engine.core import trees
from engine.core.trees import Node
from engine.vanguard.abilities import trees as t

Tree = TypeVar("Tree")


def rewritten(tree: Tree, change: Callable[[Node], Node]) -> Tree:
    return trees.rewritten(tree, change, sparing=(t.Gains,))


def own_nodes(tree: object) -> Iterator[Node]:
    if isinstance(tree, Node) and not isinstance(tree, t.Gains):
        yield tree
        tree = structs.astuple(tree)
    if isinstance(tree, tuple):
        for branch in tree:
            yield from own_nodes(branch)


def from_the_other_side(tree: Tree) -> Tree:
    return rewritten(tree, _other_side)


def _other_side(node: Node) -> Node:
    if isinstance(node, t.Cards | t.During) and node.whose in ("you", "opponent"):
        return structs.replace(node, whose="you" if node.whose == "opponent" else "opponent")
    return node
