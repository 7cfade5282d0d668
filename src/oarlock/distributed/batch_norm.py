"""Batch norm with the statistics of all the ranks' batches together."""

from math import prod

from oarlock import _ops as ops
from oarlock._autograd.reruns import advance
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock.distributed.group import chosen
from oarlock.distributed.primitives import all_reduce
from oarlock.distributed.reduction import ReduceOp
from oarlock.nn.functional import norm
from oarlock.nn.functional._windows import channels_back


def _total(x: Tensor) -> Tensor:
    return all_reduce(x, how=ReduceOp.SUM, group=chosen(None))


def sync_batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    momentum: float,
    epsilon: float,
    data_format: str,
) -> Tensor:
    """`batch_norm` in training. The ranks' batches may differ in size, and some may be empty."""
    x, last = norm._by_channel(x, data_format, "SyncBatchNorm")
    channels, axes, dtype = x._shape[1], (0, *range(2, x.ndim)), running_mean._dtype
    norm._vector(running_mean, channels, "running_mean", "SyncBatchNorm")
    weight, bias = norm._affine(weight, bias, channels, running_mean, "SyncBatchNorm")

    def spread(vector: Tensor) -> Tensor:
        return ops.reshape(vector, shape=(channels, *[1] * (x.ndim - 2)))

    wide = ops.cast(x, dtype)
    own_count = ops.full(shape=(1,), value=prod(x._shape[axis] for axis in axes), dtype=dtype)
    totals = _total(ops.concat(ops.sum_(wide, axes=axes), own_count, axis=0))
    count = totals[channels:].detach()
    divisor = count.clip(min=1)
    mean = totals[:channels] / divisor
    centred = wide - spread(mean)
    variance = _total(ops.sum_(ops.square(centred), axes=axes)) / divisor
    with recording(False):
        rate = count.clip(max=1) * (1 - momentum)  # an empty batch has no statistics
        advance(running_mean, running_mean + (mean - running_mean) * rate)
        advance(running_var, running_var + (variance - running_var) * rate)
    y = centred * spread(ops.rsqrt(variance + epsilon) * weight) + spread(bias)
    return channels_back(ops.cast(y, x._dtype), last)
