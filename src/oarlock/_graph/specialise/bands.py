"""Joins the layers of a served model into regions that go by bands of rows. See Note [Bands].

A region grows backwards from its one result, while what each band reads again fits the cache.
Whether bands pay is decided for each request, by its sizes alone.

Bands can change the last bits of a result, so nothing here may depend on earlier requests. Hence a
plan, though it knows all sizes, gets the same regions as the runs before it, which did not.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf, prod
from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.linear import adjoin
from oarlock._backends.native.prepared import bytes_read
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, known, unknown
from oarlock._graph.interpreter import Arrays, attrs_of, compute, driver_of, interpret
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import bundle, bundled, is_pure, literal, read_counts
from oarlock._graph.simplify.weights import prepared
from oarlock._graph.specialise.chains import loop_of
from oarlock._ops.resampling import resize

_MOST_LAYERS = 12
_USUAL_WIDTH = 128  # of an image whose size is unknown


class _Declined(Exception):
    """A layer has no native driver for its arrays."""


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
    """The driver of a region, whose layers have so many bytes of `weights`."""

    def __init__(self, body: Graph, weights: float) -> None:
        self.body, self.weights = body, weights
        layers = [step for step in body.instructions if not _is_number(step)]
        self.sizings = list(map(_sizing_of, layers))

    def __call__(self, *arrays: Array) -> list[Array] | None:
        def run() -> list[Array]:
            return interpret(self.body, arrays, _by_driver)

        try:
            # The exact test needs the layers' launches, and to note those runs every driver once
            # more. An estimate spares small requests that.
            moved = self.bytes_moved([x.shape for x in arrays])
            if moved <= lib.fewest_bytes_for_bands(self.weights):
                return run()
            out = self._in_bands(*lib.journaled(run, put_off=True))
            return run() if out is None else [out]
        except (_Declined, ValueError):  # the layers then run one by one, and word any error
            return None

    def bytes_moved(self, shapes: Sequence[Shape]) -> float:
        """About how many bytes the first input and the results of all layers have together."""
        given = zip(self.body.inputs, shapes, strict=True)
        pixels: dict[Var, float] = {x: n[0] * n[2] * n[3] for x, n in given if len(n) == 4}
        moved = 4.0 * prod(shapes[0])
        for sources, result, growth, bytes_per_pixel in self.sizings:
            pixels[result] = growth * max([pixels.get(x, 0) for x in sources], default=0)
            moved += pixels[result] * bytes_per_pixel
        return moved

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


def _free_axes(model: Graph) -> tuple[int, ...]:
    """The axes of its images whose sizes may differ from one request to the next."""
    if not all(known(*var.shape[1:]) for var in model.inputs):
        return (0, 2, 3)
    return () if all(known(*var.shape) for var in model.inputs) else (0,)


def _for_any_request(image: Var, free_axes: tuple[int, ...]) -> Shape:
    return tuple(unknown() if axis in free_axes else n for axis, n in enumerate(image.shape))


def _may_be_large(shape: Shape) -> bool:
    return not known(*shape) or 16 * prod(shape) > lib.BLOCK_BYTES


def _takes_channels(index: tuple[Any, ...]) -> bool:
    two_slices = [*map(type, index)] == [slice, slice]
    return two_slices and index[0] == slice(None) and index[1].step is None


def _parts_of(layer: Instruction) -> list[Instruction]:
    return layer.attrs["body"].instructions if layer.op is bundle.op else [layer]


class _Sizing(NamedTuple):
    """How the size of a layer's result follows from that of the largest of its `sources`."""

    sources: list[Var]
    result: Var
    growth: float  # pixels of the result for each of that source, leaving out the margins
    bytes_per_pixel: int  # that the layer writes


def _sizing_of(layer: Instruction) -> _Sizing:
    head = next((part for part in _parts_of(layer) if part.inputs), layer)
    sources, result = head.reads()[:1], layer.outputs[0]
    if head.op is ops.conv.op or head.op is ops.max_pool.op:
        growth = 1 / prod(head.attrs["window"].stride)
    elif head.op is ops.conv_input_grad.op:
        growth = prod(head.attrs["window"].stride)
    elif head.op is resize.op:  # one that is given a size instead of a scale mostly doubles
        growth = prod(scale or 2 for scale in head.attrs["scales"])
    else:
        sources, growth = list(filter(_is_image, layer.reads())), 1
    return _Sizing(sources, result, growth, 0 if layer.shares() else 4 * _channels(result))


