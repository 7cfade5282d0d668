"""Activations as layers. `functional` describes each in full."""

from __future__ import annotations

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike, NumberLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional import activation as F
from oarlock.nn.initializer import Constant
from oarlock.nn.layer._settings import Configured
from oarlock.tensor._spellings import spellings

__all__ = [
    "CELU",
    "ELU",
    "GELU",
    "GLU",
    "Hardshrink",
    "Hardsigmoid",
    "Hardswish",
    "Hardtanh",
    "LeakyReLU",
    "LogSigmoid",
    "LogSoftmax",
    "Maxout",
    "Mish",
    "PReLU",
    "RReLU",
    "ReLU",
    "ReLU6",
    "SELU",
    "SiLU",
    "Sigmoid",
    "Silu",
    "Softmax",
    "Softmax2D",
    "Softplus",
    "Softshrink",
    "Softsign",
    "Swish",
    "Tanh",
    "Tanhshrink",
    "ThresholdedReLU",
]


class _Plain(Configured):
    def __init__(self, name: str | None = None) -> None:
        super().__init__(name)


class ReLU(_Plain):
    """`max(x, 0)`.

    Args:
        name: Only a label, which `repr` shows.

    Shapes:
        Any shape gives the same.

    Example:
        >>> paddle.nn.ReLU()(paddle.to_tensor([-2.0, 3.0])).tolist()
        [0.0, 3.0]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x)


class ReLU6(_Plain):
    """`x` clipped to `[0, 6]`.

    Args:
        name: Only a label, which `repr` shows.

    Shapes:
        Any shape gives the same.

    Example:
        >>> paddle.nn.ReLU6()(paddle.to_tensor([-2.0, 3.0, 9.0])).tolist()
        [0.0, 3.0, 6.0]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.relu6(x)


