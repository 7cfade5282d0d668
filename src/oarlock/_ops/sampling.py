"""Random ops that are no simple function of uniform or normal numbers."""

import numpy as np

from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec
from oarlock._kernels import sampling
from oarlock._ops.random import _floats


@op(sampling.truncated_normal)
def truncated_normal(key: Spec, *, shape: Shape, dtype: np.dtype, low: float, high: float) -> Spec:
    """Standard normal, given that the value lies in [low, high]."""
    if not low < high:
        raise ValueError(f"needs low < high, got {low} and {high}")
    return _floats(shape, dtype)


@op(sampling.orthogonal)
def orthogonal(key: Spec, *, shape: Shape, dtype: np.dtype) -> Spec:
    """Uniform among the matrices with orthonormal rows or columns."""
    return _floats(shape, dtype)