def _needs_of(layer: Instruction, free_axes: tuple[int, ...]) -> _Needs | None:
    """None unless each row of its result comes from a few rows of its inputs."""
    parts = _parts_of(layer)
    head, *rest = [part for part in parts if part.inputs] or [layer]
    if head.op is ops.conv.op and (read := [part for part in parts if part.op is prepared.op]):
        x, weight, window = head.reads()[0], read[0].attrs["weight"], head.attrs["window"]
        overlap = (weight.shape[2] - 1) * window.dilation[0] + 1 - window.stride[0]
        samples, _, height, width = _for_any_request(x, free_axes)
        row = 4 * _channels(x) * (width if known(width) else _USUAL_WIDTH)
        pixels = samples * height * width if known(samples, height, width) else inf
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
    """Finds the steps that can go by rows, and the regions that they make."""

    def __init__(self, graph: Graph, free_axes: tuple[int, ...]) -> None:
        self.steps, self.counts = graph.instructions, read_counts(graph)
        self.places = {var: at for at, step in enumerate(self.steps) for var in step.outputs}
        self.available: dict[int, _Needs] = {}  # the steps that a region may still take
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
                self.available[at] = _Needs()
            elif _is_image(y) and y.dtype == dtypes.FLOAT32 and numbers.issuperset(step.operands):
                places_are_read = any(map(self.counts.get, others))  # a pool's indices
                # Those would count from the top of each band, and not of the image.
                if not places_are_read and (needs := _needs_of(step, free_axes)):
                    self.available[at] = needs

    def _growth(self, last: int) -> Iterator[int]:
        """The places of the steps that a region ending at `last` may take, from that one back.

        A step joins if the region holds all its readers, and the needs still fit the cache.
        """
        waiting, read, needed = [-last], Counter[Var](), _Needs()
        seen, layers = {last}, 0
        while waiting and layers < _MOST_LAYERS:
            step = self.steps[at := -heapq.heappop(waiting)]
            more = _Needs(*map(sum, zip(needed, self.available[at], strict=True)))
            if more.weights > 2 * lib.BLOCK_BYTES or (layers and more.rows > lib.BLOCK_BYTES):
                continue
            if layers and read[step.outputs[0]] < self.counts[step.outputs[0]]:
                continue
            yield at
            needed, layers = more, layers + (not _is_number(step))
            read.update(step.reads())
            for place in {self.places.get(var, -1) for var in step.reads()} - seen:
                seen.add(place)
                if place in self.available:
                    heapq.heappush(waiting, -place)

    def region(self, last: int) -> list[int]:
        """The places of the region's steps, in order.

        It stops growing where it keeps the most channels inside for each one that crosses its edge.
        """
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


def fuse(graph: Graph, model: Graph) -> Graph:
    """`graph` was made from `model`, and may know sizes that the model leaves free."""
    free_axes = _free_axes(model)
    finder = _Finder(graph, free_axes)
    slots: list[Instruction | None] = list(graph.instructions)
    for last, step in reversed([*enumerate(graph.instructions)]):
        if last not in finder.available or _is_number(step) or step.shares():
            continue
        places = finder.region(last)
        steps = [graph.instructions[at] for at in places]
        reads = dict.fromkeys(var for own in steps for var in own.reads())
        weights = sum(finder.available[at].weights for at in places)
        images = filter(_is_image, [*reads, step.outputs[0]])
        if not weights or not any(_may_be_large(_for_any_request(x, free_axes)) for x in images):
            continue
        for at in places:
            del finder.available[at]
        inputs = [var for var in reads if finder.places.get(var) not in places]
        body = Graph(sorted(inputs, key=_is_image, reverse=True), steps, [step.outputs[0]])
        region, shapes = _Region(body, weights), [var.shape for var in body.inputs]
        if all(known(*n) for n in shapes) and region.bytes_moved(shapes) <= lib.BLOCK_BYTES:
            continue  # it would never go by bands, and a profile tells more with its layers apart
        for at in places:
            slots[at] = None
        slots[last] = bundled(body, region)
    return Graph(graph.inputs, [step for step in slots if step is not None], graph.outputs)
