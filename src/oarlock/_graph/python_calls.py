"""The op that calls Python when the graph runs."""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.walk import pullback
from oarlock._backends.arrays import Array
from oarlock._backends.placement import leading_place
from oarlock._backends.places import placed_on
from oarlock._core.context import building, recording, using
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, unknown
from oarlock._core.tensor import Tensor, wrap

Function = Callable[..., tuple[Tensor, ...]]


def _call(*arrays: Array, function: Function, **_: Any) -> list[Array]:
    with using(None), recording(False), placed_on(leading_place(arrays)):
        return [y._data.copy("K") for y in function(*map(wrap, arrays))]


@op(
    _call,
    grads=lambda g, needs, xs, function: gradients_by_tape(function, xs, needs, g),
    routed=False,
    unsaved="calls Python",
)
def call_python(
    *xs: Spec, function: Function, results: Sequence[Spec | int], effects: bool = False
) -> tuple[Spec, ...]:
    """`function` on eager tensors. With `effects`, it runs even if nothing reads its results.

    A result is described by a spec, in which -1 is any size, or by the place of an input like it.
    """
    return tuple(
        xs[y] if isinstance(y, int) else Spec([unknown() if n < 0 else n for n in y.shape], y.dtype)
        for y in results
    )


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
    if building():
        found = call_python(*operands, function=gradients, results=wanted)
    else:
        found = gradients(*operands)
    return list(map(dict(zip(wanted, found, strict=True)).get, range(count)))
