"""Elementwise composites that run in one pass, and so does their gradient.

    @Chained
    def _elu(x, alpha): ...

See Note [Eager chains]. The call is one node on the tape, whose rule is a chain too: the function
and the walk back through it. A derivative that is to be differentiated again runs those op by op.
`elementwise_step` makes a chain of an optimizer's step, which writes over its operands.
"""

import functools
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.walk import pullback
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.backend import HOST
from oarlock._backends.native.movement import has_gaps
from oarlock._core import tape
from oarlock._core.context import recording, unseen, using
from oarlock._core.dispatch import OpFunction
from oarlock._core.rules import Rule, Signature
from oarlock._core.shortcuts import as_one_step
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor, wrap
from oarlock._ops.chains import (
    Chain,
    Operands,
    Trace,
    Tracer,
    are_options,
    float_type,
    stand_ins,
    traced,
)
from oarlock._ops.complex_parts import real
from oarlock._ops.reductions import restore_axes

# A chain takes on only sums of this many terms, since each thread keeps all totals as doubles.
_FEWEST_TERMS = 32


@functools.lru_cache(maxsize=1024, typed=True)
def _unsaved(
    function: Callable[..., Any], needs: tuple[bool, ...], /, *kinds: Any, **options: Any
) -> list[int]:
    """The places of the tensors that none of the function's ops would keep for its gradient."""
    dtype: Any = float_type(kinds)
    inputs, saved = stand_ins(kinds, dtype), set[int]()
    for x, need in zip(inputs, needs, strict=True):
        if need:
            x._node = tape.leaf(x._data)
    with unseen(), using(Tracer(dtype)), recording(True):
        last = function(*inputs, **options)._node
    for node in tape.reached_from([last] if last else []):
        kept = [node.args] if type(node) is tape.Joint else [args for _, _, args in node.edges]
        tape.each(lambda x: saved.add(id(x)), kept)
    return [
        at for at, x in enumerate(inputs) if isinstance(kinds[at], np.dtype) and id(x) not in saved
    ]


@functools.lru_cache(maxsize=256)
def _zeros(shape: Shape, dtype: np.dtype) -> Array:
    return np.broadcast_to(np.zeros((), dtype), shape)


