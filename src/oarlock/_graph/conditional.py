"""`cond`: one op that owns two graphs. Its gradient is another `cond`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.walk import pullback
from oarlock._backends.arrays import Array
from oarlock._core import dtypes, trees
from oarlock._core.context import current_builder
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, differ, known, unknown
from oarlock._core.tensor import Tensor
from oarlock._graph import boundary, execute
from oarlock._graph.builder import Builder, within
from oarlock._graph.ir import Graph
from oarlock._graph.values import Untraceable

NUMBERS = (bool, int, float, complex, np.number, np.bool_)


class _Absent:
    """A result that one branch lacks and nobody will read there. It gives zeros."""

    def __repr__(self) -> str:
        return "<undefined>"


ABSENT = _Absent()


def _run_branch(pred: Array, *operands: Array, branches: tuple[Graph, Graph]) -> list[Array]:
    return execute.run(branches[not pred.item()], operands)


def _branch_grads(
    g: Any,
    needs: list[bool],
    pred: Tensor,
    operands: Sequence[Tensor],
    branches: tuple[Graph, Graph],
) -> list[Tensor | None]:
    def backward(graph: Graph) -> list[Any]:
        pure = graph.pruned(keep_effects=False)
        found = pullback(lambda *xs: execute.replay(pure, xs), operands, needs[1:], g)
        return [
            ops.zeros_like(x) if need and grad is None else grad
            for x, grad, need in zip(operands, found, needs[1:], strict=True)
        ]

    return [None, *cond(pred, lambda: backward(branches[0]), lambda: backward(branches[1]))]


def check_condition(pred: Any) -> None:
    if any(differ(size, 1) for size in pred.shape):
        raise ValueError(f"the condition must have one element, got shape {list(pred.shape)}")


@op(_run_branch, grads=_branch_grads, routed=False)
def branch(pred: Spec, *operands: Spec, branches: tuple[Graph, Graph]) -> tuple[Spec, ...]:
    """The outputs of the first graph if `pred` holds, else of the second."""
    check_condition(pred)
    specs = []
    for a, b in zip(branches[0].outputs, branches[1].outputs, strict=True):
        pairs = zip(a.shape, b.shape, strict=True)
        specs.append(Spec([m if known(m) and m == n else unknown() for m, n in pairs], a.dtype))
    return tuple(specs)


def cond(
    pred: Tensor,
    if_true: Callable[[], Any],
    if_false: Callable[[], Any],
    reconcile: Callable[[Any, Any], tuple[Any, Any]] = lambda a, b: (a, b),
) -> Any:
    """`if_true()` or `if_false()`. In a graph both are built, and one runs.

    `reconcile` sees the results of both, and may make them fit each other.
    """
    outer = current_builder()
    if outer is None:
        return if_true() if pred._number() else if_false()
    builders, found = (Builder(outer), Builder(outer)), []
    for builder, function in zip(builders, (if_true, if_false), strict=True):
        with within(builder):
            found.append(function())
        boundary.check_closed(builder)
    results = reconcile(*found)
    if (problem := mismatch(*results)) is not None:
        raise Untraceable(f"cond: {problem}")
    # Each graph gives the results that differ, and then every tensor that either branch wrote to.
    first, second = map(trees.leaves, results)
    varies = [not same(a, b) for a, b in zip(first, second, strict=True)]
    written = {id(c.source): c.source for b in builders for c in boundary.written(b)}
    outputs = []
    for builder, own, other in zip(builders, (first, second), (second, first), strict=True):
        with within(builder):
            values = [as_result(a, b) for a, b, v in zip(own, other, varies, strict=True) if v]
            outputs.append([builder.resolve(y) for y in (*values, *written.values())])
    # Both take all that either has captured.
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
        boundary.write_back(source, new)
    remaining = iter(out)
    return trees.with_leaves(
        results[0], [next(remaining) if v else a for a, v in zip(first, varies, strict=True)]
    )


def same(a: Any, b: Any) -> bool:
    """Whether two results are one value, which then stays outside the graph."""
    return a is b or (type(a) is type(b) and isinstance(a, (*NUMBERS, str)) and bool(a == b))


def mismatch(first: Any, second: Any) -> str | None:
    """Why one graph cannot give either of these results, if it cannot."""
    if not trees.same_structure(first, second):
        return f"both branches must give one structure, got {first} and {second}"
    if _keys(first) != _keys(second):
        return f"both branches must give their keys in one order, got {first} and {second}"
    for a, b in zip(trees.leaves(first), trees.leaves(second), strict=True):
        if same(a, b):
            continue
        if not all(x is ABSENT or isinstance(x, (Tensor, *NUMBERS)) for x in (a, b)):
            return f"only tensors and numbers can differ between branches, got {a!r} and {b!r}"
        if isinstance(a, Tensor) and isinstance(b, Tensor):
            fits = (a._dtype, a.ndim) == (b._dtype, b.ndim)
        else:
            x, number = (a, b) if isinstance(a, Tensor) else (b, a)
            fits = not isinstance(x, Tensor) or number is ABSENT or _holds(x._dtype, number)
        if not fits:
            return f"both branches must give one dtype and rank, got {a!r} and {b!r}"
    return None


def _keys(tree: Any) -> list[Any]:
    if isinstance(tree, dict):
        return [(key, _keys(item)) for key, item in tree.items()]
    return [_keys(item) for item in tree] if isinstance(tree, list | tuple) else []


def _holds(dtype: np.dtype, number: Any) -> bool:
    return ops.operand(number, dtype)._dtype == dtype


def as_result(leaf: Any, other: Any) -> Tensor:
    """`leaf` as a tensor that can take the place of `other`."""
    if isinstance(leaf, Tensor):
        return leaf
    value = False if leaf is ABSENT else leaf
    if isinstance(other, Tensor):
        shape = tuple(size if known(size) else int(leaf is not ABSENT) for size in other._shape)
        return ops.full(shape=shape, value=value, dtype=other._dtype)
    dtype = ops.promote(value, False if other is ABSENT else other)[0]._dtype
    return ops.full(shape=(), value=value, dtype=dtype)
