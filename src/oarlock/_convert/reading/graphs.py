"""Paddle's ops for learning on graphs, as ours. See Note [Reading an op]."""

from oarlock import geometric as G
from oarlock import incubate
from oarlock._convert.reading.entry import IDLE, Entry, entries, taking

OPS = entries(
    {
        "graph_khop_sampler": taking(
            incubate.graph_khop_sampler, "row colptr input_nodes sorted_eids"
        ),
        "graph_sample_neighbors": Entry(
            taking(G.sample_neighbors, "row colptr input_nodes eids perm_buffer"),
            flag_perm_buffer=IDLE,
        ),
        "reindex_graph": lambda x, neighbors, each, _values, _places: G.reindex_graph(
            x, neighbors, each
        ),
        "segment_pool": lambda x, ids, pooltype: getattr(G, f"segment_{pooltype.lower()}")(x, ids),
        "send_u_recv": lambda x, sources, targets, out_size, reduce_op: G.send_u_recv(
            x, sources, targets, reduce_op.lower(), *out_size
        ),
        "send_ue_recv": lambda x, y, sources, targets, out_size, message_op, reduce_op: (
            G.send_ue_recv(x, y, sources, targets, message_op.lower(), reduce_op.lower(), *out_size)
        ),
        "send_uv": lambda x, y, sources, targets, message_op: G.send_uv(
            x, y, sources, targets, message_op.lower()
        ),
        "weighted_sample_neighbors": taking(
            G.weighted_sample_neighbors, "row colptr edge_weight input_nodes eids"
        ),
    }
)
