"""Short-time Fourier transforms, and the framing that they rest on.

Shared arguments:
    n_fft: The number of samples in a frame, which is the length of each transform.
    hop_length: The samples from the start of one frame to the next. None means `n_fft // 4`.
    win_length: The length of `window`, which is centred in the frame among zeros. None means
        `n_fft`.
    window: A vector of weights for the samples of a frame. None means ones.
    center: Whether the signal has `n_fft // 2` samples of padding at each end, so that frame t is
        centred on sample `t * hop_length`.
    normalized: Whether the spectra are divided by the square root of `n_fft`.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock import fft
from oarlock._core import dtypes
from oarlock._core.docstrings import explain as _explain
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock._fused.padding import continued
from oarlock._ops.complex_parts import real
from oarlock._ops.selection import add_along
from oarlock.tensor._spellings import spellings
from oarlock.tensor.layout import fresh
from oarlock.tensor.manipulation import ravel
from oarlock.tensor.views import unfold

__all__ = ["istft", "stft"]


def _check_framing(hop_length: int, axis: int, caller: str) -> None:
    if hop_length < 1 or axis not in (0, -1):
        raise FailedCheck(
            f"{caller}: needs a positive hop and axis 0 or -1, got {hop_length}, {axis}"
        )


def frame(
    x: Tensor, frame_length: int, hop_length: int, axis: int = -1, name: str | None = None
) -> Tensor:
    """Frames of `frame_length` samples, each `hop_length` after the one before.

    With `axis` -1, a signal `[..., samples]` gives `[..., frame_length, count]`. With `axis` 0,
    `[samples, ...]` gives `[count, frame_length, ...]`.
    """
    _check_framing(hop_length, axis, "frame")
    frames = unfold(x, axis, frame_length, hop_length)
    return fresh(ops.swap_axes(frames) if axis else ops.move_axis(frames, -1, 1))


def overlap_add(x: Tensor, hop_length: int, axis: int = -1, name: str | None = None) -> Tensor:
    """The sum of frames laid out as `frame` gives them, each `hop_length` after the last."""
    _check_framing(hop_length, axis, "overlap_add")
    if x.ndim < 2:
        raise FailedCheck(f"overlap_add: needs two axes or more, got shape {list(x._shape)}")
    at = x.ndim - 2 if axis else 0
    x = ops.swap_axes(x) if axis else x
    before, (count, length), after = x._shape[:at], x._shape[at : at + 2], x._shape[at + 2 :]
    places = ravel(ops.arange(shape=(count, 1)) * hop_length + ops.arange(shape=(length,)))
    values = ops.reshape(x, shape=(*before, count * length, *after))
    return fresh(
        add_along(values, places, at, (*before, (count - 1) * hop_length + length, *after))
    )


def _padded(x: Tensor, before: int, total: int) -> Tensor:
    index = (*[slice(None)] * (x.ndim - 1), slice(before, before + x._shape[-1]))
    return ops.pad_slice(x, index=index, shape=(*x._shape[:-1], total))


def _window(window: Any, length: int | None, n_fft: int, like: Tensor, caller: str) -> Tensor:
    """The window in the middle of `n_fft` points, as a column."""
    length = n_fft if length is None else length
    if window is None:
        window = ops.full(shape=(length,), value=1, dtype=dtypes.real_part(like._dtype))
    if not 0 < length <= n_fft or differ(window._shape, (length,)):
        raise FailedCheck(
            f"{caller}: needs a window of win_length in [1, {n_fft}], got {list(window._shape)} "
            f"for {length}"
        )
    return ops.insert_axes(_padded(window, (n_fft - length) // 2, n_fft), (1,))


def _centred(x: Tensor, margin: int, mode: str) -> Tensor:
    size = x._shape[-1]
    if mode == "constant":
        return _padded(x, margin, size + 2 * margin)
    if mode != "reflect" or (known(size) and margin >= size):
        raise FailedCheck(
            f"stft: needs pad_mode 'constant', or 'reflect' with more than {margin} samples, "
            f"got {mode!r} with {size}"
        )
    return continued(x, margins=(*[(0, 0)] * (x.ndim - 1), (margin, margin)), mode=mode)


@spellings
def stft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """The spectra of overlapping frames of a signal, as complex `[..., frequencies, frames]`.

    Args:
        x: One signal `[samples]`, or a batch `[batch, samples]`.
        pad_mode: What the padding of `center` holds: "reflect" for the mirrored signal, or
            "constant" for zeros.
        onesided: Whether to keep only the `n_fft // 2 + 1` frequencies from zero up, which needs a
            real signal and window. None does so if they are real.
    """
    if x.ndim not in (1, 2):
        raise FailedCheck(f"stft: needs a signal or a batch of them, got shape {list(x._shape)}")
    weights = _window(window, win_length, n_fft, x, "stft")
    x = _centred(x, n_fft // 2, pad_mode) if center else x
    hop = n_fft // 4 if hop_length is None else hop_length
    _check_framing(hop, -1, "frame")
    frames = unfold(x, -1, n_fft, hop) * ravel(weights)
    is_complex = frames._dtype.kind == "c"
    if onesided and is_complex:
        raise FailedCheck("stft: onesided needs a real signal and window, got complex numbers")
    transform = fft.rfft if (not is_complex if onesided is None else onesided) else fft.fft
    return ops.swap_axes(transform(frames, norm="ortho" if normalized else "backward"))


@spellings
def istft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool = True,
    length: int | None = None,
    return_complex: bool = False,
    name: str | None = None,
) -> Tensor:
    """The signal whose `stft` is closest to `x`. The windows must leave no sample uncovered.

    Args:
        x: Complex spectra, `[frequencies, frames]` or a batch of them.
        center: Whether `stft` padded the signal. The padding is then cut off.
        onesided: Whether `x` holds only the `n_fft // 2 + 1` frequencies from zero up.
        length: The number of samples to keep at most. None keeps all.
        return_complex: Whether the signal is complex, which needs `onesided=False`.
    """
    bins = n_fft // 2 + 1 if onesided else n_fft
    if x.ndim not in (2, 3) or x._dtype.kind != "c" or differ(x._shape[-2], bins):
        raise FailedCheck(
            f"istft: needs complex spectra of {bins} frequencies, got {x._dtype}{list(x._shape)}"
        )
    weights = _window(window, win_length, n_fft, x, "istft")
    if onesided if return_complex else weights._dtype.kind == "c":
        raise FailedCheck(
            "istft: a complex window needs return_complex, which needs onesided=False"
        )
    hop, norm = n_fft // 4 if hop_length is None else hop_length, "ortho" if normalized else None
    frames = (fft.irfft if onesided else fft.ifft)(x, n_fft, -2, norm)
    signal = overlap_add((frames if return_complex else real(frames)) * weights, hop)
    cover = overlap_add(ops.broadcast_to(weights * weights, shape=(n_fft, x._shape[-1])), hop)
    start = n_fft // 2 if center else 0
    stop = (-start or None) if length is None else start + length
    signal, cover = signal[..., start:stop], cover[start:stop]
    gaps = (abs(cover) < 1e-11)._lowest().sum()._number()
    if known(gaps) and gaps:
        raise FailedCheck(f"istft: the windows must cover every sample, but {gaps} are left out")
    return signal / cover


_explain(globals())
