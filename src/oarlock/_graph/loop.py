"""`while_loop`: one op that owns the graph of its body.

The body takes the number of the round, the carried values and what it captured. It gives the
carried values anew, and then whether to go on. A captured tensor that it writes to is carried too.
"""

import itertools
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._core import dtypes, trees
from oarlock._core.context import current_builder
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, known, unknown
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph import boundary, execute
from oarlock._graph.builder import Builder, Outside, within
from oarlock._graph.conditional import ABSENT, NUMBERS, check_condition, same
from oarlock._graph.ir import Graph, sizes_of
from oarlock._graph.python_calls import gradients_by_tape
from oarlock._graph.values import Untraceable, Value


def _run_loop(pred: Array, *operands: Array, body: Graph) -> list[Array]:
    count = len(body.outputs) - 1
    carried, rounds = list(operands[:count]), 0
    while pred.item():
        *carried, pred = execute.run(body, [np.array(rounds, "int64"), *carried, *operands[count:]])
        rounds += 1
    return carried if rounds else [x.copy("K") for x in carried]


@dataclass(frozen=True)
class Unrolled:
    """The loop on eager tensors, whose every round goes on the tape."""

    body: Graph

    def __call__(self, pred: Tensor, *operands: Tensor) -> tuple[Tensor, ...]:
        count = len(self.body.outputs) - 1
        carried = list(operands[:count])
        for rounds in itertools.count():
            if not pred._number():
                break
            counter = wrap(np.array(rounds, "int64"))
            *carried, pred = execute.replay(self.body, [counter, *carried, *operands[count:]])
        return tuple(carried)


def _loop_grads(g: Any, needs: list[bool], inputs: Sequence[Tensor], body: Graph) -> list[Any]:
    return gradients_by_tape(Unrolled(body.pruned(keep_effects=False)), inputs, needs, g)


@op(_run_loop, grads=_loop_grads, routed=False)
def loop(pred: Spec, *operands: Spec, body: Graph) -> tuple[Spec, ...]:
    """The carried values after running `body` for as long as the condition holds."""
    check_condition(pred)
    carried = body.inputs[1 : len(body.outputs)]
    return tuple(Spec([n if known(n) else unknown() for n in v.shape], v.dtype) for v in carried)


def _mix(key: Array, rounds: Array) -> Array:
    mixed = key.copy()
    mixed[:1] = (key[:1] + rounds + 1) * np.int64(0x5851F42D4C957F2D) & np.int64(2**63 - 1)
    return mixed


@op(_mix, routed=False)
def key_of_round(key: Spec, rounds: Spec) -> Spec:
    """Another random key for each round of a loop."""
    return key


class _Body(Builder):
    """The builder of one attempt at a loop's body."""

    def __init__(self, parent: Builder, gain_history: set[int]) -> None:
        super().__init__(parent)
        self.rounds = self.input((), dtypes.INT64)
        self.gain_history = gain_history  # the captures that an earlier round gives a history

    def stand_in_for(self, x: Tensor, free_axes: Container[int] = ()) -> Value:
        stand_in = super().stand_in_for(x, free_axes)
        if id(x) in self.gain_history:
            stand_in._node = Outside(stand_in._data)
        return stand_in

    def draw_key(self) -> Tensor:
        return self.append(key_of_round.op, (super().draw_key(), self.rounds), {}, "")


@dataclass
class _Carried:
    """What a loop variable is like in every round."""

    sizes: list[int | None]
    dtype: np.dtype
    history: bool

    @staticmethod
    def of(x: Any) -> "_Carried":
        x = ops.operand(x, dtypes.BOOL)
        return _Carried(sizes_of(x._data), x._dtype, x._node is not None)


