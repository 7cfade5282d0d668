"""The collectives on tensors, and sending from one rank to another.

`src` and `dst` are ranks of the job, not places in the group. No gradient passes through.
One that is synchronous runs as an op, and so can be part of a graph.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._backends.arrays import Array
from oarlock._backends.placement import on_host, put
from oarlock._core.context import recording
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock._typing import Tensors
from oarlock.distributed import messages, primitives, reduction, transfers
from oarlock.distributed.channel import Task
from oarlock.distributed.group import Group, chosen, members_only
from oarlock.distributed.reduction import ReduceOp

__all__ = [
    "P2POp",
    "all_gather",
    "all_reduce",
    "alltoall",
    "alltoall_single",
    "barrier",
    "batch_isend_irecv",
    "broadcast",
    "gather",
    "irecv",
    "isend",
    "recv",
    "reduce",
    "reduce_scatter",
    "scatter",
    "send",
    "wait",
]

# Takes a part for each process: a list, or one tensor with the parts along its first axis.
Parts: TypeAlias = list[Tensor] | Tensor
Deliver = Callable[[Tensor], None]


def _tensor(x: Any, caller: str) -> Tensor:
    if not isinstance(x, Tensor):
        raise InvalidArgument(f"{caller}: needs a tensor, got {type(x).__name__}")
    return x


def _array(x: Tensor) -> Array:
    return on_host(x._array())


def _write(x: Tensor, new: Tensor) -> None:
    with recording(False):
        overwrite(x, ops.reshape(new, shape=x._shape))


def _into(x: Tensor) -> Deliver:
    return functools.partial(_write, x)


def _drop(result: Tensor) -> None:
    pass


def _stacked(parts: Any, group: Group, caller: str) -> Tensor:
    """One tensor, with a row for each process."""
    count = group.nranks
    if isinstance(parts, Tensor):
        shape = parts._shape
        if count > 1 and (not shape or (known(shape[0]) and shape[0] % count)):
            raise InvalidArgument(f"{caller}: cannot cut shape {list(shape)} in {count}")
        row = (shape[0] // count, *shape[1:]) if count > 1 else shape
        return ops.reshape(parts.detach(), shape=(count, *row))
    rows = [_tensor(part, caller).detach()[None] for part in parts or ()]
    if len(rows) != count or not all(_is_like(x, rows[0]._shape, rows[0]._dtype) for x in rows):
        got = ", ".join(f"{x._dtype}{list(x._shape[1:])}" for x in rows) or "none"
        raise InvalidArgument(
            f"{caller}: needs a like part for each of {count} processes, got {got}"
        )
    return ops.concat(*rows, axis=0)


def _is_like(x: Any, shape: Any, dtype: np.dtype) -> bool:
    return isinstance(x, Tensor) and x._dtype == dtype and not differ(x._shape, shape)


def _into_tensor(x: Any, shape: Any, dtype: np.dtype, caller: str) -> Deliver:
    if _tensor(x, caller)._dtype != dtype or differ((prod(x._shape),), (prod(shape),)):
        raise InvalidArgument(
            f"{caller}: needs room for {dtype}{list(shape)}, got {x._dtype}{list(x._shape)}"
        )
    return _into(x)


def _into_parts(parts: Any, shape: Any, dtype: np.dtype, caller: str) -> Deliver:
    """Fills a tensor, the tensors of a list with one for each row, or else the list anew."""
    if not isinstance(parts, list):
        return _into_tensor(parts, shape, dtype, caller)
    # `[x] * n` is a common way to make the list.
    is_room = shape[0] == len(parts) == len(set(map(id, parts)))
    is_room = is_room and all(_is_like(x, shape[1:], dtype) for x in parts)

    def deliver(rows: Tensor) -> None:
        if is_room:
            for index, x in enumerate(parts):
                _write(x, rows[index])
        else:
            parts[:] = [ops.copy(rows[index]) for index in range(shape[0])]

    return deliver


def _start(
    start: Callable[..., Task], x: Tensor, deliver: Deliver, sync: bool, **attrs: Any
) -> Task:
    def deliver_array(result: Array) -> None:
        if deliver is not _drop:
            deliver(wrap(put(result, x.place)))

    return start(_array(x), deliver_array, sync, **attrs)


def _run(
    op: Any, start: Callable[..., Task], x: Tensor, deliver: Deliver, sync: bool, **attrs: Any
) -> Task:
    """The op, or the same operation in the background."""
    if not sync:
        return _start(start, x, deliver, False, **attrs)
    deliver(op(x.detach(), **attrs))
    return Task()


@members_only
def barrier(group: Group | None = None) -> None:
    """Wait until every process is here.

    Example:
        >>> if paddle.distributed.get_rank() == 0:
        ...     paddle.save(paddle.ones([2]), "state.pdtensor")
        >>> paddle.distributed.barrier()  # now every rank can read the file
    """
    chosen(group).channel.meet("barrier")


@members_only
def wait(tensor: Tensor, group: Group | None = None, use_calc_stream: bool = True) -> None:
    """Wait for all that was started on `group`, and so for whatever writes to `tensor`."""
    chosen(group).channel.drain()


@members_only
def all_reduce(
    tensor: Tensor, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Combine a tensor over the processes, in place on each. No gradient passes through.

    Args:
        tensor: This process's values, of one shape and dtype on all. It takes the result.

    Returns:
        A task, which is complete already unless `sync_op` is False.

    Example:
        >>> count = paddle.ones([], "int64")
        >>> task = paddle.distributed.all_reduce(count)
        >>> count.item() == paddle.distributed.get_world_size()
        True
    """
    group = chosen(group)
    how = reduction.checked(op, _tensor(tensor, "all_reduce")._dtype, "all_reduce")
    if group.nranks == 1:
        return Task()
    forms, deliver = (primitives.all_reduce, reduction.all_reduce), _into(tensor)
    return _run(*forms, tensor, deliver, sync_op, how=how, group=group)


