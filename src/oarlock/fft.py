"""Discrete Fourier transforms.

Shared arguments:
    n: The length of the signal, which is cut or padded with zeros to fit. None means the size of
        the axis; where `x` is half a spectrum or signal of m points, `2 * (m - 1)`.
    s: The signal's length along each of `axes`, to which it is cut or padded with zeros. None means
        the present sizes; where `x` is a half, with m points along the last of them, `2 * (m - 1)`
        there.
    axis: The axis to transform.
    axes: The axes to transform, of which the last is the one that is halved, if any is. None means
        the last `len(s)`, or with no `s` all; a 2-D transform takes the last two.
    norm: Which direction divides by the number of points: "backward" for the inverse, "forward", or
        "ortho" for its square root in both.
    d: The distance between samples, such as seconds. Frequencies are cycles per that unit.
    dtype: The element type. None means the default float type.
"""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.arrays import is_narrow_float
from oarlock._core import dtypes
from oarlock._core.docstrings import explain as _explain
from oarlock._core.sizes import Shape, known, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import fourier
from oarlock._typing import DTypeLike, IntLike, IntsLike, NumberLike
from oarlock.tensor._arguments import axes_of, integer, integers, one_axis
from oarlock.tensor._spellings import spellings
from oarlock.tensor.repetition import roll

__all__ = [
    *(
        f"{kind}{rank}"
        for kind in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft")
        for rank in ("", 2, "n")
    ),
    "fftfreq",
    "fftshift",
    "ifftshift",
    "rfftfreq",
]


def _fitted(x: Tensor, axis: int, size: int) -> Tensor:
    if x._shape[axis] == size:
        return x
    index = (*[slice(None)] * axis, slice(smaller(size, x._shape[axis])))
    shape = (*x._shape[:axis], size, *x._shape[axis + 1 :])
    return ops.pad_slice(ops.get_slice(x, index=index), index=index, shape=shape)


def _axes_and_sizes(x: Tensor, s: Any, axes: Any, half: bool, caller: str) -> tuple[Shape, Shape]:
    given = None if s is None else integers(s)
    if axes is None:
        axes = range(-len(given), 0) if given else range(x.ndim)
    axes = tuple(one_axis(axis, x.ndim, caller) for axis in integers(axes))
    if not x.ndim or not axes or len(set(axes)) != len(axes):
        raise InvalidArgument(
            f"{caller}: needs distinct axes of {list(x._shape)}, got {list(axes)}"
        )
    own = [x._shape[axis] for axis in axes]
    sizes = (*own[:-1], 2 * (own[-1] - 1) if half else own[-1]) if given is None else given
    if len(sizes) != len(axes) or any(known(size) and size < 1 for size in sizes):
        raise InvalidArgument(f"{caller}: needs a positive size for each axis, got {list(sizes)}")
    return axes, sizes


