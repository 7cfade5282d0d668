"""Functions of random values, with their inverses and the logs of their Jacobians' determinants."""

from __future__ import annotations

import enum
import math
from collections.abc import Sequence
from typing import Any

import oarlock
from oarlock._core.sizes import broadcast_shapes, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import TensorData
from oarlock.distribution import constraint, variable
from oarlock.distribution.distribution import Distribution, Shape, floats, sum_last
from oarlock.nn import functional as F

__all__ = [
    "AbsTransform",
    "AffineTransform",
    "ChainTransform",
    "ExpTransform",
    "IndependentTransform",
    "PowerTransform",
    "ReshapeTransform",
    "SigmoidTransform",
    "SoftmaxTransform",
    "StackTransform",
    "StickBreakingTransform",
    "TanhTransform",
    "Transform",
]


class Type(enum.Enum):
    """Which kind of function a transform is."""

    BIJECTION = "bijection"
    INJECTION = "injection"
    SURJECTION = "surjection"
    OTHER = "other"

    @classmethod
    def is_injective(cls, _type: Type) -> bool:
        return _type in (cls.BIJECTION, cls.INJECTION)


class Transform:
    """A subclass defines `_forward`, `_inverse`, and one of the two `_*_log_det_jacobian`.

    If it takes or gives several axes together, it says so in `_domain` and `_codomain`.
    """

    _type = Type.INJECTION
    _domain: variable.Variable = variable.real
    _codomain: variable.Variable = variable.real

    @property
    def _ranks(self) -> tuple[int, int]:
        return self._domain.event_rank, self._codomain.event_rank

    def _is_injective(self) -> bool:
        return Type.is_injective(self._type)

    def __call__(self, input: Any) -> Any:
        """Apply it to a tensor or a distribution, or chain it with a transform."""
        if isinstance(input, Distribution):
            return oarlock.distribution.TransformedDistribution(input, [self])
        return (
            ChainTransform([self, input]) if isinstance(input, Transform) else self.forward(input)
        )

    def _checked(self, x: Any, rank: int) -> Tensor:
        if not isinstance(x, Tensor):
            raise TypeError(f"{type(self).__name__}: needs a tensor, got {type(x).__name__}")
        if x.ndim < rank:
            raise InvalidArgument(f"{type(self).__name__}: needs {rank} axes, got shape {x.shape}")
        return x

    def forward(self, x: Tensor) -> Tensor:
        """The function's value at `x`."""
        return self._forward(self._checked(x, self._ranks[0]))

    def inverse(self, y: Tensor) -> Any:
        """The `x` that gives `y`."""
        return self._inverse(self._checked(y, self._ranks[1]))

    def forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        """The log of the size of the Jacobian's determinant, for each event of `x`."""
        self._checked(x, self._ranks[0])
        if hasattr(self, "_forward_log_det_jacobian"):
            return self._forward_log_det_jacobian(x)
        if hasattr(self, "_inverse_log_det_jacobian"):
            return -self._inverse_log_det_jacobian(self.forward(x))
        raise NotImplementedError(f"{type(self).__name__} has no Jacobian determinant")

    def inverse_log_det_jacobian(self, y: Tensor) -> Any:
        """The same for the inverse function, at `y`."""
        if hasattr(self, "_inverse_log_det_jacobian"):
            return self._inverse_log_det_jacobian(self._checked(y, self._ranks[1]))
        return -self.forward_log_det_jacobian(self.inverse(y))

    def forward_shape(self, shape: Shape) -> Shape:
        """The shape that `forward` gives for an input of `shape`.

        Args:
            shape: All the axes of the input.
        """
        return self._forward_shape(tuple(shape))

    def inverse_shape(self, shape: Shape) -> Shape:
        """The shape that `inverse` gives for an input of `shape`.

        Args:
            shape: All the axes of the input.
        """
        return self._inverse_shape(tuple(shape))

    def _forward(self, x: Tensor) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define _forward")

    def _inverse(self, y: Tensor) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _inverse")

    def _forward_shape(self, shape: Shape) -> Shape:
        return shape

    def _inverse_shape(self, shape: Shape) -> Shape:
        return shape

    def _log_det_of_events(self, x: Tensor, rank: int) -> Tensor:
        """For events of `rank` axes. A constant counts once for each element."""
        terms, outer = self.forward_log_det_jacobian(x), x._shape[: x.ndim - self._ranks[0]]
        return sum_last(terms.expand(broadcast_shapes(terms._shape, outer)), rank - self._ranks[0])


def _check_transforms(transforms: Any, caller: str) -> None:
    if not all(isinstance(transform, Transform) for transform in transforms):
        raise TypeError(f"{caller}: needs transforms, got {transforms}")


def _type_of_all(transforms: Sequence[Transform]) -> Type:
    return Type.INJECTION if all(each._is_injective() for each in transforms) else Type.OTHER


