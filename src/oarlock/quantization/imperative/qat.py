"""Quantization-aware training of a model in place."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

from oarlock import nn
from oarlock._errors import FailedCheck, Unsupported
from oarlock._typing import PathLike
from oarlock.nn.quant import fake, functional_layers, quant_layers
from oarlock.nn.quant.quant_layers import MakesLayer
from oarlock.quantization.imperative import saving
from oarlock.quantization.quantize import replace_layers

_QUANTIZABLE = "Conv2D", "Linear", "Conv2DTranspose", "ColumnParallelLinear", "RowParallelLinear"
_ARITHMETIC = tuple(
    getattr(functional_layers, name) for name in ("add", "subtract", "multiply", "divide", "matmul")
)


def _checked_choice(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise (Unsupported if "lsq" in str(value) else FailedCheck)(
            f"ImperativeQuantAware: {name} must be one of {choices}, got {value!r}"
        )
    return value


def _checked_bits(name: str, bits: int) -> int:
    if bits not in range(2, 17):
        raise FailedCheck(f"ImperativeQuantAware: {name} must be from 2 to 16, got {bits!r}")
    return bits


def _kind_of(layer: nn.Layer, kinds: Sequence[str]) -> str | None:
    """By name, so that the parallel layers need not be imported."""
    own = [kind.__name__ for kind in type(layer).__mro__ if kind.__module__.startswith("oarlock.")]
    return next((name for name in own if name in kinds), None)


class ImperativeQuantAware:
    """Makes a model's layers round their inputs and weights, for training.

    A layer opts out by `skip_quant = True`.

    Args:
        quantizable_layer_type: The classes of layer to change, or their names.
        weight_quantize_type: How a weight is scaled: "abs_max", "channel_wise_abs_max" or
            "moving_average_abs_max".
        activation_quantize_type: How an input is scaled: "abs_max" or "moving_average_abs_max".
        weight_bits, activation_bits: The number of bits to round to, from 2 to 16.
        moving_rate: The share of a moving average of magnitudes that each step keeps.
        fuse_conv_bn: Only warns: Paddle 3.3 fuses nothing either.
        weight_preprocess_layer, act_preprocess_layer: A class of layer, which that operand passes
            before it is rounded.
        weight_quantize_layer, act_quantize_layer: A class of layer, which rounds that operand in
            our place.
        onnx_format: Whether the saved model also rounds the results of its quantized layers.
    """

    def __init__(
        self,
        quantizable_layer_type: Sequence[str | type] = _QUANTIZABLE,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "moving_average_abs_max",
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        fuse_conv_bn: bool = False,
        weight_preprocess_layer: MakesLayer = None,
        act_preprocess_layer: MakesLayer = None,
        weight_quantize_layer: MakesLayer = None,
        act_quantize_layer: MakesLayer = None,
        onnx_format: bool = False,
    ) -> None:
        self._kinds = [
            _checked_choice("a quantizable_layer_type", getattr(x, "__name__", x), _QUANTIZABLE)
            for x in quantizable_layer_type
        ]
        averaged = "moving_average_abs_max"
        self._options = (
            _checked_bits("weight_bits", weight_bits),
            _checked_bits("activation_bits", activation_bits),
            moving_rate,
            _checked_choice(
                "weight_quantize_type",
                weight_quantize_type,
                ("abs_max", "channel_wise_abs_max", averaged),
            ),
            _checked_choice(
                "activation_quantize_type", activation_quantize_type, ("abs_max", averaged)
            ),
            weight_preprocess_layer,
            act_preprocess_layer,
            weight_quantize_layer,
            act_quantize_layer,
        )
        self._moving_rate, self._onnx_bits = moving_rate, activation_bits if onnx_format else None
        if fuse_conv_bn:
            warnings.warn(
                "fuse_conv_bn has no effect, as in Paddle 3.3; call fuse_layers of "
                "paddle.quantization.imperative.fuse_utils first",
                stacklevel=2,
            )

    def quantize(self, model: nn.Layer) -> nn.Layer:
        """Change the sublayers of `model`, and return it."""
        if not isinstance(model, nn.Layer):
            raise FailedCheck(f"quantize: needs a Layer, got {type(model).__name__}")
        replace_layers(model, self._with_rounded_operands)
        replace_layers(model, self._with_output_scale)
        return model

    def _with_rounded_operands(self, layer: nn.Layer) -> nn.Layer | None:
        if (kind := _kind_of(layer, self._kinds)) is None or getattr(layer, "skip_quant", False):
            return None
        return getattr(quant_layers, f"Quantized{kind}")(layer, *self._options)

    def _with_output_scale(self, layer: nn.Layer) -> nn.Layer | None:
        if not isinstance(layer, quant_layers._Quantized):
            if self._onnx_bits or layer.sublayers() or isinstance(layer, fake._Scaled):
                return None
            if isinstance(layer, _ARITHMETIC):
                return fake.FakeQuantMAOutputScaleLayer(layer, moving_rate=self._moving_rate)
        return fake.MAOutputScaleLayer(layer, self._moving_rate)

    def save_quantized_model(
        self,
        layer: nn.Layer,
        path: PathLike,
        input_spec: Sequence[Any] | None = None,
        **config: Any,
    ) -> None:
        """Write `path.pdmodel` and `.pdiparams`, with integer weights.

        `input_spec` and `config` are those of `jit.save`.
        """
        saving.save(layer, path, input_spec, self._onnx_bits, **config)
