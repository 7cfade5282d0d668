"""The layers of a converted model, which `jit.save` writes as Paddle's quantizing ops."""

import abc
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._core import names
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument, Unsupported
from oarlock._fused.norms import at_least_float32
from oarlock._fused.quantization import along, dequantize, quantize, top_level
from oarlock.framework.param_attr import ParamAttr
from oarlock.nn.initializer import Assign
from oarlock.nn.layer.layers import Layer

_FLOAT8_TOPS = {"e4m3": 448, "e5m2": 57344}
_FLOAT8_DTYPES = {"e4m3": "float8_e4m3fn", "e5m2": "float8_e5m2"}
_FLOAT8_BITS = {(4, 3): "e4m3", (5, 2): "e5m2"}

L = TypeVar("L", bound="_Linear")


def _float8_top(type: str) -> int:
    if type not in _FLOAT8_TOPS:
        raise Unsupported(f"the type of a float8 must be e4m3 or e5m2, got {type!r}")
    return _FLOAT8_TOPS[type]


def fake_fp8_quant(input: Tensor, scale: Tensor, axis: int = -1, type: str = "e4m3") -> Tensor:
    """`input` rounded to float8, in units in which `scale` is the largest float8."""
    top = _float8_top(type)
    scaled = T.clip(input.astype("float32") * top / along(scale, input, axis), -top, top)
    return scaled.astype(_FLOAT8_DTYPES[type]).astype(input.dtype)


def fake_fp8_dequant(input: Tensor, scale: Tensor, axis: int = -1, type: str = "e4m3") -> Tensor:
    """The values that the result of `fake_fp8_quant` stands for."""
    values = input.astype("float32") / _float8_top(type) * along(scale, input, axis)
    return values.astype(input.dtype)


class _Linear(Layer):
    """`scales` holds the values of the top level: one, or one for each slice along `quant_axis`.

    A matrix of them has a row for each group of a weight's rows, whose size follows from the
    shapes. Only then does a `zero_point` count, and with one, `scales` holds the steps between
    levels. A `bit_length` of (4, 3) or (5, 2) means float8.
    """

    def __init__(
        self,
        scales: Any,
        zero_point: Any = None,
        quant_axis: int | None = None,
        bit_length: Any = 8,
        group_size: int = 128,
    ) -> None:
        super().__init__()
        scales = np.asarray(scales, "float32")
        zero_point = np.asarray(0 if zero_point is None else zero_point, "float32")
        self._scales = self._create("scale", scales)
        self._zero_point = self._create("zero_point", zero_point)
        self._is_shifted = scales.ndim > 1 and bool(zero_point.any())
        self._quant_axis = -1 if quant_axis is None else quant_axis
        self._bit_length, self._group_size, self._float8 = bit_length, group_size, None
        if not isinstance(bit_length, tuple):
            self._qmax = top_level(bit_length)
            self._qmin = -self._qmax - 1
        elif bit_length in _FLOAT8_BITS:
            self._float8 = _FLOAT8_BITS[bit_length]
            self._qmax = _float8_top(self._float8)
            self._qmin = -self._qmax
        else:
            raise Unsupported(
                f"{type(self).__name__}: a float8 has the bits (4, 3) or (5, 2), got {bit_length}"
            )

    def _create(self, name: str, value: np.ndarray) -> Any:
        attr = ParamAttr(names.generate(f"quant_dequant.{name}"), Assign(value), trainable=False)
        return self.create_parameter(value.shape, attr, "float32")

    @classmethod
    def from_quanter(cls: type[L], quanter: Any) -> L:
        """With the scales that a quanter or an observer has found."""
        axis, bits = quanter.quant_axis(), quanter.bit_length()
        return cls(quanter.scales(), quanter.zero_points(), axis, bits)

    def _in_groups(self, x: Tensor) -> Tensor:
        """Axes for the place in a group, the group and the column: the scales broadcast with it."""
        groups, columns = self._scales._shape
        if x.ndim != 2 or x._shape[0] % groups or x._shape[1] != columns:
            raise InvalidArgument(
                f"{type(self).__name__}: scales of shape {[groups, columns]} do not divide a "
                f"weight of shape {x.shape} into groups of rows"
            )
        return x.reshape([groups, -1, columns]).transpose([1, 0, 2])

    def _apply_op(self, op: Callable[..., Tensor], x: Tensor, **attrs: Any) -> Tensor:
        wide = at_least_float32(
            x.detach().astype("float32") if x._dtype.kind == "i" else x.detach()
        )
        scales = ops.cast(self._scales, wide._dtype)
        if scales.ndim < 2:
            y = op(wide, scales, axis=self._quant_axis, top=self._qmax, **attrs)
        else:
            grouped = self._in_groups(wide)
            if self._is_shifted:
                y = self._shifted(grouped, scales, ops.cast(self._zero_point, wide._dtype))
            else:
                y = op(grouped.flatten(1), scales.flatten(), axis=1, top=self._qmax, **attrs)
            y = y.reshape(grouped.shape).transpose([1, 0, 2]).reshape(x.shape)
        return y if x._dtype.kind == "i" else ops.cast(y, x._dtype)

    def _shifted(self, x: Tensor, step: Tensor, zero: Tensor) -> Tensor:
        raise NotImplementedError


