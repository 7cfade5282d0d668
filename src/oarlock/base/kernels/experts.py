"""The raw kernels of mixtures of experts, whose gradients libraries call in a `PyLayer`."""

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.incubate.nn.functional import experts


def moe_combine_grad(
    x: Tensor, combine_weights: Tensor, scatter_index: Tensor, y_grad: Tensor
) -> tuple[Tensor, Tensor]:
    """The weights' gradient is [tokens, k, width], and the caller sums its last axis."""
    rows, g = T.reshape(scatter_index, combine_weights._shape), y_grad[:, None]
    parts = (g * combine_weights[..., None]).astype(x.dtype)
    return ops.scatter_add(parts, rows, shape=x._shape), g * ops.gather(x, rows)


def moe_gate_dispatch_grad(
    combine_weights: Tensor,
    scatter_index: Tensor,
    expert_id: Tensor,
    y_grad: Tensor,
    combine_weights_grad: Tensor,
    k: int,
    capacity: int,
    use_pad: bool,
) -> tuple[Tensor, Tensor]:
    """A choice of weight 0 counts as dropped, since its row does not tell."""
    if not use_pad:
        raise Unsupported("moe_gate_dispatch_grad: use_pad must be True")
    kept, rows = combine_weights != 0, T.reshape(y_grad, [-1, y_grad._shape[-1]])
    x_grad = T.sum(ops.where(kept[..., None], ops.gather(rows, scatter_index.T), 0), 1)
    chosen = expert_id[..., None] == T.arange(rows._shape[0] // capacity)
    return x_grad, T.sum(ops.where(chosen & kept[..., None], combine_weights_grad[..., None], 0), 1)


def cal_aux_loss_grad(
    gate_prob: Tensor,
    seqlen_float: Tensor,
    ce: Tensor,
    l_aux_loss_grad: Tensor,
    num_experts: int,
    use_group: bool,
    moe_k: int,
) -> Tensor:
    row = l_aux_loss_grad * ce / seqlen_float * (num_experts / (moe_k if use_group else 1))
    return T.zeros_like(gate_prob) + row.astype(gate_prob.dtype)


KERNELS: dict[str, Callable[..., Any]] = {
    **{name: getattr(experts, name) for name in experts.__all__},
    **{f.__name__: f for f in (moe_combine_grad, moe_gate_dispatch_grad, cal_aux_loss_grad)},
}
