"""The first spellings of `paddle.geometric`, and sampling over several hops."""

from __future__ import annotations

from collections.abc import Sequence

from oarlock import _ops as ops
from oarlock import geometric
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import segments
from oarlock._ops.ordering import isin
from oarlock._ops.selection import repeat_indices
from oarlock._typing import IntLike
from oarlock.geometric._indices import indices, vector
from oarlock.geometric.reindex import numbered
from oarlock.geometric.sampling import ids_of, sampled_edges

__all__ = ["graph_khop_sampler", "graph_reindex", "graph_sample_neighbors", "graph_send_recv"]


def graph_send_recv(
    x: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    pool_type: str = "sum",
    out_size: IntLike | None = None,
    name: str | None = None,
) -> Tensor:
    """The older form of `geometric.send_u_recv`. See `paddle.geometric.send_u_recv`.

    Args:
        pool_type: "sum", "mean", "max" or "min".
    """
    return geometric.send_u_recv(x, src_index, dst_index, pool_type, out_size)


def graph_reindex(
    x: Tensor,
    neighbors: Tensor,
    count: Tensor,
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    flag_buffer_hashtable: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """The older form of `geometric.reindex_graph`. See `paddle.geometric.reindex_graph`.

    Args:
        flag_buffer_hashtable: Only tunes speed in Paddle, and has no effect.
    """
    return geometric.reindex_graph(x, neighbors, count)


def graph_sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    input_nodes: Tensor,
    eids: Tensor | None = None,
    perm_buffer: Tensor | None = None,
    sample_size: int = -1,
    return_eids: bool = False,
    flag_perm_buffer: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """The older form of `geometric.sample_neighbors`. See `paddle.geometric.sample_neighbors`.

    Args:
        flag_perm_buffer: Only tunes speed in Paddle, and has no effect.
    """
    return geometric.sample_neighbors(row, colptr, input_nodes, sample_size, eids, return_eids)


def graph_khop_sampler(
    row: Tensor,
    colptr: Tensor,
    input_nodes: Tensor,
    sample_sizes: Sequence[int],
    sorted_eids: Tensor | None = None,
    return_eids: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Samples neighbours, then those of the new nodes, and so on.

    See `paddle.geometric.sample_neighbors`.

    Args:
        sample_sizes: For each hop, the most neighbours that a node gets; -1 takes all.
        sorted_eids: An id for each edge, in the order of `row`.
        return_eids: Whether to return the ids of the sampled edges too, from `sorted_eids`.

    Returns:
        The edges' sources and their destinations, as columns of new numbers; the node that has each
        number; the numbers of `input_nodes`; and the edges' ids if they are asked for.
    """
    if not sample_sizes:
        raise InvalidArgument("needs a size for at least one hop")
    visited = frontier = indices(input_nodes, "input_nodes")
    hops = []
    for size in sample_sizes:
        edges, counts = sampled_edges(colptr, frontier, size)
        found = indices(ops.gather(vector(row, "row"), edges), "row")
        owners = ops.gather(frontier, repeat_indices(counts, size=counts._shape[0]))
        hops.append((frontier, edges, found, owners))
        (frontier,), _ = segments.distinct([ops.gather(found, *ops.nonzero(~isin(found, visited)))])
        visited = ops.concat(visited, frontier, axis=0)
    asked, edges, found, owners = (ops.concat(*each, axis=0) for each in zip(*hops, strict=True))
    nodes, places, ends = numbered(asked, ops.concat(found, owners, axis=0))
    sources, targets = (
        ops.insert_axes(ops.slice_axis(ends, 0, *span), (1,))
        for span in ((None, found._shape[0]), (found._shape[0], None))
    )
    results = sources, targets, nodes, ops.slice_axis(places, 0, None, input_nodes._shape[0])
    return *(ops.cast(y, row._dtype) for y in results), *ids_of(edges, sorted_eids, return_eids)


publish(globals(), __all__)
