"""Matrix products."""

import numpy as np

from oarlock._backends.arrays import Array


def matmul(x: Array, y: Array, bias: Array = None) -> Array:
    alike = all(other is None or other.dtype == x.dtype for other in (y, bias))
    ranked = x.ndim > (y.ndim > 2) and y.ndim > 1
    if not alike or not ranked or (bias is not None and bias.shape != y.shape[-1:]):
        raise ValueError("needs matrices and a vector of one dtype")
    out = np.matmul(x, y)
    if bias is not None:
        out += bias
    return out
