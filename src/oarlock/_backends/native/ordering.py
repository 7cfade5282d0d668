"""Drivers of sorting, searching and grouping."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, unplanned
from oarlock._backends.native.movement import PLACES, cast, holds_numbers, row_major


def _comparable(x: Array) -> Array:
    """Narrow numbers and bools as float32, which holds them all. None for what no kernel takes."""
    if lib.moves(x) and x.itemsize < 4:
        return cast(x, dtype=np.dtype("float32"))
    return x if holds_numbers(x) else None


def argtopk(x: Array, *, k: int, axis: int, largest: bool) -> Array:
    if not (0 <= axis < x.ndim and 0 < k <= x.shape[axis] < 2**31) or (x := _comparable(x)) is None:
        return None
    out = lib.empty((*x.shape[:axis], k, *x.shape[axis + 1 :]), PLACES)
    lib.argsort(out.swapaxes(axis, -1), x.swapaxes(axis, -1), largest)
    return out


def argsort(x: Array, *, axis: int, descending: bool = False) -> Array:
    return argtopk(x, k=x.shape[axis], axis=axis, largest=descending)


def searchsorted(edges: Array, values: Array, *, right: bool) -> Array:
    if edges.dtype != values.dtype or not lib.moves(edges, values):
        return None
    edges = row_major(_comparable(edges)).reshape(-1, edges.shape[-1])
    out = lib.empty(values.shape, PLACES)
    lib.searchsorted(out, edges, row_major(_comparable(values)).reshape(len(edges), -1), right)
    return out


@unplanned
def groups(x: Array, *, consecutive: bool) -> tuple[Array, ...] | None:
    if not x.size == len(x) < 2**31 or (x := _comparable(x)) is None:
        return None
    x, count = row_major(x).reshape(-1), lib.empty((), PLACES)
    firsts, group, sizes = (lib.empty(x.shape, PLACES) for _ in range(3))
    lib.runs(firsts, group, sizes, count, x, None if consecutive else argsort(x, axis=0))
    return firsts[:count].copy(), group, sizes[:count].copy()


@unplanned
def nonzero(x: Array) -> list[Array] | None:
    mask = x if x.dtype == bool else cast(x, dtype=np.dtype(bool))
    if mask is None or not lib.moves(mask):
        return None
    mask, counts = row_major(mask), lib.empty((min(lib.threads(), 1 + x.size // 2**14),), PLACES)
    lib.count_true(counts, mask)
    places = [lib.empty((sum(counts.tolist()),), PLACES) for _ in x.shape]
    lib.nonzero(*places, mask, counts)
    return places


DRIVERS: dict[str, Any] = {
    "argsort": argsort,
    "argtopk": argtopk,
    "searchsorted": searchsorted,
    "groups": groups,
    "nonzero": nonzero,
}
