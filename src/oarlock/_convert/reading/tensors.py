"""Paddle's ops on tensors, as ours. See Note [Reading an op]."""

import functools
import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.listed import Listed, constant
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.arrays import TensorArray

_ENDLESS = 10**7  # as an end of a slice, programs of all ages mean "to the end" by this or more


def _whole(number: Any) -> Any:
    """Paddle's attributes are floats even beside integers."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _scale(x: Tensor, scale: Any, bias: float = 0, bias_after_scale: bool = True) -> Tensor:
    y, scale, bias = x, _whole(scale), _whole(bias)
    y = y + bias if bias and not bias_after_scale else y
    y = y if scale == 1 else y * scale
    return ops.cast(y + bias if bias and bias_after_scale else y, x._dtype)


def _with_axis(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """In Paddle 2, `axis` says where the shorter shape begins within the longer."""

    def apply(x: Tensor, y: Tensor, axis: int = -1) -> Tensor:
        if axis >= 0:
            rank = max(x.ndim, y.ndim)
            x, y = (
                z
                if z.ndim in (0, rank)
                else ops.reshape(z, shape=(*z._shape, *[1] * rank)[: rank - axis])
                for z in (x, y)
            )
        return function(x, y)

    return apply


def _divide(x: Tensor, y: Tensor) -> Tensor:
    exact = dtypes.is_inexact(x._dtype) or dtypes.is_inexact(y._dtype)
    return x / y if exact else (x - T.sign(x) * (abs(x) % abs(y))) // y  # towards zero


def _reduction(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def reduce(
        x: Tensor,
        axis: Any = (),
        keepdim: bool = False,
        reduce_all: bool = False,
        dtype: Any = None,
    ) -> Tensor:
        x = x if dtype is None else ops.cast(x, dtype)
        y = function(x, axis=None if reduce_all or axis == () else axis, keepdim=keepdim)
        return y if dtype is None else ops.cast(y, dtype)

    return reduce


def _extreme_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return lambda x, axis, keepdims=False, flatten=False, dtype=None: function(
        x, None if flatten else axis, keepdims, "int64" if dtype is None else dtype
    )


def _scan(function: Callable[..., Tensor], neutral: int) -> Callable[..., Tensor]:
    def scan(
        x: Tensor,
        axis: int = -1,
        flatten: bool = False,
        exclusive: bool = False,
        reverse: bool = False,
        dim: int | None = None,
    ) -> Tensor:
        x, axis = (T.flatten(x), 0) if flatten else (x, axis if dim is None else dim)
        y = ops.cast(function(T.flip(x, axis) if reverse else x, axis), x._dtype)
        if exclusive:
            first = T.full_like(ops.slice_axis(y, axis, 0, 1), neutral)
            y = T.concat([first, ops.slice_axis(y, axis, 0, -1)], axis)
        return T.flip(y, axis) if reverse else y

    return scan


def _argsort(x: Tensor, axis: int = -1, descending: bool = False) -> tuple[Tensor, Tensor]:
    return T.sort(x, axis, descending), T.argsort(x, axis, descending)


def _index(rank: int, axes: Shape, starts: Any, ends: Any, steps: Any, dropped: Shape) -> list[Any]:
    index: list[Any] = [slice(None)] * rank
    for axis, start, end, step in zip(axes, starts, ends, steps or [1] * len(axes), strict=True):
        if known(end, step) and (abs(end) >= 2**31 - 1 or end == _ENDLESS or step < 0 > end == -1):
            end = None if (end > 0) == (step > 0) else end
        whole = (start, end, step) == (0, None, 1)
        index[axis] = (
            start if axis in dropped else index[axis] if whole else slice(start, end, step)
        )
    return index


def _strided_slice(
    x: Any, starts: Any, ends: Any, strides: Any, axes: Shape, decrease_axis: Shape = ()
) -> Tensor:
    if isinstance(x, TensorArray):
        return x[starts[0] if decrease_axis else slice(None)]
    return ops.get_slice(x, index=tuple(_index(x.ndim, axes, starts, ends, strides, decrease_axis)))


def _set_slice(
    x: Tensor,
    y: Tensor | None,
    starts: Any,
    ends: Any,
    steps: Any,
    axes: Shape,
    decrease_axes: Shape = (),
    none_axes: Shape = (),
    shape: Shape = (),
    values: Any = (),
) -> Tensor:
    index = _index(x.ndim, axes, starts, ends, steps, decrease_axes)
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
    decrease_axes: Shape,
    none_axes: Shape,
    shape: Shape,
    values: Any,
) -> Tensor:
    return _set_slice(x, None, starts, ends, steps, axes, decrease_axes, none_axes, shape, values)


def _squeeze(x: Tensor, axes: Shape = ()) -> Tensor:
    """An axis of a free size is taken to be 1 if it is named."""
    named = {axis % max(x.ndim, 1) for axis in axes}
    sizes = enumerate(x._shape)
    kept = [n for at, n in sizes if (at not in named or differ(n, 1) if axes else n != 1)]
    return ops.reshape(x, shape=tuple(kept))


def _unbind(x: Tensor, axis: int, declared: list[Any]) -> list[Tensor]:
    before = [slice(None)] * (axis % x.ndim)
    return [ops.get_slice(x, index=(*before, at)) for at in range(len(declared[0]))]


def _split(
    x: Tensor, sections: Shape, axis: int, declared: list[Any], num: int = 0
) -> list[Tensor]:
    if num and num != len(declared[0]):
        raise ValueError(f"it has {len(declared[0])} results for {num} parts")
    return list(T.split(x, num or sections, axis))


def _expand(x: Tensor, shape: Shape) -> Tensor:
    old = (*[1] * (len(shape) - x.ndim), *x._shape)
    sizes = tuple(m if n == -1 else n for m, n in zip(old, shape, strict=True))
    return ops.broadcast_to(x, shape=sizes)


def _like_batch(
    x: Tensor, shape: Shape, value: Any, dtype: Any, input_dim_idx: int, output_dim_idx: int
) -> Tensor:
    sizes = [x._shape[input_dim_idx] if at == output_dim_idx else n for at, n in enumerate(shape)]
    return ops.full(shape=tuple(sizes), value=value, dtype=dtype)


def _matmul(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, alpha: float = 1
) -> Tensor:
    return _scale(T.matmul(x, y, transpose_x, transpose_y), alpha)


def _mul(x: Tensor, y: Tensor, x_num_col_dims: int = 1, y_num_col_dims: int = 1) -> Tensor:
    rows, columns = x._shape[:x_num_col_dims], y._shape[y_num_col_dims:]
    y = ops.reshape(y, shape=(-1, prod(columns)))
    product = ops.matmul(ops.reshape(x, shape=(prod(rows), y._shape[0])), y)
    return ops.reshape(product, shape=(*rows, *columns))


def _p_norm(
    x: Tensor, porder: float = 2, axis: int = -1, keepdim: bool = False, asvector: bool = False
) -> Tensor:
    return T.norms.vector_norm(x, porder, None if asvector else axis, keepdim)


def _put_along_axis(
    x: Tensor, index: Tensor, y: Tensor, axis: int, reduce: str, include_self: bool = True
) -> Tensor:
    return T.put_along_axis(x, index, y, axis, reduce, include_self, broadcast=False)


def _array_write(array: TensorArray | None, x: Tensor, at: Any) -> TensorArray:
    array = TensorArray() if array is None else array
    array[at] = x
    return array


def _fill_constant(shape: Shape, value: Any, dtype: Any, str_value: str = "") -> Any:
    if str_value and known(value):  # more exact than the float32 beside it
        value = int(str_value) if str_value.lstrip("-").isdecimal() else float(str_value)
    return constant([value], shape, dtype)


def _random(function: Callable[..., Tensor], seed: int, *arguments: Any) -> Tensor:
    if seed:
        raise Unsupported(f"a random op needs the seed 0, got {seed}")
    return function(*arguments)


# Ops that are the public function of that name, with attributes named as its parameters.
UNARY = """abs acos acosh asin asinh atan atanh bitwise_not ceil cos cosh erf erfinv exp expm1 floor
    lgamma log log10 log1p log2 logical_not reciprocal round rsqrt sign sin sinh sqrt square tan
    tanh trunc flip tril triu"""
BINARY = """bitwise_and bitwise_or bitwise_xor bmm dot fmax fmin kron logical_and logical_or
    logical_xor equal not_equal less_than less_equal greater_than greater_equal"""
_OTHERS = """atan2 isfinite isinf isnan nonzero numel where gather_nd index_sample index_select
    masked_select scatter scatter_nd_add concat stack flatten transpose
    unsqueeze tile topk reshape diagonal cross diag lerp logit mv searchsorted stanh"""
_ARITHMETIC: dict[str, Callable[..., Tensor]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": _divide,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "elementwise_pow": operator.pow,
    "maximum": T.maximum,
    "minimum": T.minimum,
}
_REDUCTIONS = "all amax amin any logsumexp max mean min prod sum"

OPS: dict[str, Callable[..., Any]] = {
    **{name: getattr(T, name) for name in f"{UNARY} {BINARY} {_OTHERS}".split()},
    **{name: _with_axis(function) for name, function in _ARITHMETIC.items()},
    **{name: _reduction(getattr(T, name)) for name in _REDUCTIONS.split()},
    "add_n": lambda x: functools.reduce(operator.add, x),
    "addmm": lambda base, x, y, beta, alpha: T.addmm(base, x, y, beta, alpha),
    "arange": lambda start, end, step, declared: T.arange(start, end, step, declared[0].dtype),
    "argmax": _extreme_place(T.argmax),
    "argmin": _extreme_place(T.argmin),
    "argsort": _argsort,
    "array_length": lambda array: Listed([array.length()._number()], dtypes.INT64),
    "array_read": lambda array, at: array[at],
    "array_to_tensor": lambda array, axis, use_stack=False: (
        array.stack if use_stack else array.concat
    )(axis),
    "array_write": _array_write,
    "assign": lambda x: x,
    "assign_out": lambda x: x,
    "assign_value": lambda _=None, *, values, shape, dtype: constant(list(values), shape, dtype),
    "broadcast_tensors": lambda x: list(T.broadcast_tensors(x)),
    "cast": lambda x, dtype: ops.cast(x, dtype),
    "clip": lambda x, min, max: ops.cast(T.clip(x, _whole(min), _whole(max)), x._dtype),
    "create_array": lambda: TensorArray(),
    "cumprod": _scan(T.cumprod, 1),
    "cumsum": _scan(T.cumsum, 0),
    "einsum": lambda x, equation: T.einsum(equation, *x),
    "empty": lambda shape, dtype: constant([0], shape, dtype),
    "expand": _expand,
    "expand_as": lambda x, y, target_shape: _expand(x, target_shape if y is None else y._shape),
    "eye": lambda rows, columns, dtype: T.eye(
        _whole(rows), _whole(rows if columns == -1 else columns), dtype
    ),
    "frobenius_norm": lambda x, axes, keep_dim, reduce_all: T.norms.vector_norm(
        x, 2, None if reduce_all or not axes else axes, keep_dim
    ),
    "full": _fill_constant,
    "full_batch_size_like": _like_batch,
    "full_int_array": lambda value, dtype: Listed(map(operator.index, value), dtype),
    "full_like": lambda x, value, dtype=None: ops.full(
        shape=x._shape, value=value, dtype=x._dtype if dtype is None else dtype
    ),
    "full_with_tensor": lambda value, shape, dtype: ops.full(shape=shape, value=value, dtype=dtype),
    "gather": lambda x, index, axis=0: T.gather(x, index, axis),
    "gaussian": lambda shape, mean, std, dtype, seed=0: (
        _random(T.randn, seed, shape, dtype) * std + mean
    ),
    "increment": lambda x, step=1, value=None: _scale(x, 1, step if value is None else value),
    "index_put": lambda x, indices, y, accumulate=False: T.index_put(
        x, indices, ops.cast(y, x._dtype), accumulate
    ),
    "linspace": lambda start, end, count, dtype: T.linspace(start, end, count, dtype),
    "masked_fill": lambda x, mask, y: ops.where(mask, y, x),
    "matmul": _matmul,
    "meshgrid": lambda x: list(T.meshgrid(x)),
    "mul": _mul,
    "p_norm": _p_norm,
    "pow": lambda x, y: ops.cast(x ** _whole(y), x._dtype),
    "put_along_axis": _put_along_axis,
    "repeat_interleave": lambda x, repeats, axis: T.repeat_interleave(x, repeats, axis),
    "repeat_interleave_with_tensor_index": lambda x, y, axis: T.repeat_interleave(x, y, axis),
    "roll": lambda x, shifts, axis: T.roll(x, shifts, None if axis == () else axis),
    "scale": _scale,
    "set_value": _set_values,
    "set_value_with_tensor": _set_slice,
    "shape": lambda x: Listed(x._shape, dtypes.INT32),
    "shape64": lambda x: Listed(x._shape, dtypes.INT64),
    "share_data": lambda x: x,
    "slice": lambda x, starts, ends, axes, decrease_axis=(): _strided_slice(
        x, starts, ends, None, axes, decrease_axis
    ),
    "slice_array_dense": lambda array, at: array[at],
    "split": _split,
    "split_with_num": lambda x, axis, num, declared: _split(x, (), axis, declared, num),
    "squeeze": _squeeze,
    "strided_slice": _strided_slice,
    "take_along_axis": lambda x, index, axis: T.take_along_axis(x, index, axis, broadcast=False),
    "tril_triu": lambda x, diagonal, lower: (T.tril if lower else T.triu)(x, diagonal),
    "unbind": _unbind,
    "uniform": lambda shape, min, max, dtype, seed=0: _random(
        T.uniform, seed, shape, dtype, min, max
    ),
    "unique": lambda x, axis, dtype: T.unique(
        x, True, True, True, axis[0] if axis else None, dtype
    ),
    "unstack": _unbind,
}
