"""Drivers of softmax and cross-entropy."""

import cupy

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import faults
from oarlock._backends.cuda.launch import Module, dense, read, serves

_ROWS = Module(read("rows.cu"))
BAD_CLASS = "a class number must be in [0, {high}), got {value}"


def along(kernel: str, logarithmic: bool, *arrays: Array, axis: int) -> Array:
    """Softmax, or its gradient."""
    like = arrays[-1]
    if not serves(*arrays) or not 0 <= axis < like.ndim or arrays[0].shape != like.shape:
        return None
    rows, width = [dense(x.swapaxes(axis, -1)) for x in arrays], like.shape[axis]
    out, sizes = cupy.empty(rows[0].shape, like.dtype), (like.size // width, width)
    _ROWS.each_row(kernel, like.dtype, *sizes, out, *rows, *sizes, logarithmic)
    return out.swapaxes(axis, -1)


def _are_classes(logits: Array, labels: Array) -> bool:
    return logits.ndim == 2 and labels.shape == logits.shape[:1] and labels.dtype.kind in "iu"


def cross_entropy(logits: Array, labels: Array, *, ignore_index: int) -> Array:
    if not serves(logits) or not _are_classes(logits, labels):
        return None
    out = cupy.empty(labels.shape, logits.dtype)
    arguments = out, dense(logits), dense(labels, "int64"), *logits.shape, int(ignore_index)
    fault = faults.watch(IndexError, f"cross_entropy: {BAD_CLASS}")
    _ROWS.each_row("cross_entropy", out.dtype, *logits.shape, *arguments, *fault)
    return out


def cross_entropy_grad(g: Array, logits: Array, labels: Array, *, ignore_index: int) -> Array:
    if not serves(logits, g) or not _are_classes(logits, labels) or g.shape != labels.shape:
        return None
    out = cupy.empty(logits.shape, logits.dtype)
    arrays = out, dense(g), dense(logits), dense(labels, "int64")
    numbers = *logits.shape, int(ignore_index)
    _ROWS.each_row("cross_entropy_grad", out.dtype, *logits.shape, *arrays, *numbers)
    return out
