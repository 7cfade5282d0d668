"""Rows that are sent along edges, and reduced where they arrive.

Shared arguments:
    data: A row for each element.
    segment_ids: The number of each row's segment, from 0.
    x: A row for each node.
    src_index: The node at which each edge begins.
    dst_index: The node at which it ends.
    message_op: How the two rows of an edge combine: "add", "sub", "mul" or "div".
    reduce_op: How the rows that arrive at a node combine: "sum", "mean", "max" or "min". A node
        that gets none has zeros.
    out_size: The number of rows in the result. Unless it is positive, that is as in `x`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach, graft
from oarlock._core import dtypes
from oarlock._core.calls import publish
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.softmax import check_classes
from oarlock._ops import segments
from oarlock._ops.ordering import bin_count
from oarlock._typing import IntLike
from oarlock.geometric._indices import indices
from oarlock.nn.functional._shared import check_choice
from oarlock.tensor._arguments import integer

__all__ = [
    "segment_max",
    "segment_mean",
    "segment_min",
    "segment_sum",
    "send_u_recv",
    "send_ue_recv",
    "send_uv",
]

_MESSAGES = {"add": ops.add, "sub": ops.subtract, "mul": ops.multiply, "div": ops.divide}


def _reduced(rows: Tensor, ids: Tensor, count: int, how: str) -> Tensor:
    """A number that no row has gets zeros."""
    check_choice("reduce", "reduce_op", how, ("sum", "mean", "max", "min"))
    if differ(rows._shape[:1], ids._shape):
        raise InvalidArgument(f"needs {ids._shape[0]} rows, got shape {list(rows._shape)}")
    ids = check_classes(ids, count=count, ignored=None)
    if how in ("max", "min"):
        # As in Paddle, ties do not share the gradient: each gets all of it.
        extremes = segments.extreme(detach(rows), ids, count, largest=how == "max")
        winners = ops.where(rows == ops.gather(extremes, ids), rows, 0)
        return graft(segments.total(winners, ids, count), extremes)
    total = segments.total(rows, ids, count)
    if how == "sum":
        return total
    sizes = segments.for_each_row(ops.maximum(segments.sizes(ids, count), 1), total)
    if rows._dtype.kind in "iu":  # towards zero, as in C
        return ops.cast(ops.sign(total) * (abs(total) // sizes), rows._dtype)
    return total / sizes


def _segment(how: str, words: str) -> Callable[..., Tensor]:
    def segment(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
        ids = indices(segment_ids, "segment_ids")
        return _reduced(data, ids, bin_count(ids, at_least=0)._number(), how)

    segment.__name__ = segment.__qualname__ = f"segment_{how}"
    segment.__doc__ = f"Row i is the {words} of the rows of segment i, or zeros if it has none."
    return segment


segment_sum = _segment("sum", "sum")
segment_mean = _segment("mean", "mean")
segment_max = _segment("max", "maximum")
segment_min = _segment("min", "minimum")


def _rows_at(x: Tensor, index: Tensor, what: str) -> Tensor:
    if not x.ndim:
        raise InvalidArgument("needs a row for each node, got a 0-D tensor")
    return ops.gather(x, check_classes(indices(index, what), count=x._shape[0], ignored=None))


def _message(a: Tensor, b: Tensor, how: str) -> Tensor:
    """The rows broadcast against each other, and have at least one axis."""
    check_choice("message", "message_op", how, tuple(_MESSAGES))
    if differ(a._shape[:1], b._shape[:1]):
        raise InvalidArgument(f"needs {a._shape[0]} edges, got shape {list(b._shape)}")
    rank = max(a.ndim, b.ndim, 2)
    a, b = (ops.insert_axes(x, tuple(range(1, 1 + rank - x.ndim))) for x in (a, b))
    return _MESSAGES[how](a, b)


def _node_count(x: Tensor, out_size: Any) -> Any:
    size = 0 if out_size is None else integer(out_size)
    if known(size):
        return size if size > 0 else x._shape[0]
    return ops.where(ops.operand(size, dtypes.INT64) > 0, size, x._shape[0])._number()


def send_u_recv(
    x: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    reduce_op: str = "sum",
    out_size: IntLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Send each node's row along its edges, and reduce the rows where they arrive."""
    sent = _rows_at(x, src_index, "src_index")
    return _reduced(sent, indices(dst_index, "dst_index"), _node_count(x, out_size), reduce_op)


def send_ue_recv(
    x: Tensor,
    y: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    message_op: str = "add",
    reduce_op: str = "sum",
    out_size: IntLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`send_u_recv`, where each row is first combined with that of its edge.

    Args:
        y: A row for each edge, which broadcasts with a row of `x`.
    """
    sent = _message(_rows_at(x, src_index, "src_index"), y, message_op)
    return _reduced(sent, indices(dst_index, "dst_index"), _node_count(x, out_size), reduce_op)


def send_uv(
    x: Tensor,
    y: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    message_op: str = "add",
    name: str | None = None,
) -> Tensor:
    """For each edge, its source's row of `x` combined with its destination's row of `y`."""
    sources = _rows_at(x, src_index, "src_index")
    return _message(sources, _rows_at(y, dst_index, "dst_index"), message_op)


publish(globals(), __all__)
