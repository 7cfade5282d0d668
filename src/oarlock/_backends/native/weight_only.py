"""Drivers of the products whose weight is stored in integers."""

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import row_major


def _serves(x: Array, weight: Array, *floats: Array) -> bool:
    if not (x.ndim and weight.ndim == 2 and weight.dtype == np.int8 and lib.moves(weight)):
        return False
    return all(v is None or (lib.serves_halves_too(v) and v.itemsize < 8) for v in (x, *floats))


def weight_only_linear(
    x: Array, codes: Array, scales: Array, bias: Array, *, bits: int, group: int
) -> Array:
    if not _serves(x, codes, scales, bias) or x.shape[-1] != codes.shape[1]:
        return None
    out = lib.empty((*x.shape[:-1], len(codes) * 8 // bits), x.dtype)
    lib.weight_only_linear(out, x, row_major(codes), scales, bias, bits, group)
    return out


def integer_linear(x: Array, levels: Array) -> Array:
    if not _serves(x, levels) or x.ndim < 2:
        return None
    out = lib.empty((*x.shape[:-1], levels.shape[1]), x.dtype)
    lib.matmul_narrow(out, x, levels, None, False)
    return out


DRIVERS = {"weight_only_linear": weight_only_linear, "integer_linear": integer_linear}
