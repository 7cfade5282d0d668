"""Collectives. With one process each is a copy, or nothing, and is complete when it returns."""

import copy
import enum
from typing import Any, NoReturn

from oarlock._core.errors import InvalidArgument
from oarlock._core.tensor import Tensor
from oarlock.distributed.group import Group, require_one_process

__all__ = [
    "ReduceOp",
    "all_gather",
    "all_gather_object",
    "all_reduce",
    "alltoall",
    "alltoall_single",
    "barrier",
    "broadcast",
    "broadcast_object_list",
    "gather",
    "irecv",
    "isend",
    "recv",
    "recv_object_list",
    "reduce",
    "reduce_scatter",
    "scatter",
    "scatter_object_list",
    "send",
    "send_object_list",
    "wait",
]

Tensors = list[Tensor] | Tensor  # a part for each process: a list, or joined along the first axis


class ReduceOp(enum.IntEnum):
    """How the values of the processes are combined."""

    SUM, MAX, MIN, PROD, AVG = range(5)


class Task:
    """A collective that has been started."""

    def wait(self) -> bool:
        return True

    is_completed = wait


def _checked(caller: str, root: int = 0, op: int = ReduceOp.SUM) -> Task:
    require_one_process(caller)
    if root != 0:
        raise InvalidArgument(f"{caller}: the only rank is 0, got {root}")
    ReduceOp(op)
    return Task()


def _only_part(caller: str, parts: Any) -> Any:
    if isinstance(parts, Tensor):
        return parts
    if parts is None or len(parts) != 1:
        raise InvalidArgument(
            f"{caller}: needs one part for the one process, got {len(parts or ())}"
        )
    return parts[0]


def _deliver(caller: str, target: Any, parts: Any, root: int = 0, op: int = ReduceOp.SUM) -> Task:
    task, part = _checked(caller, root, op), _only_part(caller, parts).detach()
    if not isinstance(target, Tensor):
        target[:] = [part.clone()]
    elif target.size == part.size:
        target.set_value(part.reshape(target.shape))
    else:
        raise InvalidArgument(f"{caller}: needs room for shape {part.shape}, got {target.shape}")
    return task


def barrier(group: Group | None = None) -> None:
    """Wait until every process is here."""
    _checked("barrier")


def wait(tensor: Tensor, group: Group | None = None, use_calc_stream: bool = True) -> None:
    """Wait for the collectives that write to `tensor`."""
    _checked("wait")


def all_reduce(
    tensor: Tensor, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Combine `tensor` over the processes, in place on each."""
    return _checked("all_reduce", op=op)


def reduce(
    tensor: Tensor,
    dst: int,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Combine `tensor` over the processes, in place on `dst`."""
    return _checked("reduce", dst, op)


def broadcast(tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True) -> Task:
    """Give `tensor` the value that it has on `src`."""
    return _checked("broadcast", src)


def broadcast_object_list(object_list: list[Any], src: int, group: Group | None = None) -> None:
    """Give `object_list` the items that it has on `src`."""
    _checked("broadcast_object_list", src)


def all_gather(
    tensor_list: Tensors, tensor: Tensor, group: Group | None = None, sync_op: bool = True
) -> Task:
    """Fill `tensor_list` with the `tensor` of each process."""
    return _deliver("all_gather", tensor_list, tensor)


def all_gather_object(object_list: list[Any], obj: Any, group: Group | None = None) -> None:
    """Append the `obj` of each process to `object_list`."""
    _checked("all_gather_object")
    object_list.append(copy.deepcopy(obj))


def gather(
    tensor: Tensor,
    gather_list: Tensors | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """On `dst`, fill `gather_list` with the `tensor` of each process."""
    return _deliver("gather", [] if gather_list is None else gather_list, tensor, dst)


def scatter(
    tensor: Tensor,
    tensor_list: Tensors | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Set `tensor` to this process's part of the `tensor_list` of `src`."""
    return _deliver("scatter", tensor, tensor_list, src)


def scatter_object_list(
    out_object_list: list[Any],
    in_object_list: list[Any] | None = None,
    src: int = 0,
    group: Group | None = None,
) -> None:
    """Set `out_object_list` to this process's item of the `in_object_list` of `src`."""
    _checked("scatter_object_list", src)
    out_object_list[:] = [copy.deepcopy(_only_part("scatter_object_list", in_object_list))]


def reduce_scatter(
    tensor: Tensor,
    tensor_list: Tensors,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Combine `tensor_list` over the processes, and set `tensor` to this one's part."""
    return _deliver("reduce_scatter", tensor, tensor_list, op=op)


def alltoall(
    out_tensor_list: Tensors,
    in_tensor_list: Tensors,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """Send part `i` to process `i`, and collect the parts that arrive."""
    return _deliver("alltoall", out_tensor_list, in_tensor_list)


def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    in_split_sizes: Any = None,
    out_split_sizes: Any = None,
    group: Group | None = None,
    sync_op: bool = True,
) -> Task:
    """`alltoall` on runs of rows."""
    for sizes in (in_split_sizes, out_split_sizes):
        if sizes and list(sizes) != [len(in_tensor)]:
            raise InvalidArgument(
                f"alltoall_single: needs the sizes [{len(in_tensor)}], got {sizes}"
            )
    return _deliver("alltoall_single", out_tensor, in_tensor)


def _no_peer(caller: str, peer: int | None) -> NoReturn:
    require_one_process(caller)
    raise InvalidArgument(f"{caller}: needs another process, got rank {peer} in a world of 1")


def send(tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True) -> Task:
    """Send `tensor` to another process."""
    _no_peer("send", dst)


def recv(tensor: Tensor, src: int = 0, group: Group | None = None, sync_op: bool = True) -> Task:
    """Receive into `tensor` from another process."""
    _no_peer("recv", src)


def isend(tensor: Tensor, dst: int, group: Group | None = None) -> Task:
    """Start a `send`."""
    return send(tensor, dst, group, sync_op=False)


def irecv(tensor: Tensor, src: int = 0, group: Group | None = None) -> Task:
    """Start a `recv`."""
    return recv(tensor, src, group, sync_op=False)


def send_object_list(
    object_list: list[Any],
    dst: int | None = None,
    group: Group | None = None,
    dst_in_group: int | None = None,
) -> None:
    """Send Python objects to another process."""
    _no_peer("send_object_list", dst_in_group if dst is None else dst)


def recv_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: Group | None = None,
    src_in_group: int | None = None,
) -> None:
    """Receive Python objects from another process."""
    _no_peer("recv_object_list", src_in_group if src is None else src)
