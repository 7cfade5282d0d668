"""The names of Paddle's compiled core."""

from types import SimpleNamespace

from oarlock._core.dtypes import VarType
from oarlock._core.places import CPUPlace, CUDAPinnedPlace, CUDAPlace, Place
from oarlock._core.state import recording
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock.device import is_compiled_with_cuda
from oarlock.tensor.math import scale

__all__ = [
    "CPUPlace",
    "CUDAPinnedPlace",
    "CUDAPlace",
    "Place",
    "VarDesc",
    "eager",
    "is_compiled_with_cuda",
]


def _scale(
    x: Tensor, factor: float, bias: float, bias_after_scale: bool, trace_backward: bool
) -> Tensor:
    with recording(trace_backward):
        return scale(x, factor, bias, bias_after_scale)


VarDesc = SimpleNamespace(VarType=VarType)
eager = SimpleNamespace(Tensor=EagerTensor, scale=_scale)
