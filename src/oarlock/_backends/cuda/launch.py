"""Puts CUDA sources together, compiles them on first use, and launches their kernels."""

import functools
from pathlib import Path
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.windows import Ints
from oarlock._errors import Unsupported

FLOAT32, FLOAT64 = np.dtype("float32"), np.dtype("float64")
OPTIONS = ("--std=c++17",)
_C_TYPES = {
    "bool": "bool",
    "float16": "__half",
    "bfloat16": "__nv_bfloat16",
    "float32": "float",
    "float64": "double",
    "uint8": "unsigned char",
    "uint16": "unsigned short",
    "uint32": "unsigned",
    "uint64": "unsigned long long",
}
_HEADERS = {"float16": "#include <cuda_fp16.h>\n", "bfloat16": "#include <cuda_bf16.h>\n"}
MOST_AXES = 8  # of a `Layout`
_THREADS = 256
_MOST_THREADS = 512  # what `across_block` has room for
_MOST_BLOCKS = 2**16  # a kernel loops over the rest


@functools.cache
def is_float(dtype: np.dtype) -> bool:
    """Whether this is a real floating type that our kernels read."""
    return "float" in dtype.name and dtype.name in _C_TYPES


def serves(x: Array, *others: Array) -> bool:
    """Whether the arrays all have the same real floating type, and `x` has elements."""
    return is_float(x.dtype) and x.size > 0 and all(y.dtype == x.dtype for y in others)


def holdable(dtype: np.dtype) -> np.dtype:
    """`dtype`, if CuPy has kernels for it."""
    if dtype.itemsize == 1 and dtype.kind not in "biu":
        raise Unsupported(
            f"a GPU cannot hold {dtype}: keep that tensor on the CPU, or use bfloat16"
        )
    return dtype


def wide(dtype: np.dtype) -> np.dtype:
    """The type that kernels compute in."""
    return FLOAT64 if dtype == FLOAT64 else FLOAT32


def dense(x: Array, dtype: Any = None) -> Array:
    """`x`, or a copy of it, in row-major order."""
    return x.astype(x.dtype if dtype is None else dtype, order="C", copy=False)


@functools.lru_cache(maxsize=1024)
def layout(shape: Ints, strides: Ints, itemsize: int, result: Ints) -> Ints | None:
    """The kernels' `Layout` for an operand that is broadcast to the shape `result`.

    Axes that run on in memory are joined. This is None if too many are left.
    """
    own = [stride // itemsize * (size > 1) for size, stride in zip(shape, strides, strict=True)]
    sizes: list[int] = []
    steps: list[int] = []
    for size, step in zip(result, [0] * (len(result) - len(own)) + own, strict=True):
        if size > 1 and steps and steps[-1] == step * size:
            sizes[-1], steps[-1] = sizes[-1] * size, step
        elif size > 1:
            sizes.append(size)
            steps.append(step)
    unused = [0] * (MOST_AXES - len(sizes))
    return (len(sizes), *sizes, *unused, *steps, *unused) if len(sizes) <= MOST_AXES else None


@functools.cache
def read(file: str) -> str:
    return (Path(__file__).with_name("sources") / file).read_text()


def source(text: str, dtype: np.dtype) -> str:
    """The whole source of the kernels in `text`, for elements of `dtype`."""
    types = f"typedef {_C_TYPES[dtype.name]} T;\ntypedef {_C_TYPES[wide(dtype).name]} A;\n"
    return f"{_HEADERS.get(dtype.name, '')}{types}{read('common.cuh')}{text}"


@functools.lru_cache(maxsize=1024)
def _struct(numbers: tuple[int, ...]) -> np.ndarray:
    return np.array([(numbers,)], [("numbers", "int64", (len(numbers),))])


_PASSED_AS: dict[type, Any] = {int: np.int64, bool: np.int64, float: np.float64, tuple: _struct}


class Module:
    """The kernels of one text. An int is passed as a Size, a tuple as a struct, None as null."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._modules: dict[np.dtype, Any] = {}
        self._kernels: dict[tuple[str, np.dtype, int], Any] = {}

    def each(self, name: str, dtype: np.dtype, count: int, *arguments: Any) -> None:
        """Launch a thread for each of `count` items."""
        self._launch(name, dtype, -(-count // _THREADS), _THREADS, arguments)

    def each_row(self, name: str, dtype: np.dtype, rows: int, width: int, *arguments: Any) -> None:
        """Launch a block for each row."""
        threads = min(max(1 << (width // 4).bit_length(), 32), _MOST_THREADS)
        self._launch(name, dtype, rows, threads, arguments)

    def _launch(self, name: str, dtype: np.dtype, blocks: int, threads: int, values: Any) -> None:
        if not blocks:
            return
        key = name, dtype, cupy.cuda.get_device_id()
        if key not in self._kernels:
            if dtype not in self._modules:
                code = source(self.text, dtype)
                self._modules[dtype] = cupy.RawModule(code=code, options=OPTIONS)
            self._kernels[key] = self._modules[dtype].get_function(name)
        passed = tuple([_PASSED_AS[type(x)](x) if type(x) in _PASSED_AS else x for x in values])
        self._kernels[key]((min(blocks, _MOST_BLOCKS),), (threads,), passed)
