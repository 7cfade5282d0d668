"""Quanters for `PTQ`, which leave tensors as they are and note their magnitudes."""

from __future__ import annotations

from typing import Any

from oarlock import tensor as T
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock.nn import Layer
from oarlock.quantization.factory import BaseObserver, ObserverFactory

__all__ = ["AbsmaxObserver", "GroupWiseWeightObserver"]


class _MaxObserver(BaseObserver):
    def __init__(self, layer: Layer, quant_bits: int = 8) -> None:
        super().__init__()
        self._quant_bits = quant_bits
        self._max: Any = None

    def cal_thresholds(self) -> None:
        """The scales are always up to date."""

    def scales(self) -> Tensor:
        if self._max is None:
            raise FailedCheck(
                f"{type(self).__name__}: has seen no tensor. Run the model on samples before "
                "converting it, and leave layers that never run out of the config"
            )
        return self._max

    def zero_points(self) -> Tensor:
        return T.zeros_like(self.scales())

    def quant_axis(self) -> int:
        return -1

    def bit_length(self) -> int:
        return self._quant_bits


class AbsmaxObserverLayer(_MaxObserver):
    """One scale: the largest magnitude that has passed."""

    def forward(self, input: Tensor) -> Tensor:
        size = input.detach().abs().max().astype("float32")
        self._max = size if self._max is None else T.maximum(self._max, size)
        return input


class GroupWiseWeightObserverLayer(_MaxObserver):
    """A scale for each `group_size` rows of each column of a matrix."""

    def __init__(self, layer: Layer, quant_bits: int = 8, group_size: int = 128) -> None:
        super().__init__(layer, quant_bits)
        self.group_size = group_size

    def forward(self, inputs: Tensor) -> Tensor:
        if inputs.ndim != 2 or inputs.shape[0] % self.group_size:
            raise FailedCheck(
                f"GroupWiseWeightObserver: needs a matrix with a multiple of {self.group_size} "
                f"rows, got shape {list(inputs.shape)}"
            )
        groups = inputs.detach().reshape([-1, self.group_size, inputs.shape[1]])
        sizes = groups.abs().max(axis=1).astype("float32")
        self._max = T.where(sizes == 0, 1e-8, sizes)
        return inputs

    def min_value(self) -> float:
        return 0.0

    def max_value(self) -> Tensor:
        return self._max


class AbsmaxObserver(ObserverFactory):
    """Scales a tensor by the largest magnitude that it had in calibration."""

    def __init__(self, quant_bits: int = 8) -> None:
        super().__init__(quant_bits=quant_bits)

    def _get_class(self) -> type:
        return AbsmaxObserverLayer


class GroupWiseWeightObserver(ObserverFactory):
    """Scales each `group_size` rows of each column of a weight by their largest magnitude."""

    def __init__(self, quant_bits: int = 8, group_size: int = 128) -> None:
        super().__init__(quant_bits=quant_bits, group_size=group_size)

    def _get_class(self) -> type:
        return GroupWiseWeightObserverLayer


_explain(globals())
