# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

def istft(x: Tensor = ..., n_fft: _builtins.int = ..., hop_length: _builtins.int | None = None, win_length: _builtins.int | None = None, window: Tensor | None = None, center: _builtins.bool = True, normalized: _builtins.bool = False, onesided: _builtins.bool = True, length: _builtins.int | None = None, return_complex: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The signal whose `stft` is closest to `x`. The windows must leave no sample uncovered.'
def stft(x: Tensor = ..., n_fft: _builtins.int = ..., hop_length: _builtins.int | None = None, win_length: _builtins.int | None = None, window: Tensor | None = None, center: _builtins.bool = True, pad_mode: _builtins.str = 'reflect', normalized: _builtins.bool = False, onesided: _builtins.bool | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The spectra of overlapping windows of one signal or a batch: `[..., frequencies, frames]`.'
