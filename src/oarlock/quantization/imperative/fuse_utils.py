"""Folds batch norms into the layers before them, so that the folded weights are quantized."""

import copy
from collections.abc import Sequence
from typing import Any

from oarlock import nn
from oarlock import tensor as T
from oarlock._core.context import recording
from oarlock._errors import InvalidArgument
from oarlock.nn import Identity

# The pairs that can be folded, and the axis of the first one's weight that the norm scales.
_AXES = {(nn.Conv2D, nn.BatchNorm2D): 0, (nn.Linear, nn.BatchNorm1D): 1}


def _fold(layer: Any, norm: Any, axis: int) -> None:
    gain = T.rsqrt(norm._variance + norm._epsilon)
    gain = gain if norm.weight is None else gain * norm.weight
    if layer.bias is None:
        layer.bias = layer.create_parameter(gain.shape, dtype=layer.weight.dtype, is_bias=True)
    shift = (layer.bias - norm._mean) * gain
    layer.bias.set_value(shift if norm.bias is None else shift + norm.bias)
    layer.weight.set_value(layer.weight * gain.reshape([-1, *[1] * (layer.weight.ndim - axis - 1)]))


def fuse_layers(
    model: nn.Layer, layers_to_fuse: Sequence[Sequence[str]], inplace: bool = False
) -> nn.Layer:
    """`model`, or a copy, with the running statistics of batch norms folded in.

    `layers_to_fuse` has pairs of dotted names: a `Conv2D` or a `Linear`, and the norm after it.
    """
    model = model if inplace else copy.deepcopy(model)
    pairs = [[model.get_sublayer(name) for name in names] for names in layers_to_fuse]
    for names, layers in zip(layers_to_fuse, pairs, strict=True):
        if tuple(map(type, layers)) not in _AXES:
            raise InvalidArgument(
                "fuse_layers: needs a Conv2D and a BatchNorm2D, or a Linear and a BatchNorm1D, "
                f"but {list(names)} are {[type(x).__name__ for x in layers]}"
            )
    for names, (layer, norm) in zip(layers_to_fuse, pairs, strict=True):
        with recording(False):
            _fold(layer, norm, _AXES[type(layer), type(norm)])
        for hook in norm._forward_post_hooks.values():
            layer.register_forward_post_hook(hook)
        model.set_sublayer(names[1], Identity())
    return model
