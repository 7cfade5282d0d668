# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

def fft(x: Tensor = ..., n: Any = None, axis: _builtins.int = -1, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The spectrum of a signal, along one axis.'
def fft2(x: Tensor = ..., s: Any = None, axes: Any = ..., norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The spectrum of a signal, along two axes.'
def fftfreq(n: _builtins.int, d: _builtins.float = 1.0, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The frequency of each result of `fft`, for `n` samples that lie `d` apart.'
def fftn(x: Tensor = ..., s: Any = None, axes: Any = None, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The spectrum of a signal, along `axes`, by default all.'
def fftshift(x: Tensor = ..., axes: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A spectrum with frequency zero moved to the middle.'
def hfft(x: Tensor = ..., n: Any = None, axis: _builtins.int = -1, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real spectrum for half a Hermitian signal, along one axis.'
def hfft2(x: Tensor = ..., s: Any = None, axes: Any = ..., norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real spectrum for half a Hermitian signal, along two axes.'
def hfftn(x: Tensor = ..., s: Any = None, axes: Any = None, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real spectrum for half a Hermitian signal, along `axes`, by default all.'
def ifft(x: Tensor = ..., n: Any = None, axis: _builtins.int = -1, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The signal that has a spectrum, along one axis.'
def ifft2(x: Tensor = ..., s: Any = None, axes: Any = ..., norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The signal that has a spectrum, along two axes.'
def ifftn(x: Tensor = ..., s: Any = None, axes: Any = None, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The signal that has a spectrum, along `axes`, by default all.'
def ifftshift(x: Tensor = ..., axes: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Undoes `fftshift`.'
def ihfft(x: Tensor = ..., n: Any = None, axis: _builtins.int = -1, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Half the Hermitian signal that has a real spectrum, along one axis.'
def ihfft2(x: Tensor = ..., s: Any = None, axes: Any = ..., norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Half the Hermitian signal that has a real spectrum, along two axes.'
def ihfftn(x: Tensor = ..., s: Any = None, axes: Any = None, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Half the Hermitian signal that has a real spectrum, along `axes`, by default all.'
def irfft(x: Tensor = ..., n: Any = None, axis: _builtins.int = -1, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real signal for half a spectrum, along one axis.'
def irfft2(x: Tensor = ..., s: Any = None, axes: Any = ..., norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real signal for half a spectrum, along two axes.'
def irfftn(x: Tensor = ..., s: Any = None, axes: Any = None, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The real signal for half a spectrum, along `axes`, by default all.'
def rfft(x: Tensor = ..., n: Any = None, axis: _builtins.int = -1, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Half the spectrum of a real signal, along one axis.'
def rfft2(x: Tensor = ..., s: Any = None, axes: Any = ..., norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Half the spectrum of a real signal, along two axes.'
def rfftfreq(n: _builtins.int, d: _builtins.float = 1.0, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The frequency of each result of `rfft`, for `n` samples that lie `d` apart.'
def rfftn(x: Tensor = ..., s: Any = None, axes: Any = None, norm: _builtins.str = 'backward', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Half the spectrum of a real signal, along `axes`, by default all.'