@members_only
def reduce(
    tensor: Tensor,
    dst: int,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Combine `tensor` over the processes, in place on `dst`."""
    group, how = chosen(group), reduction.checked(op, _tensor(tensor, "reduce")._dtype, "reduce")
    root, forms = group.place_of(dst, "reduce"), (primitives.reduce, reduction.reduce)
    deliver = _into(tensor) if root == group.rank else _drop
    return _run(*forms, tensor, deliver, sync_op, how=how, root=root, group=group)


@members_only
def reduce_scatter(
    tensor: Tensor,
    tensor_list: Tensors,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Combine `tensor_list` over the processes, and set `tensor` to this one's part.

    Args:
        tensor_list: A part for each process: a list, or one tensor to cut along its first axis.
    """
    group, caller = chosen(group), "reduce_scatter"
    rows = _stacked(tensor_list, group, caller)
    deliver = _into_tensor(tensor, rows._shape[1:], rows._dtype, caller)
    how = reduction.checked(op, rows._dtype, caller)
    forms = primitives.reduce_scatter, reduction.reduce_scatter
    return _run(*forms, rows, deliver, sync_op, how=how, group=group)


@members_only
def broadcast(tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True) -> Task:
    """Give `tensor` the value that it has on `src`."""
    group = chosen(group)
    root = group.place_of(src, "broadcast")
    if group.nranks == 1:
        return Task()
    deliver = _drop if root == group.rank else _into(tensor)
    forms = primitives.broadcast, transfers.broadcast
    return _run(*forms, _tensor(tensor, "broadcast"), deliver, sync_op, root=root, group=group)


@members_only
def all_gather(
    tensor_list: Parts, tensor: Tensor, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Give every process the tensors of all. No gradient passes through.

    Args:
        tensor_list: Takes them, in the order of the ranks: a list, which may be empty, or one
            tensor with room for all along its first axis.
        tensor: This process's own, of one shape and dtype on all.

    Returns:
        A task, which is complete already unless `sync_op` is False.

    Example:
        >>> parts = []
        >>> task = paddle.distributed.all_gather(parts, paddle.to_tensor([1, 2]))
        >>> [part.tolist() for part in parts]  # in a job of one process
        [[1, 2]]
    """
    group, x = chosen(group), _tensor(tensor, "all_gather")
    deliver = _into_parts(tensor_list, (group.nranks, *x._shape), x._dtype, "all_gather")
    return _run(primitives.all_gather, transfers.all_gather, x, deliver, sync_op, group=group)


@members_only
def gather(
    tensor: Tensor,
    gather_list: Parts | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Give the process `dst` the `tensor` of each.

    Args:
        gather_list: On `dst`, takes them: a list, which may be empty, or one tensor with room for
            all.
    """
    group, x = chosen(group), _tensor(tensor, "gather")
    root, deliver = group.place_of(dst, "gather"), cast(Deliver, _drop)
    if root == group.rank and gather_list is not None:
        deliver = _into_parts(gather_list, (group.nranks, *x._shape), x._dtype, "gather")
    return _start(transfers.gather, x, deliver, sync_op, root=root, group=group)


@members_only
def scatter(
    tensor: Tensor,
    tensor_list: Tensors | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Set `tensor` to this process's part of the `tensor_list` of `src`.

    Args:
        tensor_list: On `src`, a part for each process: a list, or one tensor to cut along its first
            axis.
    """
    group, x = chosen(group), _tensor(tensor, "scatter")
    root, shape = group.place_of(src, "scatter"), x._shape
    if root == group.rank:
        x = _stacked(tensor_list, group, "scatter")
        _into_tensor(tensor, x._shape[1:], x._dtype, "scatter")
        x = ops.reshape(x, shape=(group.nranks, *shape))
    return _start(transfers.scatter, x, _into(tensor), sync_op, root=root, group=group)


@members_only
def alltoall(
    out_tensor_list: Parts,
    in_tensor_list: Tensors,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Send part `i` to process `i`, and collect the parts that arrive.

    Args:
        out_tensor_list: Takes the part from each process: a list, which may be empty, or one tensor
            with room for all.
        in_tensor_list: A part for each process: a list, or one tensor to cut along its first axis.
    """
    group = chosen(group)
    rows = _stacked(in_tensor_list, group, "alltoall")
    deliver = _into_parts(out_tensor_list, rows._shape, rows._dtype, "alltoall")
    return _run(primitives.alltoall, transfers.alltoall, rows, deliver, sync_op, group=group)


def _row_counts(x: Tensor, sizes: Sequence[int] | None, group: Group) -> list[int]:
    rows = len(x) if x.ndim else -1
    sizes = [int(n) for n in sizes or [rows // group.nranks] * group.nranks]
    if len(sizes) != group.nranks or sum(sizes) != rows or min(sizes) < 0:
        raise InvalidArgument(
            f"alltoall_single: needs {group.nranks} sizes that add up to the rows of shape "
            f"{list(x._shape)}, got {sizes}"
        )
    return sizes


@members_only
def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    in_split_sizes: Sequence[int] | None = None,
    out_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Send a run of the rows of `in_tensor` to each process, and fill `out_tensor` from theirs.

    With sizes, it starts only once every process has called it.

    Args:
        in_split_sizes: How many rows go to each process; by default equally many.
        out_split_sizes: How many rows come from each; by default equally many.
    """
    group, caller = chosen(group), "alltoall_single"
    tensors = _tensor(in_tensor, caller), _tensor(out_tensor, caller)
    if not (in_split_sizes or out_split_sizes):
        return alltoall(out_tensor, in_tensor, group, sync_op)
    counts = (
        _row_counts(in_tensor, in_split_sizes, group),
        _row_counts(out_tensor, out_split_sizes, group),
    )
    if group.nranks == 1:
        return alltoall(out_tensor, in_tensor, group, sync_op)
    given = np.asarray(_array(in_tensor), order="C")
    result = np.empty(out_tensor._shape, out_tensor._dtype)
    widths = [prod(x._shape[1:]) * x._dtype.itemsize for x in tensors]
    sent, expected = ([n * width for n in rows] for rows, width in zip(counts, widths, strict=True))
    what = f"{caller} of {given.dtype} with sizes"
    group.channel.meet(what)
    offered = group.channel.comm.alltoall(sent)
    if offered != expected or given.dtype != result.dtype:
        raise InvalidArgument(
            f"{caller}: has room for {expected} bytes of {result.dtype}, "
            f"and is sent {offered} of {given.dtype}"
        )
    both = [
        [messages.bytes_of(array), rows if width else [0] * len(rows), messages.block(width or 1)]
        for array, rows, width in zip((given, result), counts, widths, strict=True)
    ]
    return group.channel.collective(
        what, lambda comm: comm.Ialltoallv(*both), lambda: _write(out_tensor, wrap(result)), sync_op
    )


def _peer(group: Group, rank: int | None, caller: str) -> int:
    if rank is None or group.place_of(rank, caller) == group.rank:
        raise InvalidArgument(f"{caller}: needs the rank of another process, got {rank}")
    return group.ranks.index(rank)


@members_only
def send(tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True) -> Task:
    """Send `tensor` to another process."""
    group, x = chosen(group), _tensor(tensor, "send")
    peer = _peer(group, dst, "send")
    return _run(primitives.send, transfers.send, x, _drop, sync_op, peer=peer, group=group)


@members_only
def recv(
    tensor: Tensor, src: int | None = 0, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Receive into `tensor` from another process, which sends that shape and dtype."""
    group, x = chosen(group), _tensor(tensor, "recv")
    token, deliver = ops.full(shape=(), value=0, dtype=x._dtype), _into(x)
    attrs = {"shape": x._shape, "peer": _peer(group, src, "recv"), "group": group}
    return _run(primitives.receive, transfers.receive, token, deliver, sync_op, **attrs)


def isend(tensor: Tensor, dst: int, group: Group | None = None) -> Task:
    """Start a `send`, and return its task."""
    return send(tensor, dst, group, sync_op=False)


def irecv(tensor: Tensor, src: int | None = None, group: Group | None = None) -> Task:
    """Start a `recv`, and return its task. `src` must be given."""
    return recv(tensor, src, group, sync_op=False)


class P2POp(NamedTuple):
    """A call of `isend` or `irecv`, for `batch_isend_irecv`.

    Args:
        op: One of those two functions.
        tensor: What to send, or to receive into.
        peer: The rank at the other end, as the job numbers it.
        group: A group that has both. None means that of all.
    """

    op: Callable[..., Task]
    tensor: Tensor
    peer: int
    group: Group | None = None


def batch_isend_irecv(p2p_op_list: Sequence[P2POp]) -> list[Task]:
    """Start all the calls of `p2p_op_list`, and return their tasks."""
    return [call.op(call.tensor, call.peer, call.group) for call in p2p_op_list]


@contextlib.contextmanager
def _coalescing_manager(group: Group | None, tasks: list[Task] | None = None) -> Iterator[None]:
    """NCCL must start a block's sends and receives together. MPI starts each as it comes."""
    yield
