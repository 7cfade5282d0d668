"""The ways into and out of a region in which each rank computes a part of a tensor.

The underscored names are those that libraries import. See Note [Two kinds of gradient].

Shared arguments:
    group: The ranks that share the sequence out; by default fleet's tensor-parallel group.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.context import building
from oarlock._core.sizes import differ, known, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument, OutOfRange, Unsupported
from oarlock.distributed import primitives
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.reduction import ReduceOp
from oarlock.distributed.topology import model_parallel_group
from oarlock.nn import Layer, functional

__all__ = [
    "AllGatherOp",
    "GatherOp",
    "ReduceScatterOp",
    "ScatterOp",
    "_c_concat",
    "_c_identity",
    "_c_lookup_table",
    "_c_softmax_with_cross_entropy",
    "_c_split",
    "_mp_allreduce",
    "all_gather",
    "is_sequence_parallel_parameter",
    "mark_as_sequence_parallel_parameter",
    "reduce_scatter",
    "register_sequence_parallel_allreduce_hooks",
    "scatter",
]


def _as_rows(x: Tensor, axis: int, group: Group) -> Tensor:
    axis, shape, count = positive_axis(axis, x.ndim, "split"), x._shape, group.nranks
    if known(shape[axis]) and shape[axis] % count:
        raise FailedCheck(f"cannot cut axis {axis} of shape {list(shape)} for {count} ranks")
    cut = (*shape[:axis], count, shape[axis] // count, *shape[axis + 1 :])
    return ops.move_axis(ops.reshape(x, shape=cut), axis, 0)


def _joined(rows: Tensor, axis: int) -> Tensor:
    count, *shape = rows._shape
    axis = positive_axis(axis, len(shape), "concat")
    shape[axis] = shape[axis] * count
    return ops.reshape(ops.move_axis(rows, 0, axis), shape=tuple(shape))


def own_part(x: Tensor, axis: int, group: Group) -> Tensor:
    return x if group.nranks == 1 else primitives.own_row(_as_rows(x, axis, group), group=group)


def all_parts(x: Tensor, axis: int, group: Group) -> Tensor:
    return x if group.nranks == 1 else _joined(primitives.all_rows(x, group=group), axis)


def _c_identity(
    tensor: Tensor, group: Group | None = None, skip_c_identity_dynamic: bool = False
) -> Tensor:
    """`tensor`, whose gradient is summed over the group."""
    group = chosen(group)
    return tensor if group.nranks == 1 else primitives.replicate(tensor, group=group)


def _mp_allreduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    use_calc_stream: bool = True,
    use_model_parallel: bool = True,
    skip_c_identity_dynamic: bool = False,
) -> Tensor:
    """The sum over the group, whose gradient passes unchanged. The flags have no effect."""
    if op != ReduceOp.SUM:
        raise Unsupported(f"_mp_allreduce: op must be SUM, got {op!r}")
    group = chosen(group)
    return tensor if group.nranks == 1 else primitives.total(tensor, group=group)


def _c_split(tensor: Tensor, group: Group | None = None) -> Tensor:
    """This rank's part of the last axis."""
    return own_part(tensor, -1, chosen(group))


def _c_concat(tensor: Tensor, group: Group | None = None) -> Tensor:
    """The ranks' tensors, joined along the last axis."""
    return all_parts(tensor, -1, chosen(group))


def _local(index: Tensor, start: int, count: int) -> tuple[Tensor, Tensor]:
    """Where `index` is among this rank's `count` entries, and which that is, or else 0."""
    is_here = (index >= start) & (index < start + count)
    return is_here, ops.where(is_here, index - start, 0)


def _c_lookup_table(
    table: Tensor,
    index: Tensor,
    start_index: int = 0,
    vocab_size: int = -1,
    name: str | None = None,
) -> Tensor:
    """The rows of a table that begins at `start_index`, and zeros for an index outside of it."""
    if vocab_size >= 0 and index._has_data and index.size and not building():
        low, high = int(index.min()), int(index.max())
        if low < 0 or high >= vocab_size:
            raise OutOfRange(f"embedding: needs ids in [0, {vocab_size}), got {low} to {high}")
    is_here, local = _local(index, start_index, table._shape[0])
    return ops.where(is_here[..., None], functional.embedding(local, table), 0)


