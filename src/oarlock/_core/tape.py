"""The nodes that remember how a tensor was made. `_autograd/walk.py` runs them backwards.

A node stands for one tensor's gradient. It points to its parents and never to its own tensor,
so a graph holds no cycle and goes when its last tensor does.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from oarlock._core.memory import now

if TYPE_CHECKING:
    from oarlock._core.tensor import Tensor

# A parent, the rule that gives its gradient, and the rule's arguments after `g`.
Edge = tuple["Node", Callable[..., Any], Any]


class Tap:
    """Whatever listens to a node's gradient: hooks, and the `.grad` that keeps it."""

    __slots__ = ("grad", "hooks", "keeps", "listeners", "zeroed")

    def __init__(self, keeps: bool) -> None:
        self.keeps = keeps
        self.hooks: dict[int, Callable[[Tensor], Tensor | None]] = {}
        self.listeners: list[Callable[[], None]] = []  # called once `grad` is up to date
        self.grad: Tensor | None = None
        self.zeroed = False  # `grad` reads as zeros, which are made only if somebody looks


class Node:
    """The result of an op with one rule for each input, or, with no edges, a leaf."""

    __slots__ = ("dtype", "edges", "name", "out", "shape", "tap", "time")

    def __init__(self, name: str, data: Any, edges: Any, out: Any = None) -> None:
        self.name = name
        self.shape, self.dtype = data.shape, data.dtype
        self.edges: list[Edge] | None = edges  # None once backward has freed it
        self.out = out  # the result without its history, if a rule reads it
        self.tap: Tap | None = None
        self.time = now()

    @property
    def is_leaf(self) -> bool:
        return type(self) is Node and self.edges == []

    def parents(self) -> list[Any]:
        return [edge[0] for edge in self.edges or ()]

    def tapped(self) -> Tap:
        if self.tap is None:
            self.tap = Tap(keeps=False)
        return self.tap


class Joint:
    """An op whose one rule gives all input gradients. Each of its results has a `Port`.

    `rule(grads, needs, *args)` gets a gradient or None for each result, and for each input whether
    its gradient is wanted. It returns a gradient or None for each input.
    """

    __slots__ = ("args", "inputs", "name", "out", "ports", "rule", "time")

    def __init__(
        self,
        name: str,
        inputs: list[Node | None],
        rule: Callable[..., Any],
        args: Any,
        out: Any = None,
    ) -> None:
        self.name, self.inputs, self.rule, self.out = name, inputs, rule, out
        self.args: Any = args  # None once backward has freed it
        self.ports: dict[int, weakref.ref[Port]] = {}
        self.time = now()

    def parents(self) -> list[Any]:
        return [node for node in self.inputs if node is not None]

    def port(self, index: int, data: Any) -> Port:
        """The node of result `index`."""
        port = self.ports[index]() if index in self.ports else None
        if port is None:
            port = Port(self.name, data, [])
            port.joint, port.index = self, index
            self.ports[index] = weakref.ref(port)
        return port


class Port(Node):
    """One result of a `Joint`."""

    __slots__ = ("__weakref__", "index", "joint")
    index: int
    joint: Joint

    def parents(self) -> list[Any]:
        return [self.joint]


def leaf(data: Any) -> Node:
    node = Node("leaf", data, [])
    node.tap = Tap(keeps=True)
    return node


def wrap_rules(node: Node, wrapped: Callable[[Callable[..., Any]], Callable[..., Any]]) -> None:
    """Put `wrapped(rule)` in the place of each gradient rule of the op that made `node`."""
    if isinstance(node, Port):
        node.joint.rule = wrapped(node.joint.rule)
    elif node.edges:
        node.edges = [(parent, wrapped(rule), args) for parent, rule, args in node.edges]