class AbsTransform(Transform):
    """`|x|`. Its inverse is the pair of both preimages."""

    _type, _codomain = Type.SURJECTION, variable.positive

    def _forward(self, x: Tensor) -> Tensor:
        return x.abs()

    def _inverse(self, y: Tensor) -> tuple[Tensor, Tensor]:
        return -y, y

    def inverse_log_det_jacobian(self, y: Tensor) -> tuple[Tensor, Tensor]:
        return oarlock.zeros([], y.dtype), oarlock.zeros([], y.dtype)


class AffineTransform(Transform):
    """`loc + scale * x`.

    Args:
        loc: The shift.
        scale: The factor, which may be negative.
    """

    _type = Type.BIJECTION

    def __init__(self, loc: TensorData, scale: TensorData) -> None:
        self.loc, self.scale = floats(loc, scale)

    def _forward(self, x: Tensor) -> Tensor:
        return self.loc + self.scale * x

    def _inverse(self, y: Tensor) -> Tensor:
        return (y - self.loc) / self.scale

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self.scale.abs().log()

    def _forward_shape(self, shape: Shape) -> Shape:
        return broadcast_shapes(tuple(shape), self.loc._shape, self.scale._shape)

    _inverse_shape = _forward_shape


class ExpTransform(Transform):
    """`exp(x)`."""

    _type, _codomain = Type.BIJECTION, variable.positive

    def _forward(self, x: Tensor) -> Tensor:
        return x.exp()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return x


class PowerTransform(Transform):
    """`x ** power`."""

    _type, _codomain = Type.BIJECTION, variable.positive

    def __init__(self, power: TensorData) -> None:
        (self.power,) = floats(power)

    def _forward(self, x: Tensor) -> Tensor:
        return x**self.power

    def _inverse(self, y: Tensor) -> Tensor:
        return y ** (1 / self.power)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return (self.power * x ** (self.power - 1)).abs().log()

    def _forward_shape(self, shape: Shape) -> Shape:
        return broadcast_shapes(tuple(shape), self.power._shape)

    _inverse_shape = _forward_shape


