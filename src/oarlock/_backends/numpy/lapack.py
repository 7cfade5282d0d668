"""Factorisations and solves in the operands' own precision, by SciPy's LAPACK if it is installed.

NumPy's computes float32 in float64, at half the speed, and has no triangular solve and no LU. It
still serves small matrices, which it loops over in C, and the arrays of other devices.
"""

import functools
import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.numpy import matrices

SMALL = 16  # the longest side of a matrix that is not worth a call from Python


@functools.cache
def scipy_module(name: str) -> Any:
    """None if SciPy is not installed."""
    try:
        return importlib.import_module(f"scipy.{name}")
    except ImportError:
        return None


def _is_served(x: Array, *others: Array) -> bool:
    """Operands that are not finite get NumPy's results or errors."""
    on_host = all(type(a) is np.ndarray and a.size for a in (x, *others))
    large = on_host and max(x.shape[-2:]) > SMALL
    return large and scipy_module("linalg") is not None and bool(np.isfinite(x).all())


def _call(name: str, x: Array, *arguments: Any, fails: str = "", **options: Any) -> Any:
    """A routine's results but for its status, which raises the message `fails` if there is one."""
    routine = scipy_module("linalg").get_lapack_funcs(name, (x,))
    *results, status = routine(x, *arguments, **options)
    if status and fails:
        raise np.linalg.LinAlgError(fails)
    return results


def _each(function: Callable[..., Any], *stacks: Array) -> Any:
    """The results of `function` for each matrix of the batch that the stacks broadcast to."""
    batch = np.broadcast_shapes(*[x.shape[:-2] for x in stacks])
    if not batch:
        return tuple(function(*stacks))
    whole = [np.broadcast_to(x, (*batch, *x.shape[-2:])) for x in stacks]
    found = [function(*[x[at] for x in whole]) for at in np.ndindex(batch)]
    return tuple(np.stack(ys).reshape(*batch, *ys[0].shape) for ys in zip(*found, strict=True))


def _divide_by_triangle(a: Array, b: Array) -> list[Array]:
    # As x' a' = b', since the transpose of a row-major matrix is in LAPACK's order.
    trsm = scipy_module("linalg").get_blas_funcs("trsm", (a,))
    return [trsm(1, a.T, b.T, side=1, lower=1).T]


def _divide(a: Array, b: Array) -> list[Array]:
    factors, pivots = _call("getrf", a, fails="Singular matrix")
    order = list(range(len(a)))
    for row, other in enumerate(pivots.tolist()):
        order[row], order[other] = order[other], order[row]
    trsm = scipy_module("linalg").get_blas_funcs("trsm", (a,))
    half = trsm(1, factors, b[order].T, side=1, lower=1, trans_a=1, diag=1, overwrite_b=1)
    return [trsm(1, factors, half, side=1, trans_a=1, overwrite_b=1).T]


def solve(a: Array, b: Array, *, upper: bool = False) -> Array:
    if upper and not a.diagonal(0, -2, -1).all():  # LAPACK would refuse it
        return matrices.substitute_back(a, b)
    if a.dtype == b.dtype and _is_served(a, b):
        return _each(_divide_by_triangle if upper else _divide, a, b)[0]
    # NumPy 1 reads a `b` with one axis fewer than `a` as vectors.
    return np.linalg.solve(a, b[(None,) * (a.ndim - b.ndim)])


def inverse(x: Array) -> Array:
    return solve(x, np.eye(x.shape[-1], dtype=x.dtype)) if _is_served(x) else np.linalg.inv(x)


def cholesky(x: Array) -> Array:
    if not _is_served(x):
        return np.linalg.cholesky(x)
    fails = "Matrix is not positive definite"
    return _each(lambda a: _call("potrf", a, lower=1, fails=fails), x)[0]


def lu(x: Array, *, pivot: bool) -> tuple[Array, Array]:
    if not (pivot and _is_served(x)):
        return matrices.lu(x, pivot=pivot)
    packed, pivots = _each(lambda a: _call("getrf", a), x)
    return packed, pivots.astype("int32") + 1


def qr(x: Array, *, complete: bool) -> tuple[Array, ...]:
    if not _is_served(x):
        return tuple(np.linalg.qr(x, "complete" if complete else "reduced"))

    def factors(a: Array) -> list[Array]:  # the recursive routine works in matrix products alone
        rows, k = len(a), min(a.shape)
        packed, blocks = scipy_module("linalg").get_lapack_funcs("geqrt", (a,))(min(k, 32), a)[:2]
        start = np.eye(rows, rows if complete else k, dtype=a.dtype, order="F")
        (q,) = _call("gemqrt", packed[:, :k], blocks, start, overwrite_c=1)
        return [q, np.triu(packed if complete else packed[:k])]

    return _each(factors, x)


def eigh(x: Array, *, triangle: Any) -> tuple[Array, ...]:
    if not _is_served(x):
        return tuple(np.linalg.eigh(x, triangle))
    name, fails = "heevd" if x.dtype.kind == "c" else "syevd", "Eigenvalues did not converge"
    return _each(lambda a: _call(name, a, lower=triangle == "L", fails=fails), x)


def svd(x: Array, *, full: bool) -> tuple[Array, ...]:
    if not _is_served(x):
        return tuple(np.linalg.svd(x, full))
    return _each(lambda a: scipy_module("linalg").svd(a, full, check_finite=False), x)


def singular_values(x: Array) -> Array:
    if not _is_served(x):
        return np.linalg.svd(x, compute_uv=False)
    return _each(lambda a: [scipy_module("linalg").svdvals(a, check_finite=False)], x)[0]


def slogdet(x: Array) -> tuple[Array, ...]:
    if x.dtype.kind == "c" or not _is_served(x):
        return tuple(np.linalg.slogdet(x))
    packed, pivots = lu(x, pivot=True)
    diagonal, swapped = packed.diagonal(0, -2, -1), pivots != np.arange(1, x.shape[-1] + 1)
    sign = np.where(swapped, -np.sign(diagonal), np.sign(diagonal)).prod(-1) + 0
    return sign, np.log(abs(diagonal)).sum(-1, "float64").astype(x.dtype)
