"""The collectives of `paddle.distributed`, in Paddle's second spelling.

Shared arguments:
    tensor_or_tensor_list, in_tensor_or_tensor_list: A part for each process: a list, or one tensor
        to cut along its first axis.
    out_tensor_or_tensor_list, gather_list: Takes the part from each process: a list, which may be
        empty, or one tensor with room for all.
"""

from __future__ import annotations

from collections.abc import Sequence

from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._typing import Tensors
from oarlock.distributed import collective
from oarlock.distributed.channel import Task
from oarlock.distributed.collective import Parts
from oarlock.distributed.group import Group
from oarlock.distributed.reduction import ReduceOp


def all_gather(
    tensor_or_tensor_list: Parts,
    tensor: Tensor,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Fill `tensor_or_tensor_list` with the `tensor` of each process.

    Args:
        tensor_or_tensor_list: A list, which may be empty, or one tensor with room for all.
    """
    return collective.all_gather(tensor_or_tensor_list, tensor, group, sync_op)


def all_reduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Combine `tensor` over the processes, in place on each."""
    return collective.all_reduce(tensor, op, group, sync_op)


def alltoall(
    out_tensor_or_tensor_list: Parts,
    in_tensor_or_tensor_list: Tensors,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Send part `i` to process `i`, and collect the parts that arrive."""
    return collective.alltoall(out_tensor_or_tensor_list, in_tensor_or_tensor_list, group, sync_op)


def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    out_split_sizes: Sequence[int] | None = None,
    in_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Send a run of the rows of `in_tensor` to each process, and fill `out_tensor` from theirs.

    Args:
        out_split_sizes: How many rows come from each process; by default equally many.
        in_split_sizes: How many rows go to each; by default equally many.
    """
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
    """Give `tensor` the value that it has on `src`."""
    return collective.broadcast(tensor, src, group, sync_op)


def gather(
    tensor: Tensor,
    gather_list: Parts | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Give the process `dst` the `tensor` of each."""
    return collective.gather(tensor, gather_list, dst, group, sync_op)


def recv(
    tensor: Tensor,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Receive into `tensor` from another process, which sends that shape and dtype."""
    return collective.recv(tensor, src, group, sync_op)


def reduce(
    tensor: Tensor,
    dst: int = 0,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Combine `tensor` over the processes, in place on `dst`."""
    return collective.reduce(tensor, dst, op, group, sync_op)


def reduce_scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Tensors,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Combine the parts over the processes, and set `tensor` to this one's."""
    return collective.reduce_scatter(tensor, tensor_or_tensor_list, op, group, sync_op)


def scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Tensors | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Set `tensor` to this process's part of those that `src` gives."""
    return collective.scatter(tensor, tensor_or_tensor_list, src, group, sync_op)


def send(
    tensor: Tensor,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task:
    """Send `tensor` to another process."""
    return collective.send(tensor, dst, group, sync_op)


_explain(globals())