class SigmoidTransform(Transform):
    """`1 / (1 + exp(-x))`."""

    _codomain = variable.Variable(constraint=constraint.Range(0.0, 1.0))

    def _forward(self, x: Tensor) -> Tensor:
        return F.sigmoid(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log() - (-y).log1p()

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return -F.softplus(-x) - F.softplus(x)


class TanhTransform(Transform):
    """`tanh(x)`."""

    _type, _codomain = Type.BIJECTION, variable.Variable(constraint=constraint.Range(-1.0, 1.0))

    def _forward(self, x: Tensor) -> Tensor:
        return x.tanh()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.atanh()

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return 2 * (math.log(2) - x - F.softplus(-2 * x))


class _ToShares(Transform):
    """From vectors to shares that add up to 1."""

    _domain = variable.Independent(variable.real, 1)
    _codomain = variable.Variable(False, 1, constraint.simplex)
    _ADDED = 0  # how many more shares there are than numbers

    def _resized(self, shape: Shape, by: int) -> Shape:
        if not shape:
            raise InvalidArgument(f"{type(self).__name__}: needs a shape with an axis, got []")
        return (*shape[:-1], shape[-1] + by)

    def _forward_shape(self, shape: Shape) -> Shape:
        return self._resized(shape, self._ADDED)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return self._resized(shape, -self._ADDED)


class SoftmaxTransform(_ToShares):
    """The softmax along the last axis. It is not one to one, and so has no determinant."""

    _type = Type.OTHER

    def _forward(self, x: Tensor) -> Tensor:
        return F.softmax(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()


class StickBreakingTransform(_ToShares):
    """From any n numbers to n + 1 shares that add up to 1. Zeros give equal shares."""

    _type, _ADDED = Type.BIJECTION, 1

    def _offsets(self, x: Tensor) -> Tensor:
        return oarlock.arange(x._shape[-1], 0, -1, dtype=x.dtype).log()

    def _logs(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """Of each piece that is broken off, and of what is left after it."""
        logits = x - self._offsets(x)
        left = -F.softplus(logits).cumsum(-1)
        return left + logits, left

    def _forward(self, x: Tensor) -> Tensor:
        pieces, left = self._logs(x)
        return oarlock.concat([pieces, left[..., -1:]], -1).exp()

    def _inverse(self, y: Tensor) -> Tensor:
        pieces = y[..., :-1]
        return pieces.log() - (-pieces.cumsum(-1)).log1p() + self._offsets(pieces)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return (self._logs(x)[0] - F.softplus(x - self._offsets(x))).sum(-1)


def _with_tail(shape: Shape, old: Shape, new: Shape) -> Shape:
    split = len(shape) - len(old)
    if split < 0 or any(map(differ, shape[split:], old)):
        raise InvalidArgument(f"ReshapeTransform: needs a shape that ends in {old}, got {shape}")
    return (*shape[:split], *new)


class ReshapeTransform(Transform):
    """Reshapes the last axes from `in_event_shape` to `out_event_shape`."""

    _type = Type.BIJECTION

    def __init__(self, in_event_shape: Shape, out_event_shape: Shape) -> None:
        if math.prod(in_event_shape) != math.prod(out_event_shape):
            raise InvalidArgument(
                "ReshapeTransform: needs shapes of one size, "
                f"got {in_event_shape} and {out_event_shape}"
            )
        self.in_event_shape, self.out_event_shape = tuple(in_event_shape), tuple(out_event_shape)
        self._domain = variable.Independent(variable.real, len(in_event_shape))
        self._codomain = variable.Independent(variable.real, len(out_event_shape))

    def _forward(self, x: Tensor) -> Tensor:
        return x.reshape(self._forward_shape(x._shape))

    def _inverse(self, y: Tensor) -> Tensor:
        return y.reshape(self._inverse_shape(y._shape))

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return oarlock.zeros(x._shape[: x.ndim - self._ranks[0]], x.dtype)

    def _forward_shape(self, shape: Shape) -> Shape:
        return _with_tail(shape, self.in_event_shape, self.out_event_shape)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return _with_tail(shape, self.out_event_shape, self.in_event_shape)


class ChainTransform(Transform):
    """Each of `transforms` in turn, the first one first."""

    def __init__(self, transforms: Sequence[Transform]) -> None:
        _check_transforms(transforms, "ChainTransform")
        self.transforms, takes, gives = transforms, 0, 0
        for transform in transforms:
            lacking = max(transform._ranks[0] - gives, 0)
            takes, gives = (
                takes + lacking,
                gives + lacking + transform._ranks[1] - transform._ranks[0],
            )
        self._type = _type_of_all(transforms)
        if transforms:
            first, last = transforms[0]._domain, transforms[-1]._codomain
            self._domain = variable.Independent(first, takes - first.event_rank)
            self._codomain = variable.Independent(last, gives - last.event_rank)

    def _through(self, method: str, value: Any) -> Any:
        for transform in self.transforms[:: -1 if method.startswith("inverse") else 1]:
            value = getattr(transform, method)(value)
        return value

    def _forward(self, x: Tensor) -> Tensor:
        return self._through("forward", x)

    def _inverse(self, y: Tensor) -> Tensor:
        return self._through("inverse", y)

    def _forward_shape(self, shape: Shape) -> Shape:
        return self._through("forward_shape", shape)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return self._through("inverse_shape", shape)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        total, rank = oarlock.zeros([], x.dtype), self._ranks[0]
        for transform in self.transforms:
            if rank == transform._ranks[0]:  # as in Paddle, a constant is not broadcast
                total = total + transform.forward_log_det_jacobian(x)
            else:
                total = total + transform._log_det_of_events(x, rank)
            x, rank = transform.forward(x), rank + transform._ranks[1] - transform._ranks[0]
        return total


class IndependentTransform(ChainTransform):
    """`base`, with further last axes counted as part of one event."""

    def __init__(self, base: Transform, reinterpreted_batch_rank: int) -> None:
        if reinterpreted_batch_rank < 1:
            raise InvalidArgument(
                f"IndependentTransform: needs a rank of at least 1, got {reinterpreted_batch_rank}"
            )
        super().__init__([base])
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        self._domain = variable.Independent(base._domain, reinterpreted_batch_rank)
        self._codomain = variable.Independent(base._codomain, reinterpreted_batch_rank)


class StackTransform(Transform):
    """One of `transforms` for each slice along `axis`."""

    def __init__(self, transforms: Sequence[Transform], axis: int = 0) -> None:
        _check_transforms(transforms, "StackTransform")
        if not transforms or not isinstance(axis, int):
            raise TypeError(f"StackTransform: needs transforms and an int, got the axis {axis!r}")
        self.transforms, self.axis, self._type = transforms, axis, _type_of_all(transforms)
        self._domain = variable.Stack([each._domain for each in transforms], axis)
        self._codomain = variable.Stack([each._codomain for each in transforms], axis)

    @property
    def _ranks(self) -> tuple[int, int]:
        return 0, 0  # the slices' determinants are stacked, not added up

    def _each(self, function: Any, x: Tensor) -> Tensor:
        slices = x.unbind(self.axis)
        if len(slices) != len(self.transforms):
            raise InvalidArgument(
                f"StackTransform: needs {len(self.transforms)} slices along axis {self.axis}, "
                f"got {x.shape}"
            )
        return oarlock.stack(list(map(function, self.transforms, slices)), self.axis)

    def _forward(self, x: Tensor) -> Tensor:
        return self._each(lambda transform, part: transform.forward(part), x)

    def _inverse(self, y: Tensor) -> Tensor:
        return self._each(lambda transform, part: transform.inverse(part), y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self._each(lambda one, part: one._log_det_of_events(part, one._ranks[0]), x)
