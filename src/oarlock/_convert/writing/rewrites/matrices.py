"""Factorisations as loops over columns, in which masks keep every shape fixed."""

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._convert.writing.lowering import refused
from oarlock._convert.writing.rewrites.shared import (
    anywhere,
    counting,
    filled,
    greatest,
    iterate,
    merged,
    picked,
    repeat,
    total,
)
from oarlock._core.dtypes import FLOAT64, INT64
from oarlock._core.sizes import Shape, broadcast_shapes, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.conditional import cond
from oarlock._ops import factorisations, matrices
from oarlock._ops.complex_parts import from_parts, imag, real
from oarlock._ops.discrete import signbit
from oarlock._ops.matrices import (
    adjoint,
    as_column,
    as_row,
    identity,
    lower,
    only_diagonal,
    per_matrix,
    upper,
)
from oarlock._ops.ordering import argsort, take_along
from oarlock._ops.transcendental import log2

_TAYLOR_TERMS = 18  # enough for float64 where the norm is at most one
_MOST_SWEEPS = 30  # of Jacobi's method, which takes about six
_VECTORS = "gives vectors that only LAPACK's own steps would give with the same signs"


def _row(x: Tensor, k: Tensor) -> Tensor:
    return picked(x, merged(k), -2)


def _column(x: Tensor, k: Tensor) -> Tensor:
    return picked(x, merged(k), -1)


def _places(x: Tensor) -> tuple[Tensor, Tensor]:
    return counting(x._shape[-2], 1), counting(x._shape[-1])


def _batched(x: Tensor, batch: Shape) -> Tensor:
    return ops.broadcast_to(x, shape=(*batch, *x._shape[-2:]))


def _swapped(x: Tensor, k: Tensor, other: Tensor) -> Tensor:
    """`x` with row `k` exchanged for row `other`, which each matrix chooses for itself."""
    rows = _places(x)[0]
    theirs = total(ops.where(rows == other, x, 0), -2, keepdim=True)
    return ops.where(rows == k, theirs, ops.where(rows == other, _row(x, k), x))


def _pivot(x: Tensor, k: Tensor) -> Tensor:
    sizes = ops.where(_places(x)[0] >= k, abs(_column(x, k)), -1)
    return ops.argmax(sizes, axis=x.ndim - 2, keepdim=True)


def _lu(x: Tensor, *, pivot: bool) -> list[Tensor]:
    (rows, columns), count = _places(x), smaller(*x._shape[-2:])

    def eliminate(k: Tensor, x: Tensor, pivots: Tensor) -> list[Tensor]:
        best = _pivot(x, k) if pivot else k
        x = _swapped(x, k, best)
        column = _column(x, k)
        head = _row(column, k)
        factors = column / ops.where((head == 0) & (column == 0), 1, head)
        below = ops.where(
            columns == k, factors, ops.where(columns > k, x - factors * _row(x, k), x)
        )
        return [ops.where(rows > k, below, x), ops.where(counting(count) == k, best + 1, pivots)]

    packed, pivots = repeat(count, eliminate, x, filled((*x._shape[:-2], 1, count), 0))
    return [packed, merged(pivots, x.ndim - 2)]


def _row_order(pivots: Tensor, *, size: int, dtype: np.dtype) -> Tensor:
    def swap(k: Tensor, x: Tensor) -> list[Tensor]:
        return [_swapped(x, k, _column(as_row(ops.cast(pivots, INT64)), k) - 1)]

    start = _batched(identity(size, dtype), pivots._shape[:-1])
    return ops.swap_axes(repeat(pivots._shape[-1], swap, start)[0])


def _solve(a: Tensor, b: Tensor, *, upper: bool = False) -> Tensor:
    """Gauss-Jordan elimination. A singular matrix gives infinities, since a file cannot raise."""
    batch, size = broadcast_shapes(a._shape[:-2], b._shape[:-2]), a._shape[-1]

    def eliminate(k: Tensor, x: Tensor) -> list[Tensor]:
        x = _swapped(x, k, _pivot(x, k))
        column = _column(x, k)
        top = _row(x, k) / _row(column, k)
        return [ops.where(_places(x)[0] == k, top, x - column * top)]

    both = ops.concat(_batched(a, batch), _batched(b, batch), axis=len(batch) + 1)
    return ops.slice_axis(repeat(size, eliminate, both)[0], -1, size, None)


def _pivots_with_signs(x: Tensor) -> Tensor:
    """Numbers whose product is the determinant."""
    packed, pivots = factorisations.lu(x, pivot=True)
    diagonal = total(only_diagonal(packed))
    return ops.where(pivots == counting(x._shape[-1]) + 1, diagonal, -diagonal)


