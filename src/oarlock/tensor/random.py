"""Random tensors, and the state that they are drawn from."""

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
from oarlock.tensor._arguments import integer, integers, number
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings

__all__ = [
    "Generator", "bernoulli", "bernoulli_", "binomial", "cauchy_", "geometric_", "get_rng_state",
    "log_normal", "log_normal_", "manual_seed", "multinomial", "normal", "normal_", "poisson",
    "rand", "rand_like", "randint", "randint_like", "randn", "randn_like", "randperm", "seed",
    "set_rng_state", "standard_gamma", "standard_normal", "top_p_sampling", "uniform",
]  # fmt: skip


def seed(seed: int) -> Generator:
    """Start the random stream again from `seed`."""
    return default_generator.manual_seed(seed)


manual_seed = seed


def initial_seed() -> int:
    """The seed that the random stream last started from."""
    return default_generator.initial_seed()


def get_rng_state(device: Any = None) -> list[GeneratorState]:
    """The state of the random stream, in a list with one entry for each device."""
    places.to_place(device)
    return [default_generator.get_state()]


def set_rng_state(state_list: Sequence[Any], device: Any = None) -> None:
    """Return to a state that `get_rng_state` gave."""
    places.to_place(device)
    if len(state_list) != 1:
        raise InvalidArgument(f"set_rng_state: needs a list of one state, got {len(state_list)}")
    default_generator.set_state(state_list[0])


def key_of(seed: int) -> Tensor:
    return ops.constant([seed, -1], "int64") if seed else ops.draw_key()


@spellings(loose="shape", creates=True)
def rand(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """Uniform in [0, 1); for a complex dtype, both parts are."""
    return uniform(shape, dtype, 0, 1)


@spellings(creates=True)
def rand_like(input: Tensor, name: str | None = None, *, dtype: Any = None) -> Tensor:
    """Uniform in [0, 1), in the shape of `input` and by default its dtype."""
    return rand(input._shape, dtypes.to_numpy(dtype, input._dtype))


@Chained
def _stretched(unit: Tensor, low: Any, high: Any, width: Any) -> Tensor:
    out = unit * width + low
    return ops.where(out == high, low, out)  # rounding can reach the excluded end


@spellings(creates=True)
def uniform(
    shape: Any,
    dtype: Any = None,
    min: Any = 0,
    max: Any = 1.0,
    seed: int = 0,
    name: str | None = None,
) -> Tensor:
    """Uniform in [min, max). A `seed` other than 0 gives the same numbers at each call."""
    sizes, wanted, low, high = integers(shape), dtypes.to_numpy(dtype), number(min), number(max)
    if wanted.kind == "c":
        return from_parts(*uniform((2, *sizes), dtypes.real_part(wanted), low, high, seed))
    unit = ops.uniform(key_of(seed), shape=sizes, dtype=wanted)
    if (low, high) == (0, 1):
        return unit
    return _stretched(unit, low, high, high - low)


@spellings(loose="shape", creates=True)
def randn(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """Standard normal; for a complex dtype, each part has variance 1/2."""
    return _standard_normal(integers(shape), dtypes.to_numpy(dtype), 0)


def _standard_normal(shape: Shape, dtype: np.dtype, seed: int) -> Tensor:
    if dtype.kind == "c":
        parts = _standard_normal((2, *shape), dtypes.real_part(dtype), seed)
        return from_parts(*parts) * math.sqrt(0.5)
    return ops.normal(key_of(seed), shape=shape, dtype=dtype)


@spellings(creates=True)
def gaussian(
    shape: Any,
    mean: Any = 0.0,
    std: Any = 1.0,
    seed: int = 0,
    dtype: Any = None,
    name: str | None = None,
) -> Tensor:
    """Normal. A `seed` other than 0 gives the same numbers at each call."""
    wanted = dtypes.to_numpy(dtype, dtypes.with_number(dtypes.default_float(), mean))
    drawn = _standard_normal(integers(shape), wanted, seed)
    return drawn if (mean, std) == (0, 1) else drawn * std + mean


standard_normal = randn


@spellings(creates=True)
def randn_like(x: Tensor, dtype: Any = None, name: str | None = None) -> Tensor:
    """Standard normal, in the shape of `x` and by default its dtype."""
    return randn(x._shape, dtypes.to_numpy(dtype, x._dtype))


@spellings(creates=True)
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Any = None, name: str | None = None) -> Tensor:
    """Normal, in the shape and dtype of `mean` or `std` if one is a tensor, or else in `shape`."""
    given = [each for each in (mean, std) if isinstance(each, Tensor)]
    if not given:
        if shape is None:
            raise InvalidArgument("normal: needs a shape if neither mean nor std is a tensor")
        dtype = dtypes.with_number(dtypes.default_float(), mean)
        return randn(shape, dtype) * std + mean
    if len(given) == 2 and math.prod(mean._shape) == math.prod(std._shape):
        std = given[1] = ops.reshape(std, shape=mean._shape)
    sizes = broadcast_shapes(*[each._shape for each in given])
    dtype = dtypes.with_number(given[0]._dtype, mean if isinstance(mean, complex) else 1.0)
    return ops.cast(randn(sizes, dtype) * std + mean, dtype)


@spellings(creates=True)
def log_normal(
    mean: Any = 1.0, std: Any = 2.0, shape: Any = None, name: str | None = None
) -> Tensor:
    """`exp(normal(mean, std, shape))`."""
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
    low: Any = 0, high: Any = None, shape: Any = (1,), dtype: Any = None, name: str | None = None
) -> Tensor:
    """Integers uniform in [low, high), or in [0, low) if there is no `high`."""
    if isinstance(high, list | tuple):  # PyTorch's randint(high, size)
        high, shape = None, high
    return _integers(low, high, integers(shape), dtypes.to_numpy(dtype, dtypes.INT64))