def _transform(x: Tensor, s: Any, axes: Any, norm: str | None, kind: str, caller: str) -> Tensor:
    if norm not in (None, "backward", "forward", "ortho"):
        raise InvalidArgument(f"{caller}: norm must be backward, forward or ortho, got {norm!r}")
    if not dtypes.is_inexact(x._dtype) or is_narrow_float(x._dtype):
        x = ops.cast(x, dtypes.promote(dtypes.default_float(), dtypes.FLOAT32))
    from_real, to_real = kind in ("rfft", "ihfft"), kind in ("irfft", "hfft")
    axes, sizes = _axes_and_sizes(x, s, axes, to_real, caller)
    for axis, size in zip(axes, sizes, strict=True):
        x = _fitted(x, axis, size // 2 + 1 if to_real and axis == axes[-1] else size)
    # The Hermitian transforms are the real ones with the opposite sign in the exponent.
    x = ops.conj(x) if kind == "hfft" else x
    x = fourier.rfft(x, axis=axes[-1]) if from_real else x
    for axis in axes[:-1] if from_real or to_real else axes:
        x = fourier.fft(x, axis=axis, inverse=to_real or kind == "ifft")
    if to_real:
        x = ops.cast(x, dtypes.promote(x._dtype, dtypes.COMPLEX64))
        x = fourier.irfft(x, axis=axes[-1], size=sizes[-1])
    x = ops.conj(x) if kind == "ihfft" else x
    if norm == "ortho":
        return x / prod(sizes) ** 0.5
    return x / prod(sizes) if (norm == "forward") != kind.startswith("i") else x


def _family(kind: str, summary: str) -> list[Callable[..., Tensor]]:
    """The transform along one axis, along two, and along any."""

    def one(
        x: Tensor,
        n: IntLike | None = None,
        axis: IntLike | None = -1,
        norm: str | None = "backward",
        name: str | None = None,
    ) -> Tensor:
        return _transform(
            x, None if n is None else [n], [-1 if axis is None else axis], norm, kind, kind
        )

    def two(
        x: Tensor,
        s: IntsLike | None = None,
        axes: IntsLike | None = (-2, -1),
        norm: str | None = "backward",
        name: str | None = None,
    ) -> Tensor:
        if len(axes := (-2, -1) if axes is None else integers(axes)) != 2:
            raise InvalidArgument(f"{kind}2: needs two axes, got {list(axes)}")
        return _transform(x, s, axes, norm, kind, f"{kind}2")

    def many(
        x: Tensor,
        s: IntsLike | None = None,
        axes: IntsLike | None = None,
        norm: str | None = "backward",
        name: str | None = None,
    ) -> Tensor:
        return _transform(x, s, axes, norm, kind, f"{kind}n")

    family: list[Any] = [one, two, many]
    for function, suffix, where in zip(
        family, ("", "2", "n"), ("one axis", "two axes", "`axes`, by default all"), strict=True
    ):
        function.__name__ = function.__qualname__ = kind + suffix
        function.__doc__ = f"{summary}, along {where}."
    return list(map(spellings, family))


fft, fft2, fftn = _family("fft", "The spectrum of a signal")
ifft, ifft2, ifftn = _family("ifft", "The signal that has a spectrum")
rfft, rfft2, rfftn = _family("rfft", "Half the spectrum of a real signal")
irfft, irfft2, irfftn = _family("irfft", "The real signal for half a spectrum")
hfft, hfft2, hfftn = _family("hfft", "The real spectrum for half a Hermitian signal")
ihfft, ihfft2, ihfftn = _family("ihfft", "Half the Hermitian signal that has a real spectrum")


def _frequencies(cycles: Tensor, n: int, d: Any, dtype: Any) -> Tensor:
    if n * d == 0:
        raise InvalidArgument(f"fftfreq: n and d must not be zero, got {n} and {d}")
    return ops.cast(ops.cast(cycles, dtypes.FLOAT64) / (n * d), dtypes.to_numpy(dtype))


@spellings(creates=True)
def fftfreq(
    n: IntLike, d: NumberLike = 1.0, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """The frequency of each result of `fft`: zero, the positive ones, then the negative ones.

    Args:
        n: The number of samples.
    """
    k = ops.arange(shape=(n := integer(n),))
    return _frequencies(ops.where(2 * k < n, k, k - n), n, d, dtype)


@spellings(creates=True)
def rfftfreq(
    n: IntLike, d: NumberLike = 1.0, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """The frequency of each of the `n // 2 + 1` results of `rfft`.

    Args:
        n: The number of samples.
    """
    return _frequencies(ops.arange(shape=((n := integer(n)) // 2 + 1,)), n, d, dtype)


def _shifted(x: Tensor, axes: Any, sign: int, caller: str) -> Tensor:
    axes = axes_of(axes, x.ndim, caller)
    return roll(x, [sign * (x._shape[axis] // 2) for axis in axes] or 0, axes)


@spellings
def fftshift(x: Tensor, axes: IntsLike | None = None, name: str | None = None) -> Tensor:
    """A spectrum with frequency zero moved to the middle.

    Args:
        axes: The axis or axes to shift along. None means all.
    """
    return _shifted(x, axes, 1, "fftshift")


@spellings
def ifftshift(x: Tensor, axes: IntsLike | None = None, name: str | None = None) -> Tensor:
    """Undoes `fftshift`.

    Args:
        axes: The axis or axes to shift along. None means all.
    """
    return _shifted(x, axes, -1, "ifftshift")


_explain(globals())
