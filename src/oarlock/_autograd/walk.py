"""The backward pass. One walk serves eager tensors and the values of a graph, to any order.

Note [Private sums]
A loop that reads or writes one slice of a tensor in each round would get a gradient of the whole
size in each round. So the walk notes in `sums` the gradients whose memory it made itself, and which
nobody else has seen. It changes those in place: the gradient of a read is added to its part, and
the part that a write replaced is erased. That needs values, and a pass that is not itself recorded.
"""

import operator
import os
import threading
import weakref
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heappop, heappush
from itertools import compress
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd import listening, rows
from oarlock._autograd.rows import Rows
from oarlock._autograd.undo import as_saved
from oarlock._autograd.writes import add_to
from oarlock._backends.arrays import is_writable, owner
from oarlock._backends.placement import place_of
from oarlock._backends.places import CPU, current, placed_on
from oarlock._core import memory, tape
from oarlock._core.context import context, has_values, recording, resolve, watchers
from oarlock._core.lines import blamed_on, in_gradient
from oarlock._core.sizes import differ
from oarlock._core.tape import Joint, Node, Packed, Port, Tap
from oarlock._core.tensor import Tensor
from oarlock._core.watching import Event, Work, is_watched, watched
from oarlock._errors import GraphFreed, InvalidArgument

Parts = Iterable[tuple[Any, Any]]  # pairs of a parent and a part of its gradient

_time_of = operator.attrgetter("time")
_accumulating = threading.RLock()  # several threads may add to one `.grad`
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_accumulating.acquire,
        after_in_parent=_accumulating.release,
        after_in_child=_accumulating.release,
    )


def backward(outputs: Sequence[Tensor], seeds: Sequence[Tensor | None], retain_graph: bool) -> None:
    """Add the gradients of `outputs` to the `.grad` of each leaf. A seed of None is ones."""
    enabled = context.grad_enabled
    try:  # `recording` would be a tenth of a small pass
        context.grad_enabled = False
        walk = _Walk(retain_graph, create_graph=False)
        if listening.passes.listened:
            walk.turns = listening.early_turns(_nodes_of(outputs))
            with listening.ending():
                walk.run(outputs, seeds)
        else:
            walk.run(outputs, seeds)
    finally:
        context.grad_enabled = enabled


def gradients(
    outputs: Sequence[Tensor],
    inputs: Sequence[Tensor],
    seeds: Sequence[Tensor | None] | None = None,
    *,
    retain_graph: bool = True,
    create_graph: bool = False,
    blocked: Sequence[Tensor] = (),
) -> list[Tensor | None]:
    """The gradient of `outputs` for each input; None where no path, bar `blocked`, leads to it."""
    nodes = [resolve(x)._node for x in inputs]
    walk = _Walk(retain_graph, create_graph)
    walk.aim(outputs, {*nodes} - {None}, {*_nodes_of(blocked)})
    with recording(create_graph):
        walk.run(outputs, seeds or [None] * len(outputs))
        return [walk.release(walk.found[node]) if node in walk.found else None for node in nodes]


def pullback(
    function: Callable[..., Any], inputs: Sequence[Any], needs: Sequence[bool], g: Any
) -> list[Tensor | None]:
    """A joint rule for any function made of ops: run it again, and walk back through it."""
    create_graph, xs = context.grad_enabled, list(inputs)
    wanted = [index for index, need in enumerate(needs) if need]
    for index in wanted:  # a node each, or inputs that depend on each other would be confused
        x = resolve(xs[index])
        xs[index] = tape.continued(x) if create_graph and x._node else x._alias(tape.leaf(x._data))
    with recording(True):
        out = function(*xs)
    pairs = zip(out, g, strict=True) if type(g) is tuple else [(out, g)]
    outputs, seeds = zip(
        *[(y, ops.conj(seed)) for y, seed in pairs if seed is not None], strict=True
    )
    found = gradients(outputs, [xs[index] for index in wanted], seeds, create_graph=create_graph)
    by_index = {index: ops.conj(g) for index, g in zip(wanted, found, strict=True) if g is not None}
    return [by_index.get(index) for index in range(len(xs))]