@spellings(creates=True)
def randint_like(
    x: Tensor, low: Any = 0, high: Any = None, dtype: Any = None, name: str | None = None
) -> Tensor:
    """`randint` in the shape of `x`, and by default its dtype."""
    return _integers(low, high, x._shape, dtypes.to_numpy(dtype, x._dtype))


@spellings(creates=True)
def randperm(n: Any, dtype: Any = "int64", name: str | None = None) -> Tensor:
    """0 to n - 1 in random order."""
    order = sampling.permutation(ops.draw_key(), count=integer(n))
    return ops.cast(order, dtypes.to_numpy(dtype, dtypes.INT64))


def _spread(value: Any, x: Tensor) -> Tensor:
    """A parameter of a distribution, as floats in the shape of `x`."""
    own = ops.copy(ops.floating(ops.operand(value, dtypes.FLOAT64)))  # a constant has no device
    return ops.broadcast_to(own, shape=x._shape)


@spellings
def bernoulli(x: Tensor, p: Any = None, name: str | None = None) -> Tensor:
    """1 with probability `p`, by default `x`, and else 0; in the shape and dtype of `x`."""
    return ops.cast(sampling.bernoulli(ops.draw_key(), x if p is None else _spread(p, x)), x._dtype)


@spellings
def binomial(count: Tensor, prob: Tensor, name: str | None = None) -> Tensor:
    """The number of successes in `count` trials, as int64."""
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
    x: Tensor, num_samples: Any = 1, replacement: bool = False, name: str | None = None
) -> Tensor:
    """Indices along the last axis, drawn in proportion to the weights `x`."""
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
    """For each row of probabilities, one drawn from the largest that add up to `ps`, and its index.

    Those below `threshold` are left out. `return_top` appends the `k` largest and their indices.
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
    x: Tensor, min: Any = 0, max: Any = 1.0, seed: int = 0, name: str | None = None
) -> Tensor:
    """Fill `x` with numbers uniform in [min, max)."""
    return refill(x, uniform(x._shape, x._dtype, min, max, seed))


@method
def normal_(x: Tensor, mean: Any = 0.0, std: Any = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with normal numbers."""
    return refill(x, randn_like(x) * std + mean)


@method
def log_normal_(x: Tensor, mean: Any = 1.0, std: Any = 2.0, name: str | None = None) -> Tensor:
    """Fill `x` with the exponentials of normal numbers."""
    return refill(x, ops.exp(randn_like(x) * std + mean))


@method
def bernoulli_(x: Tensor, p: Any = 0.5, name: str | None = None) -> Tensor:
    """Fill `x` with 1 with probability `p`, and else 0."""
    return refill(x, ops.cast(_unit_like(x) < p, x._dtype))


@method
def exponential_(x: Tensor, lam: float = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with exponential numbers of rate `lam`."""
    if not lam > 0:
        raise InvalidArgument(f"exponential_: lam must be positive, got {lam}")
    return refill(x, ops.log(_unit_like(x)) / -lam)


@method
def cauchy_(x: Tensor, loc: Any = 0, scale: Any = 1, name: str | None = None) -> Tensor:
    """Fill `x` with Cauchy numbers."""
    return refill(x, tan((_unit_like(x) - 0.5) * math.pi) * scale + loc)


@method
def geometric_(x: Tensor, probs: Any, name: str | None = None) -> Tensor:
    """Fill `x` with the number of trials up to and including the first success."""
    if not isinstance(probs, Tensor) and not 0 < probs <= 1:
        raise InvalidArgument(f"geometric_: probs must be in (0, 1], got {probs}")
    return refill(x, ops.floor(ops.log(_unit_like(x)) / log1p(-_spread(probs, x))) + 1)


@method
def random_(x: Tensor, from_: int = 0, to: int | None = None, *, generator: Any = None) -> Tensor:
    """Fill `x` with integers uniform in [from_, to); by default up to what its dtype holds."""
    if generator is not None:
        raise Unsupported("random_: generator must be None")
    if to is None and from_:  # as in PyTorch, one bound is the upper one
        from_, to = 0, from_
    if to is None and dtypes.is_floating(x._dtype):
        to = 2 ** (dtypes.float_limits(x._dtype).nmant + 1)
    if to is None:
        to = 2 if x._dtype == dtypes.BOOL else np.iinfo(x._dtype).max + 1
    return refill(x, _integers(from_, to, x._shape, x._dtype))
