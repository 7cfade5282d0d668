"""Makes a graph faster to run. The result is only ever run: never differentiated or saved."""

from collections.abc import Callable

from oarlock._graph.ir import Graph
from oarlock._graph.passes import (
    algebra,
    chains,
    common,
    composites,
    constants,
    epilogues,
    norm_gradients,
    norms,
)
from oarlock._graph.passes.outputs import with_own_outputs

PASSES: list[Callable[[Graph], Graph]] = [
    composites.expand,
    norms.fold,
    constants.fold,
    algebra.simplify,
    common.merge,
    norm_gradients.fuse,
    Graph.pruned,
    epilogues.fuse,
    chains.fuse,
]


def optimized(graph: Graph) -> Graph:
    """A graph with the same inputs and results. Sub-graphs are left until they run."""
    result = graph
    for apply in PASSES:
        result = apply(result)
    return with_own_outputs(result, graph)
