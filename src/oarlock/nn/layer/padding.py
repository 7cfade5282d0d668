"""Padding layers.

Shared arguments:
    padding: One amount for all sides, or what goes before and after each spatial axis, from the
        last one on: `[left, right, top, bottom, front, back]`, as far as there are axes.
"""

from __future__ import annotations

from numbers import Integral

from oarlock._core.tensor import Tensor
from oarlock._typing import IntsLike, NumberLike
from oarlock.nn.functional.padding import pad
from oarlock.nn.layer._ranks import Ranked
from oarlock.nn.layer._settings import Configured

__all__ = [
    "CircularPad1D",
    "CircularPad1d",
    "CircularPad2D",
    "CircularPad2d",
    "CircularPad3D",
    "CircularPad3d",
    "ConstantPad1D",
    "ConstantPad1d",
    "ConstantPad2D",
    "ConstantPad2d",
    "ConstantPad3D",
    "ConstantPad3d",
    "Pad1D",
    "Pad2D",
    "Pad3D",
    "ReflectionPad1D",
    "ReflectionPad1d",
    "ReflectionPad2D",
    "ReflectionPad2d",
    "ReflectionPad3D",
    "ReflectionPad3d",
    "ReplicationPad1D",
    "ReplicationPad1d",
    "ReplicationPad2D",
    "ReplicationPad2d",
    "ReplicationPad3D",
    "ReplicationPad3d",
    "ZeroPad1D",
    "ZeroPad1d",
    "ZeroPad2D",
    "ZeroPad2d",
    "ZeroPad3D",
    "ZeroPad3d",
]


class _Pad(Configured, Ranked):
    """See `paddle.nn.functional.pad`."""

    def __init__(
        self,
        padding: IntsLike,
        mode: str = "constant",
        value: NumberLike = 0.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        amounts = [padding] * (2 * self._rank) if isinstance(padding, Integral) else padding
        super().__init__(name, _pad=amounts, _mode=mode, _value=value, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return pad(x, **self._settings())


class _InMode(_Pad):
    _mode: str

    def __init__(
        self, padding: IntsLike, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(padding, self._mode, 0.0, data_format, name)


class _WithValue(_Pad):
    def __init__(
        self,
        padding: IntsLike,
        value: NumberLike,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class Pad1D(_Pad, rank=1):
    """Pads sequences in any mode of `functional.pad`."""


class Pad2D(_Pad, rank=2):
    """Pads images in any mode of `functional.pad`."""


class Pad3D(_Pad, rank=3):
    """Pads volumes in any mode of `functional.pad`."""


class ZeroPad1D(_InMode, Pad1D, rank=1):
    """Pads sequences with zeros."""

    _mode = "constant"


class ZeroPad2D(_InMode, Pad2D, rank=2):
    """Pads images with zeros."""

    _mode = "constant"


class ZeroPad3D(_InMode, Pad3D, rank=3):
    """Pads volumes with zeros."""

    _mode = "constant"


class ConstantPad1D(_WithValue, Pad1D, rank=1):
    """Pads sequences with `value`."""


class ConstantPad2D(_WithValue, Pad2D, rank=2):
    """Pads images with `value`."""


class ConstantPad3D(_WithValue, Pad3D, rank=3):
    """Pads volumes with `value`."""


class ReflectionPad1D(_InMode, Pad1D, rank=1):
    """Pads sequences with their mirror image."""

    _mode = "reflect"


class ReflectionPad2D(_InMode, Pad2D, rank=2):
    """Pads images with their mirror image."""

    _mode = "reflect"


class ReflectionPad3D(_InMode, Pad3D, rank=3):
    """Pads volumes with their mirror image."""

    _mode = "reflect"


class ReplicationPad1D(_InMode, Pad1D, rank=1):
    """Pads sequences with their edges."""

    _mode = "replicate"


class ReplicationPad2D(_InMode, Pad2D, rank=2):
    """Pads images with their edges."""

    _mode = "replicate"


class ReplicationPad3D(_InMode, Pad3D, rank=3):
    """Pads volumes with their edges."""

    _mode = "replicate"


class CircularPad1D(_InMode, Pad1D, rank=1):
    """Pads sequences with their opposite ends."""

    _mode = "circular"


class CircularPad2D(_InMode, Pad2D, rank=2):
    """Pads images with their opposite ends."""

    _mode = "circular"


class CircularPad3D(_InMode, Pad3D, rank=3):
    """Pads volumes with their opposite ends."""

    _mode = "circular"


ZeroPad1d, ZeroPad2d, ZeroPad3d = ZeroPad1D, ZeroPad2D, ZeroPad3D
ConstantPad1d, ConstantPad2d, ConstantPad3d = ConstantPad1D, ConstantPad2D, ConstantPad3D
ReflectionPad1d, ReflectionPad2d, ReflectionPad3d = (
    ReflectionPad1D,
    ReflectionPad2D,
    ReflectionPad3D,
)
ReplicationPad1d, ReplicationPad2d, ReplicationPad3d = (
    ReplicationPad1D,
    ReplicationPad2D,
    ReplicationPad3D,
)
CircularPad1d, CircularPad2d, CircularPad3d = CircularPad1D, CircularPad2D, CircularPad3D
