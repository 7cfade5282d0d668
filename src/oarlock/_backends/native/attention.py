"""Drivers of attention."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.numpy.random import dropout_scale

_HEADS_INSIDE = (0, 2, 1, 3)  # so that joining the heads again is a view


def _operands(
    q: Array,
    k: Array,
    v: Array,
    mask: Array,
    key: Array,
    *,
    scale: float,
    causal: bool,
    p: float,
    training: bool,
) -> tuple[Any, ...] | None:
    # Halves go a head at a time, and dropout would then repeat its draws for each.
    serves = lib.serves_halves_too if key is None or not training else lib.serves
    if not serves(q, k, v, mask) or not q.ndim == k.ndim == v.ndim == 4:
        return None
    if k.shape != (*q.shape[:2], k.shape[2], q.shape[3]) or v.shape[:3] != k.shape[:3]:
        return None
    if mask is not None:
        try:
            mask = np.broadcast_to(mask, (*q.shape[:3], k.shape[2]))
        except ValueError:
            return None
    return q, k, v, mask, key if training else None, scale, causal, p, dropout_scale(p)


def attention(q: Array, k: Array, v: Array, *others: Array, **attrs: Any) -> Array:
    if (operands := _operands(q, k, v, *others, **attrs)) is None:
        return None
    out = lib.empty((*q.shape[:3], v.shape[3]), q.dtype, _HEADS_INSIDE)
    lib.attention(out, *operands)
    return out


def attention_grad(g: Array, *inputs: Array, **attrs: Any) -> tuple[Array, ...] | None:
    if (operands := _operands(*inputs, **attrs)) is None or not lib.serves(g, inputs[0]):
        return None
    out = tuple(lib.empty(x.shape, x.dtype, _HEADS_INSIDE) for x in inputs[:3])
    lib.attention_grad(*out, g, *operands)
    return out


DRIVERS = {"attention": attention, "attention_grad": attention_grad}
