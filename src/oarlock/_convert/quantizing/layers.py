"""Tries each layer of a model in integers, and chooses those that are worth it."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.integers import DEEPEST
from oarlock._backends.native.weights import Weight
from oarlock._convert.quantizing.calibration import Calibration
from oarlock._convert.quantizing.recipes import operands, recipe_for
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._fused.attention import attention
from oarlock._fused.softmax import softmax
from oarlock._graph import execute
from oarlock._graph.interpreter import Arrays, compute, interpret
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, literal, rewritten, stored, traced
from oarlock._graph.simplify import constants, integers

Sample = Sequence[Array]

_QUANTIZABLE = ops.matmul.op, ops.conv.op
_PRODUCTS = *_QUANTIZABLE, ops.conv_input_grad.op
_MOST_TRIED = 4  # samples on which each layer's error is measured, at a run of the model each
# Other work on the machine does not count in a thread's time, but Windows keeps that in ticks.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time
_TIMINGS = 5
_MOMENT = 1e-5  # seconds; times that differ by less count as equal
_GOOD_ENOUGH = 0.03  # an error of the whole model at which no more layers go back to floats
_SLIGHT = 0.005  # an error of one layer that is not worth any time
_RUINOUS = 0.25  # one that no saving is worth
_SPARE = 0.06  # the share of the time that may be given up for a smaller error
_WORTH = 10  # a layer is sensitive if its share of the error is so many times that of the time


@dataclass(eq=False)
class Layer:
    """A product or a convolution with a constant weight. Times are in seconds."""

    step: Instruction
    weight: Array  # [outputs, inputs, *size]
    seen: Calibration
    recipe: Any = None
    float_time: float = 0.0
    integer_time: float = 0.0
    error: float = math.nan  # that it alone causes in the results of the model's last layers
    verdict: str = "int8"

    @property
    def product(self) -> bool:
        return self.step.op is ops.matmul.op

    def in_integers(self, step: Instruction) -> Replacement:
        def apply(x: Tensor, _: Tensor, *bias: Any, **attrs: Any) -> Any:
            return step.op.call(*operands(self.recipe, x, self.product), *bias, **attrs)

        return traced(apply, step.inputs, step)

    def in_floats(self, step: Instruction) -> Replacement:
        def apply(x: Tensor, _: Tensor, *bias: Any, **attrs: Any) -> Any:
            weight = stored(weight=Weight(self.weight.T if self.product else self.weight))
            return step.op.call(x, weight, *bias, **attrs)

        return traced(apply, step.inputs, step)

    def alone(self, form: Callable[[Instruction], Replacement]) -> Callable[[Arrays], list[Array]]:
        """Runs it as a Predictor would, on the inputs that it finds among a run's values."""
        inputs = [var for var in (self.step.inputs[0], *self.step.inputs[2:]) if var is not None]
        steps, outputs = form(self.step)
        graph = integers.lower(Graph(inputs, list(steps), list(outputs)))
        return lambda values: execute.run(graph, [values[var] for var in inputs])


def _averages_of_free_length(graph: Graph) -> set[Var]:
    """The results of attention over any number of items, and their rearrangements."""
    found, weights = set[Var](), set[Var]()
    for step in graph.instructions:
        first = next(iter(step.inputs), None)
        if step.op is softmax.op and not known(step.outputs[0].shape[step.attrs["axis"]]):
            weights.update(step.outputs)
        elif step.op is attention.op and not known(step.reads()[1].shape[2]):
            found.add(step.outputs[0])
        elif step.op is ops.matmul.op and first in weights:
            found.update(step.outputs)
        elif step.shares() is not None or step.op is ops.copy.op:
            for group in found, weights:
                if first in group:
                    group.update(step.outputs)
    return found


def _layers_of(graph: Graph) -> dict[Instruction, Layer]:
    values = {s.outputs[0]: s.attrs["value"] for s in graph.instructions if s.op is literal.op}
    found, averages = {}, _averages_of_free_length(graph)
    for step in graph.instructions:
        if step.op not in _QUANTIZABLE or step.operands or step.attrs.get("groups", 1) > 1:
            continue
        weight, product = values.get(step.reads()[1]), step.op is ops.matmul.op
        if weight is None or weight.dtype != dtypes.FLOAT32 or (product and weight.ndim != 2):
            continue
        weight = weight.T if product else weight
        if weight.size and weight[0].size <= DEEPEST and np.isfinite(weight).all():
            seen = Calibration(weight.shape[1], weight.shape[2:], step.attrs.get("window"))
            found[step] = Layer(step, weight, seen)
            seen.may_grow = step.inputs[0] in averages
    return found


def _ends_of(graph: Graph) -> list[Var]:
    """The results of the last layers. What follows them may hide errors, or reorder boxes."""
    ends, feeding = [], set[Var]()
    for step in reversed(graph.instructions):
        if not feeding.isdisjoint(step.outputs):
            feeding.update(step.reads())
        elif step.op in _PRODUCTS:
            ends.append(step.outputs[0])
            feeding.update(step.reads())
    return ends


