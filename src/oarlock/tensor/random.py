"""Random tensors, and the state that they are drawn from.

Shared arguments:
    shape: The size of each axis, as ints or tensors, or as one tensor of integers.
    dtype: The element type. None means the default float type, or that of a tensor that is given.
    min, low: The lower bound, which is included.
    max: The upper bound, which is left out.
    high: The upper bound, which is left out. With None, the range is from 0 to `low`.
    mean: The mean of the normal distribution.
    std: Its standard deviation.
    seed: With 0, the numbers come from the random stream. Any other gives the same numbers at each
        call, and leaves the stream alone.
    device: It must exist, and has no other effect: one stream serves all devices.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._backends import places
from oarlock._core import dtypes
from oarlock._core.random import Generator, GeneratorState, default_generator
from oarlock._core.sizes import Shape, broadcast_shapes, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._fused.chains import Chained
from oarlock._ops import ordering, sampling
from oarlock._ops.complex_parts import from_parts
from oarlock._ops.transcendental import log1p, tan
from oarlock._typing import (
    DTypeLike,
    IntLike,
    IntsLike,
    NumberLike,
    PlaceLike,
    ShapeLike,
    TensorLike,
)
from oarlock.tensor._arguments import integer, integers, number
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings

__all__ = [
    "Generator", "bernoulli", "bernoulli_", "binomial", "cauchy_", "geometric_", "get_rng_state",
    "log_normal", "log_normal_", "manual_seed", "multinomial", "normal", "normal_", "poisson",
    "rand", "rand_like", "randint", "randint_like", "randn", "randn_like", "randperm", "seed",
    "set_rng_state", "standard_gamma", "standard_normal", "top_p_sampling", "uniform",
]  # fmt: skip


def seed(seed: IntLike) -> Generator:
    """Start the random stream again, so that a run can be repeated.

    The numbers do not depend on the number of threads, and are not those that Paddle draws. NumPy's
    generator, with which `DataLoader` shuffles, has a seed of its own.

    Args:
        seed: Any integer.

    Returns:
        The generator that all random functions draw from.

    Example:
        >>> before = paddle.get_rng_state()
        >>> _, first = paddle.seed(7), paddle.rand([3]).tolist()
        >>> _, again = paddle.seed(7), paddle.rand([3]).tolist()
        >>> paddle.set_rng_state(before)
        >>> first == again
        True
    """
    return default_generator.manual_seed(seed)


manual_seed = seed


def initial_seed() -> int:
    """The seed that the random stream last started from."""
    return default_generator.initial_seed()


def get_rng_state(device: PlaceLike | None = None) -> list[GeneratorState]:
    """The state of the random stream, in a list of one entry, for `set_rng_state`."""
    places.to_place(device)
    return [default_generator.get_state()]


def set_rng_state(state_list: Sequence[Any], device: PlaceLike | None = None) -> None:
    """Return the random stream to an earlier state.

    Args:
        state_list: What `get_rng_state` gave.
    """
    places.to_place(device)
    if len(state_list) != 1:
        raise InvalidArgument(f"set_rng_state: needs a list of one state, got {len(state_list)}")
    default_generator.set_state(state_list[0])


def key_of(seed: int) -> Tensor:
    """The key for a random op: the stream's next, or a fixed one for a `seed` other than 0."""
    return ops.constant([seed, -1], "int64") if seed else ops.draw_key()


