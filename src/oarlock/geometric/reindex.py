"""Numbers the nodes of a sampled subgraph from zero.

Shared arguments:
    x: The nodes whose neighbours were sampled, each once. Node `x[i]` gets the number i.
    value_buffer, index_buffer: Only tunes speed in Paddle, and has no effect.
"""

from __future__ import annotations

from collections.abc import Sequence

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.ordering import argsort, groups
from oarlock._ops.selection import repeat_indices
from oarlock.geometric._indices import indices

__all__ = ["reindex_graph", "reindex_heter_graph"]


def numbered(given: Tensor, found: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """`given` and then the new nodes of `found` as they appear; and the places there of both."""
    count, both = given._shape[0], ops.concat(given, found, axis=0)
    first, ids, _ = groups(both, consecutive=False)
    new = ops.gather(first, *ops.nonzero(first >= count))
    kept = ops.concat(ops.arange(shape=(count,)), ops.gather(new, argsort(new, axis=0)), axis=0)
    numbers = ops.scatter(first, ops.arange(shape=kept._shape), ops.gather(ids, kept))
    places = ops.gather(numbers, ids)
    parts = ops.slice_axis(places, 0, None, count), ops.slice_axis(places, 0, count, None)
    return ops.gather(both, kept), *parts


def reindex_heter_graph(
    x: Tensor,
    neighbors: Sequence[Tensor],
    count: Sequence[Tensor],
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`reindex_graph` for several kinds of edge, each with its `neighbors` and `count`."""
    given = indices(x, "x")
    found = ops.concat(*[indices(each, "neighbors") for each in neighbors], axis=0)
    counts = ops.concat(*[indices(each, "count") for each in count], axis=0)
    owners = repeat_indices(counts, size=counts._shape[0]) % given._shape[0]
    if differ(owners._shape, found._shape):
        raise InvalidArgument(f"count must add up to {found._shape[0]}, got {owners._shape[0]}")
    nodes, own_places, sources = numbered(given, found)
    return tuple(ops.cast(y, x._dtype) for y in (sources, ops.gather(own_places, owners), nodes))


def reindex_graph(
    x: Tensor,
    neighbors: Tensor,
    count: Tensor,
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Number the nodes of a sampled subgraph from zero.

    Args:
        neighbors: Their neighbours, end to end. New ones are numbered as they appear.
        count: How many neighbours each node of `x` has.

    Returns:
        The edges' sources and their destinations in the new numbers, and the node that has each
        number.
    """
    return reindex_heter_graph(x, [neighbors], [count])


publish(globals(), __all__)
