"""Normalisation layers without running statistics. Libraries import the batch norms here too.

Shared arguments:
    num_channels, num_features: The number of channels in the input.
    weight_attr: How the scale is made: a `ParamAttr`, or an initializer, a regularizer or a name
        that stands for one. None starts it at one, and False leaves it out.
    affine, elementwise_affine: False leaves out both the scale and the bias.
    dtype: The type of the parameters. None means the default float type.
"""

from __future__ import annotations

from math import prod

from oarlock import _ops as ops
from oarlock._core.context import recording
from oarlock._core.sizes import differ, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, IntLike, PlaceLike, ShapeLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional import norm
from oarlock.nn.initializer import Normal
from oarlock.nn.layer._norms import check_rank, scale_and_shift, untrained
from oarlock.nn.layer._ranks import Ranked
from oarlock.nn.layer.batch_norm import (
    BatchNorm,
    BatchNorm1D,
    BatchNorm2D,
    BatchNorm3D,
    SyncBatchNorm,
    _BatchNormBase,  # noqa: F401
)
from oarlock.nn.layer.layers import Layer
from oarlock.tensor._arguments import integers
from oarlock.tensor._spellings import spellings

__all__ = [
    "BatchNorm",
    "BatchNorm1D",
    "BatchNorm2D",
    "BatchNorm3D",
    "GroupNorm",
    "InstanceNorm1D",
    "InstanceNorm2D",
    "InstanceNorm3D",
    "LayerNorm",
    "LocalResponseNorm",
    "SpectralNorm",
    "SyncBatchNorm",
]


