"""Random neighbours in a graph whose node i has the neighbours `row[colptr[i] : colptr[i + 1]]`.

Shared arguments:
    row: The neighbours of all nodes, end to end.
    colptr: Where those of each node begin in `row`, and then the number of edges.
    input_nodes: The nodes whose neighbours to sample.
    sample_size: The most neighbours that a node gets; -1 takes all.
    eids: An id for each edge, in the order of `row`.
    return_eids: Whether to return the ids of the sampled edges too, from `eids`.
"""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.softmax import check_classes
from oarlock._ops import segments
from oarlock._ops.ordering import argsort
from oarlock.geometric._indices import indices, vector

__all__ = ["sample_neighbors", "weighted_sample_neighbors"]


def sampled_edges(
    colptr: Tensor, nodes: Tensor, size: int, weights: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    """At most `size` distinct edges of each node, in their order, and how many each node has."""
    colptr = vector(colptr, "colptr")  # of the whole graph, so it is not converted
    nodes = check_classes(indices(nodes, "input_nodes"), count=colptr._shape[0] - 1, ignored=None)
    starts, ends = (indices(ops.gather(colptr, at), "colptr") for at in (nodes, nodes + 1))
    owners, edges = segments.spans(starts, ends - starts)
    if size < 0:
        return edges, ends - starts
    # Each edge waits for an exponential time, at the rate of its weight, and the first ones win.
    waits = -ops.log(1 - ops.uniform(ops.draw_key(), shape=edges._shape, dtype=dtypes.FLOAT64))
    if weights is not None:
        waits = waits / ops.cast(ops.gather(vector(weights, "edge_weight"), edges), waits._dtype)
    order = argsort(waits, axis=0)
    order = ops.gather(order, argsort(ops.gather(owners, order), axis=0))
    ranks = ops.scatter(edges, edges - ops.gather(starts, owners), order)
    return ops.gather(edges, *ops.nonzero(ranks < size)), ops.minimum(ends - starts, size)


def ids_of(edges: Tensor, eids: Tensor | None, wanted: bool) -> list[Tensor]:
    if wanted and eids is None:
        raise InvalidArgument("return_eids needs the ids of the edges")
    return [ops.gather(vector(eids, "eids"), edges)] if wanted and eids is not None else []


def weighted_sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    edge_weight: Tensor | None,
    input_nodes: Tensor,
    sample_size: int = -1,
    eids: Tensor | None = None,
    return_eids: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`sample_neighbors`, where an edge is drawn in proportion to its weight.

    Args:
        edge_weight: A weight for each edge, in the order of `row`.
    """
    edges, counts = sampled_edges(colptr, input_nodes, sample_size, edge_weight)
    neighbours = ops.gather(vector(row, "row"), edges)
    return neighbours, ops.cast(counts, dtypes.INT32), *ids_of(edges, eids, return_eids)


def sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    input_nodes: Tensor,
    sample_size: int = -1,
    eids: Tensor | None = None,
    return_eids: bool = False,
    perm_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Draw some of the neighbours of each of some nodes, without replacement.

    Args:
        perm_buffer: Only tunes speed in Paddle, and has no effect.

    Returns:
        The neighbours end to end, how many each node has, and the edges' ids if they are asked for.
    """
    return weighted_sample_neighbors(row, colptr, None, input_nodes, sample_size, eids, return_eids)


publish(globals(), __all__)
