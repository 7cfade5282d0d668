"""A place in `forward` where a tensor is to be quantized, such as before a plain function."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from oarlock._core.tensor import Tensor
from oarlock.nn.layer.layers import Layer

if TYPE_CHECKING:
    from oarlock.quantization.factory import QuanterFactory


class Stub(Layer):
    """Returns its input. Quantizing puts `observer` here, or else the config's for activations."""

    def __init__(self, observer: QuanterFactory | None = None) -> None:
        super().__init__()
        self._observer = observer

    def forward(self, input: Tensor) -> Tensor:
        return input


class QuanterStub(Layer):
    """What a `Stub` becomes."""

    def __init__(self, layer: Stub, q_config: Any) -> None:
        super().__init__()
        factory = q_config.activation if layer._observer is None else layer._observer
        self._observer = None if factory is None else factory._instance(layer)

    def forward(self, input: Tensor) -> Tensor:
        return input if self._observer is None else self._observer(input)
