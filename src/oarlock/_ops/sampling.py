"""Random ops that are no simple function of uniform or normal numbers."""

import numpy as np

from oarlock._backends.numpy import sampling
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, broadcast_shapes, known
from oarlock._ops.arithmetic import flat
from oarlock._ops.operands import check_shape
from oarlock._ops.random import floating_spec


@op(sampling.truncated_normal, batch="drawn")
def truncated_normal(key: Spec, *, shape: Shape, dtype: np.dtype, low: float, high: float) -> Spec:
    """Standard normal, given that the value lies in [low, high]."""
    if not low < high:
        raise ValueError(f"needs low < high, got {low} and {high}")
    return floating_spec(shape, dtype)


@op(sampling.orthogonal)
def orthogonal(key: Spec, *, shape: Shape, dtype: np.dtype) -> Spec:
    """Uniform among the matrices with orthonormal rows or columns."""
    return floating_spec(shape, dtype)


@op(sampling.integers, batch="drawn")
def random_integers(key: Spec, *, shape: Shape, low: int, high: int) -> Spec:
    """Uniform in [low, high)."""
    if known(low, high) and not low < high:
        raise ValueError(f"needs low < high, got {low} and {high}")
    return Spec(check_shape(shape), dtypes.INT64)


@op(sampling.permutation)
def permutation(key: Spec, *, count: int) -> Spec:
    return Spec(check_shape((count,)), dtypes.INT64)


@op(sampling.bernoulli, batch="drawn")
def bernoulli(key: Spec, p: Spec) -> Spec:
    return floating_spec(p.shape, p.dtype)


@op(sampling.poisson, rate=flat, batch="drawn")
def poisson(key: Spec, rate: Spec) -> Spec:
    return floating_spec(rate.shape, rate.dtype)


@op(sampling.gamma, batch="drawn")
def standard_gamma(key: Spec, concentration: Spec) -> Spec:
    return floating_spec(concentration.shape, concentration.dtype)


@op(sampling.binomial, batch="drawn")
def binomial(key: Spec, count: Spec, p: Spec) -> Spec:
    return Spec(broadcast_shapes(count.shape, p.shape), dtypes.INT64)


@op(sampling.multinomial)
def multinomial(key: Spec, weights: Spec, *, count: int, replacement: bool) -> Spec:
    """`count` indices along the last axis, drawn in proportion to the weights."""
    if weights.ndim not in (1, 2):
        raise ValueError(f"needs a vector or a matrix, got shape {list(weights.shape)}")
    if known(count) and count < 1:
        raise ValueError(f"needs at least one sample, got {count}")
    return Spec((*weights.shape[:-1], count), dtypes.INT64)
