"""Norms of vectors and matrices, and the distances that they define.

Shared arguments:
    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and
        -inf the smallest, and 0 counts those that are not zero. Any other number works too.
    dtype: The type that `x` is converted to first.
"""

from __future__ import annotations

import math

from oarlock import _ops as ops
from oarlock._backends.arrays import is_narrow_float
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.chains import Chained, magnitudes, products, squares
from oarlock._ops import factorisations, matrices
from oarlock._ops.selection import take
from oarlock._typing import DTypeLike, IntLike, IntsLike, NumberLike
from oarlock.tensor._arguments import axes_of, integers, number, one_axis
from oarlock.tensor._methods import method, method_and_twin
from oarlock.tensor._spellings import deliver, spellings
from oarlock.tensor.manipulation import moveaxis

__all__ = ["cdist", "dist", "norm", "pdist", "renorm"]

_MODES = (
    "use_mm_for_euclid_dist_if_necessary",
    "use_mm_for_euclid_dist",
    "donot_use_mm_for_euclid_dist",
)


@Chained
def _power(x: Tensor, *, p: float) -> Tensor:
    """x ** p, whose derivatives at zero are taken as zero where they would be infinite."""
    if p < 0:
        return x**p
    safe = ops.where(x == 0, 1, x)
    return ops.where(x == 0, 0, ops.sqrt(safe) if p == 0.5 else safe**p)


def _p_norm(x: Tensor, p: float, axes: Shape, keepdim: bool) -> Tensor:
    if is_narrow_float(x._dtype):  # the powers could overflow
        return ops.cast(_p_norm(ops.cast(x, dtypes.FLOAT32), p, axes, keepdim), x._dtype)
    x = ops.floating(x)
    if p == 2:
        return _power(squares.sum(x, axes=axes, keepdim=keepdim), p=0.5)
    if p == 1:
        return magnitudes.sum(x, axes=axes, keepdim=keepdim)
    size = ops.absolute(x)
    if math.isinf(p) and not (p > 0 and 0 in [x._shape[axis] for axis in axes]):
        return (ops.max_ if p > 0 else ops.min_)(size, axes=axes, keepdim=keepdim)
    if p == 0:
        return ops.sum_(ops.sign(size), axes=axes, keepdim=keepdim)
    if p == math.inf:
        return ops.sum_(size, axes=axes, keepdim=keepdim)
    return _power(_power.sum(size, axes=axes, keepdim=keepdim, p=p), p=1 / p)


