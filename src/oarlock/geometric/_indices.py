"""The vectors of integers that describe a graph."""

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.tensor._spellings import BadArgument


def vector(x: Tensor, what: str) -> Tensor:
    """A vector, or a column as one."""
    if not isinstance(x, Tensor):
        raise BadArgument(f"{what} must be a tensor, got {type(x).__name__}")
    if x.ndim != 1 and differ(x._shape[1:], (1,)):
        raise InvalidArgument(f"{what} must be a vector or a column, got shape {list(x._shape)}")
    return ops.reshape(x, shape=x._shape[:1])


def indices(x: Tensor, what: str) -> Tensor:
    """`vector`, of integers, in int64."""
    if (x := vector(x, what))._dtype.kind not in "iu":
        raise BadArgument(f"{what} must be integers, got {x._dtype}")
    return ops.cast(x, dtypes.INT64)
