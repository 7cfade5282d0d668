"""The nodes that remember how a tensor was made. `_autograd/walk.py` runs them backwards.

A node stands for one tensor's gradient. It points to its parents and never to its own tensor,
so a graph holds no cycle and goes when its last tensor does. `record` makes the node of every op,
and all that happens to it afterwards is that the walk frees it.
"""

from __future__ import annotations

import itertools
import operator
import weakref
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from numpy import ndarray

from oarlock._core.context import context
from oarlock._core.lines import user_line
from oarlock._core.memory import now
from oarlock._core.rules import Rule, Signature


@dataclass(eq=False, repr=False, slots=True)
class Differentiable:
    """What the tape knows of an op: a rule for each input, or a joint one for all."""

    name: str
    rules: Sequence[Rule | None] = ()
    joint: Rule | None = None
    # The next three let the walk work on a part of a gradient in place. See Note [Private sums].
    # If the gradient is zeros around `g`: `part_of(total, *args)` is the view that `g` adds to.
    part_of: Callable[..., Any] | None = None
    # If that part is no view: `add_back(total, g, *args)` adds it, and is false if it does not.
    add_back: Callable[..., Any] | None = None
    # If the first input's gradient is `g` with zeros in a part: `erase(g, *args)` writes them, and
    # is false if it cannot. The rules of such an op save no values but indices.
    erase: Callable[..., Any] | None = None
    ruled: list[tuple[int, Rule]] = field(init=False)  # the inputs that have a rule, with it

    def __post_init__(self) -> None:
        self.ruled = [(at, rule) for at, rule in enumerate(self.rules) if rule]


LEAF = Differentiable("leaf")
_IDENTITY = Differentiable("identity", [Rule(lambda g: g, Signature(lambda x: None))])
_hook_numbers = itertools.count()
_new, _first = object.__new__, operator.itemgetter(0)


class Tap:
    """Whatever listens to a node's gradient: hooks, and the `.grad` that keeps it."""

    __slots__ = ("dtype", "grad", "hooks", "keeps", "listeners", "zeroed")

    def __init__(self, keeps: bool) -> None:
        self.keeps = keeps
        self.hooks: dict[int, Callable[[Any], Any]] = {}
        self.listeners: list[Callable[[], None]] = []  # called once `grad` is up to date
        self.grad: Any = None
        self.dtype: Any = None  # of `grad`, if it is wider than the node's
        self.zeroed = False  # `grad` reads as zeros, which are made only if somebody looks

    def add_hook(self, hook: Callable[[Any], Any]) -> int:
        self.hooks[number := next(_hook_numbers)] = hook
        return number


class Node:
    """The result of an op with one rule for each input, or a leaf."""

    __slots__ = ("dtype", "edges", "line", "op", "shape", "tap", "time")

    def __init__(self, op: Differentiable, data: Any) -> None:
        self.op, self.shape, self.dtype = op, data.shape, data.dtype
        # Each is a parent, the rule for its gradient and that rule's arguments. None once freed.
        self.edges: Sequence[tuple[Node, Rule, Any]] | None = ()
        # The user's line, if the op was not plain or not on the host. The walk then takes care.
        self.line = ""
        self.tap: Tap | None = None
        self.time = now()

    @property
    def is_leaf(self) -> bool:
        return self.op is LEAF

    def parents(self) -> list[Any]:
        return [*map(_first, self.edges or ())]

    def tapped(self) -> Tap:
        if self.tap is None:
            self.tap = Tap(keeps=False)
        return self.tap


class Joint:
    """An op whose one rule gives all input gradients. Each of its results has a `Port`."""

    __slots__ = ("args", "count", "inputs", "line", "op", "ports", "time")

    def __init__(self, op: Differentiable, inputs: list[Any], args: Any, count: Any, line: str):
        self.op, self.inputs, self.line = op, inputs, line
        self.args: Any = args  # None once freed
        self.count: int | None = count  # of the results; None for one that is not in a tuple
        self.ports: dict[int, weakref.ref[Port]] = {}
        self.time = now()

    def parents(self) -> list[Any]:
        return [node for node in self.inputs if node is not None]

    def port(self, index: int, data: Any) -> Port:
        """The node of result `index`."""
        port = self.ports[index]() if index in self.ports else None
        if port is None:
            port = Port(self.op, data)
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


class Packed:
    """What the tape keeps in place of a tensor, while the context has a `pack`."""

    def unpack(self) -> Any:
        raise NotImplementedError


def line_if_needed(data: Any) -> str:
    """The user's line, unless an op on `data` is plain and on the host. Finding it takes time."""
    return "" if type(data) is ndarray and context.plain else user_line()


def record(
    op: Differentiable, inputs: Sequence[Any], attrs: dict[str, Any], out: Any, line: str
) -> Any:
    """Put `out`, the new result of `op` or a tuple of them, on the tape. Returns a joint's node.

    Of several results, one that is None or holds integers gets no history. `line` is that of
    `line_if_needed`.
    """
    if op.joint is not None:
        return _record_joint(op, op.joint, inputs, attrs, out, line)
    edges = []
    for at, rule in op.ruled:
        if at < len(inputs) and (x := inputs[at]) is not None and x._node is not None:
            args = rule.read(inputs, attrs, out) if rule.span is None else inputs[rule.span]
            edges.append((x._node, rule, args))
    if edges:
        data = out._data
        if line:
            edges = [(parent, rule, _packed(args)) for parent, rule, args in edges]
        out._node = node = _new(Node)  # a call of the class would be a tenth of a small op
        node.op, node.edges, node.line = op, edges, line
        node.shape, node.dtype = data.shape, data.dtype
        node.tap, node.time = None, now()
    return None


def _record_joint(
    op: Differentiable, rule: Rule, inputs: Sequence[Any], attrs: Any, out: Any, line: str
) -> Joint:
    args, several = rule.read(inputs, attrs, out), type(out) is tuple
    nodes = [None if x is None else x._node for x in inputs]
    joint = Joint(op, nodes, _packed(args) if line else args, len(out) if several else None, line)
    for index, y in enumerate(out if several else (out,)):
        if y is not None and (not several or y._data.dtype.kind not in "biu"):
            y._node = joint.port(index, y._data)
    return joint


def each(function: Callable[[Any], Any], args: Any) -> Any:
    """`function` on each of a rule's arguments, and on the items of a plain list or tuple."""
    return type(args)(each(function, x) if type(x) in (list, tuple) else function(x) for x in args)


def _packed(args: Any) -> Any:
    return args if context.pack is None else each(context.pack, args)


def reached_from(nodes: Iterable[Any]) -> set[Any]:
    """These nodes, and all the nodes and joints that their history leads back to."""
    reached = set(nodes)
    waiting = list(reached)
    while waiting:
        new = set(waiting.pop().parents()) - reached
        reached |= new
        waiting += new
    return reached


def leaf(data: Any, tap: Tap | None = None) -> Node:
    node = Node(LEAF, data)
    node.tap = tap or Tap(keeps=True)
    return node


def continued(x: Any) -> Any:
    """`x` with a node of its own, whose gradient passes on to that of `x`, if it has one."""
    record(_IDENTITY, (x,), {}, y := x._alias(), "")
    return y
