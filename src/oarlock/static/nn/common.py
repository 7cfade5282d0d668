"""Layers as functions. Each call makes new parameters, in the default Programs.

Shared arguments:
    name: The prefix of the parameters' names.
    filter_size: The window's size: one for all spatial axes, or one for each.
    stride: The step from one window to the next: one for all spatial axes, or one for each.
    padding: The zeros around the input: "SAME", "VALID", one size for all sides, one for each
        spatial axis, or a before and an after for each.
    dilation: The distance between a window's taps: one for all spatial axes, or one for each.
    groups: Into how many groups the channels fall, each with filters of its own.
    output_size: The result's spatial sizes. Without a `filter_size`, that follows from them.
    data_format, data_layout: Where the channels are: second as in "NCHW", or last as in "NHWC".
    epsilon: Added to the variance before its root is taken.
    use_cudnn: Has no effect.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

import oarlock
from oarlock import _ops as ops
from oarlock import nn
from oarlock._core import dtypes, names, trees
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import DTypeLike, IntLike, IntsLike, PaddingLike, ShapeLike, Tensors
from oarlock.framework.param_attr import ParamAttr, ParamAttrLike
from oarlock.nn import functional as F
from oarlock.nn.functional._by_name import activation_named
from oarlock.nn.functional.norm import channels_are_last
from oarlock.nn.initializer import Constant, Normal
from oarlock.nn.layer import parameters
from oarlock.tensor._arguments import integers

__all__ = [
    "batch_norm",
    "bilinear_tensor_product",
    "conv2d",
    "conv2d_transpose",
    "conv3d",
    "conv3d_transpose",
    "deform_conv2d",
    "embedding",
    "fc",
    "group_norm",
    "instance_norm",
    "layer_norm",
    "prelu",
    "spectral_norm",
]


class LayerHelper(parameters.LayerHelper):
    """Makes the parameters of one call of a layer function, and applies its activation."""

    def __init__(self, layer_type: str, **kwargs: Any) -> None:
        super().__init__(kwargs.get("name") or names.generate(layer_type))
        self.layer_type, self.kwargs = layer_type, kwargs

    def sizes(self, shape: Sequence[int]) -> Shape:
        """Sizes of an input that become those of a parameter."""
        if not known(*shape):
            raise InvalidArgument(
                f"{self.layer_type}: these sizes must be known, got {list(shape)}"
            )
        return tuple(shape)

    def channels(self, x: Tensor, data_format: str) -> int:
        if x.ndim < 2:
            raise InvalidArgument(f"{self.layer_type}: needs a batch and channels, got {x.shape}")
        axis = -1 if channels_are_last(data_format, self.layer_type) else 1
        return self.sizes([x._shape[axis]])[0]

    def scale_and_shift(
        self, size: int, dtype: np.dtype, weight: Any, bias: Any
    ) -> tuple[Any, Any]:
        return (
            self.create_parameter(weight, [size], dtype, False, Constant(1.0)),
            self.create_parameter(bias, [size], dtype, True),
        )

    def append_activation(self, x: Tensor) -> Tensor:
        if (act := self.kwargs.get("act")) is None:
            return x
        if not hasattr(F, str(act)) and callable(function := getattr(oarlock, str(act), None)):
            return function(x)  # such as "exp"
        return activation_named(act, self.layer_type)(x)


def fc(
    x: Tensors,
    size: IntLike,
    num_flatten_dims: int = 1,
    weight_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    activation: str | None = None,
    name: str | None = None,
) -> Tensor:
    """A fully connected layer, with a new weight and bias.

    Args:
        x: A value, or a list of them, whose products with a weight each are added.
        size: The number of features in the result.
        num_flatten_dims: How many leading axes stay. The others are flattened into the features,
            and -1 leaves only the last for that.
        weight_attr: A `ParamAttr` for the weight, or a list with one for each input.
    """
    helper, inputs = LayerHelper("fc", name=name, act=activation), trees.as_list(x)
    attrs = weight_attr if isinstance(weight_attr, list | tuple) else [weight_attr] * len(inputs)
    total: Any = None
    for part, attr in zip(inputs, attrs, strict=True):
        kept = part.ndim - 1 if num_flatten_dims == -1 else num_flatten_dims
        if not 0 < kept < part.ndim:
            raise InvalidArgument(f"fc: num_flatten_dims must be in [1, {part.ndim}), got {kept}")
        width = prod(helper.sizes(part._shape[kept:]))
        weight = helper.create_parameter(attr, [width, size], part._dtype)
        y = F.linear(ops.reshape(part, shape=(*part._shape[:kept], width)), weight)
        total = y if total is None else total + y
    bias = helper.create_parameter(bias_attr, [size], total._dtype, True)
    return helper.append_activation(total if bias is None else total + bias)


def embedding(
    input: Tensor,
    size: ShapeLike,
    is_sparse: bool = False,
    is_distributed: bool = False,
    padding_idx: int | None = None,
    param_attr: ParamAttrLike | None = None,
    dtype: DTypeLike = "float32",
) -> Tensor:
    """Looks up the ids of `input` in a new table.

    Args:
        size: The table's shape, [ids, features].
        is_sparse: Only tunes speed in Paddle, and has no effect.
        is_distributed: Must be False.
        padding_idx: An id that gives zeros, and whose row gets no gradient.
        dtype: The table's.
    """
    if is_distributed:
        raise Unsupported("embedding: is_distributed must be False")
    weight = LayerHelper("embedding").create_parameter(param_attr, size, dtype)
    return F.embedding(input, weight, padding_idx=padding_idx)


def bilinear_tensor_product(
    x: Tensor,
    y: Tensor,
    size: IntLike,
    act: str | None = None,
    name: str | None = None,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
) -> Tensor:
    """`x W[k] y + b[k]` for each row and each k below `size`, with a new `W` and `b`."""
    helper = LayerHelper("bilinear_tensor_product", name=name, act=act)
    shape = size, *helper.sizes([x._shape[1], y._shape[1]])
    weight = helper.create_parameter(param_attr, shape, x._dtype)
    bias = helper.create_parameter(bias_attr, [1, size], x._dtype, True)
    return helper.append_activation(F.bilinear(x, y, weight, bias))


def _each_axis(value: Any, rank: int) -> Shape:
    sizes = integers(value)
    return sizes * rank if len(sizes) == 1 else sizes


def _filters(
    helper: LayerHelper,
    x: Tensor,
    count: IntLike,
    size: Any,
    groups: int,
    attrs: tuple[Any, Any],
    data_format: str,
) -> tuple[Tensor, Any]:
    channels, window = helper.channels(x, data_format), _each_axis(size, x.ndim - 2)
    transposed = helper.layer_type.endswith("transpose")
    whole, split = (channels, count) if transposed else (count, channels)
    if groups < 1 or split % groups:
        raise InvalidArgument(f"{helper.layer_type}: groups must divide {split}, got {groups}")
    start = None if transposed else Normal(0.0, (2 / (channels * prod(window))) ** 0.5)
    return (
        helper.create_parameter(
            attrs[0], [whole, split // groups, *window], x._dtype, False, start
        ),
        helper.create_parameter(attrs[1], [count], x._dtype, True),
    )


def _convolve(
    kind: str,
    input: Tensor,
    num_filters: int,
    filter_size: Any,
    groups: int | None,
    param_attr: Any,
    bias_attr: Any,
    act: str | None,
    name: str | None,
    use_cudnn: bool,
    **options: Any,
) -> Tensor:
    helper, groups = LayerHelper(kind, name=name, act=act), 1 if groups is None else groups
    if filter_size is None:
        filter_size = _window_for(helper, input, **options)
    weight, bias = _filters(
        helper,
        input,
        num_filters,
        filter_size,
        groups,
        (param_attr, bias_attr),
        options["data_format"],
    )
    return helper.append_activation(getattr(F, kind)(input, weight, bias, groups=groups, **options))


def _window_for(
    helper: LayerHelper, x: Tensor, data_format: str, output_size: Any = None, **options: Any
) -> list[int]:
    """The filter with which a transposed convolution gives `output_size`."""
    rank = x.ndim - 2
    if output_size is None or isinstance(options["padding"], str):
        raise InvalidArgument(f"{helper.layer_type}: needs filter_size, or output_size and padding")
    sizes = helper.sizes(x._shape[1:-1] if data_format.endswith("C") else x._shape[2:])
    columns = [_each_axis(options[key], rank) for key in ("stride", "padding", "dilation")]
    return [
        (out - (size - 1) * stride + 2 * padding - 1) // dilation + 1
        for out, size, stride, padding, dilation in zip(
            _each_axis(output_size, rank), sizes, *columns, strict=True
        )
    ]


def conv2d(
    input: Tensor,
    num_filters: IntLike,
    filter_size: IntsLike,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    dilation: IntsLike = 1,
    groups: int | None = None,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCHW",
) -> Tensor:
    """A convolution of images with new filters."""
    return _convolve("conv2d", **locals())


def conv3d(
    input: Tensor,
    num_filters: IntLike,
    filter_size: IntsLike,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    dilation: IntsLike = 1,
    groups: int | None = None,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCDHW",
) -> Tensor:
    """A convolution of volumes with new filters."""
    return _convolve("conv3d", **locals())


def conv2d_transpose(
    input: Tensor,
    num_filters: IntLike,
    output_size: IntsLike | None = None,
    filter_size: IntsLike | None = None,
    padding: PaddingLike = 0,
    stride: IntsLike = 1,
    dilation: IntsLike = 1,
    groups: int | None = None,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCHW",
) -> Tensor:
    """A transposed convolution of images with new filters.

    Args:
        stride: How far apart the input's positions land in the result.
        padding: What is cut from the result's sides, in the forms that `conv2d` takes.
    """
    return _convolve("conv2d_transpose", **locals())


def conv3d_transpose(
    input: Tensor,
    num_filters: IntLike,
    output_size: IntsLike | None = None,
    filter_size: IntsLike | None = None,
    padding: PaddingLike = 0,
    stride: IntsLike = 1,
    dilation: IntsLike = 1,
    groups: int | None = None,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    use_cudnn: bool = True,
    act: str | None = None,
    name: str | None = None,
    data_format: str = "NCDHW",
) -> Tensor:
    """A transposed convolution of volumes with new filters.

    Args:
        stride: How far apart the input's positions land in the result.
        padding: What is cut from the result's sides, in the forms that `conv3d` takes.
    """
    return _convolve("conv3d_transpose", **locals())


def deform_conv2d(
    x: Tensor,
    offset: Tensor,
    mask: Tensor | None,
    num_filters: IntLike,
    filter_size: IntsLike,
    stride: IntsLike = 1,
    padding: IntsLike = 0,
    dilation: IntsLike = 1,
    groups: int = 1,
    deformable_groups: int = 1,
    im2col_step: int = 1,
    weight_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`vision.ops.deform_conv2d` with new filters.

    Args:
        offset: How far each tap moves, at each position of the result. It has a pair of channels,
            (dy, dx), for each deformable group and tap.
        mask: A weight for each tap, with half the channels of `offset`, or None.
        padding: The zeros on both sides: one size, or one for each spatial axis.
        deformable_groups: Into how many groups the channels fall, each with offsets of its own.
        im2col_step: Only tunes speed in Paddle, and has no effect.
    """
    helper = LayerHelper("deformable_conv", name=name)
    weight, bias = _filters(
        helper, x, num_filters, filter_size, groups, (weight_attr, bias_attr), "NCHW"
    )
    return oarlock.vision.ops.deform_conv2d(
        x, offset, weight, bias, stride, padding, dilation, deformable_groups, groups, mask
    )


