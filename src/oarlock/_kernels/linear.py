"""Matrix products."""

import numpy as np

from oarlock._kernels.arrays import Array, widened


@widened
def matmul(x: Array, y: Array, bias: Array = None) -> Array:
    out = np.matmul(x, y)
    if bias is not None:
        out += bias
    return out
