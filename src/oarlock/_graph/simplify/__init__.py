"""The passes that need no sizes, and run once for a graph.

As with those of `specialise`, the result is only ever run: never differentiated or saved.
"""

from oarlock._backends.base import Backend
from oarlock._graph.ir import Graph
from oarlock._graph.simplify import (
    algebra,
    common,
    composites,
    constants,
    idioms,
    invariants,
    norm_gradients,
    norms,
    sizes,
    weights,
    zeros,
)


def simplified(graph: Graph, backend: Backend) -> Graph:
    """A graph with the same inputs and results. Sub-graphs are left until they run."""
    graph = composites.expand(graph, backend, keep_steps=bool(graph.replaces))
    if held := weights.held_in(graph):  # only the graph of a served model holds weights
        graph = sizes.read_late(invariants.hoist(graph))
        held = weights.held_in(graph)
    for apply in constants.fold, zeros.drop, algebra.simplify, norms.fold, common.merge:
        graph = apply(graph)
    graph = norm_gradients.fuse(graph).pruned()
    if held and "bundle" in backend.drivers:
        graph = weights.hold(idioms.fuse(graph), held).pruned()
    return graph