def needed(found: Sequence[Any], xs: Sequence[Any], needs: Sequence[bool]) -> tuple[Tensor, ...]:
    """The gradients of the `xs` that need one, with zeros where none was found."""
    triples = zip(found, xs, needs, strict=True)
    return tuple(ops.zeros_like(x) if g is None else g for g, x, need in triples if need)


def transposed(
    outputs: Sequence[Tensor], inputs: Sequence[Tensor]
) -> Callable[[Sequence[Tensor | None]], list[Tensor | None]]:
    """From the tangents of `inputs` to those of `outputs`, where None is zero, by the tape alone.

    A gradient is linear in its seeds, so its own gradient by them is the product with the Jacobian.
    """
    seeds = [resolve(_beside(y, ops.zeros_like)) for y in outputs]
    seeds = [seed._alias(tape.leaf(seed._data)) for seed in seeds]
    pulled = gradients(outputs, inputs, seeds, create_graph=True)

    def push(tangents: Sequence[Tensor | None]) -> list[Tensor | None]:
        moved = [at for at, t in enumerate(tangents) if t is not None and pulled[at] is not None]
        starts: Any = [pulled[at] for at in moved]
        given = [tangents[at] for at in moved]
        return gradients(starts, seeds, given, create_graph=context.grad_enabled)

    return push


def between(outputs: Sequence[Tensor], inputs: Sequence[Tensor]) -> set[Any]:
    """The nodes that a walk from `outputs` to `inputs` visits."""
    walk = _Walk(retain_graph=True, create_graph=False)
    walk.aim(outputs, set(_nodes_of(inputs)), set())
    return walk.useful or set()


def depend_on_others(outputs: Sequence[Tensor], inputs: Sequence[Tensor]) -> bool:
    """Whether the history of `outputs` goes back to a leaf that is none of `inputs`."""
    stack, seen = _nodes_of(outputs), {node for node in _nodes_of(inputs) if not node.parents()}
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            if not (parents := node.parents()):
                return True
            stack += parents
    return False


