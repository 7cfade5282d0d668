"""Gradients that no rule of an op gives: the user's own, and those of a loop."""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.walk import pullback
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.errors import InvalidArgument
from oarlock._core.sizes import Spec
from oarlock._core.state import recording, using
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph import boundary, execute
from oarlock._graph.builder import Builder, current_builder
from oarlock._graph.ir import Graph, sizes_of
from oarlock._graph.values import Untraceable
from oarlock._kernels.arrays import Array

Function = Callable[..., tuple[Tensor, ...]]


def _custom_grads(
    g: Any, operands: Sequence[Tensor], count: int, targets: int, backward: Graph
) -> list[Any]:
    seeds = [ops.zeros_like(y) if s is None else s for y, s in zip(operands, g, strict=False)]
    return [*[None] * count, *execute.replay(backward, [*seeds, *operands[count + targets :]])]


@op(lambda *xs, count, targets, backward: [x.copy("K") for x in xs[:count]], grads=_custom_grads)
def custom_gradient(*operands: Spec, count: int, targets: int, backward: Graph) -> tuple[Spec, ...]:
    """The first `count` operands. `backward` takes their gradients and the last operands, and gives
    those of the `targets` operands in between."""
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


def _run_eagerly(*arrays: Array, function: Function, like: tuple[int, ...]) -> list[Array]:
    with using(None), recording(False):
        return [y._data.copy("K") for y in function(*map(wrap, arrays))]


@op(_run_eagerly, grads=lambda g, needs, xs, function: gradients_by_tape(function, xs, needs, g))
def taped(*xs: Spec, function: Function, like: tuple[int, ...]) -> tuple[Spec, ...]:
    """`function` on eager tensors. Its results are like the inputs at the places `like`."""
    return tuple(xs[place] for place in like)


def gradients_by_tape(
    function: Function, inputs: Sequence[Tensor], needs: Sequence[bool], g: tuple[Any, ...]
) -> list[Tensor | None]:
    """A joint rule for a function whose ops depend on its data: it goes on a tape when it runs.

    The gradient is such a function too, so this serves for every order.
    """
    seeded = [index for index, seed in enumerate(g) if seed is not None]
    wanted = tuple(index for index, need in enumerate(needs) if need)
    count, results, flags = len(inputs), len(g), tuple(needs)

    def gradients(*xs: Tensor) -> tuple[Tensor, ...]:
        seeds = dict(zip(seeded, xs[count:], strict=True))
        found = pullback(function, xs[:count], flags, tuple(map(seeds.get, range(results))))
        return tuple(ops.zeros_like(xs[at]) if (y := found[at]) is None else y for at in wanted)

    operands = [*inputs, *(g[index] for index in seeded)]
    if current_builder() is None:
        found = gradients(*operands)
    else:
        found = taped(*operands, function=gradients, like=wanted)
    return list(map(dict(zip(wanted, found, strict=True)).get, range(count)))