def relative_error(found: Iterable[Array], expected: Iterable[Array]) -> float:
    """The root mean square of the errors, over the deviation of what is expected."""
    wrong = spread = 0.0
    for a, b in zip(found, expected, strict=True):
        if a.shape != b.shape:
            return math.inf
        a, b = (x[np.isfinite(b)].astype("float64") for x in (a, b))
        wrong += np.square(a - b).sum()
        spread += np.square(b - b.mean() if b.size > 1 else b).sum()
    return math.inf if math.isnan(wrong) else math.sqrt(wrong / (spread or 1))


def _least_times(runs: Sequence[Callable[[Arrays], Any]], values: Arrays) -> list[float]:
    """The best time of each run on one thread. They take turns, so that noise hits all alike."""
    least, threads = [math.inf] * len(runs), lib.set_own_threads(1)
    try:
        for _ in range(_TIMINGS):
            for at, run in enumerate(runs):
                start = _clock()
                run(values)
                least[at] = min(least[at], _clock() - start)
    finally:
        lib.set_own_threads(threads)
    return least


def _run(graph: Graph, sample: Sample, special: dict[Instruction, Any]) -> list[Array]:
    """Interpret the graph, with a function of the run's values in place of each `special` step."""
    return interpret(
        graph,
        sample,
        lambda step, env: special[step](env) if step in special else compute(step, env),
    )


def _observed(layer: Layer, alone: bool) -> Callable[[Arrays], Any]:
    def run(values: Arrays) -> Any:
        layer.seen.add(values[layer.step.inputs[0]], alone)
        return compute(layer.step, values)

    return run


def _timed(layer: Layer) -> Callable[[Arrays], Any]:
    def run(values: Arrays) -> Any:
        runs = layer.alone(layer.in_floats), layer.alone(layer.in_integers)
        layer.float_time, layer.integer_time = _least_times(runs, values)
        return compute(layer.step, values)

    return run


def measured(graph: Graph, samples: Sequence[Sample]) -> list[Layer]:
    """The layers of a graph whose parameters are constants, each tried on its own."""
    graph = constants.fold(graph).pruned()
    graph = replace(graph, outputs=_ends_of(graph)).pruned()
    layers = _layers_of(graph)
    observers = {step: _observed(layer, len(samples) == 1) for step, layer in layers.items()}
    for sample in samples:
        _run(graph, sample, observers)
    for layer in layers.values():
        if layer.seen.is_usable():
            layer.recipe = recipe_for(layer.weight, layer.seen)
        else:
            layer.verdict = "no usable input"
    usable = [layer for layer in layers.values() if layer.recipe]
    tried = samples[:: -(-len(samples) // _MOST_TRIED)]
    largest = max(tried, key=lambda sample: sum(x.size for x in sample))
    _run(graph, largest, {layer.step: _timed(layer) for layer in usable})
    expected = [y for sample in tried for y in _run(graph, sample, {})]
    for layer in usable:
        special = {layer.step: layer.alone(layer.in_integers)}
        found = (y for sample in tried for y in _run(graph, sample, special))
        layer.error = relative_error(found, expected)
    return list(layers.values())


def choose(layers: Sequence[Layer], tolerance: float | None, for_size: bool) -> None:
    """Set the verdict of each layer.

    The errors of layers add as squares. While their total is too large, layers go back to floats,
    and first those that have the most error for the time that they save.
    """
    for layer in layers:
        if layer.error > _RUINOUS:
            layer.verdict = "sensitive"
        elif layer.integer_time > layer.float_time + _MOMENT and not for_size:
            layer.verdict = "no gain"
    whole = sum(min(layer.float_time, layer.integer_time) for layer in layers)

    def saving(layer: Layer) -> float:
        return max(layer.float_time - layer.integer_time, _MOMENT) / whole

    chosen, spare = [layer for layer in layers if layer.verdict == "int8"], _SPARE
    for layer in sorted(chosen, key=lambda layer: -(layer.error**2) / saving(layer)):
        total = math.hypot(*(other.error for other in chosen if other.verdict == "int8"))
        if total <= (_GOOD_ENOUGH if tolerance is None else tolerance):
            break
        share = (layer.error / total) ** 2
        cheap = saving(layer) < min(share / _WORTH, spare) and layer.error > _SLIGHT
        if tolerance is not None or share > 0.5 or cheap:
            layer.verdict, spare = "sensitive", spare - saving(layer)


def quantized(graph: Graph, layers: Sequence[Layer]) -> Graph:
    chosen = {layer.step.outputs[0]: layer for layer in layers if layer.verdict == "int8"}

    def rule(step: Instruction) -> Replacement | None:
        layer = chosen.get(step.outputs[0]) if step.outputs else None
        return layer.in_integers(step) if layer else None

    return rewritten(graph, rule).pruned()
