"""Trading time for memory: activations are computed again in the backward pass."""

from collections.abc import Callable
from typing import Any

from oarlock import autograd
from oarlock._core import trees
from oarlock._core.random import default_generator
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported


class _Recomputed(autograd.PyLayer):
    @staticmethod
    def forward(ctx: Any, run: Callable[..., Any], *inputs: Tensor) -> Any:
        ctx.run, ctx.random_state = run, default_generator.get_state()
        ctx.save_for_backward(*inputs)
        return run(inputs)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        if autograd.is_grad_enabled():
            raise Unsupported("recompute: a second derivative needs use_reentrant=False")
        inputs = [x.detach() for x in ctx.saved_tensor()]
        for x in inputs:
            x.stop_gradient = False
        present = default_generator.get_state()
        default_generator.set_state(ctx.random_state)
        try:
            with autograd.enable_grad():
                outputs = [y for y in trees.as_list(ctx.run(inputs)) if isinstance(y, Tensor)]
        finally:
            default_generator.set_state(present)
        pairs = [(y, g) for y, g in zip(outputs, grads, strict=True) if not y.stop_gradient]
        autograd.backward([y for y, _ in pairs], [g for _, g in pairs])
        return tuple(x.grad for x in inputs)


def _needs_gradient(x: Any) -> bool:
    return isinstance(x, Tensor) and not x.stop_gradient


def recompute(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """`function(*args, **kwargs)`, keeping only its inputs for `backward`.

    Dropout draws the same masks again. With `use_reentrant=False`, which `paddle.grad` needs, or
    with no input that needs a gradient, it is a plain call and keeps the activations.
    """
    kwargs.pop("preserve_rng_state", None)
    reentrant = kwargs.pop("use_reentrant", True)
    leaves = trees.leaves((args, kwargs))
    if not reentrant or not any(map(_needs_gradient, leaves)):
        return function(*args, **kwargs)

    def run(inputs: Any) -> Any:
        given = iter(inputs)
        new = [next(given) if _needs_gradient(leaf) else leaf for leaf in leaves]
        positional, named = trees.with_leaves((args, kwargs), new)
        return function(*positional, **named)

    return _Recomputed.apply(run, *filter(_needs_gradient, leaves))
