"""How one layer is quantized, given the range of each channel of its input.

Paddle's format has one symmetric step for a whole input. That wastes half the levels after a ReLU,
and most of them where channels differ in size. So each channel is first scaled, which the weight
makes up for, and shifted, which is undone afterwards. The integer kernels do both for nothing.
"""

from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.integers import MOST_IN_A_PAIR, words_of
from oarlock._convert.quantizing.calibration import Calibration, in_blocks
from oarlock._core.tensor import Tensor
from oarlock._fused.quantization import dequantize, quantize

TOP = 127
_EVENNESSES = 0, 0.25, 0.5, 0.75
_EDGE = 0.5  # how far beyond the values of all channels there may be more
_LEAST_ROOM, _MOST_ROOM = 1.1, 3


class Recipe(NamedTuple):
    """The input's levels are `round(x * factors + zeros)`, by channel."""

    factors: Array
    zeros: Array
    levels: Array  # of the weight, [outputs, inputs, *size]
    limits: Array  # the value of its level TOP, for each output


def _by_input(vector: Array, weight: Array) -> Array:
    return vector.reshape(-1, *[1] * (weight.ndim - 2))


def _spans(low: Array, high: Array, evenness: float) -> Array:
    """The width of each channel's range: its own at an `evenness` of 1, and that of all at 0."""
    whole = max(high.max() - low.min(), 1e-20)
    return whole * ((high - low) / whole + 1 / 256) ** evenness


def _starts(low: Array, high: Array, spans: Array) -> Array:
    """Where each range begins. Spare room goes mostly to the side where others reach further."""
    whole = max(high.max() - low.min(), 1e-20)
    below, above = low - low.min() * (1 + _EDGE), high.max() * (1 + _EDGE) - high
    return low - (spans - (high - low)) * below / np.maximum(below + above, _EDGE * whole)


def _candidate(seen: Calibration, evenness: float) -> tuple[Array, float]:
    """The spans, and the factor by which those of half the samples must grow to hold the rest."""
    room = 1.0
    for own, other in (0, 1), (1, 0):
        spans = _spans(seen.lows[own], seen.highs[own], evenness)
        starts = _starts(seen.lows[own], seen.highs[own], spans)
        beyond = np.maximum(seen.highs[other] - starts - spans, starts - seen.lows[other])
        room = max(room, 1 + (beyond / spans).max())
    return _spans(seen.lows.min(0), seen.highs.max(0), evenness), max(room, _LEAST_ROOM)


def _ranges(weight: Array, seen: Calibration) -> tuple[Array, Array]:
    """The factors and the zeros with which the input and the weight round least, together."""
    sizes = np.abs(weight).reshape(*weight.shape[:2], -1)
    largest, squares = sizes.max(2), np.square(sizes).mean(2).sum(0, "float64")

    def noise(candidate: tuple[Array, float]) -> Any:
        spans, room = candidate
        limits = (largest * (spans / spans.max()).astype("float32")).max(1) * spans.max()
        # A weight's symmetric range makes its steps twice as wide, but `_rounded` halves its error.
        of_weight = np.square(limits).sum() * (seen.mean_squares() / spans**2).sum()
        return (squares * (spans * room) ** 2).sum() + of_weight

    spans, room = min((_candidate(seen, evenness) for evenness in _EVENNESSES), key=noise)
    room = min(max(room, 1 + 16 * seen.disagreement() ** 2), _MOST_ROOM)
    room = _MOST_ROOM if seen.may_grow else room
    factors = 2 * TOP / (spans * room)
    starts = _starts(seen.lows.min(0), seen.highs.max(0), spans * room)
    return factors, np.ceil(-starts * factors).clip(0, 2 * TOP) - TOP


def _aligned(zeros: Array, factors: Array, seen: Calibration) -> Array:
    """Moves a level onto a value that a channel often has, such as that of a page's background.

    Its error would be the same all over, and so add up where others cancel.
    """
    if (seen.window is not None and seen.window.pads) or len(seen.rows) < 100:
        return zeros
    exact = seen.rows * factors
    phases = np.angle(np.exp(2j * np.pi * exact).mean(0)) / (2 * np.pi)
    before, after = (np.square(x - np.rint(x)).mean(0) for x in (exact, exact - phases))
    return np.where(after < 0.75 * before, zeros - phases, zeros).astype("float32")


def _limits(weight: Array) -> Array:
    """The value of the top level for each output: its largest weight, or somewhat more.

    It is more where many pairs of weights would need an extra row. See Note [Saturation].
    """
    words = words_of(weight)
    limits = np.abs(words).max((1, 2))
    if lib.DOTS_SATURATE:
        pairs = np.abs(words[..., ::2] + words[..., 1::2]).reshape(len(words), -1)
        heavy = np.quantile(pairs, 0.999, 1, method="higher")
        limits = np.maximum(limits, heavy * TOP / (MOST_IN_A_PAIR - 2))
    return np.where(limits > 0, limits, 1).astype("float32")


def _rounded(exact: Array, factors: Array, seen: Calibration) -> Array:
    """The levels. Each weight makes up for the rounding of those before it, as far as the inputs
    that they meet go together (Frantar and others, "GPTQ", 2022).
    """
    scales = in_blocks(np.repeat(factors, exact[0, 0].size)[None].astype("float64"))
    products, size = seen.products * scales * scales.swapaxes(1, 2), scales.shape[2]
    # The fewer the patches, the less their products are believed.
    damping = (0.01 + size / seen.patches) * np.einsum("bii->b", products) / size + 1e-9
    inverse = np.linalg.inv(products + damping[:, None, None] * np.eye(size))
    lower = np.linalg.cholesky(inverse)
    shares = (lower / np.einsum("bii->bi", lower)[:, None]).astype("float32")
    levels = in_blocks(exact.reshape(len(exact), -1)).swapaxes(1, 2).copy()
    errors = np.empty_like(levels)
    for at in range(size):
        wanted = levels[:, at] - (shares[:, at, None, :at] @ errors[:, :at])[:, 0]
        levels[:, at] = np.rint(wanted).clip(-TOP, TOP)
        errors[:, at] = wanted - levels[:, at]
    return levels.reshape(-1, len(exact))[: exact[0].size].T.reshape(exact.shape).astype("int8")


def recipe_for(weight: Array, seen: Calibration) -> Recipe:
    factors, zeros = (vector.astype("float32") for vector in _ranges(weight, seen))
    weight = weight / _by_input(factors, weight)
    limits = _limits(weight)
    exact = weight / limits.reshape(-1, *[1] * (weight.ndim - 1)) * TOP
    return Recipe(factors, _aligned(zeros, factors, seen), _rounded(exact, factors, seen), limits)


def operands(recipe: Recipe, x: Tensor, product: bool) -> tuple[Tensor, Tensor]:
    """The input and the weight of a product, or else a convolution, as the file computes them."""

    def constant(value: Any) -> Tensor:
        return ops.from_array(value=np.ascontiguousarray(value))

    factors, zeros = (constant(_by_input(vector, recipe.levels)) for vector in recipe[:2])
    limit, scale = constant(np.full(1, TOP, "float32")), {"axis": -1, "top": TOP}
    x = dequantize(quantize(x * factors + zeros, limit, **scale, round_type=0), limit, **scale)
    levels = constant(recipe.levels.T if product else recipe.levels)
    return x - zeros, dequantize(levels, constant(recipe.limits), axis=int(product), top=TOP)
