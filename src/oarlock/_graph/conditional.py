"""`cond`: one op that owns two graphs. Its gradient is another `cond`."""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.walk import pullback
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes, trees
from oarlock._core.dispatch import op
from oarlock._core.errors import InvalidArgument
from oarlock._core.sizes import Spec, differ, known, unknown
from oarlock._core.state import recording, resolve, state, using
from oarlock._core.tensor import Tensor
from oarlock._graph import execute
from oarlock._graph.builder import Builder, current_builder
from oarlock._graph.ir import Graph
from oarlock._kernels.arrays import Array


def _run_branch(pred: Array, *operands: Array, branches: tuple[Graph, Graph]) -> list[Array]:
    return [y.copy("K") for y in execute.run(branches[not pred.item()], operands)]


def _branch_grads(
    g: Any,
    needs: list[bool],
    pred: Tensor,
    operands: Sequence[Tensor],
    branches: tuple[Graph, Graph],
) -> list[Tensor | None]:
    def backward(graph: Graph) -> list[Tensor | None]:
        pure = graph.pruned(keep_effects=False)
        found = pullback(lambda *xs: execute.replay(pure, xs), operands, needs[1:], g)
        return [
            ops.zeros_like(x) if need and grad is None else grad
            for x, grad, need in zip(operands, found, needs[1:], strict=True)
        ]

    return [None, *cond(pred, lambda: backward(branches[0]), lambda: backward(branches[1]))]


@op(_run_branch, grads=_branch_grads)
def branch(pred: Spec, *operands: Spec, branches: tuple[Graph, Graph]) -> tuple[Spec, ...]:
    """The outputs of the first graph if `pred` holds, else of the second."""
    if any(differ(size, 1) for size in pred.shape):
        raise ValueError(f"the condition must have one element, got shape {list(pred.shape)}")
    specs = []
    for a, b in zip(branches[0].outputs, branches[1].outputs, strict=True):
        if a.dtype != b.dtype or a.ndim != b.ndim:
            raise ValueError(
                f"both branches must give one dtype and rank, got {a.dtype}{list(a.shape)} "
                f"and {b.dtype}{list(b.shape)}"
            )
        pairs = zip(a.shape, b.shape, strict=True)
        specs.append(Spec([m if known(m) and m == n else unknown() for m, n in pairs], a.dtype))
    return tuple(specs)


def cond(pred: Tensor, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    """`if_true()` or `if_false()`. In a graph both are built, and one runs."""
    outer = current_builder()
    if outer is None:
        return if_true() if pred._number() else if_false()
    builders, results = (Builder(outer), Builder(outer)), []
    for builder, function in zip(builders, (if_true, if_false), strict=True):
        with using(builder):
            results.append(function())
    first, second = map(trees.leaves, results)
    if trees.map_leaves(_is_none, results[0]) != trees.map_leaves(_is_none, results[1]):
        raise InvalidArgument(
            f"cond: both branches must give one structure, got {results[0]} and {results[1]}"
        )
    # Python values that are the same in both branches stay outside the graph.
    varies = [
        isinstance(a, Tensor) or isinstance(b, Tensor) or a != b
        for a, b in zip(first, second, strict=True)
    ]
    written = {id(c.source): c.source for b in builders for c in b.captures.values() if c.written}
    outputs = []
    for builder, own, other in zip(builders, (first, second), (second, first), strict=True):
        with using(builder):
            values = [_as_result(a, b) for a, b, v in zip(own, other, varies, strict=True) if v]
            outputs.append([resolve(y) for y in (*values, *written.values())])
    sources = {key: c.source for builder in builders for key, c in builder.captures.items()}
    graphs = []
    for builder, values in zip(builders, outputs, strict=True):
        for source in sources.values():
            builder.resolve(source)
        graphs.append(builder.graph([builder.captures[key].var for key in sources], values))
    out = branch(ops.cast(pred, dtypes.BOOL), *sources.values(), branches=tuple(graphs))
    for y, a, b in zip(out, *outputs, strict=True):
        if a._node is None and b._node is None:
            y._node = None
    for source, new in zip(written.values(), out[sum(varies) :], strict=True):
        with recording(state.grad_enabled and not (source._node and source._node.is_leaf)):
            overwrite(source, new)
    remaining = iter(out)
    return trees.with_leaves(
        results[0], [next(remaining) if v else a for a, v in zip(first, varies, strict=True)]
    )


def _is_none(leaf: Any) -> bool:
    return leaf is None


def _as_result(leaf: Any, other: Any) -> Tensor:
    return ops.operand(leaf, other._dtype if isinstance(other, Tensor) else dtypes.BOOL)
