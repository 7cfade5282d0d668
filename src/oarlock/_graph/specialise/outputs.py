"""Undoes the sharing of memory between results that the other passes bring about."""

from oarlock import _ops as ops
from oarlock._autograd.history import graft
from oarlock._graph.ir import Graph, Var, copying
from oarlock._graph.rewriting import literals


def with_own_outputs(graph: Graph, original: Graph) -> Graph:
    """`graph`, in which an output shares memory only where a view op of `original` made it so."""
    roots, old_roots = graph.roots(), original.roots()
    grafted = {step.outputs[0] for step in original.instructions if step.op is graft.op}
    repeating = _repeating(graph)
    # The root in `original` that each block of memory stands for; a literal stands for none.
    holders: dict[Var, Var | None] = dict(zip(graph.inputs, original.inputs, strict=True))
    holders.update(dict.fromkeys(literals(graph)))
    # An output is copied too if it was an input, a graft or an earlier output in `original`.
    steps, outputs, whole = list(graph.instructions), [], {*original.inputs, *grafted}
    for var, old in zip(graph.outputs, original.outputs, strict=True):
        old_root = old_roots.get(old, old)
        foreign = holders.setdefault(roots.get(var, var), old_root) is not old_root
        if foreign or old in whole or var in repeating:
            steps.append(copying(var))
            var = steps[-1].outputs[0]
        whole.add(old)
        outputs.append(var)
    return Graph(graph.inputs, steps, outputs)


def _repeating(graph: Graph) -> set[Var]:
    """Broadcast views, and views of those."""
    found: set[Var] = set()
    for step in graph.instructions:
        if step.op is ops.broadcast_to.op or step.shares() in found:
            found.add(step.outputs[0])
    return found
