"""The layers that `ImperativeQuantAware` puts in: products whose operands are rounded first.

Shared arguments:
    weight_quantize_type: How the weight is scaled: "abs_max", "channel_wise_abs_max" or
        "moving_average_abs_max".
    activation_quantize_type: How the input is scaled: "abs_max" or "moving_average_abs_max".
    weight_pre_layer, act_pre_layer: A class of layer, which that operand passes before it is
        rounded.
    weight_quant_layer, act_quant_layer: A class of layer, which rounds that operand in our place.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from oarlock import tensor as T
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, Unsupported
from oarlock._typing import IntsLike
from oarlock.nn import functional as F
from oarlock.nn.layer.layers import Layer
from oarlock.nn.quant._products import ConvProduct, LinearProduct, Product
from oarlock.nn.quant.fake import (
    FakeQuantAbsMax,
    FakeQuantChannelWiseAbsMax,
    FakeQuantMAOutputScaleLayer,
    FakeQuantMovingAverageAbsMax,
    MAOutputScaleLayer,
    MovingAverageAbsMaxScale,
)

__all__ = [
    "FakeQuantAbsMax", "FakeQuantChannelWiseAbsMax", "FakeQuantMAOutputScaleLayer",
    "FakeQuantMovingAverageAbsMax", "MAOutputScaleLayer", "MovingAverageAbsMaxScale", "QuantStub",
    "QuantizedColumnParallelLinear", "QuantizedConv2D", "QuantizedConv2DTranspose",
    "QuantizedLinear", "QuantizedMatmul", "QuantizedRowParallelLinear",
]  # fmt: skip

QuantStub = MovingAverageAbsMaxScale
MakesLayer: TypeAlias = Callable[[], Layer] | None


def _get_fake_quant_type(quant_type: str, **options: Any) -> Layer:
    """The layer that rounds in the way of `quant_type`, with those `options` that it has."""

    def picked(*names: str) -> dict[str, Any]:
        names += "name", "quant_bits", "dtype", "reduce_type"
        return {name: options[name] for name in names if name in options}

    if quant_type == "abs_max":
        return FakeQuantAbsMax(**picked("quant_on_weight"))
    if quant_type == "moving_average_abs_max":
        return FakeQuantMovingAverageAbsMax(**picked("moving_rate"))
    if quant_type == "channel_wise_abs_max":
        return FakeQuantChannelWiseAbsMax(**picked("quant_on_weight", "channel_num", "quant_axis"))
    raise (Unsupported if "lsq" in quant_type else FailedCheck)(
        "a quantize type must be abs_max, channel_wise_abs_max or moving_average_abs_max, "
        f"got {quant_type!r}"
    )


def _made(make: MakesLayer) -> Layer | None:
    return None if make is None else make()


def _through(x: Tensor, preprocess: Layer | None, rounding: Layer) -> Tensor:
    return rounding(x if preprocess is None else preprocess(x))


class _Quantized(Product):
    """Takes the place and the parameters of `layer`."""

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: MakesLayer = None,
        act_pre_layer: MakesLayer = None,
        weight_quant_layer: MakesLayer = None,
        act_quant_layer: MakesLayer = None,
    ) -> None:
        super().__init__()
        self._take_over(layer)
        shared = {"moving_rate": moving_rate, "reduce_type": self._reduce_type()}
        self._fake_quant_weight = (
            weight_quant_layer()
            if weight_quant_layer
            else _get_fake_quant_type(
                weight_quantize_type,
                name=self.weight.name,
                quant_bits=weight_bits,
                quant_on_weight=True,
                channel_num=self.weight.shape[self._channel_axis],
                quant_axis=self._channel_axis,
                **shared,
            )
        )
        self._fake_quant_input = (
            act_quant_layer()
            if act_quant_layer
            else _get_fake_quant_type(
                activation_quantize_type,
                name=layer.full_name(),
                quant_bits=activation_bits,
                **shared,
            )
        )
        self._act_preprocess = _made(act_pre_layer)
        self._weight_preprocess = _made(weight_pre_layer)

    def _reduce_type(self) -> str | None:
        return None

    def _operands(self, x: Tensor) -> tuple[Tensor, Tensor]:
        return (
            _through(x, self._act_preprocess, self._fake_quant_input),
            _through(self.weight, self._weight_preprocess, self._fake_quant_weight),
        )


class QuantizedLinear(_Quantized, LinearProduct):
    """The `Linear` that it is given, on a rounded input and weight."""

    def forward(self, input: Tensor) -> Tensor:
        return self._linear_forward(*self._operands(input))


class QuantizedConv2D(_Quantized, ConvProduct):
    """The `Conv2D` that it is given, on a rounded input and weight."""

    def forward(self, input: Tensor) -> Tensor:
        return self._conv_forward(*self._operands(input))


class QuantizedConv2DTranspose(_Quantized, ConvProduct):
    """The `Conv2DTranspose` that it is given, on a rounded input and weight."""

    _channel_axis = 1

    def forward(self, input: Tensor, output_size: IntsLike | None = None) -> Tensor:
        """The convolution. `output_size` picks among the heights and widths that it could have."""
        return F.conv2d_transpose(
            *self._operands(input),
            self.bias,
            stride=self._stride,
            padding=self._padding,
            output_padding=self.output_padding if output_size is None else 0,
            dilation=self._dilation,
            groups=self._groups,
            output_size=output_size,
            data_format=self._data_format,
        )


class _QuantizedPart(_Quantized):
    def _reduce_type(self) -> str | None:
        return "max" if self.is_mp else None

    def _between_ranks(self, step: str, x: Tensor) -> Tensor:
        from oarlock.distributed.hybrid import regions  # slow to import

        return getattr(regions, step)(x, group=self.model_parallel_group)


class QuantizedColumnParallelLinear(_QuantizedPart):
    """The `ColumnParallelLinear` that it is given, on a rounded input and weight."""

    _options = "gather_output", "is_mp", "model_parallel_group"

    def forward(self, input: Tensor) -> Tensor:
        y = F.linear(*self._operands(self._between_ranks("_c_identity", input)), self.bias)
        return self._between_ranks("_c_concat", y) if self.gather_output else y


class QuantizedRowParallelLinear(_QuantizedPart):
    """The `RowParallelLinear` that it is given, on a rounded input and weight."""

    _options = "input_is_parallel", "is_mp", "model_parallel_group"

    def forward(self, input: Tensor) -> Tensor:
        own = input if self.input_is_parallel else self._between_ranks("_c_split", input)
        y = self._between_ranks("_mp_allreduce", F.linear(*self._operands(own)))
        return y if self.bias is None else y + self.bias


class QuantizedMatmul(Layer):
    """`matmul` on two rounded activations.

    Args:
        layer, weight_bits, weight_quantize_type, weight_pre_layer, weight_quant_layer: Not used.
    """

    def __init__(
        self,
        layer: Layer | None = None,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: MakesLayer = None,
        act_pre_layer: MakesLayer = None,
        weight_quant_layer: MakesLayer = None,
        act_quant_layer: MakesLayer = None,
    ) -> None:
        super().__init__()
        options = {"moving_rate": moving_rate, "quant_bits": activation_bits}
        make = act_quant_layer or (
            lambda: _get_fake_quant_type(activation_quantize_type, **options)
        )
        self._fake_quant_x, self._fake_quant_y = make(), make()
        self._act_preprocess_x, self._act_preprocess_y = _made(act_pre_layer), _made(act_pre_layer)

    def forward(
        self,
        x: Tensor,
        y: Tensor,
        transpose_x: bool = False,
        transpose_y: bool = False,
        name: str | None = None,
    ) -> Tensor:
        """The matrix product of `x` and `y`, each rounded by a scale of its own."""
        x = _through(x, self._act_preprocess_x, self._fake_quant_x)
        y = _through(y, self._act_preprocess_y, self._fake_quant_y)
        return T.matmul(x, y, transpose_x, transpose_y)


_explain(globals())
