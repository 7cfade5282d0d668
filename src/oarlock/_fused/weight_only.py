"""Products with a weight that is stored in 8 or 4 bits."""

import numpy as np

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused


def _layout(rows: int, columns: int, bits: int, volta: bool) -> tuple[Shape, Shape]:
    """How a weight's axes are split, and their order in memory.

    These are Paddle's, for the cards of compute capability 70 and for later ones, so that its
    checkpoints load. `csrc/kernels/weight_only.cpp` reads the latter.
    """
    pair = 16 // bits  # the numbers in two bytes
    if volta:
        return (rows, columns // (2 * pair), pair, 2), (0, 1, 3, 2)
    return (rows // 64, 8 // pair, pair, 8, columns // pair, pair), (4, 0, 5, 1, 3, 2)


def encoded(levels: Tensor, bits: int, volta: bool = False) -> Tensor:
    """The bytes of a matrix of whole numbers that fit in `bits`."""
    rows, columns = levels._shape
    shape, order = _layout(rows, columns, bits, volta)
    codes = ops.cast(levels + (1 << bits - 1), np.dtype("uint8"))
    codes = ops.reshape(ops.transpose(ops.reshape(codes, shape=shape), perm=order), shape=(-1,))
    codes = codes if bits == 8 else codes[0::2] + codes[1::2] * 16
    return ops.reshape(ops.cast(codes, np.dtype("int8")), shape=(columns * bits // 8, rows))


def decoded(codes: Tensor, bits: int, volta: bool = False) -> Tensor:
    """The whole numbers again, in float32."""
    rows, columns = codes._shape[1], codes._shape[0] * 8 // bits
    shape, order = _layout(rows, columns, bits, volta)
    values = ops.cast(codes, dtypes.FLOAT32)
    values = ops.where(values < 0, values + 256, values)
    if bits == 4:
        high = ops.floor(values[..., None] / 16)
        values = ops.concat(values[..., None] - high * 16, high, axis=2)
    values = ops.reshape(values, shape=tuple(shape[axis] for axis in order))
    back = ops.inverse_permutation(order)
    return ops.reshape(ops.transpose(values, perm=back), shape=(rows, columns)) - (1 << bits - 1)


def by_row(scales: Tensor, rows: int, group: int) -> Tensor:
    """The scales, [groups, columns], in float32 and so that they broadcast to the weight."""
    scales = ops.cast(scales, dtypes.FLOAT32)
    return scales if group >= rows else ops.gather(scales, ops.arange(shape=(rows,)) // group)


def _product(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    wide = dtypes.promote(x._dtype, dtypes.FLOAT32)
    given = [v if v is None else ops.cast(v, wide) for v in (x, weight, bias)]
    return ops.cast(ops.matmul(*given), x._dtype)


@fused()
def weight_only_linear(
    x: Tensor, codes: Tensor, scales: Tensor, bias: Tensor | None, *, bits: int, group: int
) -> Tensor:
    """`x @ weight + bias`. Each `group` of the weight's rows has a scale for each column."""
    return _product(x, decoded(codes, bits) * by_row(scales, codes._shape[1], group), bias)


@fused()
def integer_linear(x: Tensor, levels: Tensor) -> Tensor:
    """`x @ levels`, for a matrix of int8."""
    return _product(x, levels, None)
