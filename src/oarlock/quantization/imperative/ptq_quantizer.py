"""Ways to choose thresholds, the largest magnitudes that are kept, from samples of tensors."""

import abc
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._fused.quantization import largest_magnitude, top_level


class BaseQuantizer(abc.ABC):
    """`cal_thresholds` gives `thresholds` an entry for each tensor that `sample_data` is given."""

    def __init__(self, quant_bits: int = 8) -> None:
        self.quant_bits = quant_bits
        self.abs_max_vals: list[Any] = []
        self.thresholds: list[Any] = []

    @abc.abstractmethod
    def sample_data(self, layer: nn.Layer, tensors: Sequence[Tensor]) -> None:
        """Take note of the inputs, results or weights of `layer` in one call."""

    @abc.abstractmethod
    def cal_thresholds(self) -> None:
        """Choose from what was noted."""


class AbsmaxQuantizer(BaseQuantizer):
    """The largest magnitude."""

    def _sizes(self, layer: nn.Layer, x: Tensor) -> Any:
        return largest_magnitude(x, -1).item()

    def sample_data(self, layer: nn.Layer, tensors: Sequence[Tensor]) -> None:
        sizes = [self._sizes(layer, x.detach()) for x in tensors]
        pairs = zip(self.abs_max_vals or sizes, sizes, strict=True)
        self.abs_max_vals = [np.maximum(old, new).tolist() for old, new in pairs]

    def cal_thresholds(self) -> None:
        self.thresholds = self.abs_max_vals


class PerChannelAbsmaxQuantizer(AbsmaxQuantizer):
    """The largest magnitude of a weight in each of its output channels."""

    def _sizes(self, layer: nn.Layer, x: Tensor) -> Any:
        axis = 1 if isinstance(layer, nn.Linear | nn.Conv2DTranspose) else 0
        return largest_magnitude(x, axis).tolist()


class BaseHistQuantizer(BaseQuantizer):
    """Counts magnitudes in `bins` bins, from zero to the largest.

    That range grows in steps of one `upsample_bins`th of itself, so that the counts can be merged.
    """

    def __init__(self, quant_bits: int = 8, bins: int = 1024, upsample_bins: int = 64) -> None:
        super().__init__(quant_bits)
        self.bins, self.upsample_bins = bins, upsample_bins
        self.hists: list[Any] = []

    def sample_data(self, layer: nn.Layer, tensors: Sequence[Tensor]) -> None:
        if not self.hists:
            self.abs_max_vals, self.hists = [0.0] * len(tensors), [None] * len(tensors)
        for at, x in enumerate(tensors):
            sizes = x.detach().astype("float32").abs().numpy()
            if largest := float(sizes.max(initial=0)):
                self._reach(at, largest)
                counts, _ = np.histogram(sizes, self.bins, (0, self.abs_max_vals[at]))
                self.hists[at] += counts

    def _reach(self, at: int, largest: float) -> None:
        end, fine = self.abs_max_vals[at], self.upsample_bins
        if not end:
            self.abs_max_vals[at], self.hists[at] = largest, np.zeros(self.bins, "float32")
        elif largest > end:
            merged = math.ceil(largest / (end / fine))
            below = np.concatenate([[0], np.cumsum(self.hists[at], dtype="float64")])
            old_edges = np.arange(self.bins + 1)
            counts = np.diff(np.interp(old_edges * merged / fine, old_edges, below))
            self.abs_max_vals[at], self.hists[at] = end / fine * merged, counts.astype("float32")

    @abc.abstractmethod
    def _bins_kept(self, counts: np.ndarray) -> float: ...

    def cal_thresholds(self) -> None:
        self.thresholds = [
            end if counts is None else self._bins_kept(counts) * end / self.bins
            for end, counts in zip(self.abs_max_vals, self.hists, strict=True)
        ]


class HistQuantizer(BaseHistQuantizer):
    """The magnitude below which the share `hist_percent` of the values lies."""

    def __init__(
        self,
        quant_bits: int = 8,
        bins: int = 1024,
        upsample_bins: int = 64,
        hist_percent: float = 0.99999,
    ) -> None:
        super().__init__(quant_bits, bins, upsample_bins)
        self.hist_percent = hist_percent

    def _bins_kept(self, counts: np.ndarray) -> float:
        below = np.cumsum(counts, dtype="float64")
        return max(int(np.searchsorted(below / below[-1], self.hist_percent)) - 0.5, 0.5)


def _divergence(counts: np.ndarray, kept: int, levels: int) -> float:
    """Between the counts clipped to `kept` bins, and those bins when merged into `levels`."""
    clipped = counts[:kept].copy()
    clipped[-1] += counts[kept:].sum()
    level = np.minimum(np.arange(kept) // max(kept // levels, 1), levels - 1)
    used = clipped > 0
    totals, shares = np.bincount(level, counts[:kept]), np.bincount(level, used)
    merged = totals[level[used]] / shares[level[used]]
    p, q = clipped[used] / clipped.sum(), merged / merged.sum()
    return float(np.sum(p * np.log(p / q)))


class KLQuantizer(BaseHistQuantizer):
    """The threshold, in the upper half of the range, that changes the distribution least."""

    def _bins_kept(self, counts: np.ndarray) -> float:
        counts, half = counts.astype("float64"), (len(counts) - 1) // 2
        levels = top_level(self.quant_bits)
        if ends := [kept for kept in range(half, len(counts)) if counts[kept - 1]]:
            return min(ends, key=lambda kept: _divergence(counts, kept, levels)) + 0.5
        return int(np.flatnonzero(counts[: half + 1]).max(initial=0)) + 0.5
