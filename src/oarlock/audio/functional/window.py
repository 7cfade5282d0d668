"""Windows for spectral analysis. Each shape takes at least 2 points, and is symmetric.

Shared arguments:
    win_length, window_length: The number of points.
    fftbins, periodic: Whether the window is periodic, as spectra want it: the symmetric one of one
        more point, without its last.
    layout: Has no effect: a window is dense.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike
from oarlock.tensor._arguments import integer
from oarlock.tensor._spellings import spellings
from oarlock.tensor.construction import to_tensor

Window = str | tuple[Any, ...]


def _from_middle(count: int) -> np.ndarray:
    return np.abs(np.arange(count) - (count - 1) / 2)


def _cosines(count: int, weights: Sequence[float]) -> np.ndarray:
    angles = np.outer(np.linspace(-np.pi, np.pi, count), np.arange(len(weights)))
    return np.cos(angles) @ np.asarray(weights)


def _bohman(count: int) -> np.ndarray:
    x = np.abs(np.linspace(-1, 1, count))
    return np.where(x < 1, (1 - x) * np.cos(np.pi * x) + np.sin(np.pi * x) / np.pi, 0)


def _exponential(count: int, center: float | None = None, tau: float = 1.0) -> np.ndarray:
    return np.exp(
        -(_from_middle(count) if center is None else abs(np.arange(count) - center)) / tau
    )


def _tukey(count: int, alpha: float = 0.5) -> np.ndarray:
    if alpha <= 0:
        return np.ones(count)
    from_edge = 1 - np.abs(np.linspace(-1, 1, count))
    return 0.5 - 0.5 * np.cos(np.pi * np.minimum(from_edge / min(alpha, 1), 1))


def _taylor(count: int, nbar: int = 4, sll: float = 30, norm: bool = True) -> np.ndarray:
    """`nbar` side lobes of nearly one height, `sll` decibels below the main one."""
    spread, orders = (np.arccosh(10 ** (sll / 20)) / np.pi) ** 2, np.arange(1, nbar)
    zeros = nbar**2 * (spread + (orders - 0.5) ** 2) / (spread + (nbar - 0.5) ** 2)
    squares = orders[:, None] ** 2
    others = (1 - squares / orders**2 + np.eye(nbar - 1)).prod(1)
    weights = -((-1.0) ** orders) * (1 - squares / zeros).prod(1) / others
    window = 1 + np.cos(2 * np.pi / count * np.outer(_from_middle(count), orders)) @ weights
    return window / (1 + weights.sum()) if norm else window


_SHAPES: dict[str, Callable[..., np.ndarray]] = {
    "bartlett": np.bartlett,
    "blackman": np.blackman,
    "bohman": _bohman,
    "cosine": lambda count: np.cos(np.pi * _from_middle(count) / count),
    "exponential": _exponential,
    "gaussian": lambda count, std: np.exp(-0.5 * (_from_middle(count) / std) ** 2),
    "general_cosine": _cosines,
    "general_gaussian": lambda count, p, std: np.exp(-0.5 * (_from_middle(count) / std) ** (2 * p)),
    "general_hamming": lambda count, alpha: _cosines(count, [alpha, 1 - alpha]),
    "hamming": np.hamming,
    "hann": np.hanning,
    "kaiser": np.kaiser,
    "nuttall": lambda count: _cosines(count, [0.3635819, 0.4891775, 0.1365995, 0.0106411]),
    "taylor": _taylor,
    "triang": lambda count: 1 - 2 * _from_middle(count) / (count + count % 2),
    "tukey": _tukey,
}


def get_window(
    window: Window, win_length: int, fftbins: bool = True, dtype: DTypeLike | None = "float64"
) -> Tensor:
    """A window by its name, as a vector."""
    name, *parameters = window if isinstance(window, tuple) else (window,)
    if not isinstance(name, str) or name not in _SHAPES:
        raise InvalidArgument(f"get_window: the windows are {', '.join(_SHAPES)}, got {name!r}")
    if win_length < 0 or (count := int(win_length)) != win_length:
        raise InvalidArgument(f"get_window: needs a whole number of points, got {win_length}")
    if name == "exponential" and (not parameters or (not fftbins and parameters[0] is not None)):
        raise InvalidArgument(
            "get_window: needs ('exponential', center, tau), centred if symmetric"
        )
    try:
        points = _SHAPES[name](max(count, 2) + bool(fftbins), *parameters)
    except TypeError:
        raise InvalidArgument(
            f"get_window: {name} needs other parameters, got {window!r}"
        ) from None
    return to_tensor(points[:count] if count > 1 else np.ones(count), dtypes.to_numpy(dtype))


def _named(window: Any, length: Any, periodic: bool, dtype: Any) -> Tensor:
    return get_window(window, integer(length), periodic, dtype or "float32")


def _without_parameters(name: str) -> Callable[..., Tensor]:
    def window(
        window_length: int,
        periodic: bool = True,
        *,
        dtype: DTypeLike | None = "float32",
        layout: object = None,
    ) -> Tensor:
        return _named(name, window_length, periodic, dtype)

    window.__name__ = window.__qualname__ = f"{name}_window"
    window.__doc__ = f"`audio.functional.get_window({name!r})`, as PyTorch spells it."
    return spellings(window, creates=True)


bartlett_window = _without_parameters("bartlett")
blackman_window = _without_parameters("blackman")
hann_window = _without_parameters("hann")


@spellings(creates=True)
def hamming_window(
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    *,
    dtype: DTypeLike | None = "float32",
    layout: object = None,
) -> Tensor:
    """`alpha - beta * cos` over one turn."""
    return _named(("general_cosine", [alpha, beta]), window_length, periodic, dtype)


@spellings(creates=True)
def kaiser_window(
    window_length: int,
    periodic: bool = True,
    beta: float = 12.0,
    *,
    dtype: DTypeLike | None = "float32",
    layout: object = None,
) -> Tensor:
    """Kaiser's window, which narrows as `beta` grows."""
    return _named(("kaiser", beta), window_length, periodic, dtype)
