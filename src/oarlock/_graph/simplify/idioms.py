"""Finds attention, layer norm and global pooling where a served model spells them out.

The results differ in their rounding, and a row of attention that is masked whole gives zeros.
Splits become views.
"""

import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from oarlock import _ops as ops
from oarlock._core.dispatch import OpFunction
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._fused.attention import attention
from oarlock._fused.norms import layer_norm
from oarlock._fused.softmax import softmax
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, literal, read_counts, rewritten, traced
from oarlock._ops.regions import adaptive_avg_pool


class _Matcher:
    """Looks back from an instruction. A variable of None matches nothing."""

    def __init__(self, graph: Graph) -> None:
        self.counts, self.makers = read_counts(graph), dict[Any, Instruction]()

    def inputs(self, var: Any, function: OpFunction, reads: int = 1) -> Any:
        """The two inputs of `function`, if that made `var`, which has at most `reads` readers.

        Otherwise two Nones. The second is None also for an op of one input.
        """
        step = self.makers.get(var)
        if step is None or step.op is not function.op:
            return None, None
        if self.counts[var] > reads or any(step.inputs[2:]):
            return None, None
        return (*step.inputs, None)[:2]

    def number(self, var: Any) -> Any:
        """The one element of `var` if it is a literal, or else None."""
        step = self.makers.get(var)
        if step is None or step.op is not literal.op or step.attrs["value"].size != 1:
            return None
        return step.attrs["value"].item()

    def beside_number(self, var: Any, function: OpFunction) -> tuple[Any, Any]:
        """The variable and the number of which `var` is `function`; or else two Nones."""
        a, b = self.inputs(var, function)
        if function in (ops.add, ops.multiply) and self.number(a) is not None:
            a, b = b, a
        fits = self.number(b) is not None and a.ndim >= b.ndim
        return (a, self.number(b)) if fits else (None, None)

    def last_mean_of(self, var: Any, reads: int = 1) -> Any:
        """The variable of which `var` is the mean along the last axis, or else None."""
        total, count = self.inputs(var, ops.divide, reads)
        x, _ = self.inputs(total, ops.sum_)
        if x is None or self.makers[total].attrs != {"axes": (x.ndim - 1,), "keepdim": True}:
            return None
        return x if self.number(count) == x.shape[-1] else None

    def _factors(self, var: Var) -> list[Any]:
        """The numbers and the unknown sizes that it is the product of."""
        step = self.makers.get(var)
        if step is None:
            return [None]
        if step.op is ops.size.op:
            return [step.reads()[0].shape[step.attrs["axis"]]]
        # A type of two bytes or fewer could not hold every size.
        if step.op in (ops.multiply.op, ops.convert.op) and var.dtype.itemsize > 2:
            return [factor for x in step.reads() for factor in self._factors(x)]
        return [self.number(var)]

    def global_pool(self, step: Instruction) -> Replacement | None:
        """A pool in the place of `step`, if that divides the sum of each plane by its area."""
        total, count = step.reads()
        x, _ = self.inputs(total, ops.sum_)
        over_planes = {"axes": (2, 3), "keepdim": True}
        if x is None or x.ndim != 4 or self.makers[total].attrs != over_planes:
            return None
        plane = x.shape[2:]
        area = [plane[0] * plane[1]] if known(*plane) else [*plane]
        fits = count.ndim == 0 and 0 not in plane and self._factors(count) == area
        return _built(lambda x: adaptive_avg_pool(x, size=(1, 1)), [x], step) if fits else None

    def attention(self, step: Instruction) -> Replacement | None:
        """Attention in the place of `step`, if that is its last product, with the values."""
        weights, v, *bias = step.reads()
        scores, _ = self.inputs(weights, softmax)
        if scores is None or any(bias) or self.makers[weights].attrs["axis"] != 3:
            return None
        options = [(scores, None), *itertools.permutations(self.inputs(scores, ops.add))]
        for scaled, mask in options:
            product, scale = self._scaled(scaled)
            q, keys = self.inputs(product, ops.matmul)
            if q is None or any(x.ndim != 4 for x in (q, keys, v)):
                continue
            if any(differ(x.shape[:2], scores.shape[:2]) for x in (q, keys, v)):
                continue

            def fused(q: Tensor, keys: Tensor, v: Tensor, mask: Any, scale: float = scale) -> Any:
                k = ops.swap_axes(keys)
                return attention(
                    q, k, v, mask, None, scale=scale, causal=False, p=0, training=False
                )

            return _built(fused, [q, keys, v, mask], step)
        return None

    def _scaled(self, var: Any) -> tuple[Any, float]:
        x, factor = self.beside_number(var, ops.multiply)
        if x is not None:
            return x, factor
        x, divisor = self.beside_number(var, ops.divide)
        return (x, 1 / divisor) if divisor else (var, 1.0)

    def layer_norm(self, step: Instruction) -> Replacement | None:
        """A layer norm in the place of `step`, if that divides centred rows by their deviation."""
        centred, spread = step.inputs
        padded, _ = self.inputs(spread, ops.sqrt if step.op is ops.divide.op else ops.rsqrt)
        variance, epsilon = self.beside_number(padded, ops.add)
        squares = self.last_mean_of(variance)
        base, exponent = self.beside_number(squares, ops.power)
        factors = self.inputs(squares, ops.multiply)
        squared = self.inputs(squares, ops.square)[0] is centred or factors == (centred, centred)
        if not squared and (base is not centred or exponent != 2):
            return None
        x, mean = self.inputs(centred, ops.subtract, reads=3)
        if x is None or self.last_mean_of(mean) is not x or not known(x.shape[-1]):
            return None

        def fused(x: Tensor) -> Tensor:
            ones, zeros = (ops.full(shape=x._shape[-1:], value=n, dtype=x._dtype) for n in (1, 0))
            return layer_norm(x, ones, zeros, epsilon=epsilon)

        return _built(fused, [x], step)


def _built(function: Callable[..., Any], inputs: list[Any], like: Instruction) -> Replacement:
    return traced(function, inputs, replace(like, attrs={}))


def _slices(x: Tensor, *, sizes: Any, axis: int) -> tuple[Tensor, ...]:
    ends = itertools.pairwise([0, *itertools.accumulate(sizes)])
    return tuple(ops.slice_axis(x, axis, start, end) for start, end in ends)


def fuse(graph: Graph) -> Graph:
    matcher = _Matcher(graph)

    def rule(step: Instruction) -> Replacement | None:
        matcher.makers.update(dict.fromkeys(step.outputs, step))
        if step.operands or not step.outputs or step.outputs[0].dtype.char not in "fd":
            return None
        if step.op is ops.split.op and known(step.reads()[0].shape[step.attrs["axis"]]):
            return traced(_slices, step.inputs, step)
        if step.op is ops.matmul.op:
            return matcher.attention(step)
        if step.op is ops.divide.op and (pooled := matcher.global_pool(step)):
            return pooled
        return matcher.layer_norm(step) if step.op in (ops.divide.op, ops.multiply.op) else None

    return rewritten(graph, rule)
