"""Convolution by cuDNN, where it is installed. CuPy has no binding, so this calls its C API."""

import ctypes
import functools
import threading
from ctypes import byref, c_double, c_float, c_int, c_size_t, c_void_p
from typing import Any

import cupy
import numpy as np

from oarlock._backends import gpus
from oarlock._backends.arrays import Array
from oarlock._backends.cuda.launch import FLOAT32, FLOAT64, dense, wide
from oarlock._backends.windows import Ints, Window

CONSTANTS = {
    "CUDNN_DATA_FLOAT": 0,
    "CUDNN_DATA_DOUBLE": 1,
    "CUDNN_DATA_HALF": 2,
    "CUDNN_DATA_BFLOAT16": 9,
    "CUDNN_TENSOR_NCHW": 0,
    "CUDNN_CROSS_CORRELATION": 1,
    "CUDNN_TENSOR_OP_MATH": 1,
    "CUDNN_FMA_MATH": 3,
    # These three are deterministic, and sum each window directly.
    "CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM": 1,
    "CUDNN_CONVOLUTION_BWD_DATA_ALGO_1": 1,
    "CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1": 1,
}
_TYPES = {"float16": "HALF", "bfloat16": "BFLOAT16", "float32": "FLOAT", "float64": "DOUBLE"}
# For each pass: its algorithm, and what its two operands and its result are.
PASSES = {
    "Forward": ("FWD_ALGO_IMPLICIT_PRECOMP_GEMM", ("Tensor", "Filter", "Tensor")),
    "BackwardData": ("BWD_DATA_ALGO_1", ("Filter", "Tensor", "Tensor")),
    "BackwardFilter": ("BWD_FILTER_ALGO_1", ("Tensor", "Tensor", "Filter")),
}
_MOST_WORKSPACE_BYTES = 2**30
_own = threading.local()  # a handle for each GPU, since a handle has one stream at a time


class Declined(Exception):
    """cuDNN does not do this convolution."""


@functools.cache
def library() -> Any:
    """cuDNN 9, or None."""
    try:
        from cuda.pathfinder import load_nvidia_dynamic_lib

        found = ctypes.CDLL(load_nvidia_dynamic_lib("cudnn").abs_path or "libcudnn.so.9")
    except (ImportError, OSError, RuntimeError, ValueError):
        return None
    return found if found.cudnnGetVersion() // 10000 == 9 else None


def _call(name: str, *arguments: Any) -> None:
    if getattr(library(), f"cudnn{name}")(*arguments):
        raise Declined(name)


def _ints(numbers: Any) -> Any:
    return (c_int * len(numbers))(*numbers)


def _type(dtype: np.dtype) -> int:
    return CONSTANTS[f"CUDNN_DATA_{_TYPES[dtype.name]}"]


class Descriptor:
    def __init__(self, kind: str, *settings: Any) -> None:
        self._as_parameter_ = c_void_p()
        self._destroy = getattr(library(), f"cudnnDestroy{kind}Descriptor")
        _call(f"Create{kind}Descriptor", byref(self._as_parameter_))
        _call(f"Set{kind}NdDescriptor", self, *settings)

    def __del__(self) -> None:
        self._destroy(self._as_parameter_)


@functools.lru_cache(maxsize=1024)
def operand(kind: str, shape: Ints, dtype: np.dtype) -> Descriptor:
    if kind == "Filter":
        layout = CONSTANTS["CUDNN_TENSOR_NCHW"]
        return Descriptor(kind, _type(dtype), layout, len(shape), _ints(shape))
    steps = [int(np.prod(shape[axis + 1 :])) for axis in range(len(shape))]
    return Descriptor(kind, _type(dtype), len(shape), _ints(shape), _ints(steps))


@functools.lru_cache(maxsize=1024)
def convolution(window: Window, groups: int, dtype: np.dtype, tensor_cores: bool) -> Descriptor:
    steps = map(_ints, (window.before, window.stride, window.dilation))
    mode = CONSTANTS["CUDNN_CROSS_CORRELATION"]
    made = Descriptor("Convolution", len(window.stride), *steps, mode, _type(wide(dtype)))
    _call("SetConvolutionGroupCount", made, int(groups))
    math = CONSTANTS["CUDNN_TENSOR_OP_MATH" if tensor_cores else "CUDNN_FMA_MATH"]
    _call("SetConvolutionMathType", made, math)
    return made


def _handle() -> c_void_p:
    handles = vars(_own)
    if (gpu := str(cupy.cuda.get_device_id())) not in handles:
        made = c_void_p()
        _call("Create", byref(made))
        handles[gpu] = made
    _call("SetStream", handles[gpu], c_void_p(cupy.cuda.get_current_stream().ptr))
    return handles[gpu]


def _run(name: str, arrays: list[Array], how: Descriptor) -> None:
    algorithm, kinds = PASSES[name]
    number, handle = CONSTANTS[f"CUDNN_CONVOLUTION_{algorithm}"], _handle()
    a, b, out = (operand(kind, x.shape, x.dtype) for kind, x in zip(kinds, arrays, strict=True))
    size = c_size_t()
    _call(f"GetConvolution{name}WorkspaceSize", handle, a, b, how, out, number, byref(size))
    if size.value > _MOST_WORKSPACE_BYTES:
        raise Declined(name)
    workspace = cupy.empty(size.value, "uint8")
    at_a, at_b, at_out, spare = (c_void_p(x.data.ptr) for x in (*arrays, workspace))
    real = c_double if arrays[0].dtype == FLOAT64 else c_float
    sources = byref(real(1)), a, at_a, b, at_b
    _call(
        f"Convolution{name}",
        handle,
        *sources,
        how,
        number,
        spare,
        size,
        byref(real(0)),
        out,
        at_out,
    )


def convolve(name: str, out: Array, a: Array, b: Array, window: Window, groups: int) -> bool:
    """Write one of the `PASSES` to `out`, which is dense. False if cuDNN is not to do it."""
    if gpus.switches["FLAGS_conv2d_disable_cudnn"] or library() is None:
        return False
    numbers = a.size, b.size, out.size, *window.stride, *window.dilation, *window.before
    if out.ndim < 4 or window.before != window.after or not out.size or max(numbers) >= 2**31:
        return False
    tensor_cores = out.itemsize == 2 or (
        out.dtype == FLOAT32 and gpus.switches["FLAGS_cudnn_allow_tf32"]
    )
    # Its kernels may need addresses that are multiples of 16, which a view's need not be.
    arrays = [x.copy() if x.data.ptr % 16 else dense(x) for x in (a, b)]
    try:
        _run(name, [*arrays, out], convolution(window, groups, out.dtype, tensor_cores))
    except Declined:
        return False
    return True
