"""Normalisation layers."""

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.errors import InvalidArgument
from oarlock._core.sizes import differ, positive_axis
from oarlock._core.state import recording
from oarlock._core.tensor import Tensor
from oarlock.framework.param_attr import ParamAttr
from oarlock.nn import functional
from oarlock.nn.functional import norm
from oarlock.nn.initializer import Constant, Normal
from oarlock.nn.layer.layers import Layer
from oarlock.tensor._arguments import integers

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


def _scale_and_shift(
    layer: Layer, length: int, weight_attr: Any, bias_attr: Any, dtype: Any = None
) -> tuple[Any, Any]:
    """Ones and zeros to learn; None for an attr that is False."""
    return (
        layer.create_parameter([length], weight_attr, dtype, default_initializer=Constant(1.0)),
        layer.create_parameter([length], bias_attr, dtype, is_bias=True),
    )


def _untrained(
    layer: Layer, length: int, initializer: Any, dtype: Any, name: str | None = None
) -> Any:
    """State that Paddle lists among the parameters, though no gradient moves it."""
    attr = ParamAttr(name=name, initializer=initializer, trainable=False)
    return layer.create_parameter([length], attr, dtype)


def _check_rank(layer: Layer, x: Tensor, ranks: tuple[int, ...]) -> None:
    if ranks and isinstance(x, Tensor) and len(x._shape) not in ranks:
        wanted = " or ".join(f"{rank}-D" for rank in ranks)
        raise InvalidArgument(
            f"{type(layer).__name__}: needs a {wanted} input, got shape {list(x._shape)}"
        )


class _RunningNorm(Layer):
    """The state of a batch norm."""

    def _create_state(
        self,
        channels: int,
        weight_attr: Any,
        bias_attr: Any,
        dtype: Any = None,
        names: tuple[str | None, str | None] = (None, None),
    ) -> None:
        # Running statistics would stall in half precision.
        dtype = dtypes.promote(dtypes.to_numpy(dtype), dtypes.FLOAT32).name
        self.weight, self.bias = _scale_and_shift(self, channels, weight_attr, bias_attr, dtype)
        self._mean = _untrained(self, channels, Constant(0.0), dtype, names[0])
        self._variance = _untrained(self, channels, Constant(1.0), dtype, names[1])


class _BatchNormBase(_RunningNorm):
    _ranks: tuple[int, ...] = ()

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        norm.channels_are_last(data_format, type(self).__name__)
        self._num_features, self._momentum, self._epsilon = num_features, momentum, epsilon
        self._weight_attr, self._bias_attr = weight_attr, bias_attr
        self._data_format, self._use_global_stats, self._name = data_format, use_global_stats, name
        self._create_state(num_features, weight_attr, bias_attr)

    def forward(self, input: Tensor) -> Tensor:
        _check_rank(self, input, self._ranks)
        return norm.batch_norm(
            input,
            self._mean,
            self._variance,
            self.weight,
            self.bias,
            self.training,
            self._momentum,
            self._epsilon,
            self._data_format,
            self._use_global_stats,
        )

    def extra_repr(self) -> str:
        text = (
            f"num_features={self._num_features}, momentum={self._momentum}, epsilon={self._epsilon}"
        )
        if self._data_format != "NCHW":
            text += f", data_format={self._data_format}"
        return text if self._name is None else f"{text}, name={self._name}"


class BatchNorm1D(_BatchNormBase):
    """Normalises each channel over a batch of vectors or sequences, with running statistics."""

    _ranks = (2, 3)

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        options = weight_attr, bias_attr, data_format, use_global_stats, name
        super().__init__(num_features, momentum, epsilon, *options)


class BatchNorm2D(_BatchNormBase):
    """Normalises each channel over a batch of images, and keeps running statistics."""

    _ranks = (4,)


class BatchNorm3D(_BatchNormBase):
    """Normalises each channel over a batch of volumes, and keeps running statistics."""

    _ranks = (5,)

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        options = weight_attr, bias_attr, data_format, use_global_stats, name
        super().__init__(num_features, momentum, epsilon, *options)


class SyncBatchNorm(_BatchNormBase):
    """Batch norm of any rank, which trains on the statistics of all the processes' batches."""

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        options = weight_attr, bias_attr, data_format, None, name
        super().__init__(num_features, momentum, epsilon, *options)

    def forward(self, input: Tensor) -> Tensor:
        from oarlock.distributed import batch_norm, get_world_size  # which imports `nn`

        frozen = self._use_global_stats or not self.training
        if frozen or get_world_size() == 1:
            return super().forward(input)
        state = self._mean, self._variance, self.weight, self.bias
        options = self._momentum, self._epsilon, self._data_format
        return batch_norm.sync_batch_norm(input, *state, *options)

    @classmethod
    def convert_sync_batchnorm(cls, layer: Layer) -> Layer:
        """`layer`, with a `SyncBatchNorm` that shares its state in place of each batch norm."""
        converted = layer
        if isinstance(layer, _BatchNormBase) and not isinstance(layer, cls):
            converted = cls(
                layer._num_features,
                layer._momentum,
                layer._epsilon,
                False,
                False,
                layer._data_format,
                layer._name,
            )
            converted.training, converted._use_global_stats = (
                layer.training,
                layer._use_global_stats,
            )
            converted._parameters.clear()  # so that the state keeps its order
            for name in ("weight", "bias", "_mean", "_variance", "_weight_attr", "_bias_attr"):
                setattr(converted, name, getattr(layer, name))
        for name, child in list(layer._sub_layers.items()):
            if child is not None:
                converted.add_sublayer(name, cls.convert_sync_batchnorm(child))
        return converted


