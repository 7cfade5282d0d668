"""What a layer with a weight computes, for a layer that takes its place and rounds that weight."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.nn import functional as F
from oarlock.nn.layer.conv import Conv2D
from oarlock.nn.layer.layers import Layer


class Product(Layer):
    """Shares the parameters of `layer`, and copies its `_options`, which libraries read."""

    _options: tuple[str, ...] = ()
    _channel_axis = 1  # of the weight: the one that the result's channels come from

    def _take_over(self, layer: Any) -> None:
        self.weight, self.bias = layer.weight, layer.bias
        for name in self._options:
            setattr(self, name, getattr(layer, name))


class LinearProduct(Product):
    _options = ("name",)

    def _linear_forward(self, input: Tensor, weight: Tensor) -> Tensor:
        return F.linear(input, weight, self.bias)


class ConvProduct(Product):
    _options = (
        "_channel_dim", "_data_format", "_dilation", "_groups", "_kernel_size", "_padding",
        "_padding_mode", "_stride", "output_padding",
    )  # fmt: skip
    _channel_axis, _rank, _padded = 0, 2, Conv2D._padded

    def _conv_forward(self, inputs: Tensor, weights: Tensor) -> Tensor:
        padding = self._padding
        if self._padding_mode != "zeros":
            inputs, padding = self._padded(inputs), 0  # type: ignore[misc]
        window = self._stride, padding, self._dilation
        return F.conv2d(inputs, weights, self.bias, *window, self._groups, self._data_format)
