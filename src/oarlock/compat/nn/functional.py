"""Functions of `nn.functional` with PyTorch's arguments and layouts."""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, IntsLike
from oarlock.nn import functional as F
from oarlock.nn.functional import padding as _padding
from oarlock.nn.functional._shared import check_choice
from oarlock.tensor._arguments import integers
from oarlock.tensor._spellings import spellings

__all__ = ["linear", "pad", "scaled_dot_product_attention", "softmax", "unfold"]


def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.T + bias`, for a weight of shape [out, in]."""
    return F.linear(input, ops.swap_axes(weight) if weight.ndim > 1 else weight, bias)


@spellings
def pad(input: Tensor, pad: IntsLike, mode: str = "constant", value: float = 0.0) -> Tensor:
    """`input` with margins.

    Args:
        pad: Their sizes, in pairs of before and after, from the last axis backwards.
        mode: "constant", "reflect", "replicate" or "circular".
        value: What constant margins hold.
    """
    check_choice("pad", "mode", mode, _padding.MODES)
    margins = _padding.margins_of(integers(pad), range(input.ndim)[::-1])
    return _padding.with_margins(input, margins, mode, value or 0)


def softmax(
    input: Tensor,
    dim: int | None = None,
    dtype: DTypeLike | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The softmax along an axis.

    Args:
        dim: That axis. By default it is 0 for a tensor of 0, 1 or 3 axes, and otherwise 1.
        dtype: The type that `input` is converted to first.
        out: A tensor to write the result to.
    """
    return F.softmax(
        input, int(input.ndim not in (0, 1, 3)) if dim is None else dim, dtype, out=out
    )


def unfold(
    input: Tensor,
    kernel_size: IntsLike,
    dilation: IntsLike = 1,
    padding: IntsLike = 0,
    stride: IntsLike = 1,
) -> Tensor:
    """The windows of images, or of one image, as columns.

    Args:
        kernel_size: The window's size: one number, or a height and a width.
        dilation: The distance between a window's taps, in the same form.
        padding: The zeros on both sides of each axis, in the same form.
        stride: The step from one window to the next, in the same form.
    """
    if input.ndim != 3:
        return F.unfold(input, kernel_size, stride, padding, dilation)
    columns = unfold(ops.insert_axes(input, (0,)), kernel_size, dilation, padding, stride)
    return ops.get_slice(columns, index=(0,))


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """`softmax(scale * query @ key.T + attn_mask) @ value`.

    Args:
        query, key, value: [batch, heads, length, depth], or that without the batch.
        attn_mask: Broadcasts to [batch, heads, queries, keys]. Floats are added to the scores, and
            bools mark what may be seen.
        dropout_p: The chance that dropout zeroes a weight, also in inference.
        is_causal: Whether a query sees no later key. It cannot be given with a mask.
        scale: By default, one over the root of the depth.
        enable_gqa: Whether groups of query heads may share a head of keys and values.
    """
    if is_causal and attn_mask is not None:
        raise InvalidArgument("scaled_dot_product_attention: needs is_causal or a mask, got both")
    q, k, v = (ops.swap_axes(x, -3, -2) for x in (query, key, value))
    out = F.scaled_dot_product_attention(
        q, k, v, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=enable_gqa
    )
    return ops.swap_axes(out, -3, -2)


publish(globals(), __all__)

_explain(globals())
