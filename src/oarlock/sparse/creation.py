"""Sparse tensors from their parts.

Shared arguments:
    shape: That of the dense tensor; by default the smallest that holds the elements.
    dtype: The type that `values` is converted to.
    place: The device; by default that of a tensor of `values`, or else the current one.
    stop_gradient: False makes it need a gradient. A tensor of `values` is shared and, as in Paddle,
        takes this setting itself.
"""

from __future__ import annotations

from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends import places
from oarlock._core import dtypes
from oarlock._core.calls import publish
from oarlock._core.context import building
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.transfer import moved
from oarlock._typing import DTypeLike, PlaceLike, ShapeLike, TensorData
from oarlock.sparse._tensor import Coo, Csr, checked
from oarlock.tensor._arguments import integers
from oarlock.tensor._spellings import BadArgument
from oarlock.tensor.construction import to_tensor

__all__ = ["mask_as", "sparse_coo_tensor", "sparse_csr_tensor"]


def _stored(values: Any, dtype: Any, place: Any, stop_gradient: bool) -> Tensor:
    if isinstance(values, Tensor):
        values = ops.cast(values, dtypes.to_numpy(dtype, values._dtype))
        values = values if place is None else moved(values, places.to_place(place))
    else:
        values = to_tensor(values, dtype, place)
    if not building() or not stop_gradient:
        values.stop_gradient = stop_gradient
    return values


def _index(given: Any, what: str, rank: int, values: Tensor) -> Tensor:
    index = given if isinstance(given, Tensor) else to_tensor(given)
    if index is not given and 0 in index._shape:  # an empty list is no list of floats
        index = ops.cast(index, dtypes.INT64)
    if index._dtype.kind != "i":
        raise BadArgument(f"{what} must be integers, got {index._dtype}")
    if index.ndim != rank:
        raise InvalidArgument(f"{what} must be {rank}-D, got shape {list(index._shape)}")
    return moved(index, values.place)


def _needed(index: Tensor) -> list[int]:
    """For each row of `index`, the size of an axis that holds it."""
    array = np.atleast_2d(index.numpy())
    if array.size and array.min() < 0:
        raise InvalidArgument(f"indices must not be negative, got {array.min()}")
    return [int(row.max(initial=-1)) + 1 for row in array]


def _check_count(index: Tensor, values: Tensor) -> None:
    if differ(values._shape[:1], index._shape[-1:]):
        raise InvalidArgument(
            f"needs a value for each of {index._shape[-1]} places, got shape {list(values._shape)}"
        )


def sparse_coo_tensor(
    indices: TensorData,
    values: TensorData,
    shape: ShapeLike | None = None,
    dtype: DTypeLike | None = None,
    place: PlaceLike | None = None,
    stop_gradient: bool = True,
) -> Tensor:
    """A sparse tensor with `values[i]` at `indices[:, i]`.

    Args:
        indices: Integers, [sparse axes, elements]. The values at one place add up.
        values: A number for each element, or a row of the further, dense axes.
    """
    values = _stored(values, dtype, place, stop_gradient)
    indices = _index(indices, "indices", 2, values)
    _check_count(indices, values)
    rank, dense = indices._shape[0], values._shape[1:]
    needed = _needed(indices) if shape is None or not building() else []
    shape = (*needed, *dense) if shape is None else integers(shape)
    if known(rank) and (not rank or len(shape) < rank or differ(shape[rank:], dense)):
        raise InvalidArgument(
            f"the shape must be {rank} sparse sizes and then {list(dense)}, got {list(shape)}"
        )
    if any(size < least for size, least in zip(shape, needed, strict=False)):
        raise InvalidArgument(f"the indices need a shape of at least {needed}, got {list(shape)}")
    return Coo([indices], values, shape)


def _csr_shape(crows: Tensor, cols: Tensor) -> tuple[int, ...]:
    """Each matrix of a batch counts its elements from zero again."""
    starts = crows.numpy()
    batch = 1 + int((np.diff(starts) < 0).sum())
    return (*[batch] * (batch > 1), len(starts) // batch - 1, *_needed(cols))


def _check_rows(x: Csr) -> None:
    starts = x.crows().numpy().reshape(-1, x._shape[-2] + 1)
    if starts[:, 0].any() or (np.diff(starts) < 0).any() or starts[:, -1].sum() != x.nnz():
        raise InvalidArgument(f"crows must rise from 0, and count {x.nnz()} elements in all")
    if (needed := _needed(x.cols())[0]) > x._shape[-1]:
        raise InvalidArgument(f"cols need at least {needed} columns, got shape {list(x._shape)}")


def sparse_csr_tensor(
    crows: TensorData,
    cols: TensorData,
    values: TensorData,
    shape: ShapeLike | None = None,
    dtype: DTypeLike | None = None,
    place: PlaceLike | None = None,
    stop_gradient: bool = True,
) -> Tensor:
    """A sparse matrix that is stored row by row, or a batch of them.

    For a batch, each of the three vectors holds those of the matrices end to end.

    Args:
        crows: Where each row begins in `cols` and `values`, and then the number of elements.
        cols: The column of each element.
        values: Its value.
    """
    values = _stored(values, dtype, place, stop_gradient)
    crows, cols = _index(crows, "crows", 1, values), _index(cols, "cols", 1, values)
    _check_count(cols, values)
    shape = _csr_shape(crows, cols) if shape is None else integers(shape)
    if len(shape) not in (2, 3) or values.ndim != 1:
        raise InvalidArgument(
            f"needs 2 or 3 axes and a vector of values, got {list(shape)} and {list(values._shape)}"
        )
    if differ(crows._shape[0], length := prod(shape[:-2]) * (shape[-2] + 1)):
        raise InvalidArgument(f"shape {list(shape)} needs {length} crows, got {crows._shape[0]}")
    x = Csr([crows, cols], values, shape)
    if not building():
        _check_rows(x)
    return x


def mask_as(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The elements of the dense `x` at the places that `mask` stores."""
    mask = checked(mask)
    return mask._with_values(mask._values_from(x))


publish(globals(), __all__)
