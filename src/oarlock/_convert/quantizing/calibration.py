"""What the samples show of one layer's input."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oarlock._backends.arrays import Array
from oarlock._backends.windows import Window

_BLOCK = 288  # elements of a patch, at most, whose products with each other are kept
_MOST_PATCHES = 2048  # from one sample
_FEW = 256  # rows that are kept of each sample


def in_blocks(rows: Array) -> Array:
    """[count, depth] as [blocks, count, a block's size], with zeros at the end."""
    blocks = -(-rows.shape[1] // _BLOCK)
    rows = np.pad(rows, [(0, 0), (0, -rows.shape[1] % blocks)])
    return rows.reshape(len(rows), blocks, -1).swapaxes(0, 1)


def _some(count: int, most: int) -> Array:
    return np.random.default_rng(0).choice(count, min(count, most), replace=False)


def _patches(x: Array, size: tuple[int, ...], window: Window | None) -> Array:
    """Some of the rows that meet the weight, as [count, channels * taps]."""
    if window is not None:
        x = np.pad(x, [(0, 0), (0, 0), *zip(window.before, window.after, strict=True)])
        spans = [(n - 1) * gap + 1 for n, gap in zip(size, window.dilation, strict=True)]
        steps = (slice(None, None, n) for n in (1, 1, *window.stride, *window.dilation))
        x = sliding_window_view(x, spans, tuple(range(2, x.ndim)))[tuple(steps)]
        x = np.moveaxis(x, 1, 1 + len(size))
    x = x[None]  # so that even a vector has an axis of places
    places = x.shape[: -1 - len(size)]
    chosen = _some(math.prod(places), _MOST_PATCHES)
    return x[np.unravel_index(chosen, places)].reshape(len(chosen), -1)


class Calibration:
    """The statistics of one layer's input, gathered a sample at a time.

    `size` and `window` are those of a convolution. For a product they are empty and None.
    """

    def __init__(self, channels: int, size: tuple[int, ...], window: Window | None) -> None:
        self.size, self.window = size, window
        # The range of each channel, in two halves of the data: each shows how far the other holds.
        self.lows, self.highs = np.zeros((2, 2, channels))
        self.products: Array = 0  # of the patches' elements, summed: [blocks, size, size]
        self.rows = np.empty((0, channels), "float32")  # a few, with a value for each channel
        self.may_grow = False  # it is an average, which reaches further over fewer items
        self.patches = self.samples = 0

    def add(self, x: Array, alone: bool) -> None:
        """Samples go to the two halves in turn. One that is `alone` is split between them."""
        if not x.size:
            return
        rows = (x if self.window is None else np.moveaxis(x, 1, -1)).reshape(-1, self.lows.shape[1])
        halves = enumerate(np.array_split(rows, 2)) if alone else [(self.samples % 2, rows)]
        for half, part in halves:
            self.lows[half] = np.minimum(self.lows[half], part.min(0, initial=0))
            self.highs[half] = np.maximum(self.highs[half], part.max(0, initial=0))
        self.rows = np.concatenate(
            [self.rows[_some(len(self.rows), 3 * _FEW)], rows[_some(len(rows), _FEW)]]
        )
        blocks = in_blocks(_patches(x, self.size, self.window))
        with np.errstate(all="ignore"):
            self.products += blocks.swapaxes(1, 2) @ blocks
        self.patches += blocks.shape[1]
        self.samples += 1

    def is_usable(self) -> bool:
        spans = self.highs - self.lows
        return bool(np.isfinite(spans).all() and np.isfinite(self.products).all() and spans.any())

    def disagreement(self) -> float:
        """How far the halves differ on the span of a typical channel, from 0 to 1.

        It is high where a channel answers to rare things. Larger values than any that were seen
        are then likely.
        """
        one, other = self.highs - self.lows
        active = one + other > 0
        return float(np.median(np.abs(one - other)[active] / (one + other)[active]))

    def mean_squares(self) -> Array:
        """The mean of the squares of each channel's values."""
        channels, squares = self.lows.shape[1], np.einsum("bii->bi", self.products).reshape(-1)
        squares = squares[: channels * math.prod(self.size)].reshape(channels, -1)
        return squares.mean(1, "float64") / self.patches