class _Walk:
    """Visits nodes from the newest to the oldest, so each has its whole gradient in its turn."""

    targets: Collection[Node] = ()
    useful: set[Any] | None = None  # the nodes on a path to a target; None for all
    turns: dict[Any, float] = {}  # see Note [Early leaves]

    def __init__(self, retain_graph: bool, create_graph: bool) -> None:
        self.retain_graph, self.create_graph = retain_graph, create_graph
        self.found: dict[Any, Tensor] = {}
        self.sums: dict[Node, weakref.ref[Tensor]] = {}  # see Note [Private sums]
        # Memory that somebody outside the walk can reach, and may free before the walk ends.
        self.shared: dict[int, weakref.ref[Any]] = {}

    def aim(self, outputs: Sequence[Tensor], targets: set[Any], blocked: set[Any]) -> None:
        """Keep the walk to the paths from `outputs` to `targets` that pass no `blocked` node."""
        oldest = min(map(_time_of, targets), default=0)
        stack, parents = _nodes_of(outputs), dict[Any, list[Any]]()
        while stack:
            node = stack.pop()
            if node not in parents and node.time >= oldest and node not in blocked:
                parents[node] = node.parents()
                stack += parents[node]
        self.targets, self.useful = targets, set()
        for node in sorted(parents, key=_time_of):
            # A freed node has lost its parents. It is visited, so as to say so.
            freed = type(node) is Node and node.edges is None
            if freed or node in targets or not self.useful.isdisjoint(parents[node]):
                self.useful.add(node)

    def run(self, outputs: Sequence[Tensor], seeds: Sequence[Tensor | None]) -> None:
        if context.builder is None and not watchers and current.place is CPU:
            return self._visit(outputs, seeds, plain=True)
        # Constants stay on the host, and a node of another device goes there in its turn.
        with placed_on(CPU if context.builder is None else current.place):
            _shown(Event(Work.BACKWARD), lambda: self._visit(outputs, seeds, plain=False))

    def _visit(self, outputs: Sequence[Tensor], seeds: Sequence[Any], plain: bool) -> None:
        """The walk itself, which is kept flat since it runs for every node.

        `pending` has the gradient so far of each node on the heap. That of a joint is a dict, with
        the gradient of each of its results.
        """
        pending = self._seed(outputs if plain else [*map(resolve, outputs)], seeds)
        heap: list[Any] = []
        for node in pending:
            heappush(heap, (-node.time, node))
        useful, targets, turns, add = self.useful, self.targets, self.turns, ops.add
        while heap:
            node = heappop(heap)[1]
            g = pending.pop(node)
            if type(node) is not Joint:
                if (tap := node.tap) is not None and (useful is None or tap.hooks):
                    g = self._notify(tap, g)
                if targets and node in targets:
                    self.found[node] = g
                if not node.edges:
                    if type(node) is Port:
                        if node.joint not in pending:
                            heappush(heap, (-node.joint.time, node.joint))
                        pending.setdefault(node.joint, {})[node.index] = g
                    elif node.edges is None and node not in targets:
                        raise _freed(node)
                    continue
                if (node.op.part_of or node.op.add_back) and self._add_to_part(node, g, pending):
                    continue
            for parent, part in (
                self._pull_with_care(node, g) if node.line or not plain else self._pull(node, g)
            ):
                if part is None:
                    continue
                if type(part) is not Rows:
                    data = part._data
                    if data.shape != parent.shape or data.dtype is not parent.dtype:
                        part = _fit(part, parent)
                elif not parent.is_leaf:  # see Note [Sparse gradients]
                    part = _fit(part.to_dense(), parent)
                if parent in pending:
                    both_rows = type(part) is Rows is type(pending[parent])
                    pending[parent] = (Rows.plus if both_rows else add)(pending[parent], part)
                elif useful is None or parent in useful:
                    pending[parent] = part
                    turn = turns[parent] if parent in turns else parent.time  # noqa: SIM401
                    heappush(heap, (-turn, parent))
            g = part = data = None  # free before the next rule

    def _seed(self, outputs: Sequence[Tensor], seeds: Sequence[Tensor | None]) -> dict[Any, Any]:
        pending: dict[Any, Any] = {}
        for y, seed in zip(outputs, seeds, strict=True):
            if seed is not None and differ(seed._shape, y._shape):
                raise InvalidArgument(
                    f"backward: the gradient must have shape {list(y._shape)}, "
                    f"got {list(seed._shape)}"
                )
            if (node := y._node) is not None and (self.useful is None or node in self.useful):
                g = _ones_like(y) if seed is None else ops.cast(self.receive(seed), y._dtype)
                pending[node] = pending[node] + g if node in pending else g
        return pending

    def _pull_with_care(self, node: Any, g: Any) -> Parts:
        """On the gradient's device, before the watchers, and in the name of the forward line."""
        first = next(iter(g.values())) if type(node) is Joint else g
        with placed_on(place_of(first._data)), blamed_on(in_gradient(node.line, node.op.name)):
            return _shown(Event(Work.RULE, node.op.name), lambda: self._pull(node, g))

    def _pull(self, node: Any, g: Any, by_rules: bool = False) -> Parts:
        """The parts that a node's gradient gives its parents. `by_rules` goes past `_hand_on`."""
        if type(node) is Joint:
            return self._pull_joint(node, g)
        if (node.op.erase or node in self.sums) and not by_rules:
            return self._hand_on(node, g)
        useful, parts = self.useful, []
        for parent, rule, args in node.edges:
            if useful is None or parent in useful:
                if not args:
                    parts.append((parent, rule.function(g)))
                    continue
                if self.create_graph or node.line or memory.clock.last_write > node.time:
                    args = self._restored(node, rule.out_at, args)
                function = rule.function  # a call with `*` is much slower
                parts.append(
                    (parent, function(g, args[0]) if len(args) == 1 else function(g, *args))
                )
        if parts and not self.retain_graph:
            node.edges = None
        return parts

    def _hand_on(self, node: Any, g: Tensor) -> Parts:
        """`_pull` for a write, or for a gradient that may be private. See Note [Private sums]."""
        own = self.sums.pop(node, None)
        private = own is not None and own() is g and not node.tap and node not in self.targets
        (first, rule, args), *others = node.edges
        erases = node.op.erase and rule is node.op.rules[0]
        if not erases or self.create_graph or not has_values():
            parts = [*self._pull(node, g, by_rules=True)]
            # A gradient stays private through an op that only rearranges it, such as a reshape.
            if private and not others and parts and _is_all_of(parts[0][1], g):
                self.sums[first] = weakref.ref(parts[0][1])
            return parts
        parts = [  # copies, since they may be views of the part that is about to be erased
            (parent, ops.copy(other.function(g, *self._restored(node, None, saved))))
            for parent, other, saved in others
            if self.useful is None or parent in self.useful
        ]
        g, args = g if private else ops.copy(g), self._restored(node, None, args)
        if not node.op.erase(g, *args):
            g = rule.function(g, *args)
        self.sums[first] = weakref.ref(g)
        if not self.retain_graph:
            node.edges = None
        return [*parts, (first, g)]

    def _add_to_part(self, node: Any, g: Tensor, pending: dict[Any, Any]) -> bool:
        """Try to add the gradient of a read to its parent's in place. See Note [Private sums]."""
        ((parent, _, args),) = node.edges
        if self.create_graph or parent not in pending or not has_values():
            return False
        if parent not in self.sums or self.sums[parent]() is not pending[parent]:
            if not node.op.part_of:  # `add_back` may decline, and the copy would then be wasted
                return False
            pending[parent] = ops.copy(pending[parent])
            self.sums[parent] = weakref.ref(pending[parent])
        if node.op.part_of:
            add_to(node.op.part_of(pending[parent], *args), g, private=True)
        elif not node.op.add_back(pending[parent], g, *self._restored(node, None, args)):
            return False
        if not self.retain_graph:
            node.edges = None
        return True

    def _pull_joint(self, joint: Joint, grads: dict[int, Tensor]) -> Parts:
        needs = [*map(bool if self.useful is None else self.useful.__contains__, joint.inputs)]
        if True not in needs:
            return ()
        if joint.args is None:
            raise _freed(joint)
        rule: Any = joint.op.joint
        g = grads[0] if joint.count is None else tuple(map(grads.get, range(joint.count)))
        args = joint.args
        if self.create_graph or joint.line or memory.clock.last_write > joint.time:
            args = self._restored(joint, rule.out_at, args)
        parts = rule.function(g, needs, *args) if rule.takes_needs else rule.function(g, *args)
        if not self.retain_graph:
            joint.args = None
        return compress(zip(joint.inputs, parts, strict=False), needs)

    def _restored(self, node: Node | Joint, out_at: int | None, args: Any) -> Any:
        """A rule's arguments as they were saved. See Note [Versions]."""
        if memory.clock.last_write > node.time and _may_be_written(args, node.time):
            args = tape.each(lambda x: as_saved(x, node.time, node.op.name), args)
        if node.line:
            args = tape.each(lambda x: x.unpack() if isinstance(x, Packed) else x, args)
        if out_at is None or not self.create_graph:
            return args
        return [*args[:out_at], _with_history(node, args[out_at]), *args[out_at + 1 :]]

    def _notify(self, tap: Tap, g: Tensor) -> Tensor:
        """Run the hooks, and add to `.grad` if the tap keeps one. Gives what the hooks leave."""
        for hook in list(tap.hooks.values()):
            given = self.release(g, always_copy=True)
            with placed_on(given.place):
                replaced = hook(given)
                g = self.receive(given if replaced is None else rows.same_rows(given, replaced))
        if tap.keeps and self.useful is None:
            if tap.dtype is not None:
                g = rows.on_stored(lambda part: ops.cast(part, tap.dtype), g)
            with _accumulating:
                if tap.grad is None:
                    tap.grad = self.release(g, always_copy=False)
                elif type(g) is Rows:
                    tap.grad = rows.accumulated(tap.grad, g)
                elif type(tap.grad) is Rows:
                    tap.grad = tap.grad + ops.conj(g)
                else:
                    add_to(tap.grad, ops.conj(g))
            for listener in tap.listeners:
                listener()
        return g

    def receive(self, g: Tensor) -> Tensor:
        """A gradient from outside, whose memory stays its owner's."""
        if type(g) is Rows:
            return rows.on_stored(ops.copy, g)
        if g._has_data:
            root = owner(g._data)
            self.shared[id(root)] = weakref.ref(root)
        return ops.conj(g)

    def release(self, g: Tensor, always_copy: bool = False) -> Tensor:
        """A gradient for the outside, in memory that is safe to write to."""
        if type(g) is Rows:
            return rows.on_stored(ops.copy, g) if always_copy else g
        g = resolve(ops.conj(g))
        if g._has_data:
            data = g._data
            root = owner(data)
            whole = is_writable(data) and data.nbytes == root.nbytes
            is_shared = id(root) in self.shared and self.shared[id(root)]() is root
            if always_copy or not whole or is_shared or memory.is_mirror(root):
                return _beside(g, ops.copy)
            self.shared[id(root)] = weakref.ref(root)
        return g._alias(g._node if self.create_graph else None)


