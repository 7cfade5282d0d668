"""The backward pass. One walk serves eager tensors and the values of a graph, to any order."""

import os
import threading
import weakref
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heappop, heappush
from itertools import compress
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd import listening
from oarlock._core import memory, placement
from oarlock._core.errors import GraphFreed, InvalidArgument
from oarlock._core.sizes import differ
from oarlock._core.state import recording, resolve, state
from oarlock._core.tape import Joint, Node, Port, Tap
from oarlock._core.tensor import Tensor, wrap
from oarlock._kernels.arrays import is_writable, owner
from oarlock._kernels.movement import copy_into
from oarlock._kernels.native.movement import add_into

_accumulating = threading.RLock()  # several threads may add to one `.grad`
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_accumulating.acquire,
        after_in_parent=_accumulating.release,
        after_in_child=_accumulating.release,
    )


def backward(outputs: Sequence[Tensor], seeds: Sequence[Tensor | None], retain_graph: bool) -> None:
    """Add the gradients of `outputs` to the `.grad` of each leaf. A seed of None is ones."""
    enabled = state.grad_enabled
    try:  # `recording` would be a tenth of a small pass
        state.grad_enabled = False
        listening.run_pass(_Walk(retain_graph, create_graph=False).run, outputs, seeds)
    finally:
        state.grad_enabled = enabled


def gradients(
    outputs: Sequence[Tensor],
    inputs: Sequence[Tensor],
    seeds: Sequence[Tensor | None] | None = None,
    *,
    retain_graph: bool = True,
    create_graph: bool = False,
    blocked: Iterable[Tensor] = (),
) -> list[Tensor | None]:
    """The gradient of `outputs` for each input; None where no path, bar `blocked`, leads to it."""
    nodes = [resolve(x)._node for x in inputs]
    walk = _Walk(retain_graph, create_graph)
    walk.aim(outputs, {node for node in nodes if node}, {resolve(x)._node for x in blocked})
    with recording(create_graph):
        walk.run(outputs, seeds or [None] * len(outputs))
        return [walk.release(walk.found[node]) if node in walk.found else None for node in nodes]


def pullback(
    function: Callable[..., Any], inputs: Sequence[Any], needs: Sequence[bool], g: Any
) -> list[Tensor | None]:
    """A joint rule for any function made of ops: run it again, and walk back through it."""
    create_graph, xs = state.grad_enabled, list(inputs)
    wanted = [index for index, need in enumerate(needs) if need]
    for index in wanted:  # a node each, or inputs that depend on each other would be confused
        x = resolve(xs[index])
        edges = [(x._node, lambda g: g, ())] if create_graph and x._node else []
        xs[index] = x._alias(Node("input", x._data, edges))
    with recording(True):
        out = function(*xs)
    pairs = zip(out, g, strict=True) if type(g) is tuple else [(out, g)]
    outputs, seeds = zip(
        *[(y, ops.conj(seed)) for y, seed in pairs if seed is not None], strict=True
    )
    found = gradients(outputs, [xs[index] for index in wanted], seeds, create_graph=create_graph)
    by_index = {index: ops.conj(g) for index, g in zip(wanted, found, strict=True) if g is not None}
    return [by_index.get(index) for index in range(len(xs))]


