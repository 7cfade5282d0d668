"""Paddle's ops that index, reshape, join and copy, as ours. See Note [Reading an op]."""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, check_count, entries, namesakes, only
from oarlock._convert.reading.listed import Listed
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, known, smaller
from oarlock._core.tensor import Tensor
from oarlock._graph.array_calls import Print
from oarlock._graph.arrays import TensorArray


def _index(
    rank: int, axes: Shape, starts: Any, ends: Any, steps: Any, dropped: Shape, dated: bool
) -> list[Any]:
    """Python's index for the operands of a slice. The `dropped` axes get a single place."""
    index: list[Any] = [slice(None)] * rank
    for axis, start, end, step in zip(axes, starts, ends, steps or [1] * len(axes), strict=True):
        if known(end, step):
            # An open end is saved as a huge number. Before Paddle 3.0, -1 said so when going back.
            is_far = abs(end) >= 2**31 - 1 and (end > 0) == (step > 0)
            if is_far or (dated and step < 0 and end == -1):
                end = None
        if axis in dropped or (start, end, step) != (0, None, 1):
            index[axis] = start if axis in dropped else slice(start, end, step)
    return index


def _part(
    array: TensorArray, starts: Any, ends: Any, strides: Any = None, dated: bool = False
) -> Any:
    part = TensorArray()
    part.rows = ops.copy(_strided_slice(array.stack(), starts, ends, strides, (0,), (), dated))
    return part


def _strided_slice(
    x: Any,
    starts: Any,
    ends: Any,
    strides: Any,
    axes: Shape,
    decrease_axis: Shape = (),
    dated: bool = False,
) -> Tensor:
    if isinstance(x, TensorArray):
        return x[starts[0]] if decrease_axis else _part(x, starts, ends, strides, dated)
    index = _index(x.ndim, axes, starts, ends, strides, decrease_axis, dated)
    return ops.get_slice(x, index=tuple(index))


def _set_slice(
    x: Tensor,
    y: Tensor | None,
    starts: Any,
    ends: Any,
    steps: Any,
    axes: Shape,
    dated: bool,
    decrease_axes: Shape = (),
    none_axes: Shape = (),
    shape: Shape = (),
    values: Any = (),
) -> Tensor:
    index = _index(x.ndim, axes, starts, ends, steps, decrease_axes, dated)
    for axis in sorted(none_axes, reverse=True):
        index.insert(axis, None)
    if y is None:
        y = ops.from_array(value=np.array(values).astype(x._dtype).reshape(shape))
    spare = y.ndim - sum(item is None or isinstance(item, slice) for item in index)
    y = ops.reshape(y, shape=y._shape[spare:]) if spare > 0 else y
    return ops.set_slice(x, ops.cast(y, x._dtype), index=tuple(index))


def _set_values(
    x: Tensor,
    starts: Any,
    ends: Any,
    steps: Any,
    axes: Shape,
    dated: bool,
    decrease_axes: Shape,
    none_axes: Shape,
    shape: Shape,
    values: Any,
) -> Tensor:
    where = starts, ends, steps, axes, dated, decrease_axes, none_axes
    return _set_slice(x, None, *where, shape, values)


def _squeeze(x: Tensor, axes: Shape, is_one: Callable[[int, bool], bool]) -> Tensor:
    named = {axis % max(x.ndim, 1) for axis in axes} or range(x.ndim)
    kept = [n for at, n in enumerate(x._shape) if not (at in named and is_one(n, bool(axes)))]
    return ops.reshape(x, shape=tuple(kept))


def reshaped(x: Tensor, shape: Shape) -> Tensor:
    """A size of 0 is the one that `x` has there, even if it is computed."""
    sizes = list(shape)
    for at, (n, own) in enumerate(zip(shape, x._shape, strict=False)):
        if getattr(n, "kind", None) == "item":  # it is data, and no size of another tensor
            sizes[at] = n + own * (1 - smaller(n * n, 1))
    return T.reshape(x, sizes)


def as_matrix(x: Tensor, axis: int) -> Tensor:
    return ops.reshape(x, shape=(prod(x._shape[:axis]), prod(x._shape[axis:])))


def _unbind(x: Tensor, axis: int, declared: list[Any]) -> list[Tensor]:
    before = [slice(None)] * (axis % x.ndim)
    count = len(declared[0]) if isinstance(declared[0], list) else x._shape[axis]
    return [ops.get_slice(x, index=(*before, at)) for at in range(count)]


def _split(
    x: Tensor, sections: Shape, axis: int, declared: list[Any], num: int = 0
) -> list[Tensor]:
    if num:
        check_count(declared, num, "parts")
    return list(T.split(x, num or sections, axis))


def _expand(x: Tensor, shape: Shape) -> Tensor:
    old = (*[1] * (len(shape) - x.ndim), *x._shape)
    sizes = tuple(m if n == -1 else n for m, n in zip(old, shape, strict=True))
    return ops.broadcast_to(x, shape=sizes)


