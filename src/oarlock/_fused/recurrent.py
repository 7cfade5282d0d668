"""One layer and one direction of a recurrent network, over a whole sequence.

`x` is [time, batch, inputs] and each state [batch, hidden]. A weight is [gates * hidden, inputs or
hidden], and a bias or `lengths` may be None. Beyond its length, a sample keeps its state and gives
zeros. The results are the outputs [time, batch, hidden] and the last states. `lstm` and `gru` add
one more, in which the native kernel leaves what its gradient needs; it means nothing otherwise.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import Spec, differ
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._fused.loops import join_steps, loop_grad, loop_gradients, looped, split_steps

States = tuple[Tensor, ...]


def _gates(x: Tensor, count: int) -> list[Tensor]:
    width = x._shape[-1] // count
    return [ops.slice_axis(x, -1, i * width, (i + 1) * width) for i in range(count)]


# A step takes the gates' terms from the input and from the hidden state, and then the states.
def lstm_step(from_x: Tensor, from_h: Tensor, h: Tensor, c: Tensor) -> States:
    admit, keep, candidate, emit = _gates(from_x + from_h, 4)
    c = ops.sigmoid(keep) * c + ops.sigmoid(admit) * ops.tanh(candidate)
    return ops.sigmoid(emit) * ops.tanh(c), c


def gru_step(from_x: Tensor, from_h: Tensor, h: Tensor) -> States:
    (x_reset, x_keep, x_new), (h_reset, h_keep, h_new) = _gates(from_x, 3), _gates(from_h, 3)
    candidate = ops.tanh(x_new + ops.sigmoid(x_reset + h_reset) * h_new)
    return ((h - candidate) * ops.sigmoid(x_keep + h_keep) + candidate,)


def simple_step(from_x: Tensor, from_h: Tensor, h: Tensor, *, activation: str) -> States:
    return ({"tanh": ops.tanh, "relu": ops.relu}[activation](from_x + from_h),)


def _scan(
    step: Callable[..., States],
    x: Tensor,
    states: States,
    weights: Sequence[Any],
    lengths: Tensor | None,
    reverse: bool,
) -> States:
    w_ih, w_hh, b_ih, b_hh = weights
    if not x._shape[0]:
        return ops.full(shape=(0, *states[0]._shape), value=0, dtype=x._dtype), *states
    from_x, w_hh = split_steps(ops.matmul(x, ops.swap_axes(w_ih), b_ih)), ops.swap_axes(w_hh)
    ends = None if lengths is None else ops.insert_axes(lengths, (1,))
    order, outputs = slice(None, None, -1 if reverse else 1), []
    for t in range(len(from_x))[order]:
        new = step(from_x[t], ops.matmul(states[0], w_hh, b_hh), *states)
        if ends is None:
            outputs.append(new[0])
            states = new
        else:
            live = ends > t
            outputs.append(ops.where(live, new[0], 0))
            states = tuple(ops.where(live, a, b) for a, b in zip(new, states, strict=True))
    return join_steps(outputs[order]), *states


def _results(gates: int, x: Spec, *rest: Any, **attrs: Any) -> tuple[Spec, ...]:
    """The shape rule of a layer with this many `gates`: for its outputs and its last states."""
    *states, w_ih, w_hh, b_ih, b_hh, lengths = rest
    if x.ndim != 3 or w_hh.ndim != 2:
        raise ValueError(f"needs a 3-D input and 2-D weights, got {list(x.shape)}")
    (time, batch, width), hidden = x.shape, w_hh.shape[1]
    rows = gates * hidden
    for role, spec, shape in [
        *[("a state", state, (batch, hidden)) for state in states],
        (f"for inputs of size {width}, weight_ih", w_ih, (rows, width)),
        ("weight_hh", w_hh, (rows, hidden)),
        ("bias_ih", b_ih, (rows,)),
        ("bias_hh", b_hh, (rows,)),
        ("sequence_length", lengths, (batch,)),
    ]:
        if spec is not None and differ(spec.shape, shape):
            raise ValueError(f"{role} must have shape {list(shape)}, got {list(spec.shape)}")
    if not dtypes.is_floating(x.dtype) or (lengths is not None and lengths.dtype.kind not in "iu"):
        raise TypeError("needs a floating input and integer lengths")
    for spec in rest[:-1]:
        if spec is not None and spec.dtype != x.dtype:
            raise ValueError(f"operands must have one dtype, got {x.dtype} and {spec.dtype}")
    return Spec((time, batch, hidden), x.dtype), *[Spec((batch, hidden), x.dtype) for _ in states]


@looped(infer=lambda saved, *tensors, **attrs: loop_grad.op.infer(*tensors, **attrs))
def recur_grad(saved: Tensor, *tensors: Any, **attrs: Any) -> Any:
    """`loop_grad`, for a native kernel that has `saved` its steps."""
    return loop_grad.op.composite(*tensors, **attrs)  # type: ignore[misc]


def _saving(gates: int, grads: Callable[..., Any]) -> Any:
    """Declares a layer that has one more result, for what its native kernel saves."""

    def infer(*specs: Any, reverse: bool) -> tuple[Spec, ...]:
        y, *states = _results(gates, *specs)
        return y, *states, Spec((*y.shape[:2], (gates + 2) * y.shape[2]), y.dtype)

    return fused(infer=infer, grads=grads, amp="full")


def _with_blank(results: States, gates: int) -> States:
    """A composite saves nothing, so it gives zeros for that result."""
    (time, batch, hidden), dtype = results[0]._shape, results[0]._dtype
    return *results, ops.full(shape=(time, batch, (gates + 2) * hidden), value=0, dtype=dtype)


@_saving(
    4,
    lambda g, needs, inputs, attrs, out_3: loop_gradients(
        "lstm", g, needs, inputs, attrs, functools.partial(recur_grad, out_3)
    ),
)
def lstm(
    x: Tensor,
    h: Tensor,
    c: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None,
    b_hh: Tensor | None,
    lengths: Tensor | None,
    *,
    reverse: bool,
) -> States:
    """The gates are in the order input, forget, candidate, output."""
    return _with_blank(_scan(lstm_step, x, (h, c), (w_ih, w_hh, b_ih, b_hh), lengths, reverse), 4)


@_saving(
    3,
    lambda g, needs, inputs, attrs, out_2: loop_gradients(
        "gru", g, needs, inputs, attrs, functools.partial(recur_grad, out_2)
    ),
)
def gru(
    x: Tensor,
    h: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None,
    b_hh: Tensor | None,
    lengths: Tensor | None,
    *,
    reverse: bool,
) -> States:
    """The gates are in the order reset, update, candidate."""
    return _with_blank(_scan(gru_step, x, (h,), (w_ih, w_hh, b_ih, b_hh), lengths, reverse), 3)


@looped(infer=functools.partial(_results, 1))
def simple_rnn(
    x: Tensor,
    h: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None,
    b_hh: Tensor | None,
    lengths: Tensor | None,
    *,
    reverse: bool,
    activation: str,
) -> States:
    """The `activation` is "tanh" or "relu"."""
    step = functools.partial(simple_step, activation=activation)
    return _scan(step, x, (h,), (w_ih, w_hh, b_ih, b_hh), lengths, reverse)
