"""Products by cuBLAS. CuPy's `matmul` would copy every batch, and widen half precision."""

from math import prod

import cupy
import numpy as np

from oarlock._backends import gpus
from oarlock._backends.arrays import Array
from oarlock._backends.cuda.launch import FLOAT32, FLOAT64, dense, serves, wide

_TYPES = {
    "float16": cupy.cuda.runtime.CUDA_R_16F,
    "bfloat16": cupy.cuda.runtime.CUDA_R_16BF,
    "float32": cupy.cuda.runtime.CUDA_R_32F,
    "float64": cupy.cuda.runtime.CUDA_R_64F,
}
_FACTORS = {dtype: np.array([0, 1], dtype) for dtype in (FLOAT32, FLOAT64)}
_LONGEST = 2**31 - 1
_FIRST_WITH_BFLOAT16 = 80  # the compute capability


def _row_step(x: Array) -> int | None:
    """The elements from row to row, if the matrices are row-major."""
    (rows, columns), (down, across) = x.shape[1:], x.strides[1:]
    step = down // x.itemsize if rows > 1 else columns
    return step if (across == x.itemsize or columns == 1) and columns <= step <= _LONGEST else None


def _stack(x: Array, batch: tuple[int, ...]) -> Array:
    """`x` with one axis of matrices."""
    if x.shape[:-2] != batch:
        x = cupy.broadcast_to(x, (*batch, *x.shape[-2:]))
    x = x.reshape(-1, *x.shape[-2:])
    is_readable = x.strides[0] >= 0 and (_row_step(x) or _row_step(x.swapaxes(1, 2)))
    return x if is_readable else x.copy()


def _described(x: Array) -> tuple[int, int, int | None, int]:
    step = _row_step(x) or _row_step(x.swapaxes(1, 2))
    return x.data.ptr, _TYPES[x.dtype.name], step, x.strides[0] // x.itemsize


def write_product(out: Array, x: Array, y: Array, add: bool = False, use: str = "cublas") -> Array:
    """Write or add `x @ y` to `out`. None of the three may be empty.

    The last two axes of `out` must be row-major, and with more than three axes it must be dense.
    It may be float32 where `x` and `y` are in half precision.
    """
    device, cublas = cupy.cuda.Device(), cupy.cuda.cublas
    if x.dtype.name == "bfloat16" and int(device.compute_capability) < _FIRST_WITH_BFLOAT16:
        widened = write_product(out.astype(FLOAT32, "C"), dense(x, FLOAT32), dense(y, FLOAT32), add)
        out[...] = widened.astype(out.dtype)
        return out
    x, y, z = (_stack(each, out.shape[:-2]) for each in (x, y, out))
    precision = cublas.CUBLAS_COMPUTE_64F if x.dtype == FLOAT64 else cublas.CUBLAS_COMPUTE_32F
    if x.dtype == FLOAT32 and gpus.switches[f"FLAGS_{use}_allow_tf32"]:
        precision = cublas.CUBLAS_COMPUTE_32F_FAST_TF32
    factors = _FACTORS[wide(x.dtype)]  # cuBLAS takes its two factors by address
    zero = factors.ctypes.data
    one = zero + factors.itemsize
    # cuBLAS is column-major, and so finds the transpose of `out` as that of `y` times that of `x`.
    turns = [cublas.CUBLAS_OP_N if _row_step(each) else cublas.CUBLAS_OP_T for each in (y, x)]
    sizes = z.shape[2], z.shape[1], x.shape[2]
    operands = one, *_described(y), *_described(x), one if add else zero, *_described(z)
    cublas.gemmStridedBatchedEx(
        device.cublas_handle,
        *turns,
        *sizes,
        *operands,
        len(z),
        precision,
        cublas.CUBLAS_GEMM_DEFAULT,
    )
    return out


def product(x: Array, y: Array, dtype: np.dtype | None = None, use: str = "cublas") -> Array:
    """`x @ y` in `dtype`. `use` names the flag that allows TF32."""
    shape = (*np.broadcast_shapes(x.shape[:-2], y.shape[:-2]), x.shape[-2], y.shape[-1])
    return write_product(cupy.empty(shape, x.dtype if dtype is None else dtype), x, y, use=use)


def matmul(x: Array, y: Array, bias: Array = None) -> Array:
    if not serves(x, y) or not y.size:
        return None
    if y.ndim == 2 and prod(x.shape[:-1]) <= _LONGEST:  # one product over all rows
        out = product(x.reshape(-1, x.shape[-1]), y).reshape(*x.shape[:-1], y.shape[-1])
    else:
        out = product(x, y)
    if bias is not None:
        out += bias
    return out