class LayerNorm(Layer):
    """Gives the trailing axes zero mean and unit variance, and then a learnt scale and bias.

    See `paddle.nn.functional.layer_norm`.

    Args:
        bias: False leaves out the bias, as `bias_attr=False` does.

    Shapes:
        `[..., *normalized_shape]` gives the same. The weight and the bias are flat, with a number
        for each element of `normalized_shape`.

    Example:
        >>> y = paddle.nn.LayerNorm(2)(paddle.to_tensor([[1.0, 3.0], [10.0, 50.0]]))
        >>> y.round().tolist()
        [[-1.0, 1.0], [-1.0, 1.0]]
    """

    @spellings
    def __init__(
        self,
        normalized_shape: ShapeLike,
        epsilon: float = 1e-05,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        name: str | None = None,
        *,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self._normalized_shape, self._epsilon = list(integers(normalized_shape)), epsilon
        self._weight_attr = weight_attr if elementwise_affine else False
        self._bias_attr = bias_attr if elementwise_affine and bias else False
        self.weight, self.bias = scale_and_shift(
            self, prod(self._normalized_shape), self._weight_attr, self._bias_attr, dtype
        )
        if device is not None:
            self.to(device)

    def forward(self, input: Tensor) -> Tensor:
        return norm.layer_norm(input, self._normalized_shape, self.weight, self.bias, self._epsilon)

    def extra_repr(self) -> str:
        return f"normalized_shape={self._normalized_shape}, epsilon={self._epsilon}"


class GroupNorm(Layer):
    """Normalises each sample in groups of channels. See `paddle.nn.functional.group_norm`.

    Shapes:
        `[N, num_channels, ...]` gives the same. The weight and the bias are `[num_channels]`.

    Example:
        >>> norm = paddle.nn.GroupNorm(num_groups=2, num_channels=4)
        >>> norm(paddle.to_tensor([[1.0, 3.0, 10.0, 50.0]])).round().tolist()
        [[-1.0, 1.0, -1.0, 1.0]]
    """

    @spellings
    def __init__(
        self,
        num_groups: IntLike,
        num_channels: IntLike,
        epsilon: float = 1e-05,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
        *,
        affine: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        norm.channels_are_last(data_format, "GroupNorm")
        self._num_groups, self._num_channels, self._epsilon = num_groups, num_channels, epsilon
        self._data_format = data_format
        self._weight_attr = weight_attr if affine else False
        self._bias_attr = bias_attr if affine else False
        self.weight, self.bias = scale_and_shift(
            self, num_channels, self._weight_attr, self._bias_attr, dtype
        )
        if device is not None:
            self.to(device)

    def forward(self, input: Tensor) -> Tensor:
        return norm.group_norm(
            input, self._num_groups, self._epsilon, self.weight, self.bias, self._data_format
        )

    def extra_repr(self) -> str:
        sizes = f"num_groups={self._num_groups}, num_channels={self._num_channels}"
        return f"{sizes}, epsilon={self._epsilon}"


class _InstanceNormBase(Ranked):
    """See `paddle.nn.functional.instance_norm`.

    Args:
        epsilon: Added to the variance, so that nothing is divided by zero.
        momentum: Has no effect: as in Paddle, there are no running statistics.
    """

    _ranks: tuple[int, ...] = ()

    def __init__(
        self,
        num_features: IntLike,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        norm.channels_are_last(data_format, type(self).__name__)
        self._num_features, self._epsilon, self._momentum = num_features, epsilon, momentum
        self._weight_attr, self._bias_attr, self._data_format = weight_attr, bias_attr, data_format
        self.scale, self.bias = scale_and_shift(self, num_features, weight_attr, bias_attr)

    def forward(self, input: Tensor) -> Tensor:
        check_rank(self, input, self._ranks)
        return norm.instance_norm(
            input,
            weight=self.scale,
            bias=self.bias,
            eps=self._epsilon,
            data_format=self._data_format,
        )

    def extra_repr(self) -> str:
        return f"num_features={self._num_features}, epsilon={self._epsilon}"


class InstanceNorm1D(_InstanceNormBase, rank=1):
    """Normalises each channel of each of a batch of sequences on its own."""

    _ranks = (2, 3)


class InstanceNorm2D(_InstanceNormBase, rank=2):
    """Normalises each channel of each of a batch of images on its own."""

    _ranks = (4,)


class InstanceNorm3D(_InstanceNormBase, rank=3):
    """Normalises each channel of each of a batch of volumes on its own."""

    _ranks = (5,)


class LocalResponseNorm(Layer):
    """Damps each channel by its neighbours. See `paddle.nn.functional.local_response_norm`."""

    def __init__(
        self,
        size: int,
        alpha: float = 0.0001,
        beta: float = 0.75,
        k: float = 1.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size, self.alpha, self.beta, self.k = size, alpha, beta, k
        self.data_format = data_format

    def forward(self, input: Tensor) -> Tensor:
        return norm.local_response_norm(
            input, self.size, self.alpha, self.beta, self.k, self.data_format
        )

    def extra_repr(self) -> str:
        text = f"size={self.size}, alpha={self.alpha}, beta={self.beta}, k={self.k}"
        return text if self.data_format == "NCHW" else f"{text}, data_format={self.data_format}"


class SpectralNorm(Layer):
    """Divides the weight that it is called on by that weight's largest singular value.

    Args:
        weight_shape: The shape of the weight.
        dim: The axis that gives the rows, when the weight is seen as a matrix.
        power_iters: How many steps of power iteration estimate the value. As in Paddle, each call
            starts from the same stored vectors.
        eps: Added to the norms of those vectors, so that nothing is divided by zero.
    """

    def __init__(
        self,
        weight_shape: ShapeLike,
        dim: int = 0,
        power_iters: int = 1,
        eps: float = 1e-12,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        shape = self._weight_shape = list(integers(weight_shape))
        if not shape or min(shape) < 1 or power_iters < 0:
            raise InvalidArgument(
                f"SpectralNorm: needs positive sizes and power_iters >= 0, "
                f"got {shape} and {power_iters}"
            )
        self._dim = positive_axis(dim, len(shape), "SpectralNorm")
        self._power_iters, self._eps = power_iters, eps
        self.weight_u = untrained(self, shape[dim], Normal(0.0, 1.0), dtype)
        self.weight_v = untrained(self, prod(shape) // shape[dim], Normal(0.0, 1.0), dtype)

    def forward(self, x: Tensor) -> Tensor:
        u, v = (
            ops.reshape(ops.cast(w, x._dtype), shape=(-1, 1))
            for w in (self.weight_u, self.weight_v)
        )
        rows, columns = u._shape[0], v._shape[0]
        if x.ndim <= self._dim or differ(
            (x._shape[self._dim], prod(x._shape)), (rows, rows * columns)
        ):
            raise InvalidArgument(
                f"SpectralNorm: needs a weight of shape {self._weight_shape}, got {list(x._shape)}"
            )
        matrix = ops.reshape(ops.move_axis(x, self._dim, 0), shape=(rows, columns))
        with recording(False):
            fixed = matrix.detach()  # for forward mode too
            for _ in range(self._power_iters):
                v = self._unit(ops.matmul(ops.swap_axes(fixed), u))
                u = self._unit(ops.matmul(fixed, v))
        return x / ops.sum_(u * ops.matmul(matrix, v), axes=(0, 1))

    def _unit(self, column: Tensor) -> Tensor:
        return column / (ops.sqrt(ops.sum_(ops.square(column), axes=(0, 1))) + self._eps)