@spellings(loose="shape", creates=True)
def rand(shape: ShapeLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Random numbers, uniform in `[0, 1)`. For a complex dtype, both parts are.

    Returns:
        A tensor of `shape`, whose sizes may also be given one by one.

    Example:
        >>> x = paddle.rand([2, 3])
        >>> x.shape, ((0 <= x) & (x < 1)).all().item()
        (paddle.Size([2, 3]), True)
    """
    return uniform(shape, dtype, 0, 1)


@spellings(creates=True)
def rand_like(input: Tensor, name: str | None = None, *, dtype: DTypeLike | None = None) -> Tensor:
    """Random numbers, uniform in `[0, 1)`, in the shape of `input`."""
    return rand(input._shape, dtypes.to_numpy(dtype, input._dtype))


@Chained
def _stretched(unit: Tensor, low: Any, high: Any, width: Any) -> Tensor:
    out = unit * width + low
    return ops.where(out == high, low, out)  # rounding can reach the excluded end


@spellings(creates=True)
def uniform(
    shape: ShapeLike,
    dtype: DTypeLike | None = None,
    min: NumberLike = 0,
    max: NumberLike = 1.0,
    seed: int = 0,
    name: str | None = None,
) -> Tensor:
    """Random numbers, uniform in `[min, max)`.

    Returns:
        A tensor of `shape`.

    Example:
        >>> x = paddle.uniform([2, 3], min=-1, max=1)
        >>> x.shape, (x.abs() <= 1).all().item()
        (paddle.Size([2, 3]), True)
    """
    sizes, wanted, low, high = integers(shape), dtypes.to_numpy(dtype), number(min), number(max)
    if wanted.kind == "c":
        return from_parts(*uniform((2, *sizes), dtypes.real_part(wanted), low, high, seed))
    unit = ops.uniform(key_of(seed), shape=sizes, dtype=wanted)
    if (low, high) == (0, 1):
        return unit
    return _stretched(unit, low, high, high - low)


@spellings(loose="shape", creates=True)
def randn(shape: ShapeLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Normal random numbers of mean 0 and variance 1.

    Each part of a complex one has variance 1/2.

    Returns:
        A tensor of `shape`, whose sizes may also be given one by one.

    Example:
        >>> noise = paddle.randn([2, 3])
        >>> noise.shape, noise.dtype
        (paddle.Size([2, 3]), paddle.float32)
    """
    return _standard_normal(integers(shape), dtypes.to_numpy(dtype), 0)


def _standard_normal(shape: Shape, dtype: np.dtype, seed: int) -> Tensor:
    if dtype.kind == "c":
        parts = _standard_normal((2, *shape), dtypes.real_part(dtype), seed)
        return from_parts(*parts) * math.sqrt(0.5)
    return ops.normal(key_of(seed), shape=shape, dtype=dtype)


@spellings(creates=True)
def gaussian(
    shape: ShapeLike,
    mean: TensorLike = 0.0,
    std: TensorLike = 1.0,
    seed: int = 0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Normal random numbers with the mean `mean` and the standard deviation `std`.

    A `seed` other than 0 gives the same numbers at each call.
    """
    wanted = dtypes.to_numpy(dtype, dtypes.with_number(dtypes.default_float(), mean))
    drawn = _standard_normal(integers(shape), wanted, seed)
    return drawn if (mean, std) == (0, 1) else drawn * std + mean


standard_normal = randn


@spellings(creates=True)
def randn_like(x: Tensor, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Normal random numbers of mean 0 and variance 1, in the shape of `x`."""
    return randn(x._shape, dtypes.to_numpy(dtype, x._dtype))


@spellings(creates=True)
def normal(
    mean: TensorLike = 0.0,
    std: TensorLike = 1.0,
    shape: ShapeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Normal random numbers.

    Args:
        mean: The mean: a number, or a tensor with one for each element.
        std: The standard deviation, likewise.
        shape: The size of each axis. It is needed, and read, only if `mean` and `std` are numbers.

    Returns:
        A tensor of `shape` in the default float type, or else with the shape and dtype of the
        tensors among `mean` and `std`.

    Example:
        >>> paddle.normal(0.0, 0.02, [2, 3]).shape
        paddle.Size([2, 3])
        >>> paddle.normal(paddle.to_tensor([1.0, 5.0]), std=0.0).tolist()
        [1.0, 5.0]
    """
    given = [each for each in (mean, std) if isinstance(each, Tensor)]
    if not given:
        if shape is None:
            raise InvalidArgument("normal: needs a shape if neither mean nor std is a tensor")
        dtype = dtypes.with_number(dtypes.default_float(), mean)
        return randn(shape, dtype) * std + mean
    if len(given) == 2 and math.prod(given[0]._shape) == math.prod(given[1]._shape):
        std = given[1] = ops.reshape(given[1], shape=given[0]._shape)
    sizes = broadcast_shapes(*[each._shape for each in given])
    dtype = dtypes.with_number(given[0]._dtype, mean if isinstance(mean, complex) else 1.0)
    return ops.cast(randn(sizes, dtype) * std + mean, dtype)


@spellings(creates=True)
def log_normal(
    mean: TensorLike = 1.0,
    std: TensorLike = 2.0,
    shape: ShapeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Random numbers whose logarithm is normal: `exp(normal(mean, std, shape))`.

    Args:
        shape: The size of each axis. It is needed, and read, only if `mean` and `std` are numbers.
    """
    return ops.exp(normal(mean, std, shape))


def _integers(low: Any, high: Any, shape: Shape, dtype: np.dtype) -> Tensor:
    low, high = (0, integer(low)) if high is None else (integer(low), integer(high))
    fits = np.iinfo(dtype if dtype.kind in "iu" else dtypes.INT64)
    if known(low, high) and not fits.min <= low < high <= fits.max + 1:
        raise InvalidArgument(f"randint: needs low < high within {dtype}, got {low} and {high}")
    drawn = sampling.random_integers(ops.draw_key(), shape=shape, low=low, high=high)
    return ops.cast(drawn, dtype)


@spellings(creates=True)
def randint(
    low: IntLike = 0,
    high: IntsLike | None = None,
    shape: ShapeLike = (1,),
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Random integers, uniform in `[low, high)`. PyTorch's `randint(high, shape)` works too.

    Args:
        dtype: The element type. None means int64.

    Returns:
        A tensor of `shape`.

    Example:
        >>> labels = paddle.randint(0, 10, [4])
        >>> labels.shape, labels.dtype, (labels < 10).all().item()
        (paddle.Size([4]), paddle.int64, True)
    """
    if isinstance(high, list | tuple):  # PyTorch's randint(high, size)
        shape, high = high, None
    return _integers(low, high, integers(shape), dtypes.to_numpy(dtype, dtypes.INT64))


@spellings(creates=True)
def randint_like(
    x: Tensor,
    low: IntLike = 0,
    high: IntLike | None = None,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Random integers, uniform in `[low, high)`, in the shape of `x`."""
    return _integers(low, high, x._shape, dtypes.to_numpy(dtype, x._dtype))


@spellings(creates=True)
def randperm(n: IntLike, dtype: DTypeLike | None = "int64", name: str | None = None) -> Tensor:
    """The integers from 0 to n - 1 in random order.

    Args:
        n: How many.
        dtype: The element type.

    Returns:
        A vector of length `n`.

    Example:
        >>> order = paddle.randperm(4)
        >>> sorted(order.tolist())
        [0, 1, 2, 3]
    """
    order = sampling.permutation(ops.draw_key(), count=integer(n))
    return ops.cast(order, dtypes.to_numpy(dtype, dtypes.INT64))


def _spread(value: Any, x: Tensor) -> Tensor:
    """A parameter of a distribution, as floats in the shape of `x`."""
    own = ops.copy(ops.floating(ops.operand(value, dtypes.FLOAT64)))  # a constant has no device
    return ops.broadcast_to(own, shape=x._shape)


@spellings
def bernoulli(x: Tensor, p: TensorLike | None = None, name: str | None = None) -> Tensor:
    """Random ones and zeros, in the shape and dtype of `x`.

    Args:
        x: The probability of a one at each place, unless `p` is given.
        p: That probability: a number, or a tensor that broadcasts to `x`.
    """
    return ops.cast(sampling.bernoulli(ops.draw_key(), x if p is None else _spread(p, x)), x._dtype)


@spellings
def binomial(count: Tensor, prob: Tensor, name: str | None = None) -> Tensor:
    """The random number of successes in `count` trials of probability `prob` each, as int64."""
    return sampling.binomial(ops.draw_key(), count, prob)


@spellings
def poisson(x: Tensor, name: str | None = None) -> Tensor:
    """Poisson counts with the rates `x`, in its dtype."""
    return sampling.poisson(ops.draw_key(), x)


@spellings
def standard_gamma(x: Tensor, name: str | None = None) -> Tensor:
    """Gamma with the concentrations `x` and a rate of 1. It has no gradient."""
    return sampling.standard_gamma(ops.draw_key(), x)


@method
def multinomial(
    x: Tensor, num_samples: IntLike = 1, replacement: bool = False, name: str | None = None
) -> Tensor:
    """Random indices, as int64: `[num_samples]` for a vector, and a row for each row of a matrix.

    Args:
        x: The weight of each index, from zero up. They need not add up to 1.
        num_samples: How many to draw from each row.
        replacement: Whether an index may be drawn more than once.
    """
    return sampling.multinomial(
        ops.draw_key(), x, count=integer(num_samples), replacement=bool(replacement)
    )


@method
def top_p_sampling(
    x: Tensor,
    ps: Tensor,
    threshold: Tensor | None = None,
    topp_seed: Tensor | None = None,
    seed: int = -1,
    k: int = 0,
    mode: str = "truncated",
    return_top: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Nucleus sampling: for each row, draw one of the likeliest entries.

    It returns their probabilities and their indices, both `[batch, 1]`. The likeliest entry always
    takes part.

    Args:
        x: Probabilities, `[batch, classes]`.
        ps: For each row, the total that the entries to draw from must reach, from the likeliest
            down.
        threshold: For each row, the probability below which an entry is left out.
        topp_seed: Seeds for single rows are not supported, so anything but None raises.
        seed: With -1 it draws from the random stream. Any other gives the same draw at each call.
        k: How many entries `return_top` gives.
        mode: Anything but "truncated" raises.
        return_top: Whether two more results hold the `k` largest of each row, and their indices.
    """
    if topp_seed is not None or mode != "truncated":
        raise Unsupported("top_p_sampling: needs topp_seed=None and mode='truncated'")
    order = ordering.argsort(x, axis=1, descending=True)
    ranked = ordering.take_along(x, order, 1)
    kept = ops.shift(ops.cumsum(ranked, axis=1), 1, 0) < ops.reshape(ps, shape=(-1, 1))
    if threshold is not None:
        kept = kept & (ranked >= ops.reshape(threshold, shape=(-1, 1)))
    weights = ops.where(kept | (ops.arange(shape=x._shape[1:]) == 0), ranked, 0)
    rank = sampling.multinomial(key_of(seed + 1), weights, count=1, replacement=True)
    drawn = tuple(ordering.take_along(each, rank, 1) for each in (ranked, order))
    top = [ops.copy(ops.slice_axis(each, 1, 0, k)) for each in (ranked, order) if return_top]
    return (*drawn, *top)


def refill(x: Tensor, new: Tensor) -> Tensor:
    """Write `new` over `x`, whose old value then gets a gradient of zero."""
    return overwrite(x, new if x.stop_gradient else ops.where(False, x, new))


def _unit_like(x: Tensor) -> Tensor:
    """Uniform in (0, 1), in at least float32."""
    unit = rand(x._shape, dtypes.promote(x._dtype, dtypes.FLOAT32))
    return ops.where(unit == 0, 0.5, unit)


@method
def uniform_(
    x: Tensor, min: NumberLike = 0, max: NumberLike = 1.0, seed: int = 0, name: str | None = None
) -> Tensor:
    """Fill `x` with random numbers, uniform in `[min, max)`."""
    return refill(x, uniform(x._shape, x._dtype, min, max, seed))


@method
def normal_(
    x: Tensor, mean: TensorLike = 0.0, std: TensorLike = 1.0, name: str | None = None
) -> Tensor:
    """Fill `x` with normal random numbers."""
    return refill(x, randn_like(x) * std + mean)


@method
def log_normal_(
    x: Tensor, mean: TensorLike = 1.0, std: TensorLike = 2.0, name: str | None = None
) -> Tensor:
    """Fill `x` with random numbers whose logarithm is normal."""
    return refill(x, ops.exp(randn_like(x) * std + mean))


@method
def bernoulli_(x: Tensor, p: TensorLike = 0.5, name: str | None = None) -> Tensor:
    """Fill `x` with random ones and zeros.

    Args:
        p: The probability of a one: a number, or a tensor that broadcasts to `x`.
    """
    return refill(x, ops.cast(_unit_like(x) < p, x._dtype))


@method
def exponential_(x: Tensor, lam: NumberLike = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with exponential random numbers of rate `lam`, whose mean is `1 / lam`."""
    if not lam > 0:
        raise InvalidArgument(f"exponential_: lam must be positive, got {lam}")
    return refill(x, ops.log(_unit_like(x)) / -lam)


@method
def cauchy_(
    x: Tensor, loc: TensorLike = 0, scale: TensorLike = 1, name: str | None = None
) -> Tensor:
    """Fill `x` with Cauchy random numbers.

    Args:
        loc: The median.
        scale: The distance from it to either quartile.
    """
    return refill(x, tan((_unit_like(x) - 0.5) * math.pi) * scale + loc)


@method
def geometric_(x: Tensor, probs: NumberLike, name: str | None = None) -> Tensor:
    """Fill `x` with the random number of trials up to and including the first success.

    Args:
        probs: The probability of a success, in `(0, 1]`: a number, or a tensor that broadcasts to
            `x`.
    """
    if not isinstance(probs, Tensor) and not 0 < probs <= 1:
        raise InvalidArgument(f"geometric_: probs must be in (0, 1], got {probs}")
    return refill(x, ops.floor(ops.log(_unit_like(x)) / log1p(-_spread(probs, x))) + 1)


@method
def random_(
    x: Tensor, from_: IntLike = 0, to: IntLike | None = None, *, generator: Generator | None = None
) -> Tensor:
    """Fill `x` with random integers, uniform in `[from_, to)`.

    Args:
        from_: The lower bound. Given alone, it is the upper bound, and the range starts at 0.
        to: The upper bound. With no bounds, the range is all from 0 up that the dtype holds
            exactly.
        generator: Not supported: anything but None raises.
    """
    if generator is not None:
        raise Unsupported("random_: generator must be None")
    if to is None and from_:  # as in PyTorch, one bound is the upper one
        from_, to = 0, from_
    if to is None and dtypes.is_floating(x._dtype):
        to = 2 ** (dtypes.float_limits(x._dtype).nmant + 1)
    if to is None:
        to = 2 if x._dtype == dtypes.BOOL else np.iinfo(x._dtype).max + 1
    return refill(x, _integers(from_, to, x._shape, x._dtype))
