"""Cholesky, LU, QR, eigenvalues and singular values of batched matrices.

The rule for a symmetric input gives a symmetric gradient. Vectors are determined up to a phase, and
their rules serve functions that do not depend on it.
"""

from typing import Any

import numpy as np

from oarlock._backends.numpy import lapack, matrices
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, known, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._ops.arithmetic import conj, where
from oarlock._ops.complex_parts import real
from oarlock._ops.indexing import pad_slice, slice_axis
from oarlock._ops.matrices import (
    adjoint,
    as_column,
    as_row,
    identity,
    in_textbook_form,
    lower,
    matrix_sizes,
    offsets,
    only_diagonal,
    product,
    solve,
    solve_upper,
    square,
    upper,
)
from oarlock._ops.operands import cast, zeros_like
from oarlock._ops.shapes import concat, swap_axes


def _hermitian_part(x: Tensor) -> Tensor:
    return (x + adjoint(x)) * 0.5


def _or_zeros(g: Tensor | None, like: Tensor) -> Tensor:
    return zeros_like(like) if g is None else g


def _diagonal_matrix(values: Tensor) -> Tensor:
    return where(offsets(values._shape[-1], values._shape[-1]) == 0, as_row(values), 0)


def _over_gaps(x: Tensor, values: Tensor) -> Tensor:
    """x[i, j] / (values[j] - values[i]) off the diagonal; 0 / 0 is taken as 0."""
    gaps, diagonal = as_row(values) - as_column(values), offsets(*x._shape[-2:]) == 0
    return where(diagonal, 0, x / where(diagonal | ((gaps == 0) & (x == 0)), 1, gaps))


def _cholesky_grad(g: Tensor, factor: Tensor) -> Tensor:
    inner = lower(product(adjoint(factor), g))
    half = solve_upper(adjoint(factor), inner - only_diagonal(inner) * 0.5)
    return _hermitian_part(solve_upper(adjoint(factor), adjoint(half)))


@op(lapack.cholesky, x=lambda g, out: in_textbook_form(_cholesky_grad, g, out), batch="axes")
def cholesky(x: Spec) -> Spec:
    """The lower triangular factor, from the lower triangle of `x`."""
    return square(x)


@op(matrices.row_order, batch="axes")
def row_order(pivots: Spec, *, size: int, dtype: np.dtype) -> Spec:
    """The matrix P with x = P L U, for the row swaps of `lu`."""
    if pivots.dtype.kind != "i" or not pivots.ndim:
        raise ValueError(f"needs vectors of integer pivots, got {pivots.dtype}{list(pivots.shape)}")
    return Spec((*pivots.shape[:-1], size, size), dtype)


def _squared_up(x: Tensor, size: int) -> Tensor:
    """The leading block of `x` in a square of `size`, with zeros where `x` is smaller."""
    k = smaller(*x._shape[-2:])
    rows, columns = (size if size == n else k for n in x._shape[-2:])
    block = slice_axis(slice_axis(x, -2, None, rows), -1, None, columns)
    index = (*[slice(None)] * (x.ndim - 2), slice(rows), slice(columns))
    return pad_slice(block, index=index, shape=(*x._shape[:-2], size, size))


def _lu_grads(g: tuple[Any, Any], out: tuple[Tensor, Tensor]) -> list[Tensor]:
    """With both factors completed by an identity to squares, one formula serves every shape."""
    packed, pivots = out
    rows, columns = packed._shape[-2:]
    left = swap_axes(_squared_up(lower(packed, -1), rows) + identity(rows, packed._dtype))
    beyond = (offsets(columns, columns) == 0) & (offsets(1, columns) >= rows)
    right = where(beyond, 1, _squared_up(upper(packed), columns))
    inner = lower(product(left, g[0]), -1) + upper(product(g[0], swap_axes(right)))
    inner = swap_axes(solve_upper(right, swap_axes(solve_upper(left, inner))))
    return [product(row_order(pivots, size=rows, dtype=packed._dtype), inner)]


@op(lapack.lu, grads=_lu_grads, batch="axes")
def lu(x: Spec, *, pivot: bool) -> tuple[Spec, Spec]:
    """L and U in one matrix, and for each row the one it was swapped with, counted from 1."""
    batch, rows, columns = matrix_sizes(x)
    return x, Spec((*batch, smaller(rows, columns)), dtypes.INT32)


def _tall_qr_grad(gq: Tensor, gr: Tensor, q: Tensor, r: Tensor) -> Tensor:
    inner = product(r, adjoint(gr)) - product(adjoint(gq), q)
    mirrored = lower(inner, -1) + adjoint(lower(inner, -1)) + real(only_diagonal(inner))
    return adjoint(solve_upper(r, adjoint(gq + product(q, mirrored))))


def _qr_grad(gq: Tensor | None, gr: Tensor | None, q: Tensor, r: Tensor) -> Tensor:
    gq, gr = _or_zeros(gq, q), _or_zeros(gr, r)
    k, columns = r._shape[-2:]
    if k == columns:
        return _tall_qr_grad(gq, gr, q, r)
    if known(k, columns) and k > columns:
        raise Unsupported("qr: mode 'complete' has no gradient for a tall matrix; use 'reduced'")
    # A wide matrix is a square one, whose factors are q and `head`, beside `q @ rest`.
    head, rest = slice_axis(r, -1, None, k), slice_axis(r, -1, k, None)
    g_head, g_rest = slice_axis(gr, -1, None, k), slice_axis(gr, -1, k, None)
    leading = _tall_qr_grad(gq + product(q, rest, adjoint(g_rest)), g_head, q, head)
    return concat(leading, product(q, g_rest), axis=r.ndim - 1)