def _widened(spec: _Carried | None, start: Any, new: Any) -> _Carried | None:
    """`spec`, made to hold `new` too. None is for a variable that the loop leaves alone."""
    if spec is None and same(start, new):
        return None
    if not all(isinstance(x, (Tensor, *NUMBERS)) for x in (0 if start is ABSENT else start, new)):
        raise Untraceable(
            f"while_loop: only tensors and numbers can change, got {start!r} and then {new!r}"
        )
    after = _Carried.of(new)
    before = spec or (after if start is ABSENT else _Carried.of(start))
    if not isinstance(new, Tensor):
        after.sizes, after.dtype = before.sizes, ops.operand(new, before.dtype)._dtype
    elif spec is None and not isinstance(start, Tensor | type(ABSENT)):  # as in `total = 0`
        before.dtype = ops.operand(start, after.dtype)._dtype
    sizes = before.sizes or after.sizes  # a 0-D start is broadcast
    if len(sizes) != len(after.sizes):
        raise Untraceable(
            f"while_loop: a loop variable must keep its rank, got {sizes} and then {after.sizes}"
        )
    return _Carried(
        [m if m == n else None for m, n in zip(sizes, after.sizes, strict=True)],
        dtypes.promote(before.dtype, after.dtype),
        before.history or after.history,
    )


def _fitted(x: Any, spec: _Carried) -> Tensor:
    """A tensor or a number, as a tensor of the dtype and rank that the loop carries."""
    shape = tuple(1 if size is None else size for size in spec.sizes)
    if not isinstance(x, Tensor):
        return ops.full(shape=shape, value=0 if x is ABSENT else x, dtype=spec.dtype)
    x = ops.cast(x, spec.dtype)
    return x if x.ndim == len(shape) else ops.copy(ops.broadcast_to(x, shape=shape))


def _condition(pred: Any) -> Tensor:
    return ops.cast(ops.operand(pred, dtypes.BOOL), dtypes.BOOL)


def while_loop(pred: Any, body: Callable[[Any], tuple[Any, Any]], start: Any) -> Any:
    """In a graph: `while pred: values, pred = body(values)`, and then the values.

    The body is traced again until the shapes, dtypes and histories of the values have settled.
    """
    outer = current_builder()
    assert outer is not None
    first, pred = trees.leaves(start), _condition(pred)
    specs: list[_Carried | None] = [None] * len(first)
    gain_history: set[int] = set()
    while True:
        builder = _Body(outer, set(gain_history))
        given = [_entry(builder, x, spec) for x, spec in zip(first, specs, strict=True)]
        inputs = [x._data for x, spec in zip(given, specs, strict=True) if spec]
        with within(builder):
            values, again = body(trees.with_leaves(start, given))
        if not trees.same_structure(values, start):
            raise Untraceable(f"while_loop: the body must keep the structure {start}, got {values}")
        last = trees.leaves(values)
        widened = list(map(_widened, specs, first, last))
        written = boundary.written(builder)
        gain_history |= {id(c.source) for c in written if c.stand_in._node and not c.source._node}
        if widened == specs and gain_history == builder.gain_history:
            break
        specs = widened
    boundary.check_closed(builder)
    if any(isinstance(x, Tensor) and x._node in builder.differentiated for x in given):
        _check_single_source(specs)
    with within(builder):
        results = [_fitted(y, spec) for y, spec in zip(last, specs, strict=True) if spec]
        results = [*map(builder.resolve, results), *(c.stand_in for c in written)]
        again = builder.resolve(_condition(again))
    captures = [*written, *(c for c in builder.captures.values() if not c.written)]
    graph = builder.graph(
        [builder.rounds._data, *inputs, *(c.var for c in captures)], [*results, again]
    )
    starts = [_fitted(x, spec) for x, spec in zip(first, specs, strict=True) if spec]
    operands = [*starts, *(capture.source for capture in captures)]
    out = loop(pred, *operands, body=graph)
    for y, before, after in zip(out, operands, results, strict=False):
        if before._node is None and after._node is None:
            y._node = None
    for capture, new in zip(written, out[len(starts) :], strict=True):
        boundary.write_back(capture.source, new)
    remaining = iter(out)
    return trees.with_leaves(
        start, [next(remaining) if spec else x for x, spec in zip(first, specs, strict=True)]
    )


def _entry(builder: Builder, x: Any, spec: _Carried | None) -> Any:
    """What the body gets for a loop variable."""
    if spec is None:
        return x
    return builder.computed_input(spec.sizes, spec.dtype, spec.history)


def _check_single_source(specs: list[_Carried | None]) -> None:
    """A gradient for a loop variable is whole only if no other one can come from it."""
    if sum(spec.history for spec in specs if spec) > 1:
        raise Untraceable(
            "paddle.grad in a loop can take a loop variable as its input only if no other loop "
            "variable has a gradient"
        )