class BatchNorm(_RunningNorm):
    """The older spelling of batch norm: any rank, then the activation named by `act`.

    `in_place` only tunes memory in Paddle, and has no effect here.
    """

    def __init__(
        self,
        num_channels: int,
        act: str | None = None,
        is_test: bool = False,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: Any = "float32",
        data_layout: str = "NCHW",
        in_place: bool = False,
        moving_mean_name: str | None = None,
        moving_variance_name: str | None = None,
        do_model_average_for_mean_and_var: bool = True,
        use_global_stats: bool = False,
        trainable_statistics: bool = False,
    ) -> None:
        super().__init__()
        norm.channels_are_last(data_layout, "BatchNorm")
        if act is not None and not hasattr(functional, act):
            raise InvalidArgument(f"BatchNorm: act must name an activation, got {act!r}")
        self._act, self._is_test, self._data_layout = act, is_test, data_layout
        self._momentum, self._epsilon = momentum, epsilon
        self._param_attr, self._bias_attr = param_attr, bias_attr
        self._use_global_stats, self._trainable_statistics = use_global_stats, trainable_statistics
        names = moving_mean_name, moving_variance_name
        self._create_state(num_channels, param_attr, bias_attr, dtype, names)
        self._mean.do_model_average = do_model_average_for_mean_and_var
        self._variance.do_model_average = do_model_average_for_mean_and_var

    def forward(self, input: Tensor) -> Tensor:
        training = (self.training and not self._is_test) or self._trainable_statistics
        y = norm.batch_norm(
            input,
            self._mean,
            self._variance,
            self.weight,
            self.bias,
            training and not self._use_global_stats,
            self._momentum,
            self._epsilon,
            self._data_layout,
        )
        return y if self._act is None else getattr(functional, self._act)(y)


class LayerNorm(Layer):
    """Normalises the trailing axes of `normalized_shape`. The weight and the bias are flat."""

    def __init__(
        self,
        normalized_shape: Any,
        epsilon: float = 1e-05,
        *,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._normalized_shape, self._epsilon = list(integers(normalized_shape)), epsilon
        self._weight_attr = weight_attr if elementwise_affine else False
        self._bias_attr = bias_attr if elementwise_affine and bias else False
        self.weight, self.bias = _scale_and_shift(
            self, prod(self._normalized_shape), self._weight_attr, self._bias_attr, dtype
        )
        if device is not None:
            self.to(device)

    def forward(self, input: Tensor) -> Tensor:
        return norm.layer_norm(input, self._normalized_shape, self.weight, self.bias, self._epsilon)

    def extra_repr(self) -> str:
        return f"normalized_shape={self._normalized_shape}, epsilon={self._epsilon}"


class GroupNorm(Layer):
    """Normalises each sample in `num_groups` groups of channels."""

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        epsilon: float = 1e-05,
        *,
        affine: bool = True,
        device: Any = None,
        dtype: Any = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        norm.channels_are_last(data_format, "GroupNorm")
        self._num_groups, self._num_channels, self._epsilon = num_groups, num_channels, epsilon
        self._data_format = data_format
        self._weight_attr = weight_attr if affine else False
        self._bias_attr = bias_attr if affine else False
        self.weight, self.bias = _scale_and_shift(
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


class _InstanceNormBase(Layer):
    """There are no running statistics, as in Paddle, so `momentum` has no effect."""

    _ranks: tuple[int, ...] = ()

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        norm.channels_are_last(data_format, type(self).__name__)
        self._num_features, self._epsilon, self._momentum = num_features, epsilon, momentum
        self._weight_attr, self._bias_attr, self._data_format = weight_attr, bias_attr, data_format
        self.scale, self.bias = _scale_and_shift(self, num_features, weight_attr, bias_attr)

    def forward(self, input: Tensor) -> Tensor:
        _check_rank(self, input, self._ranks)
        return norm.instance_norm(
            input,
            weight=self.scale,
            bias=self.bias,
            eps=self._epsilon,
            data_format=self._data_format,
        )

    def extra_repr(self) -> str:
        return f"num_features={self._num_features}, epsilon={self._epsilon}"


class InstanceNorm1D(_InstanceNormBase):
    """Normalises each channel of each of a batch of sequences on its own."""

    _ranks = (2, 3)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, epsilon, momentum, weight_attr, bias_attr, data_format)


class InstanceNorm2D(_InstanceNormBase):
    """Normalises each channel of each of a batch of images on its own."""

    _ranks = (4,)


class InstanceNorm3D(_InstanceNormBase):
    """Normalises each channel of each of a batch of volumes on its own."""

    _ranks = (5,)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, epsilon, momentum, weight_attr, bias_attr, data_format)


class LocalResponseNorm(Layer):
    """Damps each channel by the mean square of `size` neighbouring ones."""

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
    """Divides a weight, seen as a matrix whose rows are axis `dim`, by its largest singular value.

    As in Paddle, each call starts its `power_iters` iterations from the same stored vectors.
    """

    def __init__(
        self,
        weight_shape: Any,
        dim: int = 0,
        power_iters: int = 1,
        eps: float = 1e-12,
        dtype: Any = "float32",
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
        self.weight_u = _untrained(self, shape[dim], Normal(0.0, 1.0), dtype)
        self.weight_v = _untrained(self, prod(shape) // shape[dim], Normal(0.0, 1.0), dtype)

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
            for _ in range(self._power_iters):
                v = self._unit(ops.matmul(ops.swap_axes(matrix), u))
                u = self._unit(ops.matmul(matrix, v))
        return x / ops.sum_(u * ops.matmul(matrix, v), axes=(0, 1))

    def _unit(self, column: Tensor) -> Tensor:
        return column / (ops.sqrt(ops.sum_(ops.square(column), axes=(0, 1))) + self._eps)