def _slogdet(x: Tensor) -> tuple[Tensor, Tensor]:
    factors = _pivots_with_signs(x)
    return ops.prod_(ops.sign(factors), axes=(x.ndim - 2,)), total(ops.log(abs(factors)))


def _cofactors(x: Tensor) -> Tensor:
    def by_minors() -> Tensor:
        """Each is the determinant with one row replaced by a row of the identity."""
        size = x._shape[-1]
        units = ops.insert_axes(identity(size, x._dtype), (1,))
        each = ops.insert_axes(x, (x.ndim - 2, x.ndim - 1))
        return matrices.determinant(ops.where(counting(size, 3) == counting(size, 1), units, each))

    determinant = per_matrix(matrices.determinant(x))
    regular = lambda: determinant * ops.swap_axes(matrices.inverse(x))  # noqa: E731
    return cond(anywhere(determinant == 0), by_minors, regular)


def _cholesky(x: Tensor) -> Tensor:
    rows, columns = _places(x)

    def step(k: Tensor, x: Tensor) -> list[Tensor]:
        column = ops.where(rows >= k, _column(x, k), 0)
        column = column / ops.sqrt(real(_row(column, k)))
        return [ops.where(columns == k, column, x - column * adjoint(column) * (columns > k))]

    return lower(repeat(x._shape[-1], step, x)[0])


def _qr(x: Tensor, *, complete: bool) -> tuple[Tensor, Tensor]:
    """Householder's reflections, with LAPACK's choice of signs."""
    if x._dtype.kind == "c":
        raise Unsupported("cannot take complex numbers")
    rows, count = _places(x)[0], smaller(*x._shape[-2:])

    def reflect(k: Tensor, q: Tensor, r: Tensor) -> list[Tensor]:
        head, tail = _row(_column(r, k), k), ops.where(rows > k, _column(r, k), 0)
        rest = total(tail * tail, -2, keepdim=True)
        length = ops.sqrt(rest + head * head)
        v = ops.where(rows == k, head + ops.where(signbit(head), -length, length), tail)
        scaled = ops.swap_axes(ops.where(rest == 0, 0, 2 * v / total(v * v, -2, keepdim=True)))
        return [q - ops.matmul(q, v) * scaled, r - v * ops.matmul(scaled, r)]

    q, r = repeat(count, reflect, _batched(identity(x._shape[-2], x._dtype), x._shape[:-2]), x)
    if complete:
        return q, upper(r)
    return ops.slice_axis(q, -1, 0, count), ops.slice_axis(upper(r), -2, 0, count)


def _orthogonalised(x: Tensor) -> tuple[Tensor, Tensor]:
    """`x @ v`, whose columns are orthogonal, and the rotation `v`, by Jacobi's method in float64.

    Each round turns as many disjoint pairs of columns as there are.
    """
    (*batch, height, size), x = x._shape, ops.cast(x, FLOAT64)
    own = counting(size)

    def top(both: Tensor) -> Tensor:  # `both` is `x @ v` stacked upon `v`
        return ops.slice_axis(both, -2, 0, height)

    def turn(k: Tensor, both: Tensor) -> list[Tensor]:
        partner = (k - own) % size
        others = picked(both, partner, -1)
        a, b = top(both), top(others)
        inner, gap = (total(z, -2, keepdim=True) for z in (a * b, b * b - a * a))
        side = ops.where((gap > 0) | ((gap == 0) & (own < partner)), 1, -1)
        tangent = 2 * inner * side / (abs(gap) + ops.sqrt(gap * gap + 4 * inner * inner))
        tangent = ops.where((own == partner) | (inner == 0), 0, tangent)
        return [(both - tangent * others) / ops.sqrt(1 + tangent * tangent)]

    def goes_on(sweeps: Tensor, both: Tensor) -> Tensor:
        products = ops.matmul(ops.swap_axes(top(both)), top(both))
        squares = total(only_diagonal(products))
        limit = as_row(squares) * as_column(squares) * 1e-28
        return anywhere(upper(products * products, 1) > limit) & (sweeps < _MOST_SWEEPS)

    def sweep(done: Tensor, both: Tensor) -> list[Tensor]:
        return [done + 1, *repeat(filled((), size), turn, both)]

    start = ops.concat(x, _batched(identity(size, FLOAT64), tuple(batch)), axis=x.ndim - 2)
    both = iterate(goes_on, sweep, filled((), 0), start)[1]
    return top(both), ops.slice_axis(both, -2, height, None)


def _as_real(x: Tensor) -> Tensor:
    """The matrix of twice the size that does to the parts what `x` does to complex numbers."""
    halves = (real(x), -imag(x)), (imag(x), real(x))
    return ops.concat(*(ops.concat(*half, axis=x.ndim - 1) for half in halves), axis=x.ndim - 2)


