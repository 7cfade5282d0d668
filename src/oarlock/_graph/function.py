"""Calls a graph on eager tensors: one entry on the tape, whose gradient is another graph.

Note [Split graphs]
For training, a graph is replayed once and walked backwards, and the result is cut in two: a
forward graph that also returns the values that the gradient rules read, and a backward graph that
takes them. Only views, constants and 0-D arithmetic are done twice: they cost less than saving.
A gradient that is to be differentiated in turn replays the graph op by op instead, with the random
keys of the first run.
"""

import threading
from collections.abc import Sequence
from math import prod
from operator import attrgetter
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._autograd.undo import array_as_saved
from oarlock._backends.arrays import Array
from oarlock._core import memory, tape
from oarlock._core.context import context, has_values, levels, recording, using
from oarlock._core.rules import Rule, Signature
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph import execute
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of
from oarlock._graph.rewriting import is_pure
from oarlock._graph.simplify import common, norm_gradients
from oarlock._graph.simplify.constants import MOST_ELEMENTS
from oarlock._graph.values import Traced

Flags = tuple[bool, ...]
_data_of, _node_of = attrgetter("_data"), attrgetter("_node")


def call(graph: Graph, inputs: Sequence[Tensor]) -> Sequence[Tensor]:
    """The outputs of an unshared graph, with derivatives of any order; inlined in another graph."""
    if not has_values():
        return execute.replay(graph, inputs)
    arrays, nodes = [*map(_data_of, inputs)], [*map(_node_of, inputs)]
    if not context.grad_enabled or not any(nodes):
        return [*map(wrap, execute.run(graph, arrays))]
    halves = graph.cache.get(needs := (*map(bool, nodes),)) or split(graph, needs)
    outputs = execute.run(halves.forward, arrays)
    results = [*map(wrap, outputs[: len(graph.outputs)])]
    arrays += outputs
    # Backward repeats 0-D arithmetic, so it reads numbers that eager mode would not have saved, and
    # that the user is free to write over.
    for place in halves.scalars:
        arrays[place] = arrays[place].copy()
    run = _Run(halves, arrays, nodes)
    line = tape.line_if_needed(arrays[-1])
    run.time = tape.record(_CALL, inputs, {"run": run}, tuple(results), line).time
    for index in halves.constant:
        results[index]._node = None
    return results


def split(graph: Graph, needs: Flags) -> "_Split":
    """The two halves of `graph` when the flagged inputs need gradients."""
    return graph.cache.get(needs) or graph.cache.setdefault(needs, _Split(graph, needs))


class _Run:
    """What one call leaves for backward: the inputs of the forward graph, then its outputs."""

    __slots__ = ("arrays", "halves", "nodes", "time")
    time: int

    def __init__(self, halves: "_Split", arrays: list[Array], nodes: list[Any]) -> None:
        self.halves, self.arrays, self.nodes = halves, arrays, nodes

    def as_saved(self, places: Sequence[int]) -> list[Array]:
        """The arrays, with those at `places` as the call left them."""
        arrays = list(self.arrays)
        for place in places:
            arrays[place] = array_as_saved(arrays[place], self.time, "to_static")
        return arrays


class _Pass(NamedTuple):
    """One backward pass, as the builder of a `_Split` has noted it."""

    seeded: tuple[int, ...]  # the places of the results that it starts from
    steps: list[Instruction]
    grads: dict[int, Var]  # by the place of the input
    start: int  # how many instructions the builder had before it