class LinearQuanter(_Linear):
    """Gives the nearest levels, as floats."""

    def forward(self, input: Tensor) -> Tensor:
        if self._float8:
            return fake_fp8_quant(input, self._scales, self._quant_axis, self._float8)
        return self._apply_op(quantize, input, round_type=0)

    def _shifted(self, x: Tensor, step: Tensor, zero: Tensor) -> Tensor:
        return T.clip(T.round(x / step) + zero, self._qmin, self._qmax)


class LinearDequanter(_Linear):
    """Gives the values that levels stand for."""

    def forward(self, input: Tensor) -> Tensor:
        if self._float8:
            return fake_fp8_dequant(input, self._scales, self._quant_axis, self._float8)
        return self._apply_op(dequantize, input)

    def _shifted(self, x: Tensor, step: Tensor, zero: Tensor) -> Tensor:
        return (x - zero) * step


class LinearQuanterDequanter(Layer):
    """`quanter` and then `dequanter`, of which either may be None."""

    def __init__(self, quanter: Layer | None, dequanter: Layer | None) -> None:
        super().__init__()
        self._quanter, self._dequanter = quanter, dequanter

    def forward(self, input: Tensor) -> Tensor:
        levels = input if self._quanter is None else self._quanter(input)
        return levels if self._dequanter is None else self._dequanter(levels)

    @staticmethod
    def from_quanter(quanter: Any) -> "LinearQuanterDequanter":
        """With the scales that a quanter or an observer has found."""
        return LinearQuanterDequanter(
            LinearQuanter.from_quanter(quanter), LinearDequanter.from_quanter(quanter)
        )


class ConvertibleQuantedLayer(Layer, abc.ABC):
    """A layer that names its quanters, so that `convert` can fix their scales for inference."""

    def __init__(self) -> None:
        super().__init__()
        self.converted = False

    @abc.abstractmethod
    def weights_to_quanters(self) -> list[tuple[str, str]]:
        """Pairs of attribute names: a weight, and its quanter."""

    @abc.abstractmethod
    def activation_quanters(self) -> list[str]:
        """The names of the attributes that hold the other quanters."""

    def _convert_quanter_to_qdq(self, quanter_name: str) -> LinearQuanterDequanter | None:
        if (quanter := getattr(self, quanter_name, None)) is None:
            return None
        setattr(self, quanter_name, fixed := LinearQuanterDequanter.from_quanter(quanter))
        return fixed

    def _quant_weights(self, weight_name: str, quanter: Any) -> None:
        weight = getattr(self, weight_name)
        with recording(False):
            weight.set_value(quanter(weight))

    def _convert(self, remain_weight: bool = False) -> None:
        """Unless `remain_weight`, each weight then holds its levels."""
        if self.converted:
            raise FailedCheck(f"{type(self).__name__}: has been converted already")
        for weight_name, quanter_name in self.weights_to_quanters():
            fixed = self._convert_quanter_to_qdq(quanter_name)
            if fixed is not None and not remain_weight:
                self._quant_weights(weight_name, fixed._quanter)
                fixed._quanter = None
        for quanter_name in self.activation_quanters():
            self._convert_quanter_to_qdq(quanter_name)
        self.converted = True
