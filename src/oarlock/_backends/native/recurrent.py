"""Drivers of recurrent layers. Only the steps are a kernel of their own; the rest is products.

Sequences keep the order of time and batch that the input has in memory.
"""

from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, movement, reductions
from oarlock._backends.native.linear import matmul
from oarlock._backends.native.movement import Ints, holds_indices, laid_out, row_major


def _serves(*inputs: Array) -> bool:
    return bool(lib.serves(*inputs[:-1])) and (inputs[-1] is None or holds_indices(inputs[-1]))


def _order(x: Array) -> Ints:
    return (1, 0, 2) if abs(x.strides[0]) < abs(x.strides[1]) else (0, 1, 2)


def _rows(x: Array, order: Ints) -> Array:
    """A view of a sequence in that order as a matrix."""
    return x.transpose(order).reshape(-1, x.shape[2])


def _product(x: Array, order: Ints, weight: Array, bias: Array = None) -> Array:
    return matmul(x.transpose(order), weight, bias).transpose(order)


def _two_states(like: Array, states: Any) -> list[Array]:
    """Copies for the kernel to update: zeros for a state that is None, and None for no second."""
    copies = [
        movement.full(shape=like.shape, value=0, dtype=like.dtype)
        if state is None
        else movement.copy(state, order="C")
        for state in states
    ]
    return [*copies, None][:2]


def recur(*inputs: Array, reverse: bool, activation: str = "") -> tuple[Array, ...] | None:
    if not _serves(*inputs):
        return None
    x, *states, w_ih, w_hh, b_ih, b_hh, lengths = inputs
    order, (gates, hidden) = _order(x), w_hh.shape
    y = lib.empty((*x.shape[:2], hidden), x.dtype, order)
    saved = lib.empty((*x.shape[:2], gates + 2 * hidden), x.dtype, order)
    last, from_x = _two_states(states[0], states), _product(x, order, w_ih.T, b_ih)
    numbers = reverse, activation == "relu"
    lib.recur(*last, saved, w_hh, row_major(lengths), y, from_x, row_major(b_hh), *numbers)
    return y, *last[: len(states)], saved


def recur_grad(
    saved: Array, *tensors: Array, of: str, options: Any, wanted: tuple[bool, ...]
) -> tuple[Array, ...] | None:
    inputs, (dy, *seeds, _) = tensors[: len(wanted)], tensors[len(wanted) :]
    if not _serves(*inputs):
        return None
    x, *states, w_ih, w_hh, _, _, lengths = inputs
    order, (gates, hidden) = _order(x), w_hh.shape
    d_x = lib.empty((*x.shape[:2], gates), x.dtype, order)
    d_h = lib.empty(d_x.shape, x.dtype, order) if of == "gru" else d_x
    first, saved = _two_states(states[0], seeds), laid_out(saved, order)
    if dy is not None and dy.strides[2] != dy.itemsize:
        dy = laid_out(dy, order)
    numbers = dict(options)["reverse"], ("activation", "relu") in options
    lib.recur_grad(*first, saved, w_hh, row_major(lengths), d_x, d_h, dy, *numbers)
    gradients = [
        lambda: _product(d_x, order, w_ih),
        *[lambda state=state: state for state in first[: len(states)]],
        lambda: matmul(_rows(d_x, order).T, _rows(laid_out(x, order), order)),
        lambda: matmul(_rows(d_h, order).T, _rows(saved, order)[:, gates : gates + hidden]),
        lambda: reductions.total(d_x, axes=(0, 1)),
        lambda: reductions.total(d_h, axes=(0, 1)),
    ]
    return tuple(find() for find, need in zip(gradients, wanted, strict=False) if need)


def simple_rnn(*inputs: Array, **attrs: Any) -> tuple[Array, ...] | None:
    results = recur(*inputs, **attrs)
    return results and results[:-1]


def simple_rnn_grad(*tensors: Array, options: Any, wanted: tuple[bool, ...]) -> Any:
    """The op has saved no steps, so they are taken again."""
    results = recur(*tensors[: len(wanted)], **dict(options))
    return results and recur_grad(
        results[-1], *tensors, None, of="simple_rnn", options=options, wanted=wanted
    )


DRIVERS = {"recur_grad": recur_grad, "lstm": recur, "gru": recur, "simple_rnn": simple_rnn}