def _pulled(g: Tensor, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    if (summed := attrs["summed"]) is not None:
        shape, axes, keepdim = summed
        g = ops.broadcast_to(restore_axes(g, axes, keepdim), shape=shape)
    return attrs["gradient"](g, *inputs, needs=tuple(needs), **attrs["options"])


_RULE = Rule(_pulled, Signature(lambda *inputs: None))


class Chained(Chain):
    """A `Chain` with one result and its gradient, and the sum of that result."""

    def __init__(self, function: Callable[..., Tensor]) -> None:
        def gradient(g: Tensor, *inputs: Any, needs: tuple[bool, ...], **options: Any) -> Any:
            return pullback(functools.partial(function, **options), inputs, needs, g)

        super().__init__(function)
        self._gradient = Chain(gradient, f"{self.name}_grad")
        self._op = tape.Differentiable(self.name, joint=_RULE)

    def __call__(self, *inputs: Any, **options: Any) -> Tensor:
        trace, operands = self.prepared(inputs, options)
        if trace is None or (results := self.shown(trace.run, operands.arrays)) is None:
            out = self._learned(functools.partial(self, **options), inputs, options)
            return self.function(*inputs, **options) if out is None else out
        return self._recorded(results[0], inputs, operands, options)

    def _learned(self, call: Any, inputs: Sequence[Any], options: Any) -> Tensor | None:
        """A shortcut keeps the chain, rather than its ops. See Note [Shortcuts]."""
        return as_one_step(call, inputs, lambda real: self.prepared(real, options)[0] is not None)

    def sum(
        self, *inputs: Any, axes: Shape | None = None, keepdim: bool = False, **options: Any
    ) -> Tensor:
        """The sum of the result, by default of all of it."""
        return self._reduced(ops.sum_, inputs, options, axes, keepdim)

    def mean(
        self, *inputs: Any, axes: Shape | None = None, keepdim: bool = False, **options: Any
    ) -> Tensor:
        return self._reduced(ops.mean, inputs, options, axes, keepdim)

    def _reduced(
        self, reduce: Any, inputs: Sequence[Any], options: Any, axes: Shape | None, keepdim: bool
    ) -> Tensor:
        """`reduce` of the result: in the chain's own pass if it can, or else as one more op."""
        trace, operands = self.prepared(inputs, options)
        if trace is None or (found := _summable(trace, operands.arrays, axes)) is None:
            again = lambda *real: self._reduced(reduce, real, options, axes, keepdim)  # noqa: E731
            if (learned := self._learned(again, inputs, options)) is not None:
                return learned
            terms = self(*inputs, **options)
            return reduce(
                terms, axes=tuple(range(terms.ndim)) if axes is None else axes, keepdim=keepdim
            )
        like, axes = found
        shape = operands.arrays[like].shape

        def summed(arrays: list[Array]) -> Array:
            kept = tuple([1 if at in axes else n for at, n in enumerate(shape)])
            total, code = lib.empty(kept, trace.dtypes[0]), (trace.summing, 0, trace.registers)
            lib.elementwise_sum(total, *arrays, *trace.constants, *code, like)
            return total

        total = self.shown(summed, operands.arrays)
        total = total if keepdim else total.squeeze(axes)
        out = self._recorded(total, inputs, operands, options, (shape, axes, keepdim))
        return out if reduce is ops.sum_ else out / prod([shape[axis] for axis in axes])

    def _recorded(
        self,
        result: Array,
        inputs: Sequence[Any],
        operands: Operands,
        options: Any,
        summed: Any = None,
    ) -> Tensor:
        out = wrap(result)
        if not operands.tracked or result.dtype.kind == "b":
            return out
        dtype, kinds = result.dtype, operands.kinds
        saved = [None if x is None else ops.operand(x, dtype) for x in inputs]
        needs = tuple([x is not None and x._node is not None for x in saved])
        # The user may write over an operand that the separate ops would not have saved. So the
        # tape gets a copy of it, or mere zeros if the gradient's chain does not read it.
        if unsaved := _unsaved(self.function, needs, *kinds, **options):
            kinds = [dtype if kind is float else kind for kind in kinds]
            back = traced(self._gradient.function, dtype, *kinds, needs=needs, **options)
            for at in unsaved:
                data, is_read = inputs[at]._data, back is None or at + 1 in back.read
                own = ops.copy.op.compute([data], {}) if is_read else _zeros(data.shape, data.dtype)
                saved[at] = wrap(own, inputs[at]._node)
        attrs = {"gradient": self._gradient, "options": options, "summed": summed}
        tape.record(self._op, saved, attrs, out, tape.line_if_needed(result))
        return out


def _summable(trace: Trace, arrays: list[Array], axes: Shape | None) -> tuple[int, Shape] | None:
    """The place of an operand with the whole shape, and the axes; None if the kernel is unfit."""
    like = max(range(len(arrays)), key=lambda at: (arrays[at].size, arrays[at].ndim))
    shape = arrays[like].shape
    axes = tuple(range(len(shape))) if axes is None else axes
    try:
        if any(x.shape not in (shape, ()) for x in arrays) and np.broadcast(*arrays).shape != shape:
            return None
    except ValueError:
        return None
    if 0 in shape or prod([shape[axis] for axis in axes]) < _FEWEST_TERMS:
        return None
    if trace.dtypes[0].kind == "b" or not all(map(lib.knows, arrays)):
        return None
    return like, axes


def elementwise_step(step: OpFunction) -> OpFunction:
    """Gives an optimizer's step, whose state has the parameter's shape, a chain as its driver."""
    composite: Any = step.op.composite
    count = step.op.writes

    def results(*inputs: Tensor, **options: Any) -> list[Tensor]:
        return [*map(ops.copy, composite(*inputs, **options))]  # once all old values are read

    def driver(*arrays: Array, **options: Any) -> bool | None:
        groups = [arrays[at : at + count + 1] for at in range(0, len(arrays), count + 1)]
        for param, *state, grad in groups:
            alike = all((x.shape, x.strides) == (param.shape, param.strides) for x in state)
            if not alike or grad.shape != param.shape or has_gaps(param):
                return None
        if not (lib.serves(*arrays) and are_options(options)):
            return None
        trace: Any = traced(results, *[arrays[0].dtype] * (count + 1), **options)
        for group in groups:
            lib.elementwise(
                *group[:count], *group, *trace.constants, trace.steps, count, trace.registers
            )
        return True

    if lib.LOOPS:
        HOST.in_place.add({step.op.name: driver})
    return step


@Chained
def products(x: Tensor, y: Tensor) -> Tensor:
    """For `products.sum`."""
    return x * y


@Chained
def squares(x: Tensor) -> Tensor:
    """The squares of the magnitudes."""
    return real(x * ops.conj(x))


@Chained
def magnitudes(x: Tensor) -> Tensor:
    return abs(x)
