"""Post-training quantization by hooks that watch a model's layers."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

from oarlock import nn
from oarlock import tensor as T
from oarlock._errors import FailedCheck
from oarlock._typing import PathLike
from oarlock.nn.quant import functional_layers
from oarlock.nn.quant.quant_layers import QuantizedConv2D, QuantizedLinear
from oarlock.quantization.imperative import saving
from oarlock.quantization.imperative.fuse_utils import fuse_layers
from oarlock.quantization.imperative.ptq_quantizer import (
    AbsmaxQuantizer,
    BaseQuantizer,
    HistQuantizer,
    KLQuantizer,
    PerChannelAbsmaxQuantizer,
)
from oarlock.quantization.quantize import replace_layers

SUPPORT_ACT_QUANTIZERS = [AbsmaxQuantizer, HistQuantizer, KLQuantizer]
SUPPORT_WT_QUANTIZERS = [AbsmaxQuantizer, PerChannelAbsmaxQuantizer]

_WITH_WEIGHT = nn.Conv2D, nn.Linear
_WATCHED = (
    *_WITH_WEIGHT, nn.AdaptiveAvgPool2D, nn.AdaptiveMaxPool2D, nn.AvgPool2D, nn.BatchNorm2D,
    nn.Hardswish, nn.MaxPool2D, nn.ReLU, nn.ReLU6, nn.Sigmoid, nn.Softmax, nn.Swish, nn.Tanh,
    functional_layers.add,
)  # fmt: skip


def _is_one_of(layer: Any, kinds: tuple[type, ...]) -> bool:
    return layer in kinds or isinstance(layer, kinds)


class PTQRegistry:
    """Tells what `ImperativePTQ` does with a layer, or with a class of layer."""

    @staticmethod
    def is_supported_layer(layer: nn.Layer | type) -> bool:
        """Whether it finds a threshold for the result."""
        return _is_one_of(layer, _WATCHED)

    @staticmethod
    def is_simulated_quant_layer(layer: nn.Layer | type) -> bool:
        """Whether it rounds the input and the weight."""
        return _is_one_of(layer, _WITH_WEIGHT)

    @staticmethod
    def is_registered_layer(layer: nn.Layer | type) -> bool:
        """Whether it is supported, or is what such a layer becomes."""
        return _is_one_of(layer, (*_WATCHED, QuantizedConv2D, QuantizedLinear))


class PTQConfig:
    """How to find the thresholds. Each layer gets copies of the two quantizers.

    Args:
        activation_quantizer: An `AbsmaxQuantizer`, a `HistQuantizer` or a `KLQuantizer`.
        weight_quantizer: An `AbsmaxQuantizer` or a `PerChannelAbsmaxQuantizer`.
    """

    def __init__(
        self, activation_quantizer: BaseQuantizer, weight_quantizer: BaseQuantizer
    ) -> None:
        if not isinstance(weight_quantizer, tuple(SUPPORT_WT_QUANTIZERS)) or (
            not isinstance(activation_quantizer, tuple(SUPPORT_ACT_QUANTIZERS))
            or isinstance(activation_quantizer, PerChannelAbsmaxQuantizer)
        ):
            raise FailedCheck(
                "PTQConfig: needs one of SUPPORT_ACT_QUANTIZERS and one of SUPPORT_WT_QUANTIZERS, "
                f"got {type(activation_quantizer).__name__} and {type(weight_quantizer).__name__}"
            )
        self.in_act_quantizer = copy.deepcopy(activation_quantizer)
        self.out_act_quantizer = copy.deepcopy(activation_quantizer)
        self.wt_quantizer = copy.deepcopy(weight_quantizer)
        self.enable_in_act_quantizer = False
        self.quant_hook_handle: Any = None


default_ptq_config = PTQConfig(KLQuantizer(), PerChannelAbsmaxQuantizer())


def quant_forward_post_hook(layer: Any, inputs: Any, outputs: Any) -> None:
    """Shows a call's tensors to the layer's quantizers."""
    config = layer._quant_config
    if config.enable_in_act_quantizer:
        config.in_act_quantizer.sample_data(layer, inputs)
    config.out_act_quantizer.sample_data(
        layer, outputs[:1] if type(outputs) is tuple else [outputs]
    )


def _calibrated(layer: Any) -> nn.Layer | None:
    """Ends the sampling. A layer with a weight, if it has run, gives way to one that rounds."""
    if (config := getattr(layer, "_quant_config", None)) is None:
        return None
    config.quant_hook_handle.remove()
    inputs, weights = config.in_act_quantizer, config.wt_quantizer
    inputs.cal_thresholds()
    config.out_act_quantizer.cal_thresholds()
    if not inputs.thresholds:
        return None
    weights.sample_data(layer, [layer.weight])
    weights.cal_thresholds()
    by_channel = isinstance(weights, PerChannelAbsmaxQuantizer)
    made = (QuantizedConv2D if isinstance(layer, nn.Conv2D) else QuantizedLinear)(
        layer,
        weight_bits=weights.quant_bits,
        activation_bits=inputs.quant_bits,
        weight_quantize_type="channel_wise_abs_max" if by_channel else "abs_max",
        activation_quantize_type="moving_average_abs_max",
    )
    for rounding, quantizer in (made._fake_quant_input, inputs), (made._fake_quant_weight, weights):
        rounding._scale.set_value(T.to_tensor(quantizer.thresholds[0], "float32").flatten())
    return made.eval()


class ImperativePTQ:
    """`quantize` a model, run it on samples, and call `save_quantized_model`."""

    def __init__(self, quant_config: PTQConfig = default_ptq_config) -> None:
        if not isinstance(quant_config, PTQConfig):
            raise FailedCheck(
                f"ImperativePTQ: needs a PTQConfig, got {type(quant_config).__name__}"
            )
        self._quant_config = quant_config

    def quantize(
        self,
        model: nn.Layer,
        inplace: bool = False,
        fuse: bool = False,
        fuse_list: Sequence[Sequence[str]] | None = None,
    ) -> nn.Layer:
        """`model` with hooks that take samples, except on layers that say `skip_quant = True`.

        Args:
            inplace: Whether to change `model` itself, and not a copy.
            fuse: Whether to fold batch norms first. The result is then always a copy, in eval mode.
            fuse_list: What to fold, as pairs of dotted names: a `Conv2D` or a `Linear`, and the
                norm after it.
        """
        if not isinstance(model, nn.Layer):
            raise FailedCheck(f"quantize: needs a Layer, got {type(model).__name__}")
        if fuse:
            if fuse_list is None:
                raise TypeError("quantize: fuse=True needs a fuse_list")
            model = fuse_layers(model, fuse_list).eval()
        elif not inplace:
            model = copy.deepcopy(model)
        for layer in model.sublayers():
            skips = getattr(layer, "skip_quant", False) or layer.sublayers()
            if PTQRegistry.is_supported_layer(layer) and not skips:
                layer._quant_config = config = copy.deepcopy(self._quant_config)
                config.enable_in_act_quantizer = PTQRegistry.is_simulated_quant_layer(layer)
                config.quant_hook_handle = layer.register_forward_post_hook(quant_forward_post_hook)
        return model

    def save_quantized_model(
        self,
        model: nn.Layer,
        path: PathLike,
        input_spec: Sequence[Any] | None = None,
        **config: Any,
    ) -> None:
        """Make the layers of `model` round, and write `path.pdmodel` and `.pdiparams`.

        `input_spec` and `config` are those of `jit.save`.
        """
        replace_layers(model, _calibrated)
        saving.save(model, path, input_spec, onnx_bits=None, **config)
