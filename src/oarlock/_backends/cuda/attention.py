"""Drivers of attention. It takes a band of queries at a time, and so never holds all weights."""

from collections.abc import Iterator
from math import prod
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda.launch import Module, dense, layout, read, serves, wide
from oarlock._backends.cuda.products import product, write_product
from oarlock._backends.numpy.random import dropout_scale

_ATTENTION = Module(read("attention.cu"))
MOST_WEIGHTS = 2**25  # at a time
FEWEST_QUERIES = 64  # in a band: a thinner product would waste the card


def _serves(q: Array, k: Array, v: Array, mask: Array) -> bool:
    if not (serves(q, k, v) and k.size and v.size and q.ndim == k.ndim == v.ndim == 4):
        return False
    if k.shape != (*q.shape[:2], k.shape[2], q.shape[3]) or v.shape[:3] != k.shape[:3]:
        return False
    weights = (*q.shape[:3], k.shape[2])
    return mask is None or (
        mask.dtype == q.dtype and np.broadcast_shapes(mask.shape, weights) == weights
    )


def _heads(x: Array) -> Array:
    return dense(x).reshape(-1, *x.shape[2:])


def _bands(
    shape: tuple[int, ...],
    mask: Array,
    key: Array,
    *,
    scale: float,
    causal: bool,
    p: float,
    training: bool,
) -> Iterator[tuple[slice, tuple[Any, ...]]]:
    """The queries of each band of the weights, and the arguments that both kernels end in."""
    heads, (queries, keys) = prod(shape[:2]), shape[2:]
    step = max(MOST_WEIGHTS // (heads * keys), FEWEST_QUERIES)
    dropout: Any = (0, 0), 0, 1.0
    if key is not None and training:
        dropout = tuple(key.tolist()), int(p * 2**24), float(dropout_scale(p))
    if mask is None:
        where = layout((), (), 1, ())
    else:
        where = layout(mask.shape, mask.strides, mask.itemsize, shape)
    for first in range(0, queries, step):
        band = heads, queries, keys, first, min(step, queries - first), int(causal)
        yield slice(first, first + step), (mask, where, band, float(scale), *dropout)


def _launch(kernel: str, weights: Array, *others: Any) -> None:
    rows, keys = prod(weights.shape[:2]), weights.shape[2]
    _ATTENTION.each_row(kernel, weights.dtype, rows, keys, weights, *others)


def attention(q: Array, k: Array, v: Array, mask: Array, key: Array, **attrs: Any) -> Array:
    if not _serves(q, k, v, mask):
        return None
    out = cupy.empty((*q.shape[:3], v.shape[3]), q.dtype)
    bands = _bands((*q.shape[:3], k.shape[2]), mask, key, **attrs)
    q, k, v = map(_heads, (q, k, v))
    for some, arguments in bands:
        scores = product(q[:, some], k.swapaxes(1, 2), wide(q.dtype))
        weights = cupy.empty(scores.shape, q.dtype)
        _launch("attention", weights, scores, *arguments)
        write_product(_heads(out)[:, some], weights, v)
    return out


def attention_grad(
    g: Array, q: Array, k: Array, v: Array, mask: Array, key: Array, **attrs: Any
) -> Any:
    if not _serves(q, k, v, mask) or (g.shape, g.dtype) != ((*q.shape[:3], v.shape[3]), q.dtype):
        return None
    bands, held = _bands((*q.shape[:3], k.shape[2]), mask, key, **attrs), wide(q.dtype)
    dq, dk, dv = cupy.empty(q.shape, q.dtype), cupy.empty(k.shape, held), cupy.empty(v.shape, held)
    g, q, k, v = map(_heads, (g, q, k, v))
    for some, arguments in bands:
        scores = product(q[:, some], k.swapaxes(1, 2), held)
        slopes = product(g[:, some], v.swapaxes(1, 2), held)
        weights, d_scores = (cupy.empty(scores.shape, q.dtype) for _ in range(2))
        _launch("attention_grad", weights, d_scores, scores, slopes, *arguments)
        write_product(_heads(dq)[:, some], d_scores, k)
        write_product(_heads(dk), d_scores.swapaxes(1, 2), q[:, some], add=some.start > 0)
        write_product(_heads(dv), weights.swapaxes(1, 2), g[:, some], add=some.start > 0)
    return dq, dense(dk, q.dtype), dense(dv, q.dtype)