def _may_be_written(args: Any, time: int) -> bool:
    """Whether a tensor among a rule's arguments was written to after `time`.

    `as_saved` would find that too, but `tape.each` rebuilds the arguments to ask it. This runs for
    most nodes of a model with a batch norm, whose forward pass writes to its statistics.
    """
    for x in args:
        if type(x) in (list, tuple):
            if _may_be_written(x, time):
                return True
        elif isinstance(x, Tensor) and x._has_data and memory.writes_since(x._data, time):
            return True
    return False


def _is_all_of(part: Any, g: Tensor) -> bool:
    """Whether `part` is `g` in another arrangement."""
    if part is None or type(part) is Rows or part._data.size != g._data.size:
        return False
    return owner(part._data) is owner(g._data) and is_writable(part._data)


def _nodes_of(outputs: Sequence[Tensor]) -> list[Any]:
    return [node for y in outputs if (node := resolve(y)._node)]


def _shown(event: Event, run: Callable[[], Any]) -> Any:
    return watched(event, run) if context.builder is None and is_watched() else run()


def _ones_like(y: Tensor) -> Tensor:
    """For a loss on the host, the constant that all share: nothing in the walk writes to it."""
    if type(y._data) is np.ndarray and not y._data.shape:
        return ops.operand(1, y._data.dtype)
    return _beside(y, ops.ones_like)


def _beside(x: Tensor, function: Callable[[Tensor], Tensor]) -> Tensor:
    """`function(x)`, whose result would otherwise go to the current device."""
    if type(x._data) is np.ndarray and current.place is CPU:
        return function(x)
    with placed_on(place_of(x._data)):
        return function(x)


def _fit(g: Tensor, node: Node) -> Tensor:
    """Undo the broadcast and the promotion of an input."""
    if g._shape != node.shape:
        g = ops.sum_to(g, shape=node.shape)
    return ops.cast(g, node.dtype)


def _with_history(node: Node | Joint, out: Any) -> Any:
    """The saved results of `node` with their history again, for a rule that is being recorded."""
    if isinstance(node, Node):
        return out._alias(node)
    if type(out) is not tuple:
        return out._alias(node.port(0, out._data))
    return tuple(
        y._alias(node.port(index, y._data)) if index in node.ports else y
        for index, y in enumerate(out)
    )


def _freed(node: Node | Joint) -> GraphFreed:
    return GraphFreed(
        f"{node.op.name}: backward needs what an earlier pass has freed; "
        "give that pass retain_graph=True"
    )
