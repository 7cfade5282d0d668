"""Saves a model whose layers round their operands, with its weights as integers."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from oarlock import jit
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._fused.quantization import largest_magnitude, quantize, top_level
from oarlock._graph.program import disable_static, enable_static, in_static_mode
from oarlock.framework import flags
from oarlock.nn import Layer
from oarlock.nn.quant import fake, quant_layers
from oarlock.nn.quant.format import LinearDequanter, LinearQuanter, LinearQuanterDequanter


class _StoredWeight(Layer):
    """Stands for `rounding`, and gives what that gives for `weight`."""

    def __init__(self, weight: Tensor, rounding: Any) -> None:
        super().__init__()
        axis, bits = rounding._quant_axis, rounding._quant_bits
        scale = largest_magnitude(weight := weight.astype("float32"), axis)
        levels = quantize(weight, scale, axis=axis, top=top_level(bits), round_type=1)
        self.register_buffer("levels", levels.astype("int8") if bits <= 8 else levels)
        self.dequanter = LinearDequanter(scale, None, axis, bits)

    def forward(self, weight: Tensor) -> Tensor:
        return self.dequanter(self.levels).astype(weight.dtype)


def _fixed(parent: Any, layer: Any, onnx_bits: int | None) -> Layer | None:
    if isinstance(layer, fake._MovingScale) and onnx_bits:
        only_watches = isinstance(layer, fake.MovingAverageAbsMaxScale)
        options = layer._scale, None, None, onnx_bits if only_watches else layer._quant_bits
        return LinearQuanterDequanter(LinearQuanter(*options), LinearDequanter(*options))
    is_of_weight = (
        isinstance(parent, quant_layers._Quantized) and layer is parent._fake_quant_weight
    )
    if is_of_weight and isinstance(layer, fake.FakeQuantAbsMax | fake.FakeQuantChannelWiseAbsMax):
        before = parent._weight_preprocess
        return _StoredWeight(parent.weight if before is None else before(parent.weight), layer)
    return None


@contextlib.contextmanager
def _for_inference(model: Layer, onnx_bits: int | None) -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        if in_static_mode():  # as PaddleSlim leaves it
            undo.callback(enable_static)
            disable_static()
        for parent in model.sublayers(include_self=True):
            undo.callback(setattr, parent, "training", parent.training)
        model.eval()
        for parent in model.sublayers(include_self=True):
            for name, layer in list(parent._sub_layers.items()):
                with recording(False):
                    fixed = _fixed(parent, layer, onnx_bits)
                if fixed is not None:
                    undo.callback(parent.add_sublayer, name, layer)
                    parent.add_sublayer(name, fixed)
        undo.callback(flags.set_flags, flags.get_flags("FLAGS_enable_pir_api"))
        flags.set_flags({"FLAGS_enable_pir_api": False})
        yield


def save(
    model: Layer, path: Any, input_spec: Sequence[Any] | None, onnx_bits: int | None, **config: Any
) -> None:
    """`jit.save`, as `.pdmodel`. With `onnx_bits`, activations round as in ONNX, results too."""
    with _for_inference(model, onnx_bits):
        jit.save(model, path, input_spec, **config)