class _Split:
    """See Note [Split graphs]."""

    def __init__(self, graph: Graph, needs: Flags) -> None:
        self.builder, self.lock = Builder(value_type=Traced), threading.Lock()
        # Nested gradients repeat much, and each copy would get a backward pass of its own.
        graph = common.merge(graph, differentiable=True).unshared()
        with using(self.builder), recording(True):
            pairs = zip(graph.inputs, needs, strict=True)
            self.inputs = [self.builder.input(sizes_of(v), v.dtype, need) for v, need in pairs]
            self.results = execute.replay(graph, self.inputs)
        steps = list(self.builder.instructions)
        inputs, results = [x._data for x in self.inputs], [y._data for y in self.results]
        self.seeds = {
            index: Traced(Var(y._shape, y._dtype, self.builder))
            for index, y in enumerate(self.results)
            if y._node is not None
        }
        self.constant = [at for at in range(len(results)) if at not in self.seeds]
        whole = self.walked(tuple(self.seeds), needs)
        drawn = [var for s in steps if s.op.impure and not s.inputs for var in s.outputs]
        read = Graph([], whole.steps, list(whole.grads.values())).pruned().reads()
        kept, needed = _worth_saving(steps, {*read, *drawn})
        returned, again = set(results), needed - read
        saved = [var for var in kept if var not in returned]
        self.forward = Graph(inputs, steps, [*results, *saved]).pruned()
        self.places = {var: at for at, var in enumerate([*inputs, *self.forward.outputs])}
        self.roots = self.forward.roots()
        self.scalars = [self.places[v] for v in (*inputs, *results) if not v.shape and v in again]
        self.pure = Graph([*inputs, *drawn], steps, results, graph.constant)
        self.backwards = {(whole.seeded, needs): _Backward(self, whole)}

    def walked(self, seeded: tuple[int, ...], needs: Flags) -> _Pass:
        """Walk back from the `seeded` results to the inputs that `needs` flags."""
        start = len(self.builder.instructions)
        wanted = [index for index, need in enumerate(needs) if need]
        with using(self.builder), recording(False):
            found = walk.gradients(
                [self.results[index] for index in seeded],
                [self.inputs[index] for index in wanted],
                [ops.conj(self.seeds[index]) for index in seeded],
            )
            pairs = zip(wanted, found, strict=True)
            grads = {index: ops.conj(g)._data for index, g in pairs if g is not None}
        # This pass comes before the cut, since it changes what is worth saving.
        both = norm_gradients.fuse(Graph([], self.builder.instructions, list(grads.values())))
        return _Pass(seeded, both.instructions[start:], grads, start)

    def pull_with_history(
        self, grads: tuple[Any, ...], needs: list[bool], run: _Run
    ) -> Sequence[Any]:
        """The gradients by a replay of the graph, so that the tape and the transforms see them."""
        arrays = run.as_saved(range(len(needs)))
        if "pruned" not in self.pure.cache:
            self.pure.cache["pruned"] = self.pure.pruned(keep_effects=False)
        pure = self.pure.cache["pruned"]
        drawn = [wrap(run.arrays[self.places[var]]) for var in pure.inputs[len(needs) :]]
        inputs = [wrap(array, node) for array, node in zip(arrays, run.nodes, strict=False)]
        return walk.pullback(lambda *xs: execute.replay(pure, [*xs, *drawn]), inputs, needs, grads)


def _pull(grads: tuple[Any, ...], needs: list[bool], run: _Run) -> Sequence[Any]:
    halves = run.halves
    if context.grad_enabled or levels():
        return halves.pull_with_history(grads, needs, run)
    key = tuple([at for at in halves.seeds if grads[at] is not None]), tuple(needs)
    if (backward := halves.backwards.get(key)) is None:
        with halves.lock:  # some results were not used, or some inputs not asked for
            backward = halves.backwards[key] = _Backward(halves, halves.walked(*key))
    arrays = run.as_saved(backward.exposed) if memory.clock.last_write > run.time else run.arrays
    given = [*map(arrays.__getitem__, backward.places)]
    given += map(_data_of, [*map(grads.__getitem__, key[0]), *backward.captured])
    found: list[Tensor | None] = [None] * len(needs)
    for index, g in zip(backward.gives, execute.run(backward.graph, given), strict=True):
        found[index] = wrap(g)
    return found


_CALL = tape.Differentiable("to_static", joint=Rule(_pull, Signature(lambda: None)))


class _Backward:
    """A backward graph, and where a run keeps its inputs."""

    def __init__(self, halves: _Split, walked: _Pass) -> None:
        seeded, steps, grads, start = walked
        earlier = [step for step in halves.builder.instructions[:start] if not step.has_effects()]
        graph = Graph(list(halves.places), [*earlier, *steps], list(grads.values())).pruned()
        read = graph.reads()
        saved = [var for var in halves.places if var in read]
        captures = list(halves.builder.captures.values())  # what hooks read
        seeds = [halves.seeds[index]._data for index in seeded]
        graph.inputs = [*saved, *seeds, *(capture.var for capture in captures)]
        self.graph, self.gives = graph, list(grads)
        self.places = [halves.places[var] for var in saved]
        self.captured = [capture.source for capture in captures]
        # Only memory that the caller can reach can have been written to.
        reachable = {halves.roots.get(x._data, x._data) for x in (*halves.inputs, *halves.results)}
        self.exposed = [halves.places[v] for v in saved if halves.roots.get(v, v) in reachable]


def _worth_saving(steps: list[Instruction], read: set[Var]) -> tuple[list[Var], set[Var]]:
    """The variables of `steps` to keep, so that all of `read` is cheap to get.

    Also gives all that are needed for it: those of `read`, and those that they are made from again.
    """
    saved, needed, constant = [], set(read), set[Var]()
    for step in steps:
        small = all(known(*y.shape) and prod(y.shape) <= MOST_ELEMENTS for y in step.outputs)
        if small and constant.issuperset(step.reads()) and is_pure(step):
            constant.update(step.outputs)
    for step in reversed(steps):
        if needed.isdisjoint(step.outputs):
            continue
        view = step.shares() is not None and step.op is not ops.reshape.op  # a reshape may copy
        scalar = step.op.elementwise and not step.outputs[0].shape
        folded = constant.issuperset(step.outputs)
        if view or scalar or folded or not (step.inputs or step.op.impure or step.has_effects()):
            needed.update(step.reads())
        else:
            saved += [var for var in step.outputs if var in needed]
    return saved[::-1], needed
