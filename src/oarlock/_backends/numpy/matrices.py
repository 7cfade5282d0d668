"""Batched matrix algorithms that NumPy's LAPACK bindings lack."""

import math
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, array_module

_TAYLOR_TERMS = 20  # enough for float64 where the norm is at most one


def cofactors(x: Array) -> Array:
    determinant = np.linalg.det(x)[..., None, None]
    if not np.isfinite(x).all():
        return x * np.nan
    if determinant.all():
        return determinant * np.linalg.inv(x).swapaxes(-1, -2)
    u, s, vh = np.linalg.svd(x)
    others = np.where(array_module(x).eye(x.shape[-1], dtype=bool), 1, s[..., None, :]).prod(-1)
    phase = (np.linalg.det(u) * np.linalg.det(vh))[..., None, None]
    return phase * ((u * others[..., None, :]) @ vh).conj()


def cofactors_along(x: Array, step: Array) -> Array:
    """It works in the bases of the singular vectors, where no division is needed."""
    if not np.isfinite(x).all():
        return x * np.nan
    u, s, vh = np.linalg.svd(x)
    eye = array_module(x).eye(x.shape[-1], dtype=bool)
    # The products of all singular values but two, from those before and after the second.
    rows = np.where(eye, 1, s[..., None, :])
    ones = np.ones_like(rows[..., :1])
    before = np.cumprod(np.concatenate([ones, rows[..., :-1]], -1), -1)
    after = np.cumprod(np.concatenate([ones, rows[..., :0:-1]], -1), -1)[..., ::-1]
    others = np.where(eye, 0, before * after)
    turned = u.conj().swapaxes(-1, -2) @ step @ vh.conj().swapaxes(-1, -2)
    diagonal = (others * turned.diagonal(0, -2, -1)[..., None, :]).sum(-1, keepdims=True)
    inner = np.where(eye, diagonal, -others * turned.swapaxes(-1, -2))
    phase = (np.linalg.det(u) * np.linalg.det(vh))[..., None, None]
    return phase * (u.conj() @ inner @ vh.conj())


def matrix_exp(x: Array) -> Array:
    """A Taylor series of the matrix halved until it is small, then squared as often."""
    if not x.size:
        return x.copy()
    wide = x.astype(np.promote_types(x.dtype, "float64"))
    norm = np.maximum(abs(wide).sum(-2, keepdims=True).max(-1, keepdims=True), 1)
    halvings = np.where(np.isfinite(norm), np.ceil(np.log2(norm)), 0)
    small, identity = wide * 0.5**halvings, array_module(x).eye(x.shape[-1])
    # Horner's rule in the fourth power, after Paterson and Stockmeyer, takes seven products.
    square = small @ small
    powers, fourth = [identity, small, square, square @ small], square @ square
    out: Any = None
    for first in range(_TAYLOR_TERMS - 4, -1, -4):
        block = sum(power * (1 / math.factorial(first + k)) for k, power in enumerate(powers))
        out = block if out is None else block + fourth @ out
    for done in range(int(halvings.max())):
        out = np.where(done < halvings, out @ out, out)
    return out.astype(x.dtype)


def _swap_rows(stack: Array, row: int, others: Array) -> None:
    each = array_module(stack).arange(len(stack))
    stack[each, row], stack[each, others] = stack[each, others], stack[each, row]


def lu(x: Array, *, pivot: bool) -> tuple[Array, Array]:
    *batch, rows, columns = x.shape
    stack = x.reshape(int(np.prod(batch)), rows, columns).copy()
    pivots = array_module(x).empty((len(stack), min(rows, columns)), "int32")
    for k in range(min(rows, columns)):
        column = stack[:, k:, k]
        best = k + (abs(column.real) + abs(column.imag)).argmax(1) * pivot
        pivots[:, k] = best + 1
        _swap_rows(stack, k, best)
        head = column[:, :1]
        column[:, 1:] /= np.where((head == 0) & (column[:, 1:] == 0), 1, head)
        stack[:, k + 1 :, k + 1 :] -= column[:, 1:, None] * stack[:, k, None, k + 1 :]
    return stack.reshape(x.shape), pivots.reshape(*batch, min(rows, columns))


def row_order(pivots: Array, *, size: int, dtype: np.dtype) -> Array:
    if ((pivots < 1) | (pivots > size)).any():
        raise ValueError(f"pivots must be in [1, {size}], got {pivots.min()} to {pivots.max()}")
    *batch, count = pivots.shape
    flat = pivots.reshape(int(np.prod(batch)), count)
    stack = np.tile(array_module(pivots).eye(size, dtype=dtype), (len(flat), 1, 1))
    for k in reversed(range(count)):
        _swap_rows(stack, k, flat[:, k] - 1)
    return stack.reshape(*batch, size, size)


def substitute_back(a: Array, b: Array) -> Array:
    """The solution for an upper triangle. A zero on its diagonal gives infinity or NaN."""
    out = b + np.zeros_like(a[..., :1])
    for k in reversed(range(a.shape[-1])):
        out[..., k, :] /= a[..., k, k, None]
        out[..., :k, :] -= a[..., :k, k, None] * out[..., k, None, :]
    return out