@spellings
def vector_norm(
    x: Tensor,
    p: NumberLike = 2.0,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Tensor:
    """The p-norm of the elements over some axes. Its gradient at zero is zero.

    Args:
        axis: The axis or axes to reduce. None means all.
    """
    if not isinstance(p := number(p), int | float):
        raise InvalidArgument(f"vector_norm: p must be a number, got {p!r}")
    x = ops.cast(x, dtypes.to_numpy(dtype, x._dtype))
    return _p_norm(x, p, axes_of(axis, x.ndim, "vector_norm"), keepdim)


@spellings
def matrix_norm(
    x: Tensor,
    p: NumberLike | str = "fro",
    axis: IntsLike = (-2, -1),
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """A norm of each matrix.

    Args:
        p: "fro" is the root of the sum of squares, and "nuc" the sum of the singular values. 2 is
            the largest singular value, 1 the largest sum of magnitudes in a column, and inf that in
            a row. -2, -1 and -inf take the smallest instead.
        axis: The two axes that count the rows and the columns.
    """
    plane = [one_axis(item, x.ndim, "matrix_norm") for item in integers(axis)]
    if len(plane) != 2 or plane[0] == plane[1]:
        raise InvalidArgument(f"matrix_norm: needs two distinct axes, got {axis}")
    both = tuple(sorted(plane))
    if p == "fro":
        return _p_norm(x, 2, both, keepdim)
    if p not in ("nuc", 1, -1, 2, -2, math.inf, -math.inf):
        raise InvalidArgument(f"matrix_norm: p must be 'fro', 'nuc', ±1, ±2 or ±inf, got {p!r}")
    extreme = 1 if p == "nuc" else math.copysign(math.inf, number(p))
    if p in ("nuc", 2, -2):
        values = factorisations.singular_values(moveaxis(x, plane, [-2, -1]))
        out = _p_norm(values, extreme, (x.ndim - 2,), False)
        return ops.insert_axes(out, both) if keepdim else out
    return _p_norm(_p_norm(x, 1, (plane[math.isinf(number(p))],), True), extreme, both, keepdim)


@method
def norm(
    x: Tensor,
    p: NumberLike | str | None = None,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    out: Tensor | None = None,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.

    Args:
        x: A tensor of any shape.
        p: The order, as those two functions take it. None and "fro" mean the root of the sum of
            squares. "nuc" with no `axis` takes the last two axes.
        axis: The axis or axes to reduce. None means all elements as one vector, also for a matrix.

    Returns:
        A tensor with the shape of `x`, less the reduced axes.

    Example:
        >>> x = paddle.to_tensor([[3.0, 4.0], [0.0, 12.0]])
        >>> x.norm().item(), x.norm(p=1, axis=1).tolist()
        (13.0, [7.0, 12.0])
    """
    x, axes = ops.cast(x, dtypes.to_numpy(dtype, x._dtype)), () if axis is None else integers(axis)
    if len(axes) == 2 or (p == "nuc" and not axes):
        return deliver(matrix_norm(x, "fro" if p is None else p, axes or (-2, -1), keepdim), out)
    return deliver(vector_norm(x, 2 if p in (None, "fro") else number(p), axes, keepdim), out)


@method_and_twin
def renorm(x: Tensor, p: NumberLike, axis: IntLike, max_norm: NumberLike) -> Tensor:
    """`x` with each slice scaled down where its p-norm is too large.

    Args:
        axis: The axis that counts the slices. Each norm is taken over all the other axes.
        max_norm: The largest norm that a slice may keep.
    """
    at = one_axis(axis, x.ndim, "renorm")
    norms = _p_norm(x, number(p), tuple(other for other in range(x.ndim) if other != at), True)
    above = norms > max_norm
    return x * ops.where(above, max_norm / ops.where(above, norms, 1), 1)


@method
def cond(x: Tensor, p: NumberLike | str | None = None, name: str | None = None) -> Tensor:
    """The condition number of each matrix: its norm times that of its inverse.

    Args:
        p: The norm, as `matrix_norm` takes it. None means 2. All but 2 and -2 need square matrices.
    """
    if p not in (None, 2, -2):
        return matrix_norm(x, p) * matrix_norm(matrices.inverse(x), p)
    values = factorisations.singular_values(x)
    return values[..., -1] / values[..., 0] if p == -2 else values[..., 0] / values[..., -1]


@method
def dist(x: Tensor, y: Tensor, p: NumberLike = 2, name: str | None = None) -> Tensor:
    """The p-norm of all elements of `x - y`."""
    return vector_norm(x - y, p)


@Chained
def _distances(x_squared: Tensor, y_squared: Tensor, product: Tensor) -> Tensor:
    return _power(ops.maximum(x_squared + y_squared - 2 * product, 0), p=0.5)


@method
def cdist(
    x: Tensor,
    y: Tensor,
    p: NumberLike = 2.0,
    compute_mode: str = _MODES[0],
    name: str | None = None,
) -> Tensor:
    """The distance from each row of `x` to each row of `y`, as `[..., m, n]`.

    Args:
        x: Points, `[..., m, d]`.
        y: Points, `[..., n, d]`. The batch axes broadcast.
        p: The order of the norm, from 0 to inf. 2 gives Euclid's distance.
        compute_mode: Whether `p=2` goes through a matrix product, which is faster and less exact.
            "use_mm_for_euclid_dist" always does, and "donot_use_mm_for_euclid_dist" never. The
            default does where m or n is above 25.
    """
    if min(x.ndim, y.ndim) < 2 or differ(x._shape[-1], y._shape[-1]):
        raise InvalidArgument(
            f"cdist: needs matrices of one width, got {list(x._shape)} and {list(y._shape)}"
        )
    if p < 0 or compute_mode not in _MODES:
        raise InvalidArgument(
            f"cdist: needs p >= 0 and a mode in {_MODES}, got {p}, {compute_mode!r}"
        )
    many = any(not known(rows) or rows > 25 for rows in (x._shape[-2], y._shape[-2]))
    if p != 2 or not (compute_mode == _MODES[1] or (compute_mode == _MODES[0] and many)):
        return vector_norm(matrices.as_row(x) - ops.insert_axes(y, (y.ndim - 2,)), p, -1)
    lengths = [products.sum(z, z, axes=(z.ndim - 1,), keepdim=True) for z in (x, y)]
    return _distances(lengths[0], ops.swap_axes(lengths[1]), x @ ops.swap_axes(y))


@spellings
def pdist(x: Tensor, p: NumberLike = 2.0, name: str | None = None) -> Tensor:
    """The distance between each row of a matrix and each later one, as a vector."""
    if x.ndim != 2:
        raise InvalidArgument(f"pdist: needs a matrix, got shape {list(x._shape)}")
    first, second = ops.nonzero(matrices.offsets(x._shape[0], x._shape[0]) > 0)
    return vector_norm(take(x, first, axis=0) - take(x, second, axis=0), p, -1)
