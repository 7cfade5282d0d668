"""What crosses the edge of a graph. See Note [Captures].

Inside a graph, its inputs know nothing of each other: neither that one was computed from another,
nor that two share memory. The checks here refuse a graph whose results would depend on that.
"""

from collections.abc import Collection, Sequence
from typing import Any

from oarlock._autograd.writes import overwrite
from oarlock._core.context import is_recording, recording
from oarlock._core.tensor import Tensor
from oarlock._graph.builder import Builder, Capture
from oarlock._graph.values import Untraceable


def check_gradients_stay_inside(inputs: Sequence[Tensor], asked: Collection[int]) -> None:
    """`paddle.grad` was asked about these inputs, so no other input may come from them."""
    targets = {node: index for index in asked if (node := inputs[index]._node)}
    oldest = min((node.time for node in targets), default=0)
    stack: list[Any] = []
    for index, x in enumerate(inputs):
        if x._node is not None:
            stack += x._node.parents() if targets.get(x._node) == index else [x._node]
    seen = set()
    while stack:
        node = stack.pop()
        if node in targets:
            raise Untraceable(
                "paddle.grad needs the history of a tensor that was computed outside of the traced "
                "function, branch or loop that calls it"
            )
        if node not in seen and node.time > oldest:
            seen.add(node)
            stack += node.parents()


def check_closed(builder: Builder) -> None:
    """Refuse a branch or a loop body that relies on ties between what it captured."""
    captures = list(builder.captures.values())
    asked = [at for at, c in enumerate(captures) if c.stand_in._node in builder.differentiated]
    if asked:
        check_gradients_stay_inside([c.source for c in captures], asked)
        builder.parent.differentiated.update(captures[at].source._node for at in asked)  # type: ignore[union-attr,misc]
    roots = [id(_root(capture.source)) for capture in captures]
    if any(c.written and roots.count(root) > 1 for c, root in zip(captures, roots, strict=True)):
        raise Untraceable(
            "a branch or a loop writes to a tensor and also uses a view of it that was made "
            "outside; make the view inside"
        )


def _root(x: Tensor) -> Tensor:
    """The base of all bases. Unlike `views.root_of`, it goes on past a change of dtype."""
    while x._link is not None:
        x = x._link.base
    return x


def written(builder: Builder) -> list[Capture]:
    return [capture for capture in builder.captures.values() if capture.written]


def write_back(source: Tensor, new: Tensor) -> None:
    """Give a captured tensor the value that a sub-graph left in its stand-in."""
    leaf = source._node is not None and source._node.is_leaf
    with recording(is_recording() and not leaf):
        overwrite(source, new)
