"""The collectives on Python objects, which travel as pickles."""

from __future__ import annotations

import copy
import pickle
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock.distributed.collective import recv, send
from oarlock.distributed.group import Group, chosen, members_only

__all__ = [
    "all_gather_object",
    "broadcast_object_list",
    "recv_object_list",
    "scatter_object_list",
    "send_object_list",
]


def convert_object_to_tensor(obj: Any) -> tuple[Tensor, Tensor]:
    """The bytes of a pickle of `obj`, and their number."""
    data = np.frombuffer(bytearray(pickle.dumps(obj)), np.uint8)
    return wrap(data), wrap(np.array(data.size))


def convert_tensor_to_object(tensor: Tensor, len_of_tensor: Any) -> Any:
    """The object whose pickle `tensor` begins with."""
    return pickle.loads(tensor.numpy()[: int(len_of_tensor)].tobytes())


def _met(group: Group, what: str) -> Any:
    """A communicator that takes pickles of any size; None for a group of one."""
    if group.nranks == 1:
        return None
    from mpi4py.util import pkl5

    group.channel.meet(what)
    return pkl5.Intracomm(group.channel.comm)


def from_all(obj: Any, group: Group, caller: str) -> list[Any]:
    """The `obj` of each member."""
    comm = _met(group, caller)
    return comm.allgather(obj) if comm else [copy.deepcopy(obj)]


@members_only
def all_gather_object(object_list: list[Any], obj: object, group: Group | None = None) -> None:
    """Give every process a Python object from each.

    Args:
        object_list: The list to which they are appended, in the order of the ranks.
        obj: This process's own: anything that can be pickled.

    Example:
        >>> reports = []
        >>> paddle.distributed.all_gather_object(reports, {"loss": 0.5})
        >>> reports  # in a job of one process
        [{'loss': 0.5}]
    """
    object_list.extend(from_all(obj, chosen(group), "all_gather_object"))


@members_only
def broadcast_object_list(object_list: list[Any], src: int, group: Group | None = None) -> None:
    """Give `object_list` the items that it has on `src`."""
    group = chosen(group)
    root = group.place_of(src, "broadcast_object_list")
    if comm := _met(group, f"broadcast_object_list from {src}"):
        items = comm.bcast(object_list, root)
        if root != group.rank:
            object_list[:] = items


@members_only
def scatter_object_list(
    out_object_list: list[Any],
    in_object_list: Sequence[Any] | None = None,
    src: int = 0,
    group: Group | None = None,
) -> None:
    """Set `out_object_list` to this process's item of the `in_object_list` of `src`."""
    group, items = chosen(group), in_object_list or []
    root = group.place_of(src, "scatter_object_list")
    if root == group.rank and len(items) != group.nranks:
        raise InvalidArgument(
            f"scatter_object_list: needs an item for each of {group.nranks} processes, "
            f"got {len(items)}"
        )
    comm = _met(group, f"scatter_object_list from {src}")
    out_object_list[:] = [comm.scatter(items, root) if comm else copy.deepcopy(items[0])]


def _named_rank(rank: int | None, place: int | None, group: Group | None, caller: str) -> int:
    if rank is not None and place is not None:
        raise InvalidArgument(f"{caller}: needs a rank or a place in the group, got both")
    return (rank or 0) if place is None else chosen(group).get_global_rank(place)


@members_only
def send_object_list(
    object_list: Iterable[Any],
    dst: int | None = None,
    group: Group | None = None,
    dst_in_group: int | None = None,
) -> None:
    """Send the Python objects of `object_list` to another process.

    Args:
        dst_in_group: The receiver as `group` numbers it, in place of `dst`. With neither, it is
            rank 0.
    """
    dst = _named_rank(dst, dst_in_group, group, "send_object_list")
    data, size = convert_object_to_tensor(list(object_list))
    send(size, dst, group)
    send(data, dst, group)


@members_only
def recv_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: Group | None = None,
    src_in_group: int | None = None,
) -> None:
    """Set `object_list` to the objects that another process sends.

    Args:
        src_in_group: The sender as `group` numbers it, in place of `src`. With neither, it is rank
            0.
    """
    src, size = _named_rank(src, src_in_group, group, "recv_object_list"), np.array(0)
    recv(wrap(size), src, group)
    recv(data := wrap(np.empty(int(size), np.uint8)), src, group)
    object_list[:] = convert_tensor_to_object(data, size)
