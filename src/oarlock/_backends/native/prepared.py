"""Drivers of products and convolution with a Predictor's weights, and the choice of their forms."""

import math
from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.native import Epilogue, lib
from oarlock._backends.native.linear import by_group, convolved, serves_windows
from oarlock._backends.native.movement import CHANNELS_LAST, row_major
from oarlock._backends.native.weights import Form, Held, Weight, in_pairs
from oarlock._backends.numpy.convolution import weight_order
from oarlock._backends.windows import Window

_MOST_TRANSFORMED = 7000  # kernels of 3 x 3, which take a megabyte in Winograd's form


def _gains_by_pairs(weight: Weight, inputs: int, uses: int) -> bool:
    """Rounding an input takes a pass of its own, which only enough `uses` of it pay for."""
    return weight.may_round and inputs % 2 == 0 and inputs >= 16 and uses >= 64


def serves_product(x: Array, y: Held, bias: Array) -> bool:
    return lib.serves(x, bias) and x.dtype == y.dtype and x.shape[-1:] == y.shape[:1]


def matmul(x: Array, y: Held, bias: Array = None, *, epilogue: Epilogue) -> Array:
    if not serves_product(x, y, bias):
        return None
    out = lib.empty((*x.shape[:-1], y.shape[1]), x.dtype)
    if (last := epilogue.arguments(out, row_major)) is None:
        return None
    order = (1, 0) if y.transposed else (0, 1)
    if _gains_by_pairs(y.weight, *y.shape):
        lib.matmul_packed(out, in_pairs(x), y.weight.paired(order), row_major(bias), *last)
    else:
        lib.matmul_packed(out, x, y.weight.packed(order), row_major(bias), *last)
    return out


def _form_for(weight: Weight, window: Window, groups: int, pixels: float) -> Form:
    outputs, inputs, *size = weight.shape
    if groups > 1 or (outputs == 1 and inputs >= lib.FEWEST_FOR_DOTS):
        return Form.PLAIN  # which is what the kernels for these read
    fewest = min(inputs, outputs)
    by_winograd = (
        len(size) == 2
        and fewest >= lib.FEWEST_FOR_WINOGRAD
        and all(map(lib.winograd_suits_axis, size, *window))
    )
    # Winograd's method saves more than bfloat16, but not on the small images of wide layers.
    prefers_winograd = by_winograd and fewest < 256
    if _gains_by_pairs(weight, inputs, outputs * math.prod(size)) and not prefers_winograd:
        return Form.PAIRED
    if not by_winograd:
        return Form.PACKED
    # The transform has four times the bytes. To keep it pays only if it is small and used often.
    kept = inputs * outputs <= _MOST_TRANSFORMED and pixels >= 2048
    return Form.TRANSFORMED if kept else Form.PLAIN


def bytes_read(weight: Any, window: Window, groups: int, pixels: float) -> float:
    """Of a convolution's weight, in its form. Infinite where each call transforms it."""
    if type(weight) is not Weight:  # of integers
        return math.prod(weight.shape)
    form = _form_for(weight, window, groups, pixels)
    if form is Form.PLAIN and groups == 1 and weight.shape[0] > 1:
        return math.inf
    return math.prod(weight.shape) * {Form.PAIRED: 2, Form.TRANSFORMED: 16}.get(form, 4)


def conv(
    x: Array, held: Held, bias: Array = None, *, window: Window, groups: int, epilogue: Epilogue
) -> Array:
    if not serves_windows(x, window, bias):
        return None
    weight, order = held.weight, weight_order(held.ndim)
    form = _form_for(weight, window, groups, x.size / x.shape[1])
    if form is Form.PAIRED:
        x = in_pairs(x.transpose(CHANNELS_LAST[x.ndim])).transpose(0, -1, *range(1, x.ndim - 1))
        kernel, operands = lib.conv_packed, [weight.paired(order), row_major(bias)]
    elif form is Form.PACKED:
        kernel, operands = lib.conv_packed, [weight.packed(order), row_major(bias)]
    else:
        plain = weight.laid_out(order).transpose(-1, -2, *range(x.ndim - 2))
        kernel, operands = lib.conv, [by_group(plain, groups), row_major(bias)]
    if form is Form.TRANSFORMED:  # the plain form goes along, for where the method does not suit
        kernel, operands = lib.conv_tiled, [*operands, weight.transformed()]
    return convolved(kernel, x, operands, held.shape, window, epilogue)


WITH_WEIGHTS: dict[str, Any] = {"matmul": matmul, "conv": conv}