def _put_along_axis(
    x: Tensor, index: Tensor, y: Tensor, axis: int, reduce: str, include_self: bool = True
) -> Tensor:
    return T.put_along_axis(x, index, y, axis, reduce, include_self, broadcast=False)


def _array_write(array: TensorArray | None, x: Tensor, at: Any) -> TensorArray:
    array = TensorArray() if array is None else array
    array[at] = x
    return array


def _parts(xs: list[Tensor], start: int, length: int) -> list[Tensor]:
    return [x[:, start:][:, : None if length < 0 else length] for x in xs]


def _copy(x: Any) -> Any:
    return x


OPS = entries(
    {
        **namesakes(T, "diag diag_embed diagonal flatten flip gather_nd index_sample"),
        **namesakes(T, "index_select is_empty masked_select multiplex nonzero scatter_nd_add"),
        **namesakes(T, "concat stack tile transpose tril triu unsqueeze where"),
        "array_length lod_array_length": lambda array: Listed(
            [array.length()._number()], dtypes.INT64
        ),
        "array_pop": Entry(lambda array: (array, array.pop()), index=only(-1)),
        "array_read slice_array_dense": lambda array, at: array[at],
        "array_to_tensor": lambda array, axis, use_stack=False: (
            array.stack if use_stack else array.concat
        )(axis),
        "array_write": _array_write,
        "as_strided": Entry(T.as_strided, dims="shape"),
        "assign share_data npu_identity": Entry(_copy, format=only(-1)),
        "assign_out depend": lambda x, _other: x,
        "broadcast_tensors": lambda x: list(T.broadcast_tensors(x)),
        "create_array": Entry(lambda: TensorArray(), dtype=IDLE),
        "crop": lambda x, shape, offsets, like=None: T.crop(
            x, shape if like is None else like._shape, offsets or None
        ),
        "expand": _expand,
        "expand_as": lambda x, y, target_shape=(): _expand(
            x, target_shape if y is None else y._shape
        ),
        "fill_diagonal": lambda x, value, offset, wrap: T.clone(x).fill_diagonal_(
            value, offset, wrap
        ),
        "fill_diagonal_tensor": Entry(T.diagonal_scatter, dim1="axis1", dim2="axis2"),
        "flatten2": as_matrix,
        "gather": Entry(lambda x, index, axis=0: T.gather(x, index, axis), overwrite=IDLE),
        "index_add": lambda x, index, y, axis: T.index_add(x, index, axis, y),
        "index_put": lambda x, indices, y, accumulate=False: T.index_put(
            x, indices, ops.cast(y, x._dtype), accumulate
        ),
        "masked_fill": lambda x, mask, y: ops.where(mask, ops.cast(y, x._dtype), x),
        "memcpy memcpy_d2h memcpy_h2d shadow_feed": Entry(_copy, dst_place_type=IDLE),
        "meshgrid": lambda x: list(T.meshgrid(x)),
        "onednn_to_paddle_layout": Entry(_copy, dst_layout=IDLE),
        "partial_concat": lambda x, start_index, length: T.concat(
            _parts(x, start_index, length), 1
        ),
        "partial_sum": lambda x, start_index, length: T.add_n(_parts(x, start_index, length)),
        "print": Entry(Print, is_forward=only(True)),
        "put_along_axis": _put_along_axis,
        "repeat_interleave repeat_interleave_with_tensor_index": Entry(
            lambda x, repeats, axis: T.repeat_interleave(x, repeats, axis), output_size=IDLE
        ),
        "reshape legacy_reshape": reshaped,
        "reverse": lambda x, axes: T.flip(x, axes),
        "roll": lambda x, shifts, axis: T.roll(x, shifts, None if axis == () else axis),
        "scatter": lambda x, index, y, overwrite=True: T.scatter(x, index, y, overwrite),
        "set_value": _set_values,
        "set_value_with_tensor": _set_slice,
        "slice": Entry(
            lambda x, starts, ends, axes, decrease_axis=(): _strided_slice(
                x, starts, ends, None, axes, decrease_axis
            ),
            infer_flags=IDLE,
        ),
        "slice_array": _part,
        "split": _split,
        "split_with_num": lambda x, axis, num, declared: _split(x, (), axis, declared, num),
        "squeeze": _squeeze,
        "strided_slice": Entry(_strided_slice, infer_flags=IDLE),
        "take_along_axis": lambda x, index, axis: T.take_along_axis(
            x, index, axis, broadcast=False
        ),
        "tensor_unfold": T.unfold,
        "tile_as": lambda x, y: T.tile(x, list(map(operator.floordiv, y._shape, x._shape))),
        "tril_triu": lambda x, diagonal, lower: (T.tril if lower else T.triu)(x, diagonal),
        "unbind unstack": Entry(_unbind, num=IDLE),
        "view_dtype": lambda x, dtype: T.view(x, dtype),
        "view_shape": Entry(reshaped, dims="shape"),
    }
)