def _c_softmax_with_cross_entropy(
    logits: Tensor,
    label: Tensor,
    group: Group | None = None,
    return_softmax: bool = False,
    ignore_index: int = -100,
) -> Any:
    """The loss of each row, with a last axis of 1, where each rank has a part of the classes."""
    group, count = chosen(group), logits._shape[-1]
    label = label if label.ndim == logits.ndim else label[..., None]
    if label.ndim != logits.ndim or differ(label._shape, (*logits._shape[:-1], 1)):
        raise InvalidArgument(
            f"ParallelCrossEntropy: needs a label for each row of {list(logits._shape)}, "
            f"got {list(label._shape)}"
        )
    counts = label != ignore_index
    if (
        label._has_data
        and not building()
        and (counts & ((label < 0) | (label >= count * group.nranks))).any()
    ):
        raise OutOfRange(f"ParallelCrossEntropy: needs labels in [0, {count * group.nranks})")
    wide = ops.cast(logits, dtypes.promote(logits._dtype, dtypes.FLOAT32))
    top = wide.detach().max(-1, keepdim=True)
    shifted = wide - primitives.all_reduce(top, how=ReduceOp.MAX, group=group)
    is_here, local = _local(label, group.rank * count, count)
    picked = ops.where(is_here, shifted.take_along_axis(local, -1), 0)
    powers = ops.exp(shifted)
    sums = _mp_allreduce(
        ops.concat(powers.sum(-1, keepdim=True), picked, axis=wide.ndim - 1), group=group
    )
    loss = ops.cast(ops.where(counts, ops.log(sums[..., :1]) - sums[..., 1:], 0), logits._dtype)
    return (
        (loss, ops.cast(powers / sums[..., :1], logits._dtype).detach()) if return_softmax else loss
    )


# Sequence parallelism: between the regions, each rank has a part of the first axis.


def scatter(input: Tensor, axis: int = 0) -> Tensor:
    """This rank's part, along `axis`, of a tensor that is equal on all."""
    return own_part(input, axis, model_parallel_group())


def _gather(input: Tensor, axis: int = 0) -> Tensor:
    return all_parts(input, axis, model_parallel_group())


def all_gather(input: Tensor, group: Group | None = None) -> Tensor:
    """The whole sequence, for each rank to use in its own way."""
    return _joined(primitives.all_gather(input, group=model_parallel_group(group)), 0)


def reduce_scatter(input: Tensor, group: Group | None = None) -> Tensor:
    """This rank's part of the sum over the ranks."""
    group = model_parallel_group(group)
    return primitives.reduce_scatter(_as_rows(input, 0, group), how=ReduceOp.SUM, group=group)


# Paddle has these four as PyLayers. Ops also trace, and have every derivative.


class ScatterOp:
    """`apply(input, axis=0)` gives this rank's part, along `axis`, of a tensor equal on all.

    The tensor-parallel ranks must divide that size. Backward gathers their gradients.

    Example:
        >>> from paddle.distributed.fleet.utils.sequence_parallel_utils import ScatterOp
        >>> list(ScatterOp.apply(paddle.ones([8, 2])).shape)  # with two ranks, [4, 2]
        [8, 2]
    """

    apply = staticmethod(scatter)


class GatherOp:
    """`apply(input, axis=0)` joins the ranks' parts along `axis`, for all to use alike."""

    apply = staticmethod(_gather)


class AllGatherOp:
    """`apply(input)` joins the ranks' parts of the first axis, for each to use in its own way."""

    apply = staticmethod(all_gather)


class ReduceScatterOp:
    """`apply(input)` gives this rank's part of the first axis of the sum over the ranks."""

    apply = staticmethod(reduce_scatter)


def mark_as_sequence_parallel_parameter(parameter: Any) -> None:
    """Note that a parameter sees only a part of the sequence, so its gradient needs a sum.

    Args:
        parameter: The parameter, whose gradient `register_sequence_parallel_allreduce_hooks` will
            sum over the ranks.

    Example:
        >>> from paddle.distributed.fleet.utils import sequence_parallel_utils as utils
        >>> utils.mark_as_sequence_parallel_parameter(weight := paddle.nn.LayerNorm(4).weight)
        >>> utils.is_sequence_parallel_parameter(weight)
        True
    """
    parameter.sequence_parallel = True


def is_sequence_parallel_parameter(parameter: Tensor) -> bool:
    """Whether `mark_as_sequence_parallel_parameter` has marked `parameter`."""
    return getattr(parameter, "sequence_parallel", False)


def register_sequence_parallel_allreduce_hooks(
    model: Layer, accumulation_steps: int, fuse_sequence_parallel_allreduce: bool
) -> None:
    """Sum the gradients of the marked parameters of `model` over the tensor-parallel group.

    That happens in each backward pass, which comes to the same for any `accumulation_steps`.
    `fuse_sequence_parallel_allreduce` only tunes speed in Paddle, and has no effect.
    """
    group = model_parallel_group()
    for x in model.parameters():
        if is_sequence_parallel_parameter(x) and not x.stop_gradient and not hasattr(x, "_summing"):
            x._summing = x.register_hook(lambda g: _mp_allreduce(g, group=group))
