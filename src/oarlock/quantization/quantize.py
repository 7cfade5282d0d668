"""Puts quanters into a model, and later fixes the scales that they have found.

Shared arguments:
    config: Says which layers get which quanters. A copy of it is kept.
    inplace: Whether to change `model` itself, and not a copy.
"""

from __future__ import annotations

import abc
import copy
from collections import Counter
from collections.abc import Callable
from typing import Any

from oarlock._errors import FailedCheck
from oarlock.nn import Layer
from oarlock.nn.layer.rnn import RNNBase
from oarlock.nn.quant.format import ConvertibleQuantedLayer, LinearQuanterDequanter
from oarlock.quantization.config import QuantConfig
from oarlock.quantization.factory import BaseQuanter


def replace_layers(model: Layer, substitute: Callable[[Any], Layer | None]) -> None:
    """Put `substitute(layer)` in each place of a sublayer. Where that is None, look inside it.

    A layer with parameters that stands in several places stays one layer.
    The cells of an LSTM or a GRU are left alone, since those run as one kernel.
    """
    found: dict[Layer, Layer | None] = {}

    def visit(parent: Layer) -> None:
        for name, layer in list(parent._sub_layers.items()):
            if layer is None:
                continue
            if layer not in found or not layer.parameters():
                found[layer] = substitute(layer)
                if found[layer] is None and not isinstance(layer, RNNBase):
                    visit(layer)
            if found[layer] is not None:
                parent._sub_layers[name] = found[layer]

    visit(model)


def _has_weight_scales(layer: Any) -> bool:
    if not hasattr(layer, "weight_quanter"):
        return True
    return layer.weight_quanter is not None and layer.weight_quanter.scales() is not None


class Quantization(abc.ABC):
    """What `PTQ` and `QAT` share."""

    def __init__(self, config: QuantConfig) -> None:
        self._config = copy.deepcopy(config)

    @abc.abstractmethod
    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """`model`, or a copy, with quanters in it."""

    def convert(self, model: Layer, inplace: bool = False, remain_weight: bool = False) -> Layer:
        """`model` with fixed scales, which `jit.save` writes as a quantized model.

        Args:
            model: What `quantize` returned, after calibration or training.
            remain_weight: Whether the weights keep their floats. Otherwise each holds its levels,
                unless another layer shares it.
        """
        model = model if inplace else copy.deepcopy(model)
        owners = Counter(id(x) for layer in model.sublayers(True) for x in layer.parameters(False))

        def fixed(layer: Layer) -> Layer | None:
            if isinstance(layer, ConvertibleQuantedLayer):
                if not layer.converted and _has_weight_scales(layer):
                    shares = any(owners[id(x)] > 1 for x in layer.parameters(False))
                    layer._convert(remain_weight=remain_weight or shares)
                return layer
            if isinstance(layer, BaseQuanter):
                return LinearQuanterDequanter.from_quanter(layer)
            return None

        replace_layers(model, fixed)
        return model

    def _with_quanters(self, model: Layer, inplace: bool) -> Layer:
        model = model if inplace else copy.deepcopy(model)
        self._config._specify(model)
        self._convert_to_quant_layers(model, self._config)
        self._insert_activation_observers(model, self._config)
        return model

    def _convert_to_quant_layers(self, model: Layer, config: QuantConfig) -> None:
        def mapped(layer: Layer) -> Layer | None:
            is_mapped = config._is_quantifiable(layer) and type(layer) in config.qat_layer_mappings
            return config._get_qat_layer(layer) if is_mapped else None

        replace_layers(model, mapped)

    def _insert_activation_observers(self, model: Layer, config: QuantConfig) -> None:
        def observed(layer: Layer) -> Layer | None:
            if config._need_observe(layer):
                return config._get_observe_wrapper(layer)
            return layer if type(layer) in config.qat_layer_mappings.values() else None

        replace_layers(model, observed)

    def _details(self) -> str:
        return self._config.details()

    def __repr__(self) -> str:
        return self._details()


class PTQ(Quantization):
    """Post-training quantization: `quantize` a model, run it on samples, and `convert` it."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """`model`, which must be in eval mode, with observers in it."""
        if model.training:
            raise FailedCheck("PTQ.quantize: needs a model in eval mode; call its eval() first")
        return self._with_quanters(model, inplace)


class QAT(Quantization):
    """Quantization-aware training: `quantize` a model, train it, and `convert` it."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """`model`, which must be in training mode, with quanters in it."""
        if not model.training:
            raise FailedCheck(
                "QAT.quantize: needs a model in training mode; call its train() first"
            )
        return self._with_quanters(model, inplace)