def _singular_values(x: Tensor) -> Tensor:
    if x._dtype.kind == "c":  # each comes twice
        return ops.get_slice(
            _singular_values(_as_real(x)), index=(*[slice(None)] * (x.ndim - 2), slice(0, None, 2))
        )
    columns = _orthogonalised(x)[0]
    lengths = ops.sqrt(total(columns * columns, -2))
    order = argsort(lengths, axis=x.ndim - 2, descending=True)
    falling = take_along(lengths, order, x.ndim - 2)
    return ops.slice_axis(falling, -1, 0, smaller(*x._shape[-2:]))


def _svd(x: Tensor, *, full: bool) -> tuple[Tensor, ...]:
    u, _, vh = refused(_VECTORS, factorisations.svd, x, full=full)
    return u, factorisations.singular_values(x), vh


def mirrored(x: Tensor, triangle: str = "L") -> Tensor:
    """The Hermitian matrix that has one triangle of `x`, "L" or "U"."""
    x = x if triangle == "L" else adjoint(x)
    return real(only_diagonal(x)) + lower(x, -1) + adjoint(lower(x, -1))


def _eigh(x: Tensor, *, triangle: str) -> tuple[Tensor, Tensor]:
    """Once they are shifted above zero, the eigenvalues are the singular values."""
    whole = ops.cast(mirrored(x, triangle), np.promote_types(x._dtype, FLOAT64))
    shift = ops.sqrt(total(total(ops.square(abs(whole))), keepdim=True))
    values = factorisations.singular_values(whole + as_row(shift) * identity(x._shape[-1], FLOAT64))
    vectors = refused(_VECTORS, factorisations.eigh, x, triangle=triangle)[1]
    return ops.reverse(values, -1) - shift, vectors


def _kept(values: Tensor, rcond: Tensor) -> Tensor:
    return values > as_column(rcond) * ops.max_(values, axes=(values.ndim - 1,), keepdim=True)


def pseudo_inverse_by_svd(x: Tensor, rcond: Tensor, *, hermitian: bool) -> Tensor:
    u, s, vh = factorisations.svd(mirrored(x) if hermitian else x, full=False)
    return adjoint(matrices.product(u * as_row(ops.where(_kept(s, rcond), 1 / s, 0)), vh))


def _pseudo_inverse(x: Tensor, rcond: Tensor, *, hermitian: bool) -> Tensor:
    x = mirrored(x) if hermitian else x
    if x._dtype.kind == "c":
        height, width = x._shape[-2:]
        left = ops.slice_axis(_pseudo_inverse(_as_real(x), rcond, hermitian=False), -1, 0, height)
        return from_parts(*ops.split(left, sizes=(width, width), axis=x.ndim - 2))
    columns, v = _orthogonalised(x)
    squares = total(columns * columns, -2)
    weights = ops.where(_kept(ops.sqrt(squares), rcond), 1 / squares, 0)
    return ops.matmul(v * as_row(weights), ops.swap_axes(columns))


def _matrix_exp(x: Tensor) -> Tensor:
    """A Taylor series of the matrix halved until it is small, then squared as often."""
    x = ops.cast(x, np.promote_types(x._dtype, FLOAT64))
    norm = ops.maximum(per_matrix(total(total(abs(x)))), 1)
    halvings = ops.where(ops.isfinite(norm), ops.floor(log2(norm)) + 1, 0)
    small, ones = x * 0.5**halvings, _batched(identity(x._shape[-1], x._dtype), x._shape[:-2])

    def term(i: Tensor, out: Tensor) -> list[Tensor]:
        return [ones + ops.matmul(small, out) / ops.cast(_TAYLOR_TERMS - i, FLOAT64)]

    def square(i: Tensor, out: Tensor) -> list[Tensor]:
        return [ops.where(i < halvings, ops.matmul(out, out), out)]

    return repeat(greatest(halvings), square, *repeat(_TAYLOR_TERMS, term, ones))[0]


DEFINITIONS: dict[str, Any] = {
    "cholesky": _cholesky,
    "cofactors": _cofactors,
    "cofactors_along": matrices.along_by_inverse,
    "determinant": lambda x: ops.prod_(_pivots_with_signs(x), axes=(x.ndim - 2,)),
    "eigh": _eigh,
    "inverse": lambda x: matrices.solve(x, identity(x._shape[-1], x._dtype)),
    "lu": _lu,
    "matrix_exp": _matrix_exp,
    "pseudo_inverse": _pseudo_inverse,
    "qr": _qr,
    "row_order": _row_order,
    "singular_values": _singular_values,
    "slogdet": _slogdet,
    "solve": _solve,
    "svd": _svd,
}
