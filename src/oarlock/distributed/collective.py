"""The collectives on tensors, and sending from one rank to another.

`src` and `dst` are ranks of the job, not places in the group. No gradient passes through.
"""

import functools
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock._autograd.writes import overwrite
from oarlock._backends.arrays import Array
from oarlock._backends.placement import on_host, put
from oarlock._backends.places import current_place
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock.distributed import reduction
from oarlock.distributed.channel import Task, described, raw
from oarlock.distributed.group import Group, chosen, members_only
from oarlock.distributed.reduction import ReduceOp

__all__ = [
    "all_gather",
    "all_reduce",
    "alltoall",
    "alltoall_single",
    "barrier",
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

Tensors = list[Tensor] | Tensor  # a part for each process: a list, or joined along the first axis
Deliver = Callable[[Array], None]


def _tensor(x: Any, caller: str) -> Tensor:
    if not isinstance(x, Tensor):
        raise InvalidArgument(f"{caller}: needs a tensor, got {type(x).__name__}")
    return x


def _array(x: Any, caller: str) -> Array:
    """In row-major order, since the ranks may hold one shape in different layouts."""
    return np.asarray(on_host(_tensor(x, caller)._array()), order="C")


def _room(x: Any, caller: str) -> Array:
    array = _tensor(x, caller)._array()
    return np.empty(array.shape, array.dtype)


def _write(x: Tensor, array: Array) -> None:
    with recording(False):
        overwrite(x, wrap(array.reshape(x._shape)))


def _stacked(parts: Any, group: Group, caller: str) -> Array:
    """One array, with a row for each process."""
    count = group.nranks
    if isinstance(parts, Tensor):
        array = _array(parts, caller)
        if count > 1 and (not array.ndim or len(array) % count):
            raise InvalidArgument(f"{caller}: cannot cut shape {list(array.shape)} in {count}")
        return (
            array.reshape(count, len(array) // count, *array.shape[1:])
            if count > 1
            else array[None]
        )
    arrays = [_array(part, caller) for part in parts or ()]
    if len(arrays) != count or len({(x.shape, x.dtype) for x in arrays}) > 1:
        got = ", ".join(f"{x.dtype}{list(x.shape)}" for x in arrays) or "none"
        raise InvalidArgument(
            f"{caller}: needs a like part for each of {count} processes, got {got}"
        )
    return np.stack(arrays)


def _into_tensor(x: Any, like: Array, caller: str) -> Deliver:
    if _tensor(x, caller)._dtype != like.dtype or prod(x._shape) != like.size:
        raise InvalidArgument(
            f"{caller}: needs room for {like.dtype}{list(like.shape)}, "
            f"got {x._dtype}{list(x._shape)}"
        )
    return functools.partial(_write, x)


def _into_parts(parts: Any, rows: Array, caller: str) -> Deliver:
    """Fills a tensor, the tensors of a list with one for each row, or else the list anew."""
    if not isinstance(parts, list):
        return _into_tensor(parts, rows, caller)
    like = rows.shape[1:], rows.dtype
    fits = [isinstance(x, Tensor) and (x._shape, x._dtype) == like for x in parts]

    def deliver(rows: Array) -> None:
        # `[x] * n` is a common way to make the list.
        if len(rows) == len(parts) == len(set(map(id, parts))) and all(fits):
            for index, x in enumerate(parts):
                _write(x, rows[index, ...])
        else:
            place = current_place()
            parts[:] = [wrap(put(rows[index, ...].copy(), place)) for index in range(len(rows))]

    return deliver


def _move(
    what: str,
    method: str,
    given: Array,
    result: Array,
    deliver: Deliver,
    group: Group,
    sync: bool,
    *root: int,
) -> Task:
    """Run the MPI collective `method` on the bytes. An array that this rank lacks is None."""
    if group.nranks == 1:
        deliver(given.reshape(result.shape).copy())
        return Task()
    return group.channel.collective(
        what,
        lambda comm: getattr(comm, method)(raw(given), raw(result), *root),
        lambda: deliver(result),
        sync,
    )


@members_only
def barrier(group: Group | None = None) -> None:
    """Wait until every process is here."""
    chosen(group).channel.meet("barrier")


@members_only
def wait(tensor: Tensor, group: Group | None = None, use_calc_stream: bool = True) -> None:
    """Wait for all that was started on `group`, and so for whatever writes to `tensor`.

    `use_calc_stream` has no effect.
    """
    chosen(group).channel.drain()


@members_only
def all_reduce(
    tensor: Tensor, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Combine `tensor` over the processes, in place on each."""
    group = chosen(group)
    how = reduction.checked(op, _tensor(tensor, "all_reduce")._dtype, "all_reduce")
    if group.nranks == 1:
        return Task()
    if not sync_op:
        array, deliver = _array(tensor, "all_reduce"), functools.partial(_write, tensor)
        return reduction.start("all_reduce", array, how, group, deliver, sync=False)
    with recording(False):
        overwrite(tensor, reduction.all_reduce(tensor, how=how, group=group))
    return Task()


@members_only
def reduce(
    tensor: Tensor,
    dst: int,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Combine `tensor` over the processes, in place on `dst`."""
    group, deliver = chosen(group), functools.partial(_write, tensor)
    root = group.place_of(dst, "reduce")
    return reduction.start("reduce", _array(tensor, "reduce"), op, group, deliver, sync_op, root)


@members_only
def reduce_scatter(
    tensor: Tensor,
    tensor_list: Tensors,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Combine `tensor_list` over the processes, and set `tensor` to this one's part."""
    group, caller = chosen(group), "reduce_scatter"
    rows = _stacked(tensor_list, group, caller)
    deliver = _into_tensor(tensor, rows[0, ...], caller)
    return reduction.start(caller, rows, op, group, deliver, sync_op, scattered=True)


@members_only
def broadcast(tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True) -> Task:
    """Give `tensor` the value that it has on `src`."""
    group = chosen(group)
    root = group.place_of(src, "broadcast")
    if group.nranks == 1:
        return Task()
    array = (_array if root == group.rank else _room)(tensor, "broadcast")
    return group.channel.collective(
        described(f"broadcast from {src}", array),
        lambda comm: comm.Ibcast(raw(array), root),
        lambda: None if root == group.rank else _write(tensor, array),
        sync_op,
    )


@members_only
def all_gather(
    tensor_list: Tensors, tensor: Tensor, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Fill `tensor_list` with the `tensor` of each process."""
    group, array = chosen(group), _array(tensor, "all_gather")
    rows = np.empty((group.nranks, *array.shape), array.dtype)
    deliver = _into_parts(tensor_list, rows, "all_gather")
    return _move(described("all_gather", array), "Iallgather", array, rows, deliver, group, sync_op)


@members_only
def gather(
    tensor: Tensor,
    gather_list: Tensors | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """On `dst`, fill `gather_list` with the `tensor` of each process."""
    group, array = chosen(group), _array(tensor, "gather")
    root, what = group.place_of(dst, "gather"), described(f"gather to {dst}", array)
    if root != group.rank:
        return _move(what, "Igather", array, None, lambda _: None, group, sync_op, root)
    rows = np.empty((group.nranks, *array.shape), array.dtype)
    deliver = _into_parts([] if gather_list is None else gather_list, rows, "gather")
    return _move(what, "Igather", array, rows, deliver, group, sync_op, root)


@members_only
def scatter(
    tensor: Tensor,
    tensor_list: Tensors | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Set `tensor` to this process's part of the `tensor_list` of `src`."""
    group, result = chosen(group), _room(tensor, "scatter")
    root, what = group.place_of(src, "scatter"), described(f"scatter from {src}", result)
    rows = _stacked(tensor_list, group, "scatter") if root == group.rank else None
    deliver = _into_tensor(tensor, result if rows is None else rows[0, ...], "scatter")
    return _move(what, "Iscatter", rows, result, deliver, group, sync_op, root)


@members_only
def alltoall(
    out_tensor_list: Tensors,
    in_tensor_list: Tensors,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Send part `i` to process `i`, and collect the parts that arrive."""
    group = chosen(group)
    rows = _stacked(in_tensor_list, group, "alltoall")
    what, deliver = described("alltoall", rows), _into_parts(out_tensor_list, rows, "alltoall")
    return _move(what, "Ialltoall", rows, np.empty_like(rows), deliver, group, sync_op)


def _byte_counts(array: Array, sizes: Sequence[int] | None, group: Group) -> list[int]:
    rows = len(array) if array.ndim else -1
    sizes = [int(n) for n in sizes or [rows // group.nranks] * group.nranks]
    if len(sizes) != group.nranks or sum(sizes) != rows or min(sizes) < 0:
        raise InvalidArgument(
            f"alltoall_single: needs {group.nranks} sizes that add up to the rows of shape "
            f"{list(array.shape)}, got {sizes}"
        )
    return [n * prod(array.shape[1:]) * array.itemsize for n in sizes]


@members_only
def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    in_split_sizes: Sequence[int] | None = None,
    out_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """`alltoall` on runs of rows. With sizes, it starts once every process has called it."""
    group, caller = chosen(group), "alltoall_single"
    given, result = _array(in_tensor, caller), _room(out_tensor, caller)
    sent = _byte_counts(given, in_split_sizes, group)
    expected = _byte_counts(result, out_split_sizes, group)
    if group.nranks == 1 or not (in_split_sizes or out_split_sizes):
        return alltoall(out_tensor, in_tensor, group, sync_op)
    what = f"{caller} of {given.dtype} with sizes"
    group.channel.meet(what)
    offered = group.channel.comm.alltoall(sent)
    if offered != expected or given.dtype != result.dtype:
        raise InvalidArgument(
            f"{caller}: has room for {expected} bytes of {result.dtype}, "
            f"and is sent {offered} of {given.dtype}"
        )
    return group.channel.collective(
        what,
        lambda comm: comm.Ialltoallv([raw(given), sent], [raw(result), expected]),
        lambda: _write(out_tensor, result),
        sync_op,
    )


def _peer(group: Group, rank: int | None, caller: str) -> int:
    if rank is None or group.place_of(rank, caller) == group.rank:
        raise InvalidArgument(f"{caller}: needs the rank of another process, got {rank}")
    return group.ranks.index(rank)


@members_only
def send(tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True) -> Task:
    """Send `tensor` to another process."""
    group = chosen(group)
    return group.channel.send(_array(tensor, "send"), _peer(group, dst, "send"), sync_op)


@members_only
def recv(
    tensor: Tensor, src: int | None = 0, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Receive into `tensor` from another process."""
    group, result = chosen(group), _room(tensor, "recv")
    peer = _peer(group, src, "recv")
    return group.channel.receive(result, peer, lambda: _write(tensor, result), sync_op)


def isend(tensor: Tensor, dst: int, group: Group | None = None) -> Task:
    """Start a `send`."""
    return send(tensor, dst, group, sync_op=False)


def irecv(tensor: Tensor, src: int | None = None, group: Group | None = None) -> Task:
    """Start a `recv`."""
    return recv(tensor, src, group, sync_op=False)