def batch_norm(
    input: Tensor,
    act: str | None = None,
    is_test: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    data_layout: str = "NCHW",
    in_place: bool = False,
    name: str | None = None,
    moving_mean_name: str | None = None,
    moving_variance_name: str | None = None,
    do_model_average_for_mean_and_var: bool = True,
    use_global_stats: bool = False,
) -> Tensor:
    """Normalises each channel over the batch, with a new scale, shift and running statistics.

    Args:
        is_test, use_global_stats: Either one normalises by the running statistics, which then stay.
        momentum: The share of the running statistics that each run keeps.
        in_place: Only tunes memory in Paddle, and has no effect.
        moving_mean_name, moving_variance_name: The variable name of that running statistic.
        do_model_average_for_mean_and_var: Whether `ModelAverage` averages the running statistics
            too.
    """
    helper = LayerHelper("batch_norm", name=name, act=act)
    channels = helper.channels(input, data_layout)
    dtype = dtypes.promote(input._dtype, dtypes.FLOAT32)

    def running(label: str | None, start: float) -> Tensor:
        attr = ParamAttr(label, Constant(start), trainable=False)
        attr.do_model_average = do_model_average_for_mean_and_var
        return helper.create_parameter(attr, [channels], dtype)

    weight, bias = helper.scale_and_shift(channels, dtype, param_attr, bias_attr)
    state = running(moving_mean_name, 0.0), running(moving_variance_name, 1.0), weight, bias
    training = not (is_test or use_global_stats)
    y = F.batch_norm(input, *state, training, momentum, epsilon, data_layout)
    return helper.append_activation(y)


