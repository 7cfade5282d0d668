"""Joins the layers of a served model into regions that go by bands of rows. See Note [Bands].

A region grows backwards from its one result, while its weights fit the cache. Whether bands pay is
decided when the sizes are known.
"""

import heapq
from collections import Counter
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.linear import adjoin, bytes_read
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._graph.interpreter import Arrays, driver_of, interpret
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import bundled, read_counts
from oarlock._graph.simplify.weights import prepared
from oarlock._graph.specialise.chains import loop_of
from oarlock._ops.resampling import resize
import os
_MOST_STEPS = int(os.environ.get("STEPS",12))
_W = float(os.environ.get("WEIGHTS",2))


class _Declined(Exception):
    pass


def _by_driver(step: Instruction, env: Arrays) -> Any:
    """NumPy must not stand in: it would read what has not been computed yet."""
    arrays = [env[var] for var in step.inputs]
    if not step.op.kernel_checks:
        step.op.check(arrays, step.attrs)
    if not (driver := driver_of(step, arrays)) or (result := driver(*arrays, **step.attrs)) is None:
        raise _Declined
    return result if step.several else (result,)


class _Region:
    """The driver of a region."""

    def __init__(self, body: Graph) -> None:
        self.body = body
        self.too_small = 0  # the most elements that bands have not paid for

    def __call__(self, *arrays: Array) -> list[Array] | None:
        def run() -> list[Array]:
            return interpret(self.body, arrays, _by_driver)

        try:
            if (size := arrays[0].size) <= self.too_small:
                return run()
            (result,), journal = lib.journaled(run, put_off=True)
            out = lib.empty_result(result.dtype, result)
            if (arguments := lib.joined(journal, result, out)) is None:
                self.too_small = size
                del out
                return run()
        except (_Declined, ValueError):  # each step alone words its own error
            return None
        lib.in_bands(*arguments)
        return [out]


def _weight_bytes(step: Instruction) -> float | None:
    """What it reads anew for each band, or None if it cannot go by rows."""
    if step.operands or any(y.ndim != 4 for y in step.outputs):
        return None
    if step.outputs[0].dtype != dtypes.FLOAT32:
        return None
    parts = step.attrs["body"].instructions if "driver" in step.attrs else [step]
    weights = [part.attrs["weight"] for part in parts if part.op is prepared.op]
    head, *rest = [part for part in parts if part.inputs] or [step]
    if head.op is ops.conv.op and weights:
        return bytes_read(weights[0], head.attrs["window"], head.attrs["groups"])
    if head.op is ops.conv_input_grad.op and known(*(shape := head.reads()[1].shape)):
        return 4 * prod(shape) if adjoin(head.attrs["window"], shape[2:]) else None
    local = (
        all(map(loop_of, [head, *rest]))
        or head.op is ops.max_pool.op
        or (head.op is ops.concat.op and head.attrs["axis"] == 1)
        or (head.op is resize.op and head.attrs["how"].kind == "nearest")
        or (head.op is ops.get_slice.op and _takes_channels(head.attrs["index"]))
    )
    return 0 if local else None


def _takes_channels(index: tuple[Any, ...]) -> bool:
    return len(index) == 2 and index[0] == slice(None) and index[1].step is None


def _is_large(var: Var) -> bool:
    return not known(*var.shape) or 16 * prod(var.shape) > lib.BLOCK_BYTES


def _is_image(var: Var) -> bool:
    return var.ndim == 4 and var.shape[2:] != (1, 1)


def _width(var: Var) -> int:
    return var.shape[1] if known(var.shape[1]) else 1


def fuse(graph: Graph) -> Graph:
    steps, counts = graph.instructions, read_counts(graph)
    places = {var: at for at, step in enumerate(steps) for var in step.outputs}
    # Of the steps that are still free. Any results after the first are a pool's places.
    weights = {
        at: size
        for at, step in enumerate(steps)
        if step.outputs and (size := _weight_bytes(step)) is not None
        and _is_image(step.outputs[0])
        and not any(counts[y] for y in step.outputs[1:])
    }

    def region_of(last: int) -> list[int]:
        """Of its possible extents, the one that keeps most channels inside for those that cross."""
        chosen, waiting, read = list[int](), [-last], Counter[Var]()
        room, inside, best = _W * lib.BLOCK_BYTES, 0, (-1.0, list[int]())
        crossing: set[Var] = set()
        while waiting and len(chosen) < _MOST_STEPS:
            step = steps[at := -heapq.heappop(waiting)]
            made = step.outputs[0]
            if at in chosen or weights[at] > room or (chosen and read[made] < counts[made]):
                continue
            inside += _width(made) * (bool(chosen) and not step.shares())
            chosen.append(at)
            room -= weights[at]
            read.update(step.reads())
            crossing = crossing - {made} | set(filter(_is_image, step.reads()))
            for var in step.reads():
                if places.get(var) in weights:
                    heapq.heappush(waiting, -places[var])
            best = max(best, (inside / sum(map(_width, [*crossing, steps[last].outputs[0]])), [*chosen]), key=lambda b: b[0])
        return best[1][::-1]

    slots: list[Instruction | None] = list(steps)
    for last in sorted(weights, reverse=True):
        if last not in weights or steps[last].shares() or not (region := region_of(last)):
            continue
        own = [steps[at] for at in region]
        if not any(weights[at] for at in region) or not any(_is_large(v) for s in own for v in (*s.outputs, *s.reads())):
            continue
        for at in region:
            slots[at] = None
            del weights[at]
        made = {y for step in own for y in step.outputs}
        inputs = list(dict.fromkeys(x for step in own for x in step.reads() if x not in made))
        inputs.sort(key=_is_image, reverse=True)
        body = Graph(inputs, own, [own[-1].outputs[0]])
        slots[last] = bundled(body, _Region(body))
    return Graph(graph.inputs, [step for step in slots if step is not None], graph.outputs)
