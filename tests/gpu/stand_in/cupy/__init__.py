"""A strict stand-in for CuPy with two cards, whose arrays are NumPy's in disguise.

It has only names that CuPy has, with no more parameters than CuPy's take: `check_cupy.py` compares
them. Its arrays neither mix with NumPy's nor turn into them. Raw kernels really run, compiled by
the host's C++ compiler. `_counts` tells a test what a real card would have had to do.
"""

import types as _types

import numpy as _np

from cupy import _array, _cublas, cuda
from cupy._array import ndarray, ufunc
from cupy._raw import RawModule
from cupy.cuda import _counts

__version__ = "14.0.0"
cuda.cublas = _cublas

_UFUNCS = """
    abs absolute add arccos arccosh arcsin arcsinh arctan arctan2 arctanh bitwise_and bitwise_or
    bitwise_xor ceil conjugate copysign cos cosh divide equal exp expm1 floor floor_divide frexp gcd
    fmax fmod
    greater greater_equal hypot invert isfinite isinf isnan lcm left_shift less less_equal log log10
    log1p log2 logaddexp matmul maximum minimum multiply negative nextafter not_equal power
    remainder right_shift rint sign signbit sin sinh sqrt square subtract tan tanh trunc
"""
globals().update({name: ufunc(getattr(_np, name)) for name in _UFUNCS.split()})
globals().update(
    _array.functions(
        _np,
        """
        any(a, axis=None, out=None, keepdims=False)
        arange(start, stop=None, step=1, dtype=None)
        argmax(a, axis=None, *, keepdims=False)
        argmin(a, axis=None, *, keepdims=False)
        argsort(a, axis=-1, kind=None)
        ascontiguousarray(a, dtype=None)
        bincount(x)
        broadcast_arrays(*args)
        broadcast_to(array, shape)
        clip(a, a_min, a_max)
        concatenate(tup, axis=0)
        copyto(dst, src, casting='same_kind')
        cumprod(a, axis=None, dtype=None)
        cumsum(a, axis=None, dtype=None)
        empty_like(prototype)
        eye(N, *, dtype=float)
        flip(a, axis=None)
        full(shape, fill_value, dtype=None)
        isin(element, test_elements)
        lexsort(keys)
        max(a, axis=None, out=None, keepdims=False)
        may_share_memory(a, b)
        min(a, axis=None, out=None, keepdims=False)
        moveaxis(a, source, destination)
        nonzero(a)
        ones(shape, dtype=float)
        prod(a, axis=None, dtype=None, out=None, keepdims=False)
        searchsorted(a, v, side='left')
        size(a)
        split(ary, indices_or_sections, axis=0)
        stack(tup, axis=0)
        sum(a, axis=None, dtype=None, out=None, keepdims=False)
        take(a, indices, axis=None)
        take_along_axis(a, indices, axis)
        tile(A, reps)
        where(condition, x, y)
        zeros(shape, dtype=float)
        zeros_like(a, dtype=None, *, shape=None)
        """,
    )
)
fft = _types.SimpleNamespace(
    **_array.functions(
        _np.fft,
        """
        fft(a, n=None, axis=-1, norm=None)
        ifft(a, n=None, axis=-1, norm=None)
        irfft(a, n=None, axis=-1, norm=None)
        rfft(a, n=None, axis=-1, norm=None)
        """,
    )
)
linalg = _types.SimpleNamespace(
    **_array.functions(
        _np.linalg,
        """
        cholesky(a)
        det(a)
        eig(a)
        eigh(a, UPLO='L')
        inv(a)
        qr(a, mode='reduced')
        slogdet(a)
        solve(a, b)
        svd(a, full_matrices=True, compute_uv=True)
        """,
    )
)


class _XORWOW:
    def __init__(self, seed=None, *, size=-1):
        assert size < 0 or size % 256 == 0, "CuPy would read beyond its states"
        _counts["states"] += 2048 * cuda._PROCESSORS if size < 0 else size
        self._seed = seed


def _generator(bit_generator):
    methods = """
        binomial(n, p, size=None)
        poisson(lam=1.0, size=None)
        standard_gamma(shape, size=None)
    """
    own = _np.random.default_rng(bit_generator._seed)
    return _types.SimpleNamespace(**_array.functions(own, methods))


random = _types.SimpleNamespace(Generator=_generator, XORWOW=_XORWOW)


def empty(shape, dtype=float):
    """Full of NaN, or of -1, so that an element that no kernel writes shows."""
    out = _np.empty(shape, dtype)
    out.reshape(-1).view("uint8")[...] = 255
    return _array.allocated(out)


def array(obj, dtype=None, copy=True, order="K", *, blocking=False):
    _counts["uploads"] += not isinstance(obj, ndarray)
    _counts["waits"] += blocking
    return _array.allocated(_np.array(getattr(obj, "_values", obj), dtype, order=order))


def asarray(a, dtype=None):
    if isinstance(a, ndarray):
        return a if dtype is None else a.astype(dtype, copy=False)
    if hasattr(a, "__cuda_array_interface__"):
        shared = _types.SimpleNamespace(__array_interface__=a.__cuda_array_interface__, owner=a)
        return _array.borrowed(_np.asarray(shared), cuda.get_device_id())
    return array(a, dtype)


def from_dlpack(array):
    return _array.borrowed(_np.from_dlpack(array), array.__dlpack_device__()[1])


def get_default_memory_pool():
    return cuda._pool
