"""Matrix products, with the bias and the activation that follow them.

Shared arguments:
    bias: Added to each row, if given.
    transpose_x, trans_x: Whether to swap the last two axes of `x` first.
    transpose_y, trans_y: The same for `y`.
"""

from __future__ import annotations

from collections.abc import Callable

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.nn import functional as F
from oarlock.nn.functional._shared import check_choice
from oarlock.tensor import matmul

__all__ = ["fused_bias_act", "fused_linear", "fused_linear_activation", "fused_matmul_bias"]


def _geglu(x: Tensor) -> Tensor:
    gate, value = x.chunk(2, -1)
    return F.gelu(gate) * value


_ACTIVATIONS: dict[str | None, Callable[[Tensor], Tensor]] = {
    None: lambda x: x,
    "none": lambda x: x,
    "relu": F.relu,
    "gelu": F.gelu,
    "geglu": _geglu,
    "swiglu": F.swiglu,
}


def activated(x: Tensor, name: str | None) -> Tensor:
    check_choice("activation", "the activation", name, tuple(_ACTIVATIONS))
    return _ACTIVATIONS[name](x)


def fused_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    transpose_weight: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x @ weight + bias`.

    Args:
        weight: [inputs, outputs].
        transpose_weight: Whether `weight` is [outputs, inputs] instead.
    """
    return F.linear(x, ops.swap_axes(weight) if transpose_weight else weight, bias)


def fused_matmul_bias(
    x: Tensor,
    y: Tensor,
    bias: Tensor | None = None,
    transpose_x: bool = False,
    transpose_y: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x @ y + bias`."""
    out = matmul(x, y, transpose_x, transpose_y)
    return out if bias is None else out + bias


def fused_linear_activation(
    x: Tensor,
    y: Tensor,
    bias: Tensor | None,
    trans_x: bool = False,
    trans_y: bool = False,
    activation: str | None = None,
) -> Tensor:
    """`activation(x @ y + bias)`."""
    return activated(fused_matmul_bias(x, y, bias, trans_x, trans_y), activation)


def fused_bias_act(
    x: Tensor,
    bias: Tensor | None = None,
    dequant_scales: Tensor | None = None,
    shift: Tensor | None = None,
    smooth: Tensor | None = None,
    act_method: str = "gelu",
    compute_dtype: str = "default",
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> Tensor:
    """An activation of `x + bias`.

    Args:
        dequant_scales, shift, smooth: Must be None: there are no quantised inputs or results.
        act_method: "relu" or "gelu"; or "geglu" or "swiglu", which gate the second half of the last
            axis by the first.
        compute_dtype: Not used, since only a quantised input needs it.
    """
    quantising = dequant_scales, shift, smooth
    if quant_scale > 0 or x._dtype.kind in "iu" or any(each is not None for each in quantising):
        raise Unsupported("fused_bias_act: quantised inputs and results are not supported")
    return activated(x if bias is None else x + bias, act_method)


publish(globals(), __all__)
