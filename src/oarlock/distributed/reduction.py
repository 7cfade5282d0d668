"""Combining the ranks' arrays, for every dtype. The functions are like those of `transfers`."""

from __future__ import annotations

import enum
import functools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, is_narrow_float
from oarlock._errors import InvalidArgument, UnsupportedDtype
from oarlock.distributed import messages, mpi
from oarlock.distributed.channel import Task, described
from oarlock.distributed.group import Group
from oarlock.distributed.transfers import Deliver


class ReduceOp(enum.IntEnum):
    """How a collective combines the processes' values: SUM, MAX, MIN, PROD or AVG.

    Half precision is summed in float32, and AVG of integers rounds down.

    Example:
        >>> loss = paddle.to_tensor(0.5)
        >>> task = paddle.distributed.all_reduce(loss, paddle.distributed.ReduceOp.AVG)
        >>> loss.item()  # the mean over the processes
        0.5
    """

    SUM, MAX, MIN, PROD, AVG = range(5)


_UFUNCS = np.add, np.maximum, np.minimum, np.multiply, np.add


def checked(op: int, dtype: np.dtype, caller: str) -> ReduceOp:
    """`op`, if it is one that has a meaning for `dtype`."""
    if op not in list(ReduceOp):
        raise InvalidArgument(f"{caller}: op must be a ReduceOp, got {op!r}")
    how = ReduceOp(op)
    if how.name in {"c": ("MAX", "MIN"), "b": ("AVG",)}.get(dtype.kind, ()):
        raise UnsupportedDtype(f"{caller}: there is no {how.name} of {dtype}")
    return how


def _travels_as(dtype: np.dtype, how: ReduceOp) -> np.dtype:
    if dtype.kind in "iu" and how is ReduceOp.AVG:
        return np.dtype(f"{dtype.kind}8")
    return np.dtype("float32") if is_narrow_float(dtype) else dtype


@functools.cache
def _numpy_op(ufunc: np.ufunc, dtype: np.dtype) -> Any:
    def combine(given: Any, kept: Any, datatype: Any) -> None:
        result = np.frombuffer(kept, dtype)
        ufunc(np.frombuffer(given, dtype), result, out=result)

    return mpi.library().Op.Create(combine, commute=True)


def _mpi_op(how: ReduceOp, dtype: np.dtype) -> Any:
    library = mpi.library()
    if dtype.kind == "b":
        return library.LOR if how in (ReduceOp.SUM, ReduceOp.MAX) else library.LAND
    if dtype.kind == "f" and how in (ReduceOp.MAX, ReduceOp.MIN):  # MPI's own may drop a NaN
        return _numpy_op(_UFUNCS[how], dtype)
    return library.SUM if how is ReduceOp.AVG else getattr(library, how.name)


def operands(how: ReduceOp, given: Array, result: Array) -> tuple[Any, Any, Any]:
    """MPI's first three arguments, for row-major arrays. `given` may be `result`."""
    if result.size <= messages.MOST:
        source, target, op = given.reshape(-1), result.reshape(-1), _mpi_op(how, given.dtype)
    else:
        source = [messages.bytes_of(given), messages.block(result.nbytes)]
        target, op = messages.raw(result), _numpy_op(_UFUNCS[how], given.dtype)
    return mpi.library().IN_PLACE if given is result else source, target, op


def _start(
    caller: str,
    array: Array,
    deliver: Deliver,
    sync: bool,
    how: ReduceOp,
    group: Group,
    root: int | None = None,
    scattered: bool = False,
) -> Task:
    """Combine `array` over `group`, and deliver the result in new memory.

    It goes to all, or to the member `root` alone, or if `scattered` a row to each.
    """
    if group.nranks == 1:
        deliver(np.array(array[0] if scattered else array))
        return Task()
    given = np.asarray(array, _travels_as(array.dtype, how), order="C")
    result = np.empty(array.shape[1:] if scattered else array.shape, given.dtype)

    def begin(comm: Any) -> Any:
        arguments = operands(how, given, result)
        if root is not None:
            return comm.Ireduce(*arguments, root)
        return (comm.Ireduce_scatter_block if scattered else comm.Iallreduce)(*arguments)

    def finish() -> None:
        if root not in (None, group.rank):
            result.fill(0)
        with np.errstate(all="ignore"):
            if how is ReduceOp.AVG:
                divide = np.floor_divide if given.dtype.kind in "iu" else np.divide
                divide(result, group.nranks, out=result)
            deliver(result.astype(array.dtype, copy=False))

    to = "" if root is None else f" to {group.ranks[root]}"
    return group.channel.collective(
        described(f"{caller} {how.name}{to}", array), begin, finish, sync
    )


def all_reduce(x: Array, deliver: Deliver, sync: bool, *, how: ReduceOp, group: Group) -> Task:
    return _start("all_reduce", x, deliver, sync, how, group)


def reduce(
    x: Array, deliver: Deliver, sync: bool, *, how: ReduceOp, root: int, group: Group
) -> Task:
    return _start("reduce", x, deliver, sync, how, group, root)


def reduce_scatter(
    rows: Array, deliver: Deliver, sync: bool, *, how: ReduceOp, group: Group
) -> Task:
    return _start("reduce_scatter", rows, deliver, sync, how, group, scattered=True)
