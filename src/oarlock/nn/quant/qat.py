"""The layers that `QAT` and `PTQ` put in place of `Linear` and `Conv2D`."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.nn.layer.layers import Layer
from oarlock.nn.quant._products import ConvProduct, LinearProduct, Product
from oarlock.nn.quant.format import ConvertibleQuantedLayer

__all__ = ["QuantedConv2D", "QuantedLinear"]


class _Quanted(ConvertibleQuantedLayer, Product):
    def __init__(self, layer: Layer, q_config: Any) -> None:
        super().__init__()
        self._take_over(layer)
        self.weight_quanter, self.activation_quanter = (
            None if factory is None else factory._instance(layer)
            for factory in (q_config.weight, q_config.activation)
        )

    def _operands(self, x: Tensor) -> tuple[Tensor, Tensor]:
        return (
            x if self.activation_quanter is None else self.activation_quanter(x),
            self.weight if self.weight_quanter is None else self.weight_quanter(self.weight),
        )

    def weights_to_quanters(self) -> list[tuple[str, str]]:
        return [("weight", "weight_quanter")]

    def activation_quanters(self) -> list[str]:
        return ["activation_quanter"]


class QuantedLinear(_Quanted, LinearProduct):
    """The `Linear` that it is given, whose input and weight pass the quanters of `q_config`."""

    def forward(self, input: Tensor) -> Tensor:
        return self._linear_forward(*self._operands(input))


class QuantedConv2D(_Quanted, ConvProduct):
    """The `Conv2D` that it is given, whose input and weight pass the quanters of `q_config`."""

    def forward(self, input: Tensor) -> Tensor:
        return self._conv_forward(*self._operands(input))
