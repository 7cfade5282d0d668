"""Moving arrays between the ranks, as bytes.

Each function starts an operation, and hands its result to `deliver` once it is complete. With
`sync` that is before it returns. `root` and `peer` are places in the group.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core.sizes import Shape
from oarlock.distributed.channel import Task, described
from oarlock.distributed.group import Group
from oarlock.distributed.messages import raw

Deliver = Callable[[Array], object]


def _row_major(array: Array) -> Array:
    """The ranks may hold one shape in different layouts."""
    return np.asarray(array, order="C")


def _move(
    what: str,
    begin: Callable[[Any], Any],
    given: Array,
    result: Array,
    deliver: Deliver,
    sync: bool,
    group: Group,
) -> Task:
    if group.nranks == 1:
        deliver(given.reshape(result.shape).copy())
        return Task()
    return group.channel.collective(what, begin, lambda: deliver(result), sync)


def broadcast(x: Array, deliver: Deliver, sync: bool, *, root: int, group: Group) -> Task:
    array = _row_major(x) if root == group.rank else np.empty(x.shape, x.dtype)
    what = described(f"broadcast from {group.ranks[root]}", array)
    return _move(
        what, lambda comm: comm.Ibcast(raw(array), root), array, array, deliver, sync, group
    )


def all_gather(x: Array, deliver: Deliver, sync: bool, *, group: Group) -> Task:
    own, rows = _row_major(x), np.empty((group.nranks, *x.shape), x.dtype)

    def begin(comm: Any) -> Any:
        return comm.Iallgather(raw(own), raw(rows, group.nranks))

    return _move(described("all_gather", own), begin, own, rows, deliver, sync, group)


def gather(x: Array, deliver: Deliver, sync: bool, *, root: int, group: Group) -> Task:
    """The others are delivered None."""
    own = _row_major(x)
    rows = np.empty((group.nranks, *x.shape), x.dtype) if root == group.rank else None

    def begin(comm: Any) -> Any:
        return comm.Igather(raw(own), raw(rows, group.nranks), root)

    what = described(f"gather to {group.ranks[root]}", own)
    return _move(what, begin, own, rows, deliver, sync, group)


def scatter(x: Array, deliver: Deliver, sync: bool, *, root: int, group: Group) -> Task:
    """`x` has the rows on `root`, and elsewhere is like one of them."""
    rows = _row_major(x) if root == group.rank else None
    own = np.empty(x.shape if rows is None else x.shape[1:], x.dtype)

    def begin(comm: Any) -> Any:
        return comm.Iscatter(raw(rows, group.nranks), raw(own), root)

    what = described(f"scatter from {group.ranks[root]}", own)
    return _move(what, begin, rows, own, deliver, sync, group)


def alltoall(rows: Array, deliver: Deliver, sync: bool, *, group: Group) -> Task:
    given, result = _row_major(rows), np.empty(rows.shape, rows.dtype)

    def begin(comm: Any) -> Any:
        return comm.Ialltoall(raw(given, group.nranks), raw(result, group.nranks))

    return _move(described("alltoall", given), begin, given, result, deliver, sync, group)


def send(x: Array, deliver: Deliver, sync: bool, *, peer: int, group: Group) -> Task:
    deliver(np.zeros((), x.dtype))
    return group.channel.send(_row_major(x), peer, sync)


def receive(
    token: Array, deliver: Deliver, sync: bool, *, shape: Shape, peer: int, group: Group
) -> Task:
    result = np.empty(shape, token.dtype)
    return group.channel.receive(result, peer, lambda: deliver(result), sync)