def group_norm(
    input: Tensor,
    groups: int,
    epsilon: float = 1e-05,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    act: str | None = None,
    data_layout: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Normalises groups of channels, with a new scale and shift.

    Args:
        groups: Into how many groups the channels fall, each with statistics of its own.
    """
    helper = LayerHelper("group_norm", name=name, act=act)
    weight, bias = helper.scale_and_shift(
        helper.channels(input, data_layout), input._dtype, param_attr, bias_attr
    )
    return helper.append_activation(
        F.group_norm(
            input, groups, epsilon=epsilon, weight=weight, bias=bias, data_format=data_layout
        )
    )


def instance_norm(
    input: Tensor,
    epsilon: float = 1e-05,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Normalises each channel of each sample, with a new scale and shift."""
    helper = LayerHelper("instance_norm", name=name)
    weight, bias = helper.scale_and_shift(
        helper.channels(input, "NCHW"), input._dtype, param_attr, bias_attr
    )
    return F.instance_norm(input, weight=weight, bias=bias, eps=epsilon)


def layer_norm(
    input: Tensor,
    scale: bool = True,
    shift: bool = True,
    begin_norm_axis: int = 1,
    epsilon: float = 1e-05,
    param_attr: ParamAttrLike | None = None,
    bias_attr: ParamAttrLike | None = None,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """Normalises the axes from `begin_norm_axis` on.

    Args:
        scale: Whether to multiply by a new weight.
        shift: Whether to add a new bias.
    """
    helper = LayerHelper("layer_norm", name=name, act=act)
    shape = helper.sizes(input._shape[begin_norm_axis:])
    attrs = param_attr if scale else False, bias_attr if shift else False
    weight, bias = helper.scale_and_shift(prod(shape), input._dtype, *attrs)
    return helper.append_activation(F.layer_norm(input, list(shape), weight, bias, epsilon))


def prelu(
    x: Tensor,
    mode: str,
    param_attr: ParamAttrLike | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """A leaky ReLU with a new slope, which starts as 0.25.

    Args:
        mode: "all" for one slope, "channel" for one a channel, or "element" for one for each
            element of a sample.
    """
    helper = LayerHelper("prelu", name=name)
    if mode not in ("all", "channel", "element"):
        raise InvalidArgument(f"prelu: mode must be all, channel or element, got {mode!r}")
    if mode == "element":
        shape = helper.sizes([1, *x._shape[1:]])
    else:
        shape = (1 if mode == "all" else helper.channels(x, data_format),)
    slope = helper.create_parameter(param_attr, shape, x._dtype, False, Constant(0.25))
    return ops.where(x > 0, x, slope * x) if mode == "element" else F.prelu(x, slope, data_format)


def spectral_norm(
    weight: Tensor, dim: int = 0, power_iters: int = 1, eps: float = 1e-12, name: str | None = None
) -> Tensor:
    """`weight` divided by its largest singular value, as a new `nn.SpectralNorm` finds it.

    Args:
        dim: The axis that gives the rows, when `weight` is taken as a matrix.
        power_iters: The rounds of power iteration at each run.
        eps: Added to a vector's length before dividing by it.
        name: Not used. The vectors of the iteration get generated names.
    """
    shape = LayerHelper("spectral_norm", name="spectral_norm").sizes(weight._shape)
    return nn.SpectralNorm(shape, dim, power_iters, eps, weight._dtype)(weight)
