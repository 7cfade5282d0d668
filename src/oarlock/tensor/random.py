"""Random tensors."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.random import Generator, default_generator
from oarlock._core.tensor import Tensor
from oarlock.tensor._arguments import integers

__all__ = ["rand", "randn", "seed", "uniform"]


def seed(seed: int) -> Generator:
    """Start the random stream again from `seed`."""
    return default_generator.manual_seed(seed)


def uniform(
    shape: Any,
    dtype: Any = None,
    min: Any = -1.0,
    max: Any = 1.0,
    seed: int = 0,
    name: str | None = None,
) -> Tensor:
    """Uniform in [min, max). A `seed` other than 0 gives the same numbers at each call."""
    key = ops.constant([seed, -1], "int64") if seed else ops.draw_key()
    return ops.uniform(key, shape=integers(shape), dtype=dtypes.to_numpy(dtype)) * (max - min) + min


def rand(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """Uniform in [0, 1)."""
    return ops.uniform(ops.draw_key(), shape=integers(shape), dtype=dtypes.to_numpy(dtype))


def randn(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """Standard normal."""
    return ops.normal(ops.draw_key(), shape=integers(shape), dtype=dtypes.to_numpy(dtype))
