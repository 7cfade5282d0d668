"""WAV files of 16-bit samples, through Python's `wave`.

Shared arguments:
    filepath: The name of a file, or an open binary file.
    channels_first: Whether the samples are `[channels, time]`, rather than `[time, channels]`.
"""

from __future__ import annotations

import contextlib
import dataclasses
import os
import wave
from collections.abc import Iterator
from typing import Any

import numpy as np

from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument, Unsupported
from oarlock.framework.io import File, writing_to
from oarlock.tensor.construction import to_tensor

__all__ = ["get_current_backend", "list_available_backends", "set_backend"]

_BACKEND = "wave_backend"
_FULL_SCALE = 2**15


@dataclasses.dataclass
class AudioInfo:
    """What the header of a file says. `num_samples` counts those of one channel."""

    sample_rate: int
    num_samples: int
    num_channels: int
    bits_per_sample: int
    encoding: str


def list_available_backends() -> list[str]:
    """The one way to read files."""
    return [_BACKEND]


def get_current_backend() -> str:
    """The one way to read files."""
    return _BACKEND


def set_backend(backend_name: str) -> None:
    """Choose how files are read. `backend_name` must be "wave_backend"."""
    if backend_name != _BACKEND:
        raise Unsupported(f"set_backend: there is only {_BACKEND!r}, got {backend_name!r}")


@contextlib.contextmanager
def _opened(filepath: Any) -> Iterator[wave.Wave_read]:
    try:
        with wave.open(filepath if hasattr(filepath, "read") else os.fsdecode(filepath)) as file:
            yield file
    except (wave.Error, EOFError) as error:
        raise Unsupported(
            f"cannot read {filepath!r} ({str(error) or 'it ends early'}): only WAV files of 16-bit "
            "PCM are supported; the package soundfile reads others"
        ) from None


def info(filepath: File) -> AudioInfo:
    """The header of a WAV file."""
    with _opened(filepath) as file:
        sizes = file.getframerate(), file.getnframes(), file.getnchannels()
        return AudioInfo(*sizes, 8 * file.getsampwidth(), "PCM_S")


def load(
    filepath: File,
    frame_offset: int = 0,
    num_frames: int = -1,
    normalize: bool = True,
    channels_first: bool = True,
) -> tuple[Tensor, int]:
    """The samples of a WAV file in float32, and their rate.

    Args:
        frame_offset: The moment to start at, in samples of one channel.
        num_frames: How many of those to read. -1 reads to the end.
        normalize: Whether to scale the 16-bit integers to [-1, 1).
    """
    with _opened(filepath) as file:
        channels, rate, length = file.getnchannels(), file.getframerate(), file.getnframes()
        if file.getsampwidth() != 2:
            raise wave.Error(f"its samples have {8 * file.getsampwidth()} bits")
        file.setpos(range(length)[frame_offset:].start)
        data = file.readframes(length if num_frames < 0 else num_frames)
    whole = len(data) // (2 * channels) * channels  # a recording may be cut off within a frame
    samples = np.frombuffer(data, "int16", whole).reshape(-1, channels).astype("float32")
    samples = samples / _FULL_SCALE if normalize else samples
    return to_tensor(samples.T if channels_first else samples), rate


def save(
    filepath: File,
    src: Tensor,
    sample_rate: int,
    channels_first: bool = True,
    encoding: str | None = None,
    bits_per_sample: int | None = 16,
) -> None:
    """Write a WAV file.

    Args:
        src: The samples, 2-D. Floats are clipped to [-1, 1), and integers to 16 bits.
        encoding: None, or "PCM_S", "PCM16" or "PCM_16", which all mean the same.
        bits_per_sample: Must be 16 or None.
    """
    if src.ndim != 2:
        raise FailedCheck(f"save: needs channels and time, got shape {list(src._shape)}")
    if bits_per_sample not in (None, 16) or encoding not in (None, "PCM_S", "PCM16", "PCM_16"):
        raise InvalidArgument(f"save: needs 16-bit PCM, got {bits_per_sample} bits of {encoding}")
    samples = src.astype("float64").numpy() * (_FULL_SCALE if src.is_floating_point() else 1)
    samples = (samples.T if channels_first else samples).clip(-_FULL_SCALE, _FULL_SCALE - 1)
    if not 0 < samples.shape[1] < 2**15 or sample_rate <= 0:
        raise InvalidArgument(f"save: cannot write {samples.shape[1]} channels at {sample_rate} Hz")
    with writing_to(filepath) as target, wave.open(target, "wb") as file:
        file.setparams((samples.shape[1], 2, sample_rate, len(samples), "NONE", ""))
        file.writeframes(samples.astype("int16").tobytes())


_explain(globals())
