"""The collectives as ops, in pairs that are each other's gradient.

Note [Two kinds of gradient]
If the job's loss is the sum of the ranks' losses, a collective's gradient is its transpose:
`all_gather` and `reduce_scatter`, `broadcast` and `reduce`, `send` and `receive`, while
`all_reduce` and `alltoall` are their own. In tensor parallelism the ranks compute one and the same
loss, and a tensor that is equal on all of them counts once. That makes other pairs: `replicate` and
`total`, `own_row` and `all_rows`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.placement import on_host, place_of, put
from oarlock._core import dispatch
from oarlock._core.context import using
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, differ
from oarlock._core.tensor import Tensor
from oarlock.distributed import reduction, transfers
from oarlock.distributed.channel import Task
from oarlock.distributed.group import Group
from oarlock.distributed.reduction import ReduceOp

SUM, AVG = ReduceOp.SUM, ReduceOp.AVG


def _collective(start: Callable[..., Task], **rules: Any) -> Any:
    """An op that runs `start` to its end. A graph neither merges, drops nor reorders it."""

    def kernel(x: Array, **attrs: Any) -> Array:
        results: list[Array] = []
        with using(None):
            start(given := on_host(x), results.append, True, **attrs)
        is_input = np.may_share_memory(given, results[0])
        return x.copy() if is_input else put(results[0], place_of(x))

    traits: dict[str, Any] = {"impure": True, "effects": True, "linear": True}
    return dispatch.op(kernel, unsaved="needs other processes", **traits, **rules)


def _row(rows: Spec, group: Group) -> Spec:
    if not rows.shape or differ(rows.shape[:1], (group.nranks,)):
        raise ValueError(f"needs a row for each of {group.nranks} ranks, got {list(rows.shape)}")
    return Spec(rows.shape[1:], rows.dtype)


def _batching(name: str, takes_rows: bool, gives_rows: bool) -> Callable[..., Tensor]:
    """The rows of the ranks stay ahead of the batch's axis."""

    def rule(batch: Batch, x: Tensor, **attrs: Any) -> Tensor:
        whole = batch.whole(x)
        y = dispatch.REGISTRY[name].call(
            ops.swap_axes(whole, 0, 1) if takes_rows else whole, **attrs
        )
        return ops.swap_axes(y, 0, 1) if gives_rows else y

    return rule


def _share(g: Tensor, how: ReduceOp, group: Group) -> Tensor:
    return g / group.nranks if how is AVG else g


@_collective(
    reduction.all_reduce, x=lambda g, how, group: all_reduce(g, how=how, group=group), batch="axes"
)
def all_reduce(x: Spec, *, how: ReduceOp, group: Group) -> Spec:
    """`x` combined over the group. Only SUM and AVG may be given an `x` that needs a gradient."""
    return Spec(x.shape, x.dtype)


@_collective(
    reduction.reduce,
    x=lambda g, how, root, group: broadcast(_share(g, how, group), root=root, group=group),
    batch="axes",
)
def reduce(x: Spec, *, how: ReduceOp, root: int, group: Group) -> Spec:
    """`all_reduce` on the member `root`, and zeros on the others."""
    return Spec(x.shape, x.dtype)


@_collective(
    transfers.broadcast,
    x=lambda g, root, group: reduce(g, how=SUM, root=root, group=group),
    batch="axes",
)
def broadcast(x: Spec, *, root: int, group: Group) -> Spec:
    """The `x` of the member `root`."""
    return Spec(x.shape, x.dtype)


@_collective(
    transfers.all_gather,
    x=lambda g, group: reduce_scatter(g, how=SUM, group=group),
    batch=_batching("all_gather", takes_rows=False, gives_rows=True),
)
def all_gather(x: Spec, *, group: Group) -> Spec:
    """The `x` of each member, stacked."""
    return Spec((group.nranks, *x.shape), x.dtype)


@_collective(
    transfers.all_gather,
    x=lambda g, group: reduce_scatter(g, how=AVG, group=group),
    batch=_batching("gather_weight", takes_rows=False, gives_rows=True),
)
def gather_weight(x: Spec, *, group: Group) -> Spec:
    """`all_gather`, where the job's loss is the mean of the ranks' losses."""
    return Spec((group.nranks, *x.shape), x.dtype)


@_collective(
    reduction.reduce_scatter,
    rows=lambda g, how, group: all_gather(_share(g, how, group), group=group),
    batch=_batching("reduce_scatter", takes_rows=True, gives_rows=False),
)
def reduce_scatter(rows: Spec, *, how: ReduceOp, group: Group) -> Spec:
    """This member's row, combined over the group."""
    return _row(rows, group)


@_collective(
    transfers.alltoall,
    rows=lambda g, group: alltoall(g, group=group),
    batch=_batching("alltoall", takes_rows=True, gives_rows=True),
)
def alltoall(rows: Spec, *, group: Group) -> Spec:
    """The row that each member has for this one."""
    _row(rows, group)
    return Spec(rows.shape, rows.dtype)


@_collective(
    transfers.send,
    x=lambda g, x_shape, peer, group: receive(g, shape=x_shape, peer=peer, group=group),
)
def send(x: Spec, *, peer: int, group: Group) -> Spec:
    """A token, which is zero. Backward from it receives the gradient of `x`."""
    return Spec((), x.dtype)


@_collective(transfers.receive, token=lambda g, peer, group: send(g, peer=peer, group=group))
def receive(token: Spec, *, shape: Shape, peer: int, group: Group) -> Spec:
    """What `peer` sends, in the dtype of `token`. Backward to that sends the gradient back."""
    return Spec(shape, token.dtype)


@dispatch.op(
    lambda x, *, group: x.copy("K"),
    x=lambda g, group: total(g, group=group),
    linear=True,
    unsaved="needs other processes",
    batch="axes",
)
def replicate(x: Spec, *, group: Group) -> Spec:
    """`x`, which is equal on all members, for each to use in its own way."""
    return Spec(x.shape, x.dtype)


@_collective(
    lambda *given, group: reduction.all_reduce(*given, how=SUM, group=group),
    x=lambda g, group: replicate(g, group=group),
    batch="axes",
)
def total(x: Spec, *, group: Group) -> Spec:
    """The sum over the group, for all to use alike."""
    return Spec(x.shape, x.dtype)


@dispatch.op(
    lambda rows, *, group: rows[group.rank, ...].copy(),
    rows=lambda g, group: all_rows(g, group=group),
    linear=True,
    unsaved="needs other processes",
    batch=_batching("own_row", takes_rows=True, gives_rows=False),
)
def own_row(rows: Spec, *, group: Group) -> Spec:
    """This member's row of a tensor that is equal on all."""
    return _row(rows, group)


@_collective(
    transfers.all_gather,
    x=lambda g, group: own_row(g, group=group),
    batch=_batching("all_rows", takes_rows=False, gives_rows=True),
)
def all_rows(x: Spec, *, group: Group) -> Spec:
    """The `x` of each member, stacked, for all to use alike."""
    return Spec((group.nranks, *x.shape), x.dtype)
