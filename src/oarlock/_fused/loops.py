"""Fused ops whose composite is a loop over an axis, such as time.

Such a composite cannot run on an unknown size, and neither can a gradient rule that walks back
through it. So the gradient is one more op, `loop_grad`, which is also its own gradient.
"""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.walk import needed, pullback
from oarlock._core.dispatch import REGISTRY, OpFunction, op
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused


def looped(*, infer: Callable[..., Any]) -> Callable[[Callable[..., Any]], OpFunction]:
    """`fused`, with derivatives of any order that need no size to be known."""

    def decorate(composite: Callable[..., Any]) -> OpFunction:
        def grads(g: Any, needs: list[bool], inputs: Sequence[Any], attrs: dict[str, Any]) -> Any:
            return loop_gradients(composite.__name__, g, needs, inputs, attrs)

        return fused(infer=infer, amp="full", grads=grads)(composite)

    return decorate


def loop_gradients(
    name: str,
    g: Any,
    needs: Sequence[bool],
    inputs: Sequence[Any],
    attrs: dict[str, Any],
    find: Any = None,
) -> list[Tensor | None]:
    """A joint rule for the fused op `name`. `find` stands in for `loop_grad`."""
    seeds = g if type(g) is tuple else (g,)
    find, options = find or loop_grad, tuple(attrs.items())
    found = iter(find(*inputs, *seeds, of=name, options=options, wanted=tuple(needs)))
    return [next(found) if need else None for need in needs]


def _wanted_specs(*tensors: Spec, of: str, options: Any, wanted: tuple[bool, ...]) -> Any:
    return tuple(Spec(x.shape, x.dtype) for x, need in zip(tensors, wanted, strict=False) if need)


@looped(infer=_wanted_specs)
def loop_grad(*tensors: Any, of: str, options: Any, wanted: tuple[bool, ...]) -> Any:
    """The gradients of the `wanted` inputs of the op `of`, given its inputs and then its seeds."""
    inputs, seeds = tensors[: len(wanted)], tensors[len(wanted) :]
    composite: Any = REGISTRY[of].composite

    def results(*xs: Any) -> tuple[Tensor, ...]:
        out = composite(*xs, **dict(options))
        return out if type(out) is tuple else (out,)

    return needed(pullback(results, inputs, wanted, seeds), inputs, wanted)


def _stacked_grads(g: Sequence[Tensor | None], x_shape: Any) -> list[Tensor]:
    dtype = next(part._dtype for part in g if part is not None)
    zeros = ops.full(shape=x_shape[1:], value=0, dtype=dtype)
    return [join_steps([zeros if part is None else part for part in g])]


@op(
    lambda x: tuple(x[t, ...].copy() for t in range(len(x))),
    grads=_stacked_grads,
    linear=True,
    batch=lambda b, x: split_steps(ops.move_axis(b.whole(x), 1, 0)),
)
def split_steps(x: Spec) -> tuple[Spec, ...]:
    """`x[0], x[1], ...` as one op: as slices, each would send back a gradient as large as `x`."""
    return (Spec(x.shape[1:], x.dtype),) * x.shape[0]


def join_steps(steps: Sequence[Tensor]) -> Tensor:
    """Undoes `split_steps`."""
    return ops.concat(*[ops.insert_axes(step, (0,)) for step in steps], axis=0)
