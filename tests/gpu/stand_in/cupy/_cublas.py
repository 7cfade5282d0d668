"""cuBLAS's one product that is used, on raw addresses, with the checks that its manual lists."""

import types as _types

import ml_dtypes as _ml_dtypes
import numpy as _np

from cupy import cuda as _cuda

CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_GEMM_DEFAULT = 0, 1, -1
CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_32F_FAST_TF32 = 68, 70, 77
_DTYPES = {0: _np.float32, 1: _np.float64, 2: _np.float16, 14: _ml_dtypes.bfloat16}
# The types of the operands, of the result and of the computation.
_ALLOWED = {(2, 2, 68), (2, 0, 68), (14, 14, 68), (14, 0, 68), (0, 0, 68), (0, 0, 77), (1, 1, 70)}


def _at(address, dtype, shape=(), steps=()):
    size = _np.dtype(dtype).itemsize
    interface = {"data": (address, False), "typestr": f"V{size}", "version": 3, "shape": shape}
    interface["strides"] = tuple(step * size for step in steps)
    return _np.asarray(_types.SimpleNamespace(__array_interface__=interface)).view(dtype)


def gemmStridedBatchedEx(
    handle, transa, transb, m, n, k, alpha, A, Atype, lda, strideA, B, Btype, ldb, strideB, beta,
    C, Ctype, ldc, strideC, batchCount, computeType, algo,
):  # fmt: skip
    def matrices(address, kind, leading, stride, rows, columns, turned=False):
        assert (columns if turned else rows) <= leading < 2**31 and stride >= 0
        steps = (leading, 1) if turned else (1, leading)
        return _at(address, _DTYPES[kind], (batchCount, rows, columns), (stride, *steps))

    assert handle == _cuda.Device().cublas_handle and min(m, n, k, batchCount) > 0
    assert Atype == Btype and (Atype, Ctype, computeType) in _ALLOWED
    assert Atype != 14 or int(_cuda.Device().compute_capability) >= 80
    real = _np.float64 if computeType == CUBLAS_COMPUTE_64F else _np.float32
    a = matrices(A, Atype, lda, strideA, m, k, transa).astype(real)
    b = matrices(B, Btype, ldb, strideB, k, n, transb).astype(real)
    c = matrices(C, Ctype, ldc, strideC, m, n)
    if computeType == CUBLAS_COMPUTE_32F_FAST_TF32:  # which keeps ten bits of the fraction
        a, b = ((x.view("int32") & -(2**13)).view(real) for x in (a, b))
    _cuda._counts.update(["launches", f"product of {_np.dtype(_DTYPES[Atype])}"])
    with _np.errstate(all="ignore"):
        kept = _at(beta, real) * c.astype(real) if _at(beta, real) else 0
        c[...] = _at(alpha, real) * (a @ b) + kept
