"""Matrix products."""

import numpy as np

from oarlock._kernels.arrays import Array, widened
from oarlock._kernels.native import linear as native
from oarlock._kernels.native import preferred


@widened
@preferred(native.matmul)
def matmul(x: Array, y: Array, bias: Array = None) -> Array:
    out = np.matmul(x, y)
    if bias is not None:
        out += bias
    return out
