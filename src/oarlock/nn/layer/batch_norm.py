"""The layers that normalise over a batch, and keep running statistics.

Shared arguments:
    num_channels, num_features: The number of channels in the input.
    weight_attr, param_attr: How the scale is made: a `ParamAttr`, or an initializer, a regularizer
        or a name that stands for one. None starts it at one, and False leaves it out.
"""

from __future__ import annotations

from typing import Any

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike, IntLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional import norm
from oarlock.nn.functional._by_name import activation_named
from oarlock.nn.initializer import Constant
from oarlock.nn.layer._norms import check_rank, scale_and_shift, untrained
from oarlock.nn.layer._ranks import Ranked
from oarlock.nn.layer.layers import Layer


class _RunningNorm(Ranked):
    """The state of a batch norm. See `paddle.nn.functional.batch_norm`."""

    def _create_state(
        self,
        channels: IntLike,
        weight_attr: Any,
        bias_attr: Any,
        dtype: Any = None,
        names: tuple[str | None, str | None] = (None, None),
    ) -> None:
        # Running statistics would stall in half precision.
        dtype = dtypes.promote(dtypes.to_numpy(dtype), dtypes.FLOAT32).name
        self.weight, self.bias = scale_and_shift(self, channels, weight_attr, bias_attr, dtype)
        self._mean = untrained(self, channels, Constant(0.0), dtype, names[0])
        self._variance = untrained(self, channels, Constant(1.0), dtype, names[1])


class _BatchNormBase(_RunningNorm):
    """What libraries test for, to find the batch norms of any rank."""

    _ranks: tuple[int, ...] = ()

    def __init__(
        self,
        num_features: IntLike,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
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
        check_rank(self, input, self._ranks)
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


class BatchNorm1D(_BatchNormBase, rank=1):
    """Normalises each channel over a batch of vectors or sequences, with running statistics.

    Shapes:
        `[N, C]` or `[N, C, L]` gives the same. `weight`, `bias`, `_mean` and `_variance` are `[C]`.

    Example:
        >>> norm = paddle.nn.BatchNorm1D(1, momentum=0.5)
        >>> norm(paddle.to_tensor([[2.0], [6.0]])).round().tolist(), norm._mean.tolist()
        ([[-1.0], [1.0]], [2.0])
    """

    _ranks = (2, 3)


class BatchNorm2D(_BatchNormBase, rank=2):
    """Normalises each channel over a batch of images, and keeps running statistics.

    Training mode normalises by the batch, and `eval` by the running statistics.

    Shapes:
        `[N, C, H, W]` gives the same. `weight`, `bias`, `_mean` and `_variance` are `[C]`.

    Example:
        >>> norm, x = paddle.nn.BatchNorm2D(1), paddle.to_tensor([[[[2.0, 6.0]]]])
        >>> norm.eval()(x).round().tolist(), norm.train()(x).round().tolist()
        ([[[[2.0, 6.0]]]], [[[[-1.0, 1.0]]]])
    """

    _ranks = (4,)


class BatchNorm3D(_BatchNormBase, rank=3):
    """Normalises each channel over a batch of volumes, and keeps running statistics."""

    _ranks = (5,)


class SyncBatchNorm(_BatchNormBase):
    """Batch norm of any rank, which trains on the statistics of all the processes' batches.

    Shapes:
        `[N, C, ...]` gives the same. `weight`, `bias`, `_mean` and `_variance` are `[C]`.

    Example:
        >>> model = paddle.nn.Sequential(paddle.nn.BatchNorm2D(8))
        >>> model = paddle.nn.SyncBatchNorm.convert_sync_batchnorm(model)
        >>> type(model[0]).__name__
        'SyncBatchNorm'
    """

    def __init__(
        self,
        num_features: IntLike,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        options = weight_attr, bias_attr, data_format, None, name
        super().__init__(num_features, momentum, epsilon, *options)

    def forward(self, input: Tensor) -> Tensor:
        from oarlock.distributed.batch_norm import sync_batch_norm  # slow to import
        from oarlock.distributed.group import get_world_size

        frozen = self._use_global_stats or not self.training
        if frozen or get_world_size() == 1:
            return super().forward(input)
        state = self._mean, self._variance, self.weight, self.bias
        options = self._momentum, self._epsilon, self._data_format
        return sync_batch_norm(input, *state, *options)

    @classmethod
    def convert_sync_batchnorm(cls, layer: Layer) -> Any:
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
    """The older spelling of batch norm, for any rank and with an activation after it.

    Args:
        act: The name of an activation of `paddle.nn.functional`, such as "relu". None means none.
        is_test: Whether it takes the running statistics in training mode too.
        dtype: The type of the parameters. Half precision is widened to float32.
        data_layout: Where the channels are: on axis 1 for "NCHW", and last for "NHWC".
        in_place: Only tunes memory on Paddle, and has no effect.
        moving_mean_name, moving_variance_name: The name of that running statistic. None generates
            one.
        do_model_average_for_mean_and_var: The `do_model_average` of the running statistics.
        use_global_stats: Whether it always takes the running statistics, and never updates them.
        trainable_statistics: Whether it takes the batch's statistics in inference too, unless
            `use_global_stats`.

    Shapes:
        `[N, C, ...]` gives the same. `weight`, `bias`, `_mean` and `_variance` are `[C]`.

    Example:
        >>> norm = paddle.nn.BatchNorm(1, act="relu")
        >>> norm(paddle.to_tensor([[2.0], [6.0]])).round().tolist()
        [[0.0], [1.0]]
    """

    def __init__(
        self,
        num_channels: IntLike,
        act: str | None = None,
        is_test: bool = False,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        param_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        dtype: DTypeLike = "float32",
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
        if act is not None:
            activation_named(act, "BatchNorm")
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
        return y if self._act is None else activation_named(self._act, "BatchNorm")(y)
