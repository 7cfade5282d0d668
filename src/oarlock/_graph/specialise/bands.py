"""Joins the layers of a served model into regions that go by bands of rows. See Note [Bands].

A region grows backwards from its one result, while what each band reads again fits the cache.
Whether bands pay is decided when the sizes are known.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from math import inf, prod
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.linear import adjoin, bytes_read
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._graph.interpreter import Arrays, attrs_of, compute, driver_of, interpret
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import bundle, bundled, is_pure, literal, read_counts
from oarlock._graph.simplify.weights import prepared
from oarlock._graph.specialise.chains import loop_of
from oarlock._ops.resampling import resize

_MOST_LAYERS = 12
_USUAL_WIDTH = 128  # of an image whose size is unknown


class _Declined(Exception):
    pass


def _is_number(step: Instruction) -> bool:
    return len(step.outputs) == 1 and step.outputs[0].ndim == 0


def _by_driver(step: Instruction, env: Arrays) -> Any:
    """NumPy must not stand in for a layer: it would read what has not been computed yet."""
    if _is_number(step):
        return lib.lasting(lambda: compute(step, env))
    arrays, attrs = [env[var] for var in step.inputs], attrs_of(step, env)
    if not step.op.kernel_checks:
        step.op.check(arrays, attrs)
    if not (driver := driver_of(step, arrays)) or (result := driver(*arrays, **attrs)) is None:
        raise _Declined
    return result if step.several else (result,)


class _Region:
    """The driver of a region."""

    def __init__(self, body: Graph) -> None:
        self.body = body
        self.too_small = lib.BLOCK_BYTES // 64  # elements, or more if bands did not pay for those

    def __call__(self, *arrays: Array) -> list[Array] | None:
        def run() -> list[Array]:
            return interpret(self.body, arrays, _by_driver)

        try:
            if (size := arrays[0].size) > self.too_small:
                if (out := self._in_bands(*lib.journaled(run, put_off=True))) is not None:
                    return [out]
                self.too_small = size
            return run()
        except (_Declined, ValueError):  # the layers then run one by one, and word any error
            return None

    def _in_bands(self, results: list[Array], journal: list[Any]) -> Array:
        out = lib.empty_result(dtypes.FLOAT32, *results)
        if (arguments := lib.joined(journal, *results, out)) is None:
            return None
        lib.in_bands(*arguments)
        return out


class _Needs(NamedTuple):
    """The bytes of cache that a layer needs from band to band."""

    weights: float = 0
    rows: float = 0  # that its windows overlap by


def _is_image(var: Var) -> bool:
    return var.ndim == 4 and var.shape[2:] != (1, 1)


def _channels(var: Var) -> int:
    return var.shape[1] if known(var.shape[1]) else 1


def _is_large(var: Var) -> bool:
    return _is_image(var) and (not known(*var.shape) or 16 * prod(var.shape) > lib.BLOCK_BYTES)


def _takes_channels(index: tuple[Any, ...]) -> bool:
    two_slices = [*map(type, index)] == [slice, slice]
    return two_slices and index[0] == slice(None) and index[1].step is None


def _needs_of(layer: Instruction) -> _Needs | None:
    """None unless each row of its result comes from a few rows of its inputs."""
    parts = layer.attrs["body"].instructions if layer.op is bundle.op else [layer]
    head, *rest = [part for part in parts if part.inputs] or [layer]
    if head.op is ops.conv.op and (read := [part for part in parts if part.op is prepared.op]):
        x, weight, window = head.reads()[0], read[0].attrs["weight"], head.attrs["window"]
        overlap = (weight.shape[2] - 1) * window.dilation[0] + 1 - window.stride[0]
        row = 4 * _channels(x) * (x.shape[3] if known(x.shape[3]) else _USUAL_WIDTH)
        pixels = x.shape[0] * prod(x.shape[2:]) if known(*x.shape) else inf
        weights = bytes_read(weight, window, head.attrs["groups"], pixels)
        return _Needs(weights, max(overlap, 0) * row)
    if head.op is ops.conv_input_grad.op and known(*(shape := head.reads()[1].shape)):
        return _Needs(4 * prod(shape)) if adjoin(head.attrs["window"], shape[2:]) else None
    goes_by_rows = (
        all(map(loop_of, [head, *rest]))
        or head.op is ops.max_pool.op
        or (head.op is ops.concat.op and head.attrs["axis"] == 1)
        or (head.op is resize.op and head.attrs["how"].kind == "nearest")
        or (head.op is ops.get_slice.op and _takes_channels(head.attrs["index"]))
    )
    return _Needs() if goes_by_rows else None


class _Finder:
    def __init__(self, graph: Graph) -> None:
        self.steps, self.counts = graph.instructions, read_counts(graph)
        self.places = {var: at for at, step in enumerate(self.steps) for var in step.outputs}
        self.free: dict[int, _Needs] = {}  # the steps that a region may still take
        numbers: set[Var] = set()  # that depend on sizes alone
        for at, step in enumerate(self.steps):
            if not step.outputs or (step.op is not bundle.op and not is_pure(step)):
                continue
            y, *others = step.outputs
            if _is_number(step) and step.op is literal.op:
                numbers.add(y)
            elif step.op is ops.size.op or (
                step.inputs and numbers.issuperset(step.reads()) and _is_number(step)
            ):
                numbers.add(y)
                self.free[at] = _Needs()
            elif _is_image(y) and y.dtype == dtypes.FLOAT32 and numbers.issuperset(step.operands):
                places_are_read = any(map(self.counts.get, others))  # a pool's; they are by band
                if not places_are_read and (needs := _needs_of(step)):
                    self.free[at] = needs

    def _growth(self, last: int) -> Iterator[int]:
        """The places of the steps that a region takes, backwards."""
        waiting, read, needed = [-last], Counter[Var](), _Needs()
        seen, layers = {last}, 0
        while waiting and layers < _MOST_LAYERS:
            step = self.steps[at := -heapq.heappop(waiting)]
            more = _Needs(*map(sum, zip(needed, self.free[at], strict=True)))
            if more.weights > 2 * lib.BLOCK_BYTES or (layers and more.rows > lib.BLOCK_BYTES):
                continue
            if layers and read[step.outputs[0]] < self.counts[step.outputs[0]]:
                continue
            yield at
            needed, layers = more, layers + (not _is_number(step))
            read.update(step.reads())
            for place in {self.places.get(var, -1) for var in step.reads()} - seen:
                seen.add(place)
                if place in self.free:
                    heapq.heappush(waiting, -place)

    def region(self, last: int) -> list[int]:
        """Of its extents, the one that keeps most channels inside for those that cross its edge."""
        taken, inside, best = list[int](), 0, (-1.0, 0)
        result, inputs = self.steps[last].outputs[0], set[Var]()
        for at in self._growth(last):
            made = (step := self.steps[at]).outputs[0]
            if made in inputs and not step.shares():
                inside += _channels(made)
            inputs = inputs - {made} | set(filter(_is_image, step.reads()))
            taken.append(at)
            best = max(best, (inside / sum(map(_channels, [result, *inputs])), len(taken)))
        return taken[: best[1]][::-1]


def fuse(graph: Graph) -> Graph:
    finder = _Finder(graph)
    slots: list[Instruction | None] = list(graph.instructions)
    for last, step in reversed([*enumerate(graph.instructions)]):
        if last not in finder.free or _is_number(step) or step.shares():
            continue
        places = finder.region(last)
        steps = [graph.instructions[at] for at in places]
        reads = dict.fromkeys(var for own in steps for var in own.reads())
        has_weights = any(finder.free[at].weights for at in places)
        if not has_weights or not any(map(_is_large, [*reads, step.outputs[0]])):
            continue
        for at in places:
            slots[at] = None
            del finder.free[at]
        inputs = [var for var in reads if finder.places.get(var) not in places]
        body = Graph(sorted(inputs, key=_is_image, reverse=True), steps, [step.outputs[0]])
        slots[last] = bundled(body, _Region(body))
    return Graph(graph.inputs, [step for step in slots if step is not None], graph.outputs)
