"""Matrix products and convolution."""

import functools
from math import prod
from typing import Any

from oarlock._backends.numpy import convolution, linear
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, broadcast_shapes, differ, known
from oarlock._core.tensor import Tensor
from oarlock._ops.reductions import sum_
from oarlock._ops.shapes import move_axis, reshape, swap_axes


def _check_same_dtype(*operands: Spec | None) -> None:
    found = [x.dtype for x in operands if x is not None]
    if found.count(found[0]) < len(found):
        raise ValueError(f"operands must have one dtype, got {' and '.join(map(str, found))}")


def _check_bias(bias: Spec | None, width: int) -> None:
    if bias is not None and differ(bias.shape, (width,)):
        raise ValueError(f"the bias must have shape [{width}], got {list(bias.shape)}")


def _rows(x: Tensor) -> Tensor:
    return x if x.ndim == 2 else reshape(x, shape=(prod(x._shape[:-1]), x._shape[-1]))


def _right_grad(g: Tensor, x: Tensor, y_shape: Shape) -> Tensor:
    if x.ndim == 1:
        return matmul(reshape(x, shape=(*x._shape, 1)), _rows(g))
    if len(y_shape) == 2:  # one product over all rows, rather than a sum of products
        g, x = _rows(g), _rows(x)
    return matmul(swap_axes(x), g)


def _batch_product(b: Batch, x: Tensor, y: Tensor, bias: Tensor | None = None) -> Tensor:
    if y.ndim == 2 and not b.maps(y, bias):
        return matmul(b.whole(x), y, bias)
    rank = max(x.ndim, y.ndim)
    if b.maps(bias):
        product = _batch_product(b, x, y) if b.maps(x, y) else matmul(x, y)
        return product + b.aligned(bias, 1 if x.ndim == 1 else rank)
    if x.ndim == 1:
        row = b.aligned(x, 2) if b.maps(x) else reshape(x, shape=(1, *x._shape))
        return reshape(matmul(row, b.whole(y), bias), shape=(b.count, y._shape[1]))
    if rank == 2 and y._shape[1] == 1 and bias is None and not b.maps(x):
        return swap_axes(matmul(swap_axes(b.whole(y)), swap_axes(x)))  # one product, not many
    return matmul(b.aligned(x, rank), b.aligned(y, rank), bias)


@op(
    linear.matmul,
    x=lambda g, y: matmul(g, swap_axes(y)),
    y=_right_grad,
    bias=lambda g: g,
    kernel_checks=True,
    widens=True,
    amp="half",
    takes_epilogue=True,
    bilinear=True,
    batch=_batch_product,
)
def matmul(x: Spec, y: Spec, bias: Spec | None = None) -> Spec:
    """The product of matrices whose batch axes broadcast, with `bias` added to each row.

    Before a single matrix, `x` may be a vector.
    """
    fewest_axes = 2 if y.ndim > 2 else 1
    if x.ndim < fewest_axes or y.ndim < 2 or differ(x.shape[-1], y.shape[-2]):
        raise ValueError(f"inner sizes must agree, got {list(x.shape)} and {list(y.shape)}")
    _check_same_dtype(x, y, bias)
    _check_bias(bias, y.shape[-1])
    batch = x.shape[:-2] if y.ndim == 2 else broadcast_shapes(x.shape[:-2], y.shape[:-2])
    return Spec((*batch, *x.shape[-2:-1], y.shape[-1]), x.dtype)


def window_positions(spatial: Shape, size: Shape, window: Window) -> Shape:
    """The spatial shape of a windowed op's result."""
    if any(len(part) != len(spatial) for part in (size, *window)):
        raise ValueError(
            f"the window must have {len(spatial)} axes, got size {list(size)} and {window}"
        )
    if any(known(n) and n < 1 for n in (*size, *window.stride, *window.dilation)):
        raise ValueError(
            f"size, stride and dilation must be positive, got size {list(size)} and {window}"
        )
    if any(known(n) and n < 0 for n in (*window.before, *window.after)):
        raise ValueError(f"padding must not be negative, got {window}")
    positions = window.positions(spatial, size)
    if any(known(n) and n < 1 for n in positions):
        raise ValueError(f"a window of {list(size)} must fit the padded input, got {list(spatial)}")
    return positions


@functools.lru_cache(maxsize=256)
def _convolved(x: Shape, weight: Shape, window: Window, groups: int) -> Shape:
    if len(x) < 3 or len(x) != len(weight):
        raise ValueError(
            f"input and weight must have one rank of 3 or more, got {list(x)} and {list(weight)}"
        )
    if groups < 1 or differ(weight[0] % groups, 0):
        raise ValueError(f"groups must be a positive divisor of {weight[0]} channels, got {groups}")
    if differ(x[1], weight[1] * groups):
        raise ValueError(f"the input must have {weight[1] * groups} channels, got shape {list(x)}")
    return (x[0], weight[0], *window_positions(x[2:], weight[2:], window))


