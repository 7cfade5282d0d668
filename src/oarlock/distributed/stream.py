"""The collectives with Paddle's second spelling. `use_calc_stream` has no effect on a CPU."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.distributed import collective
from oarlock.distributed.channel import Task
from oarlock.distributed.collective import Tensors
from oarlock.distributed.group import Group
from oarlock.distributed.reduction import ReduceOp


def all_gather(
    tensor_or_tensor_list: Tensors,
    tensor: Tensor,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.all_gather`."""
    return collective.all_gather(tensor_or_tensor_list, tensor, group, sync_op)


def all_reduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.all_reduce`."""
    return collective.all_reduce(tensor, op, group, sync_op)


def alltoall(
    out_tensor_or_tensor_list: Tensors,
    in_tensor_or_tensor_list: Tensors,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.alltoall`."""
    return collective.alltoall(out_tensor_or_tensor_list, in_tensor_or_tensor_list, group, sync_op)


def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    out_split_sizes: Any = None,
    in_split_sizes: Any = None,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.alltoall_single`."""
    return collective.alltoall_single(
        out_tensor, in_tensor, in_split_sizes, out_split_sizes, group, sync_op
    )


def broadcast(
    tensor: Tensor,
    src: int,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.broadcast`."""
    return collective.broadcast(tensor, src, group, sync_op)


def gather(
    tensor: Tensor,
    gather_list: Tensors | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.gather`."""
    return collective.gather(tensor, gather_list, dst, group, sync_op)


def recv(
    tensor: Tensor,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.recv`."""
    return collective.recv(tensor, src, group, sync_op)


def reduce(
    tensor: Tensor,
    dst: int = 0,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.reduce`."""
    return collective.reduce(tensor, dst, op, group, sync_op)


def reduce_scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Tensors,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.reduce_scatter`."""
    return collective.reduce_scatter(tensor, tensor_or_tensor_list, op, group, sync_op)


def scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Tensors | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.scatter`."""
    return collective.scatter(tensor, tensor_or_tensor_list, src, group, sync_op)


def send(
    tensor: Tensor,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """See `distributed.send`."""
    return collective.send(tensor, dst, group, sync_op)