class _Walk:
    """Visits nodes from the newest to the oldest, so each has its whole gradient in its turn."""

    targets: Collection[Node] = ()
    useful: set[Any] | None = None  # the nodes on a path to a target; None for all

    def __init__(self, retain_graph: bool, create_graph: bool) -> None:
        self.retain_graph, self.create_graph = retain_graph, create_graph
        self.found: dict[Any, Tensor] = {}
        self.sums: dict[Node, weakref.ref[Tensor]] = {}  # gradients that nobody else can reach
        self.shared: dict[int, Any] = {}  # memory that somebody outside the walk can reach

    def aim(self, outputs: Sequence[Tensor], targets: set[Node], blocked: set[Any]) -> None:
        oldest = max((node.time for node in targets), default=0)
        stack: list[Any] = [node for y in outputs if (node := resolve(y)._node)]
        parents: dict[Any, list[Any]] = {}
        while stack:
            node = stack.pop()
            if node not in parents and node.time <= oldest and node not in blocked:
                parents[node] = node.parents()
                stack += parents[node]
        self.targets, self.useful = targets, set()
        for node in sorted(parents, key=lambda node: -node.time):
            # A freed node has lost its parents. It is visited, so as to say so.
            freed = type(node) is Node and node.edges is None
            if freed or node in targets or not self.useful.isdisjoint(parents[node]):
                self.useful.add(node)

    def run(self, outputs: Sequence[Tensor], seeds: Sequence[Tensor | None]) -> None:
        pending = self._seed(outputs, seeds)
        heap: list[Any] = []
        for node in pending:
            heappush(heap, (node.time, node))
        useful, add = self.useful, ops.add
        while heap:
            node = heappop(heap)[1]
            g = pending.pop(node)
            if type(node) is Joint:
                parts = self._pull_joint(node, g)
            else:
                if node.tap is not None:
                    g = self._notify(node.tap, g)
                if node in self.targets:
                    self.found[node] = g
                if type(node) is Port:
                    if node.joint not in pending:
                        heappush(heap, (node.joint.time, node.joint))
                    pending.setdefault(node.joint, {})[node.index] = g
                    continue
                if node.edges == []:  # a leaf
                    continue
                if node.name == "get_slice" and self._add_to_slice(node, g, pending):
                    continue
                parts = self._pull(node, g)
            for parent, part in parts:
                if part is None:
                    continue
                data = part._data
                if data.shape != parent.shape or data.dtype is not parent.dtype:
                    part = _fit(part, parent)
                if parent in pending:
                    pending[parent] = add(pending[parent], part)
                elif useful is None or parent in useful:
                    pending[parent] = part
                    heappush(heap, (parent.time, parent))
            g = part = parts = data = None  # type: ignore[assignment]  # free before the next rule

    def _seed(self, outputs: Sequence[Tensor], seeds: Sequence[Tensor | None]) -> dict[Any, Any]:
        pending: dict[Any, Any] = {}
        for y, seed in zip(map(resolve, outputs), seeds, strict=True):
            if seed is not None and differ(seed._shape, y._shape):
                raise InvalidArgument(
                    f"backward: the gradient must have shape {list(y._shape)}, "
                    f"got {list(seed._shape)}"
                )
            if (node := y._node) is not None and (self.useful is None or node in self.useful):
                g = _ones_like(y) if seed is None else ops.cast(self.receive(seed), y._dtype)
                pending[node] = pending[node] + g if node in pending else g
        return pending

    def _pull(self, node: Node, g: Tensor) -> list[tuple[Node, Tensor]]:
        edges, useful, parts = node.edges, self.useful, []
        if edges is None:
            if node in self.targets:
                return []
            raise _freed(node.name)
        for parent, rule, args in edges:
            if useful is None or parent in useful:
                if args and (self.create_graph or memory.clock.last_write < node.time):
                    args = self._checked(node, args)
                parts.append((parent, rule(g, *args)))
        if parts and not self.retain_graph:
            node.edges = node.out = None
        return parts

    def _add_to_slice(self, node: Node, g: Tensor, pending: dict[Any, Any]) -> bool:
        """Spares a loop over the slices of a tensor a gradient of the whole size for each one."""
        if self.create_graph or state.mode is not None or not node.edges:
            return False
        ((parent, _, (_, index)),) = node.edges
        if parent not in pending:
            return False
        if parent not in self.sums or self.sums[parent]() is not pending[parent]:
            pending[parent] = ops.copy(pending[parent])
            self.sums[parent] = weakref.ref(pending[parent])
        part = pending[parent]._data[(*index, ...)]
        copy_into(part, ops.add(wrap(part), g)._data)
        if not self.retain_graph:
            node.edges = None
        return True

    def _pull_joint(self, joint: Joint, grads: dict[int, Tensor]) -> Iterable[tuple[Any, Any]]:
        needs = [*map(bool if self.useful is None else self.useful.__contains__, joint.inputs)]
        if True not in needs:
            return ()
        if joint.args is None:
            raise _freed(joint.name)
        parts = joint.rule(grads, needs, *self._checked(joint, joint.args))
        if not self.retain_graph:
            joint.args = joint.out = None
        return compress(zip(joint.inputs, parts, strict=False), needs)

    def _checked(self, node: Node | Joint, args: Sequence[Any]) -> Sequence[Any]:
        """A rule's arguments, if nothing has overwritten them. See Note [Versions]."""
        if memory.clock.last_write < node.time:
            for arg in args:
                for x in arg if type(arg) in (tuple, list) else (arg,):
                    if isinstance(x, Tensor) and x._has_data:
                        memory.check_unwritten(x._data, node.time, node.name)
        if node.out is None or not self.create_graph:
            return args
        return [_with_history(node) if arg is node.out else arg for arg in args]

    def _notify(self, tap: Tap, g: Tensor) -> Tensor:
        for hook in list(tap.hooks.values()):
            given = self.release(g, always_copy=True)
            g = self.receive(given if (replaced := hook(given)) is None else replaced)
        if tap.keeps and self.useful is None:
            with _accumulating:
                if tap.grad is None:
                    tap.grad = self.release(g, always_copy=False)
                elif state.mode is None and add_into(tap.grad._data, g._data):
                    memory.mark_written(tap.grad._data)
                else:
                    tap.grad._store(tap.grad + ops.conj(g))
            for listener in tap.listeners:
                listener()
        return g

    def receive(self, g: Tensor) -> Tensor:
        """A gradient from outside, whose memory stays its owner's."""
        if g._has_data:
            self.shared[id(owner(g._data))] = g._data
        return ops.conj(g)

    def release(self, g: Tensor, always_copy: bool = False) -> Tensor:
        """A gradient for the outside, in memory that is safe to write to."""
        g = resolve(ops.conj(g))
        if g._has_data:
            data = g._data
            root = owner(data)
            whole = is_writable(data) and data.nbytes == root.nbytes
            if always_copy or not whole or id(root) in self.shared or memory.is_mirror(root):
                return ops.copy(g)
            self.shared[id(root)] = root
        return g._alias(g._node if self.create_graph else None)


placement.follow_arguments(_Walk, "run", "release")


def _ones_like(y: Tensor) -> Tensor:
    """For a loss on the host, the constant that all share: nothing in the walk writes to it."""
    if state.mode is None and type(y._data) is np.ndarray and not y._data.shape:
        return ops.operand(1, y._data.dtype)
    return ops.ones_like(y)


def _fit(g: Tensor, node: Node) -> Tensor:
    """Undo the broadcast and the promotion of an input."""
    if g._shape != node.shape:
        g = ops.sum_to(g, shape=node.shape)
    return ops.cast(g, node.dtype)


def _with_history(node: Node | Joint) -> Any:
    if isinstance(node, Node):
        return node.out._alias(node)
    if type(node.out) is not tuple:
        return node.out._alias(node.port(0, node.out._data))
    return tuple(
        y._alias(node.port(index, y._data)) if index in node.ports else y
        for index, y in enumerate(node.out)
    )


def _freed(name: str) -> GraphFreed:
    return GraphFreed(
        f"{name}: backward needs what an earlier pass has freed; give that pass retain_graph=True"
    )
