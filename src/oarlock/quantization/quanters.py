"""The quanter for `QAT`, which rounds tensors in training."""

from __future__ import annotations

from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock.nn import Layer
from oarlock.nn.quant.fake import FakeQuantMovingAverageAbsMax
from oarlock.quantization.factory import BaseQuanter, QuanterFactory

__all__ = ["FakeQuanterWithAbsMaxObserver"]


class FakeQuanterWithAbsMaxObserverLayer(FakeQuantMovingAverageAbsMax, BaseQuanter):
    """`FakeQuantMovingAverageAbsMax` as a quanter."""

    def __init__(
        self,
        layer: Layer,
        name: str | None = None,
        moving_rate: float = 0.9,
        bit_length: int = 8,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__(name, moving_rate, bit_length, dtype)

    def scales(self) -> Tensor:
        return self._scale

    def zero_points(self) -> None:
        return None

    def quant_axis(self) -> int:
        return -1

    def bit_length(self) -> int:
        return self._quant_bits


class FakeQuanterWithAbsMaxObserver(QuanterFactory):
    """Rounds a tensor to a few bits, by a moving average of its largest magnitudes.

    Args:
        moving_rate: The share of that average that each step keeps.
        dtype: The type in which it is kept.
        name: The prefix of the names of the scale and the other state.
    """

    def __init__(
        self,
        moving_rate: float = 0.9,
        bit_length: int = 8,
        dtype: DTypeLike = "float32",
        name: str | None = None,
    ) -> None:
        super().__init__(name=name, moving_rate=moving_rate, bit_length=bit_length, dtype=dtype)

    def _get_class(self) -> type:
        return FakeQuanterWithAbsMaxObserverLayer


_explain(globals())
