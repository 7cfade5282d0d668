"""A gradient of the user's own, in a graph."""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.context import current_builder, recording, using
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph import boundary, execute
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph, sizes_of
from oarlock._graph.values import Untraceable


def _custom_grads(
    g: Any, operands: Sequence[Tensor], count: int, targets: int, backward: Graph
) -> list[Any]:
    seeds = [ops.zeros_like(y) if s is None else s for y, s in zip(operands, g, strict=False)]
    return [*[None] * count, *execute.replay(backward, [*seeds, *operands[count + targets :]])]


@op(
    lambda *xs, count, targets, backward: [x.copy("K") for x in xs[:count]],
    grads=_custom_grads,
    routed=False,
)
def custom_gradient(*operands: Spec, count: int, targets: int, backward: Graph) -> tuple[Spec, ...]:
    """The first `count` operands, with the graph `backward` as their gradient rule.

    It gives the gradients of the next `targets` operands. It takes those of the results, and then
    the remaining operands.
    """
    return operands[:count]


def with_gradient(
    results: Sequence[Tensor],
    inputs: Sequence[Tensor],
    backward: Callable[[list[Tensor]], Sequence[Tensor | None]],
) -> tuple[Tensor, ...]:
    """In a graph: `results`, whose gradients reach `inputs` by way of `backward`."""
    builder = Builder(current_builder())
    seeds = [
        builder.input(sizes_of(y._data), y._dtype, dtypes.is_inexact(y._dtype)) for y in results
    ]
    variables = [seed._data for seed in seeds]
    with using(builder), recording(True):
        found = backward(list(seeds))
        if len(found) != len(inputs):
            raise InvalidArgument(f"backward must return {len(inputs)} gradients, got {len(found)}")
        pairs = [
            (x, builder.resolve(g)) for x, g in zip(inputs, found, strict=True) if g is not None
        ]
    if boundary.written(builder):
        raise Untraceable("a backward function in a graph must not write to what forward left")
    boundary.check_closed(builder)
    captures = builder.captures.values()
    graph = builder.graph([*variables, *(c.var for c in captures)], [g for _, g in pairs])
    operands = [*results, *(x for x, _ in pairs), *(c.source for c in captures)]
    return custom_gradient(*operands, count=len(results), targets=len(pairs), backward=graph)
