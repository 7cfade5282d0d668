"""The op that calls Python when the graph runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from oarlock._autograd.walk import needed, pullback
from oarlock._backends.arrays import Array
from oarlock._backends.placement import leading_place
from oarlock._backends.places import placed_on
from oarlock._core.context import has_values, recording, using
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


@dataclass(frozen=True)
class Gradients:
    """Takes the inputs of `function` and the seeds of its results, and gives what `needs` asks."""

    function: Function
    needs: tuple[bool, ...]
    seeded: tuple[bool, ...]  # for each result

    def seeds(self, tensors: Sequence[Tensor]) -> tuple[Tensor | None, ...]:
        given = iter(tensors[len(self.needs) :])
        return tuple(next(given) if seeded else None for seeded in self.seeded)

    def __call__(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        xs = tensors[: len(self.needs)]
        found = pullback(self.function, xs, self.needs, self.seeds(tensors))
        return needed(found, xs, self.needs)


def gradients_by_tape(
    function: Function, inputs: Sequence[Tensor], needs: Sequence[bool], g: tuple[Any, ...]
) -> list[Tensor | None]:
    """A joint rule for a function whose ops depend on its data: it goes on a tape when it runs.

    The gradient is such a function too, so this serves for every order.
    """
    wanted = tuple(index for index, need in enumerate(needs) if need)
    gradients = Gradients(function, tuple(needs), tuple(seed is not None for seed in g))
    operands = [*inputs, *(seed for seed in g if seed is not None)]
    if has_values():
        found = gradients(*operands)
    else:
        found = call_python(*operands, function=gradients, results=wanted)
    by_index = dict(zip(wanted, found, strict=True))
    return [by_index.get(index) for index in range(len(inputs))]