class Sigmoid(_Plain):
    """`1 / (1 + exp(-x))`.

    Args:
        name: Only a label, which `repr` shows.

    Shapes:
        Any shape gives the same.

    Example:
        >>> y = paddle.nn.Sigmoid()(paddle.to_tensor([0.0, 2.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [0.5, 0.88]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.sigmoid(x)


class Tanh(_Plain):
    """The hyperbolic tangent.

    Args:
        name: Only a label, which `repr` shows.

    Shapes:
        Any shape gives the same.

    Example:
        >>> y = paddle.nn.Tanh()(paddle.to_tensor([-1.0, 9.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [-0.76, 1.0]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.tanh(x)


class Swish(_Plain):
    """`x * sigmoid(x)`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.swish(x)


class Mish(_Plain):
    """`x * tanh(softplus(x))`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.mish(x)


class Hardswish(_Plain):
    """`x * relu6(x + 3) / 6`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.hardswish(x)


class Hardsigmoid(_Plain):
    """`x / 6 + 1 / 2`, clipped to `[0, 1]`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.hardsigmoid(x)


class LogSigmoid(_Plain):
    """`log(sigmoid(x))`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.log_sigmoid(x)


class Softsign(_Plain):
    """`x / (1 + |x|)`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.softsign(x)


class Tanhshrink(_Plain):
    """`x - tanh(x)`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.tanhshrink(x)


class Silu(Configured):
    """`x * sigmoid(x)`. See `paddle.nn.functional.silu`.

    Shapes:
        Any shape gives the same.

    Example:
        >>> y = paddle.nn.Silu()(paddle.to_tensor([-1.0, 1.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [-0.27, 0.73]
    """

    def __init__(self, inplace: bool = False, name: str | None = None) -> None:
        super().__init__(name, _inplace=inplace)

    def forward(self, x: Tensor) -> Tensor:
        return F.silu(x, self._inplace)


class GELU(Configured):
    """`x` times the standard normal distribution function. See `paddle.nn.functional.gelu`.

    Shapes:
        Any shape gives the same.

    Example:
        >>> y = paddle.nn.GELU()(paddle.to_tensor([-1.0, 1.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [-0.16, 0.84]
    """

    def __init__(self, approximate: bool | str = False, name: str | None = None) -> None:
        super().__init__(name, _approximate=approximate)

    def forward(self, x: Tensor) -> Tensor:
        return F.gelu(x, self._approximate)


class LeakyReLU(Configured):
    """`x` above zero, and `negative_slope * x` elsewhere. See `paddle.nn.functional.leaky_relu`.

    Shapes:
        Any shape gives the same.

    Example:
        >>> paddle.nn.LeakyReLU(0.25)(paddle.to_tensor([-2.0, 3.0])).tolist()
        [-0.5, 3.0]
    """

    def __init__(self, negative_slope: NumberLike = 0.01, name: str | None = None) -> None:
        super().__init__(name, _negative_slope=negative_slope)

    def forward(self, x: Tensor) -> Tensor:
        return F.leaky_relu(x, self._negative_slope)


class ThresholdedReLU(Configured):
    """`x` above `threshold`, and `value` elsewhere."""

    def __init__(self, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> None:
        super().__init__(name, _threshold=threshold, _value=value)

    def forward(self, x: Tensor) -> Tensor:
        return F.thresholded_relu(x, self._threshold, self._value)


class ELU(Configured):
    """`x` above zero, and `alpha * (exp(x) - 1)` elsewhere."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__(name, _alpha=alpha)

    def forward(self, x: Tensor) -> Tensor:
        return F.elu(x, self._alpha)


class CELU(Configured):
    """`x` above zero, and `alpha * (exp(x / alpha) - 1)` elsewhere."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__(name, _alpha=alpha)

    def forward(self, x: Tensor) -> Tensor:
        return F.celu(x, self._alpha)


class SELU(Configured):
    """`scale * elu(x, alpha)`."""

    def __init__(
        self,
        scale: float = 1.0507009873554805,
        alpha: float = 1.6732632423543772,
        name: str | None = None,
    ) -> None:
        super().__init__(name, _scale=scale, _alpha=alpha)

    def forward(self, x: Tensor) -> Tensor:
        return F.selu(x, self._scale, self._alpha)


class Hardtanh(Configured):
    """`x` clipped to `[min, max]`."""

    def __init__(self, min: float = -1.0, max: float = 1.0, name: str | None = None) -> None:
        super().__init__(name, _min=min, _max=max)

    def forward(self, x: Tensor) -> Tensor:
        return F.hardtanh(x, self._min, self._max)


class Hardshrink(Configured):
    """Zero within `threshold` of zero, and `x` elsewhere."""

    @spellings
    def __init__(self, threshold: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, _threshold=threshold)

    def forward(self, x: Tensor) -> Tensor:
        return F.hardshrink(x, self._threshold)


class Softshrink(Configured):
    """`x` moved towards zero by at most `threshold`."""

    @spellings
    def __init__(self, threshold: float = 0.5, name: str | None = None) -> None:
        super().__init__(name, _threshold=threshold)

    def forward(self, x: Tensor) -> Tensor:
        return F.softshrink(x, self._threshold)


class Softplus(Configured):
    """`log(1 + exp(beta * x)) / beta`. See `paddle.nn.functional.softplus`."""

    def __init__(self, beta: float = 1, threshold: float = 20, name: str | None = None) -> None:
        super().__init__(name, _beta=beta, _threshold=threshold)

    def forward(self, x: Tensor) -> Tensor:
        return F.softplus(x, self._beta, self._threshold)


class Softmax(Configured):
    """`exp(x)`, scaled to sum to one along `axis`. See `paddle.nn.functional.softmax`.

    Shapes:
        Any shape gives the same.

    Example:
        >>> y = paddle.nn.Softmax()(paddle.to_tensor([1.0, 2.0, 3.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [0.09, 0.24, 0.67]
    """

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, _axis=axis)

    def forward(self, x: Tensor) -> Tensor:
        return F.softmax(x, self._axis)


class LogSoftmax(Configured):
    """`log(softmax(x))` without underflow. See `paddle.nn.functional.log_softmax`."""

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, _axis=axis)

    def forward(self, x: Tensor) -> Tensor:
        return F.log_softmax(x, self._axis)


class GLU(Configured):
    """The first half of `axis` times the sigmoid of the second."""

    @spellings
    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, _axis=axis)

    def forward(self, x: Tensor) -> Tensor:
        return F.glu(x, self._axis)


class Maxout(Configured):
    """The largest of each `groups` neighbouring channels. See `paddle.nn.functional.maxout`."""

    def __init__(self, groups: int, axis: int = 1, name: str | None = None) -> None:
        super().__init__(name, _groups=groups, _axis=axis)

    def forward(self, x: Tensor) -> Tensor:
        return F.maxout(x, self._groups, self._axis)


SiLU = Silu


class Softmax2D(_Plain):
    """Softmax over the channels of `[N, C, H, W]` or `[C, H, W]`."""

    def forward(self, x: Tensor) -> Tensor:
        if x.ndim not in (3, 4):
            raise InvalidArgument(f"Softmax2D: needs 3 or 4 axes, got shape {list(x._shape)}")
        return F.softmax(x, -3)


class RReLU(Configured):
    """A leaky ReLU with random slopes in training, and their mean in inference.

    See `paddle.nn.functional.rrelu`.
    """

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, name: str | None = None) -> None:
        super().__init__(name, _lower=lower, _upper=upper)

    def forward(self, x: Tensor) -> Tensor:
        return F.rrelu(x, self._lower, self._upper, self.training)


class PReLU(Configured):
    """A leaky ReLU whose slopes are learnt. See `paddle.nn.functional.prelu`.

    Args:
        num_parameters: How many slopes there are: 1, or the number of channels.
        init: The value that they start at.
    """

    def __init__(
        self,
        num_parameters: IntLike = 1,
        init: float = 0.25,
        weight_attr: ParamAttrLike | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            _num_parameters=num_parameters,
            _data_format=data_format,
            _init=init,
            _dtype=dtypes.get_default_dtype(),
        )
        self._weight = self.create_parameter(
            [num_parameters], weight_attr, default_initializer=Constant(init)
        )

    def forward(self, x: Tensor) -> Tensor:
        return F.prelu(x, self._weight, self._data_format)
