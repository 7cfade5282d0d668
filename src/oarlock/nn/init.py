"""The initializers as functions that fill a tensor in place, under PyTorch's names."""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core.context import recording
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import NumberLike
from oarlock.nn import initializer
from oarlock.nn.initializer import calculate_gain as calculate_gain
from oarlock.nn.initializer.initializer import fans


def _calculate_fan_in_and_fan_out(var: Tensor) -> tuple[int, int]:
    return fans(var._shape)


def constant_(tensor: Tensor, val: NumberLike) -> None:
    """Fill with `val`."""
    initializer.Constant(val)(tensor)


def zeros_(tensor: Tensor) -> None:
    """Fill with zeros."""
    constant_(tensor, 0)


def ones_(tensor: Tensor) -> None:
    """Fill with ones."""
    constant_(tensor, 1)


def eye_(tensor: Tensor) -> None:
    """Fill a matrix with ones on the diagonal and zeros elsewhere."""
    if tensor.ndim != 2:
        raise InvalidArgument(f"eye_: needs a matrix, got shape {list(tensor._shape)}")
    rows, columns = tensor._shape
    with recording(False):
        overwrite(tensor, ops.arange(shape=(rows, 1)) == ops.arange(shape=(columns,)))


def dirac_(tensor: Tensor, groups: int = 1) -> None:
    """Fill a filter so that it passes channels on. See `paddle.nn.initializer.Dirac`."""
    initializer.Dirac(groups)(tensor)


def uniform_(tensor: Tensor, a: NumberLike = 0.0, b: NumberLike = 1.0) -> None:
    """Fill uniformly from `[a, b)`."""
    initializer.Uniform(a, b)(tensor)


def normal_(tensor: Tensor, mean: NumberLike = 0.0, std: NumberLike = 1.0) -> None:
    """Fill from a normal distribution. See `paddle.nn.initializer.Normal`."""
    initializer.Normal(mean, std)(tensor)


def trunc_normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0
) -> None:
    """Fill from a part of a normal distribution. See `paddle.nn.initializer.TruncatedNormal`."""
    initializer.TruncatedNormal(mean, std, a, b)(tensor)


def orthogonal_(tensor: Tensor, gain: float = 1) -> None:
    """Fill with `gain` times a matrix whose rows or columns are orthonormal."""
    initializer.Orthogonal(gain)(tensor)


def xavier_uniform_(
    tensor: Tensor,
    gain: float = 1.0,
    fan_in: NumberLike | None = None,
    fan_out: NumberLike | None = None,
) -> None:
    """Fill uniformly, scaled by both fans. See `paddle.nn.initializer.XavierUniform`."""
    initializer.XavierUniform(fan_in, fan_out, gain)(tensor)


def xavier_normal_(
    tensor: Tensor,
    gain: float = 1.0,
    fan_in: NumberLike | None = None,
    fan_out: NumberLike | None = None,
) -> None:
    """Fill normally, scaled by both fans. See `paddle.nn.initializer.XavierNormal`."""
    initializer.XavierNormal(fan_in, fan_out, gain)(tensor)


def kaiming_uniform_(
    tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu"
) -> None:
    """Fill uniformly, for the negative slope `a`. See `paddle.nn.initializer.KaimingUniform`."""
    initializer.KaimingUniform(None, a, nonlinearity, mode)(tensor)


def kaiming_normal_(
    tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu"
) -> None:
    """Fill normally, for the negative slope `a`. See `paddle.nn.initializer.KaimingNormal`."""
    initializer.KaimingNormal(None, a, nonlinearity, mode)(tensor)


_explain(globals())
