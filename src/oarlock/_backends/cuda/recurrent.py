"""Drivers of LSTM and GRU: a product and a kernel for each step."""

from typing import Any

import cupy

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import library
from oarlock._backends.cuda.launch import Module, dense, read, serves
from oarlock._backends.cuda.products import matmul, product, write_product

_RECURRENT = Module(read("recurrent.cu"))


def _serves(*inputs: Array) -> bool:
    return serves(*[x for x in inputs[:-1] if x is not None]) and inputs[1].size > 0


def _dense(x: Array, dtype: Any = None) -> Array:
    return None if x is None else dense(x, dtype)


def _both(states: list[Array]) -> tuple[Array, Array]:
    """A GRU has no cell state."""
    return states[0], states[1] if states[1:] else None


def _rows(x: Array) -> Array:
    return x.reshape(-1, x.shape[2])


def recur(*inputs: Array, reverse: bool) -> Any:
    if not _serves(*inputs):
        return None
    x, *given, w_ih, w_hh, b_ih, b_hh, lengths = inputs
    (gates, width), states = w_hh.shape, [state.copy() for state in given]
    y, saved = (cupy.empty((*x.shape[:2], n), x.dtype) for n in (width, gates + 2 * width))
    from_x, from_h = matmul(x, w_ih.T, b_ih), cupy.empty((x.shape[1], gates), x.dtype)
    (h, c), w_hh = _both(states), dense(w_hh).T
    constants = _dense(b_hh), _dense(lengths, "int64")
    for t in range(len(x))[:: -1 if reverse else 1]:
        arrays = y[t], saved[t], h, c, from_x[t], write_product(from_h, h, w_hh), *constants
        _RECURRENT.each("recur", x.dtype, h.size, *arrays, t, h.size, width)
    return y, *states, saved


def recur_grad(saved: Array, *tensors: Array, of: str, options: Any, wanted: Any) -> Any:
    inputs, (dy, *seeds, _) = tensors[: len(wanted)], tensors[len(wanted) :]
    if not _serves(*inputs):
        return None
    x, like, *_, w_ih, w_hh, _, _, lengths = inputs
    (gates, width), dy, lengths = w_hh.shape, _dense(dy), _dense(lengths, "int64")
    states = [cupy.zeros(like.shape, x.dtype) if seed is None else seed.copy() for seed in seeds]
    (dh, dc), saved, w_hh = _both(states), dense(saved), dense(w_hh)
    d_x = cupy.empty((*x.shape[:2], gates), x.dtype)
    d_h = cupy.empty(d_x.shape, x.dtype) if dc is None else d_x
    for t in range(len(x))[:: 1 if dict(options)["reverse"] else -1]:
        arrays = d_x[t], d_h[t], dh, dc, saved[t], None if dy is None else dy[t], lengths
        _RECURRENT.each("recur_grad", x.dtype, dh.size, *arrays, t, dh.size, width)
        write_product(dh, d_h[t], w_hh, add=True)
    gradients = [
        lambda: matmul(d_x, w_ih),
        *[lambda state=state: state for state in states],
        lambda: product(_rows(d_x).T, _rows(x)),
        lambda: product(_rows(d_h).T, _rows(saved)[:, gates : gates + width]),
        lambda: library.total(d_x, axes=(0, 1)),
        lambda: library.total(d_h, axes=(0, 1)),
    ]
    return tuple(find() for find, need in zip(gradients, wanted, strict=False) if need)
