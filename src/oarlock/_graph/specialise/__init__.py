"""The passes that gain from known sizes.

They run once for the graph that is interpreted, and again for each plan that knows more sizes.
"""

from collections.abc import Sequence

from oarlock._backends.arrays import Array
from oarlock._backends.base import Backend
from oarlock._graph.ir import Graph, Var
from oarlock._graph.simplify import algebra, constants
from oarlock._graph.simplify.weights import is_served
from oarlock._graph.specialise import bands, chains, epilogues, in_place
from oarlock._graph.specialise.outputs import with_own_outputs


def sized(graph: Graph, arrays: Sequence[Array]) -> Graph:
    """A simplified graph for just these sizes. Only those that depend on data stay unknown."""
    inputs = [Var(x.shape, x.dtype, None) for x in arrays]
    return algebra.simplify(constants.fold(graph, inputs)).pruned()


def specialised(graph: Graph, original: Graph, backend: Backend) -> Graph:
    """The graph to run, from a simplified form of `original`."""
    if "bundle" in backend.drivers:
        serves = is_served(graph)
        graph = chains.fuse(epilogues.fuse(graph))
        graph = bands.fuse(graph, original) if serves else graph
    return in_place.gather(with_own_outputs(graph, original), original.replaces)
