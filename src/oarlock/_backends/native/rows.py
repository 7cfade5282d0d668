"""Drivers of softmax, cross-entropy and dropout, which work on row-major memory."""

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import holds_indices, memory_order, row_major
from oarlock._backends.numpy.random import dropout_scale


def _along(kernel: str, axis: int, logarithmic: bool, *arrays: Array) -> Array:
    like = arrays[-1]
    if (
        not lib.serves_halves_too(*arrays)
        or not 0 <= axis < like.ndim
        or arrays[0].shape != like.shape
    ):
        return None
    order = (*(other for other in memory_order(like) if other != axis), axis)
    out = lib.empty(like.shape, like.dtype, order)
    rows = [row_major(x.transpose(order)) for x in arrays]
    getattr(lib, kernel)(out.transpose(order), *rows, logarithmic)
    return out


def softmax(x: Array, *, axis: int) -> Array:
    return _along("softmax", axis, False, x)


def log_softmax(x: Array, *, axis: int) -> Array:
    return _along("softmax", axis, True, x)


def softmax_grad(g: Array, y: Array, *, axis: int) -> Array:
    return _along("softmax_grad", axis, False, g, y)


def log_softmax_grad(g: Array, y: Array, *, axis: int) -> Array:
    return _along("softmax_grad", axis, True, g, y)


def check_classes(labels: Array, *, count: int, ignored: int | None) -> Array:
    if not holds_indices(labels) or abs(ignored or 0) >= 2**53:
        return None
    out = lib.empty(labels.shape, labels.dtype)
    lib.check_classes(out, row_major(labels), count, ignored is not None, ignored or 0)
    return out


def _serves_classes(logits: Array, labels: Array, ignore_index: int, g: Array = None) -> bool:
    shaped = logits.ndim == 2 and labels.shape == logits.shape[:1] and abs(ignore_index) < 2**53
    return shaped and holds_indices(labels) and bool(lib.serves(logits, g))


def cross_entropy(logits: Array, labels: Array, *, ignore_index: int) -> Array:
    if not _serves_classes(logits, labels, ignore_index):
        return None
    out = lib.empty(labels.shape, logits.dtype)
    lib.cross_entropy(out, row_major(logits), row_major(labels), ignore_index)
    return out


def cross_entropy_grad(g: Array, logits: Array, labels: Array, *, ignore_index: int) -> Array:
    if not _serves_classes(logits, labels, ignore_index, g) or g.shape != labels.shape:
        return None
    out = lib.empty(logits.shape, logits.dtype)
    lib.cross_entropy_grad(out, g, row_major(logits), row_major(labels), ignore_index)
    return out


def dropout(x: Array, key: Array, *, p: float, upscale: bool, training: bool) -> Array:
    if not lib.serves(x):
        return None
    out = lib.empty(x.shape, x.dtype)
    numbers = (p, dropout_scale(p, upscale)) if training else (0, 1 if upscale else 1 - p)
    lib.dropout(out, row_major(x), key, *numbers)
    return out


DRIVERS = {
    "softmax": softmax,
    "log_softmax": log_softmax,
    "softmax_grad": softmax_grad,
    "log_softmax_grad": log_softmax_grad,
    "check_classes": check_classes,
    "cross_entropy": cross_entropy,
    "cross_entropy_grad": cross_entropy_grad,
    "dropout": dropout,
}
