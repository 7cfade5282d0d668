"""The mel scale, and the matrices that lead from a spectrum to a cepstrum."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._typing import DTypeLike
from oarlock.tensor.construction import to_tensor

__all__ = [
    "compute_fbank_matrix",
    "create_dct",
    "fft_frequencies",
    "hz_to_mel",
    "mel_frequencies",
    "mel_to_hz",
    "power_to_db",
]

# Slaney's scale is linear up to a knee, and logarithmic above it.
_HZ_PER_MEL, _KNEE_HZ, _KNEE_MEL, _LOG_STEP = 200 / 3, 1000.0, 15.0, math.log(6.4) / 27
_HTK_HZ, _HTK_MELS = 700.0, 2595 / math.log(10)


def _functions(x: Any) -> Any:
    """Numbers and arrays stay on the host, also while a graph is built."""
    return ops if isinstance(x, Tensor) else np


def _plain(x: Any) -> Any:
    return x if isinstance(x, Tensor) or x.ndim else float(x)


def hz_to_mel(freq: float | np.floating | np.ndarray | Tensor, htk: bool = False) -> Any:
    """The frequency `freq`, a number or a tensor of them, in mels."""
    xp = _functions(freq)
    if htk:
        return _plain(_HTK_MELS * xp.log(1 + freq / _HTK_HZ))
    above = _KNEE_MEL + xp.log(xp.maximum(freq / _KNEE_HZ, 1.0)) / _LOG_STEP
    return _plain(xp.where(freq > _KNEE_HZ, above, freq / _HZ_PER_MEL))


def mel_to_hz(mel: float | np.floating | np.ndarray | Tensor, htk: bool = False) -> Any:
    """The pitch `mel`, a number or a tensor of them, in Hz."""
    xp = _functions(mel)
    if htk:
        return _plain(_HTK_HZ * (xp.exp(mel / _HTK_MELS) - 1))
    above = _KNEE_HZ * xp.exp(_LOG_STEP * (mel - _KNEE_MEL))
    return _plain(xp.where(mel > _KNEE_MEL, above, mel * _HZ_PER_MEL))


def _even_in_mels(count: int, low: float, high: float, htk: bool) -> np.ndarray:
    ends = hz_to_mel(float(low), htk), hz_to_mel(float(high), htk)
    return mel_to_hz(np.linspace(*ends, count), htk)


def mel_frequencies(
    n_mels: int = 64,
    f_min: float = 0.0,
    f_max: float = 11025.0,
    htk: bool = False,
    dtype: DTypeLike = "float32",
) -> Tensor:
    """Frequencies in Hz that are evenly spaced in mels.

    Args:
        n_mels: How many.
        f_max: The highest frequency, in Hz.
    """
    return to_tensor(_even_in_mels(n_mels, f_min, f_max, htk), dtype)


def fft_frequencies(sr: int, n_fft: int, dtype: DTypeLike = "float32") -> Tensor:
    """As many frequencies as a real FFT gives, from zero to half of the sample rate."""
    return to_tensor(np.linspace(0, sr / 2, 1 + n_fft // 2), dtype)


def compute_fbank_matrix(
    sr: int,
    n_fft: int,
    n_mels: int = 64,
    f_min: float = 0.0,
    f_max: float | None = None,
    htk: bool = False,
    norm: str | float | None = "slaney",
    dtype: DTypeLike = "float32",
) -> Tensor:
    """Triangular filters that are evenly spaced in mels, as `[n_mels, n_fft // 2 + 1]`."""
    corners = _even_in_mels(n_mels + 2, f_min, sr / 2 if f_max is None else f_max, htk)[:, None]
    low, peak, high = corners[:-2], corners[1:-1], corners[2:]
    hz = np.linspace(0, sr / 2, 1 + n_fft // 2)
    filters = np.minimum((hz - low) / (peak - low), (high - hz) / (high - peak)).clip(0)
    if norm == "slaney":
        filters *= 2 / (high - low)
    elif isinstance(norm, int | float):
        filters /= np.linalg.norm(filters, norm, 1, keepdims=True).clip(1e-12)
    return to_tensor(filters, dtype)


def create_dct(
    n_mfcc: int, n_mels: int, norm: str | None = "ortho", dtype: DTypeLike = "float32"
) -> Tensor:
    """The `[n_mels, n_mfcc]` matrix of the discrete cosine transform of type II.

    Args:
        norm: "ortho" makes its columns orthonormal. None gives twice the cosines.
    """
    if norm not in ("ortho", None):
        raise FailedCheck(f"norm must be 'ortho' or None, got {norm!r}")
    orders = np.arange(n_mfcc)
    cosines = np.cos(np.pi / n_mels * np.outer(np.arange(n_mels) + 0.5, orders))
    return to_tensor(cosines * (np.sqrt((1 + (orders > 0)) / n_mels) if norm else 2), dtype)


def power_to_db(
    spect: Tensor, ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = 80.0
) -> Tensor:
    """The powers `spect` in decibels: `10 * log10(spect / ref_value)`."""
    if min(amin, ref_value) <= 0 or (top_db or 0) < 0:
        raise InvalidArgument(
            "needs a positive amin and ref_value, and a top_db that is not negative, "
            f"got {amin}, {ref_value} and {top_db}"
        )
    levels = 10 * ops.maximum(spect, amin).log10() - 10 * math.log10(max(ref_value, amin))
    return levels if top_db is None else ops.maximum(levels, levels.max() - top_db)


publish(globals(), __all__)
