"""Layers from waveforms [batch, time] to features [batch, bands, frames].

Shared arguments:
    hop_length: The samples from one frame to the next. None means `n_fft // 4`.
    win_length: The samples in the window, at most `n_fft`. None means that many.
    power: The exponent on the magnitudes: 1 for amplitude, or 2 for power.
    center: Whether both ends are padded, so that frame `t` is centred on sample `t * hop_length`.
    pad_mode: What they are padded with: "reflect", or "constant" for zeros.
    dtype: The float type of the window and the filters, which should be that of the input.
"""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock._typing import DTypeLike
from oarlock.audio import functional
from oarlock.audio.functional.window import Window
from oarlock.nn.layer.layers import Layer
from oarlock.signal import stft

__all__ = ["MFCC", "LogMelSpectrogram", "MelSpectrogram", "Spectrogram"]


class Spectrogram(Layer):
    """The magnitudes of `signal.stft`: `[batch, time]` gives `[batch, n_fft // 2 + 1, frames]`."""

    def __init__(
        self,
        n_fft: int = 512,
        hop_length: int | None = 512,
        win_length: int | None = None,
        window: Window = "hann",
        power: float = 1.0,
        center: bool = True,
        pad_mode: str = "reflect",
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        if power <= 0:
            raise FailedCheck(f"Spectrogram: power must be positive, got {power}")
        length = n_fft if win_length is None else win_length
        self.power = power
        self._frames, self._edges = (n_fft, hop_length, length), (center, pad_mode)
        self.register_buffer("fft_window", functional.get_window(window, length, dtype=dtype))

    def forward(self, x: Tensor) -> Tensor:
        return stft(x, *self._frames, self.fft_window, *self._edges).abs() ** self.power


class MelSpectrogram(Layer):
    """A `Spectrogram` through the filters of `compute_fbank_matrix`: `[batch, n_mels, frames]`."""

    def __init__(
        self,
        sr: int = 22050,
        n_fft: int = 2048,
        hop_length: int | None = 512,
        win_length: int | None = None,
        window: Window = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float | None = "slaney",
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        self._spectrogram = Spectrogram(
            n_fft, hop_length, win_length, window, power, center, pad_mode, dtype
        )
        self.n_mels, self.f_min, self.f_max, self.htk, self.norm = n_mels, f_min, f_max, htk, norm
        bands = n_mels, f_min, sr // 2 if f_max is None else f_max, htk, norm
        self.register_buffer(
            "fbank_matrix", functional.compute_fbank_matrix(sr, n_fft, *bands, dtype)
        )

    def forward(self, x: Tensor) -> Tensor:
        return self.fbank_matrix @ self._spectrogram(x)


class LogMelSpectrogram(Layer):
    """A `MelSpectrogram` in decibels, by `power_to_db`."""

    def __init__(
        self,
        sr: int = 22050,
        n_fft: int = 512,
        hop_length: int | None = None,
        win_length: int | None = None,
        window: Window = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float | None = "slaney",
        ref_value: float = 1.0,
        amin: float = 1e-10,
        top_db: float | None = None,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        frames = n_fft, hop_length, win_length, window, power, center, pad_mode
        self._melspectrogram = MelSpectrogram(sr, *frames, n_mels, f_min, f_max, htk, norm, dtype)
        self.ref_value, self.amin, self.top_db = ref_value, amin, top_db

    def forward(self, x: Tensor) -> Tensor:
        powers = self._melspectrogram(x)
        return functional.power_to_db(powers, self.ref_value, self.amin, self.top_db)


class MFCC(Layer):
    """The first `n_mfcc` cosine coefficients of each frame of a `LogMelSpectrogram`."""

    def __init__(
        self,
        sr: int = 22050,
        n_mfcc: int = 40,
        n_fft: int = 512,
        hop_length: int | None = None,
        win_length: int | None = None,
        window: Window = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float | None = "slaney",
        ref_value: float = 1.0,
        amin: float = 1e-10,
        top_db: float | None = None,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        if n_mfcc > n_mels:
            raise FailedCheck(f"MFCC: n_mfcc must be at most n_mels, {n_mels}, got {n_mfcc}")
        frames = n_fft, hop_length, win_length, window, power, center, pad_mode
        bands, levels = (n_mels, f_min, f_max, htk, norm), (ref_value, amin, top_db)
        self._log_melspectrogram = LogMelSpectrogram(sr, *frames, *bands, *levels, dtype)
        self.register_buffer("dct_matrix", functional.create_dct(n_mfcc, n_mels, dtype=dtype))

    def forward(self, x: Tensor) -> Tensor:
        return ops.swap_axes(self.dct_matrix) @ self._log_melspectrogram(x)


_explain(globals())
