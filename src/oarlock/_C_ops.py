"""The few of Paddle's raw kernels that programs call directly."""

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock.vision.ops.selection import multiclass_nms

multiclass_nms3 = multiclass_nms


def huber_loss(input: Tensor, label: Tensor, delta: float) -> Tensor:
    """Half the squared error up to `delta`, and linear beyond, for each element."""
    error = label - input
    return ops.where(abs(error) <= delta, 0.5 * error * error, delta * (abs(error) - 0.5 * delta))