def _check_result(
    g: Spec, other: Spec, x: Shape, weight: Shape, window: Window, groups: int
) -> None:
    _check_same_dtype(g, other)
    if differ(g.shape, expected := _convolved(x, weight, window, groups)):
        raise ValueError(f"needs a tensor of shape {list(expected)}, got {list(g.shape)}")


def _to_input(g: Tensor, weight: Tensor, x_shape: Shape, window: Window, groups: int) -> Any:
    return conv_input_grad(g, weight, size=x_shape[2:], window=window, groups=groups)


def _to_weight(g: Tensor, x: Tensor, weight_shape: Shape, window: Window, groups: int) -> Any:
    return conv_weight_grad(g, x, size=weight_shape[2:], window=window, groups=groups)


# Where each sample has a weight of its own, the samples become groups of one convolution.
def _joined(b: Batch, x: Tensor, axis: int) -> Tensor:
    shape = (*x._shape[:axis], b.count * x._shape[axis], *x._shape[axis + 1 :])
    return reshape(move_axis(b.whole(x), 0, axis), shape=shape)


def _parted(b: Batch, x: Tensor, axis: int) -> Tensor:
    shape = (*x._shape[:axis], b.count, x._shape[axis] // b.count, *x._shape[axis + 1 :])
    return move_axis(reshape(x, shape=shape), axis, 0)


def _batch_convolved(op: Any, b: Batch, x: Tensor, *weights: Any, groups: int, **attrs: Any) -> Any:
    if not b.maps(*weights):
        return b.by_samples(op.op, (x, *weights), {**attrs, "groups": groups}, 1)
    joined = [_joined(b, weight, 0) for weight in weights if weight is not None]
    return _parted(b, op(_joined(b, x, 1), *joined, groups=b.count * groups, **attrs), 1)


def _batch_weight_grad(b: Batch, y: Tensor, x: Tensor, *, groups: int, **attrs: Any) -> Tensor:
    joined = _joined(b, y, 1), _joined(b, x, 1)
    return _parted(b, conv_weight_grad(*joined, groups=b.count * groups, **attrs), 0)


@op(
    convolution.conv,
    x=_to_input,
    weight=_to_weight,
    bias=lambda g: sum_(g, axes=(0, *range(2, g.ndim))),
    widens=True,
    amp="half",
    takes_epilogue=True,
    bilinear=True,
    batch=lambda *args, **attrs: _batch_convolved(conv, *args, **attrs),
)
def conv(x: Spec, weight: Spec, bias: Spec | None = None, *, window: Window, groups: int) -> Spec:
    """Cross-correlation of [N, C, *spatial] with [out, C / groups, *size]."""
    _check_same_dtype(x, weight, bias)
    if not dtypes.is_inexact(x.dtype):
        raise TypeError(f"needs floats, got {x.dtype}")
    shape = _convolved(x.shape, weight.shape, window, groups)
    _check_bias(bias, shape[1])
    return Spec(shape, x.dtype)


@op(
    convolution.conv_input_grad,
    y=lambda g, weight, window, groups: conv(g, weight, window=window, groups=groups),
    weight=lambda g, y, weight_shape, window, groups: _to_weight(
        y, g, weight_shape, window, groups
    ),
    widens=True,
    bilinear=True,
    amp="half",
    batch=lambda *args, **attrs: _batch_convolved(conv_input_grad, *args, **attrs),
    takes_epilogue=True,
)
def conv_input_grad(y: Spec, weight: Spec, *, size: Shape, window: Window, groups: int) -> Spec:
    """The transpose of `conv` in its input, of spatial shape `size`: a transposed convolution."""
    shape = (*y.shape[:1], *[n * groups for n in weight.shape[1:2]], *size)
    _check_result(y, weight, shape, weight.shape, window, groups)
    return Spec(shape, y.dtype)


@op(
    convolution.conv_weight_grad,
    y=lambda g, x, window, groups: conv(x, g, window=window, groups=groups),
    x=lambda g, y, x_shape, window, groups: _to_input(y, g, x_shape, window, groups),
    widens=True,
    bilinear=True,
    batch=_batch_weight_grad,
)
def conv_weight_grad(y: Spec, x: Spec, *, size: Shape, window: Window, groups: int) -> Spec:
    """The transpose of `conv` in its weight, of spatial shape `size`."""
    shape = (y.shape[1], x.shape[1] // groups, *size)
    _check_result(y, x, x.shape, shape, window, groups)
    return Spec(shape, y.dtype)