@op(lapack.qr, grads=lambda g, out: [in_textbook_form(_qr_grad, g, *out)], batch="axes")
def qr(x: Spec, *, complete: bool) -> tuple[Spec, Spec]:
    batch, rows, columns = matrix_sizes(x)
    k = rows if complete else smaller(rows, columns)
    return Spec((*batch, rows, k), x.dtype), Spec((*batch, k, columns), x.dtype)


def _eigh_grad(gw: Tensor | None, gv: Tensor | None, w: Tensor, v: Tensor) -> Tensor:
    inner = _diagonal_matrix(_or_zeros(gw, w))
    if gv is not None:
        turn = product(adjoint(v), gv)
        inner = inner + _over_gaps((turn - adjoint(turn)) * 0.5, w)
    return product(v, inner, adjoint(v))


@op(lapack.eigh, grads=lambda g, out: [in_textbook_form(_eigh_grad, g, *out)], batch="axes")
def eigh(x: Spec, *, triangle: str) -> tuple[Spec, Spec]:
    """Rising eigenvalues and their vectors, from the triangle "L" or "U"."""
    return Spec(square(x).shape[:-1], dtypes.real_part(x.dtype)), x


def eig_grad(gw: Tensor | None, gv: Tensor | None, w: Tensor, v: Tensor) -> Tensor:
    inner = _diagonal_matrix(_or_zeros(gw, w))
    if gv is not None:
        turn = product(adjoint(v), gv)
        inner = inner + _over_gaps(
            turn - product(adjoint(v), v, real(only_diagonal(turn))), conj(w)
        )
    return solve(adjoint(v), product(inner, adjoint(v)))


def _eig(x: Any) -> tuple[Any, ...]:
    return tuple(part.astype(np.promote_types(x.dtype, "complex64")) for part in np.linalg.eig(x))


@op(_eig, grads=lambda g, out: [in_textbook_form(eig_grad, g, *out)], batch="axes")
def eig(x: Spec) -> tuple[Spec, Spec]:
    """Complex eigenvalues, and their vectors of length one."""
    dtype = np.promote_types(square(x).dtype, "complex64")
    return Spec(x.shape[:-1], dtype), Spec(x.shape, dtype)


def _outside_span(g: Tensor, basis: Tensor, s: Tensor) -> Tensor:
    """The part of the gradient of singular vectors that turns them out of their span."""
    rest = g - product(basis, product(adjoint(basis), g))
    return rest / where((as_row(s) == 0) & (rest == 0), 1, as_row(s))


def _svd_grad(gu: Any, gs: Any, gvh: Any, u: Tensor, s: Tensor, vh: Tensor) -> Tensor:
    k = s._shape[-1]
    is_tall, is_wide = u._shape[-2] != k, vh._shape[-1] != k
    # Columns beyond the first k are an arbitrary completion, and carry no gradient.
    u, v = slice_axis(u, -1, None, k), adjoint(slice_axis(vh, -2, None, k))
    if gu is None and gvh is None:
        return product(u * as_row(gs), adjoint(v))
    gu = zeros_like(u) if gu is None else slice_axis(gu, -1, None, k)
    gv = zeros_like(v) if gvh is None else adjoint(slice_axis(gvh, -2, None, k))
    u_turn, v_turn = product(adjoint(u), gu), product(adjoint(v), gv)
    left, right = u_turn - adjoint(u_turn), v_turn - adjoint(v_turn)
    inner = _over_gaps(left * as_row(s) + as_column(s) * right, s * s)
    inner = inner + _diagonal_matrix(_or_zeros(gs, s))
    if u._dtype.kind == "c":
        inner = inner + only_diagonal(left) / (2 * as_row(s))
    total = product(u, inner, adjoint(v))
    if is_tall:
        total = total + product(_outside_span(gu, u, s), adjoint(v))
    return total + product(u, adjoint(_outside_span(gv, v, s))) if is_wide else total


@op(lapack.svd, grads=lambda g, out: [in_textbook_form(_svd_grad, g, *out)], batch="axes")
def svd(x: Spec, *, full: bool) -> tuple[Spec, Spec, Spec]:
    batch, rows, columns = matrix_sizes(x)
    k = smaller(rows, columns)
    return (
        Spec((*batch, rows, rows if full else k), x.dtype),
        Spec((*batch, k), dtypes.real_part(x.dtype)),
        Spec((*batch, columns if full else k, columns), x.dtype),
    )


def _singular_values_grad(g: Tensor, x: Tensor) -> Tensor:
    u, _, vh = svd(x, full=False)
    return conj(product(u * as_row(cast(g, x._dtype)), vh))


@op(lapack.singular_values, x=_singular_values_grad, batch="axes")
def singular_values(x: Spec) -> Spec:
    """The values alone, at a fraction of the cost of `svd`."""
    return svd.op.infer(x, full=False)[1]
