"""Trading time for memory: activations are computed again in the backward pass."""

from __future__ import annotations

import contextlib
import functools
import random
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from oarlock import autograd
from oarlock._autograd.reruns import call_keeping_inputs, first_run, second_run
from oarlock._core import trees
from oarlock._core.context import building, changed, levels, transforms
from oarlock._core.random import default_generator
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.distributed.random_streams import get_rng_state_tracker


def _random_states() -> tuple[Any, ...]:
    streams = get_rng_state_tracker().get_states_tracker()
    return default_generator.get_state(), streams, np.random.get_state(), random.getstate()


def _set_random_states(own: Any, streams: Any, of_numpy: Any, of_python: Any) -> None:
    default_generator.set_state(own[0] if isinstance(own, list) else own)  # one for each device
    get_rng_state_tracker().set_states_tracker(streams)
    np.random.set_state(of_numpy)
    random.setstate(of_python)


@contextlib.contextmanager
def switch_rng_state_tracker(
    rng_state: Any, tracker: Any, numpy_state: Any, random_state: Any
) -> Iterator[None]:
    """A block that draws from these states: ours, the named streams', NumPy's and Python's."""
    present = _random_states()
    try:
        _set_random_states(rng_state, tracker, numpy_state, random_state)
        yield
    finally:
        _set_random_states(*present)


def _as_now() -> Callable[[], Any]:
    return functools.partial(switch_rng_state_tracker, *_random_states())


class _Recomputed(autograd.PyLayer):
    @staticmethod
    def forward(ctx: Any, run: Callable[..., Any], *inputs: Tensor) -> Any:
        ctx.run, ctx.as_before, ctx.transforms = run, _as_now(), transforms()
        ctx.save_for_backward(*inputs)
        ctx.statistics = []
        with first_run(ctx.statistics):
            return run(inputs)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        if autograd.is_grad_enabled():
            raise Unsupported("recompute: a second derivative needs use_reentrant=False")
        inputs = [x.detach() for x in ctx.saved_tensor()]
        for x in inputs:
            x.stop_gradient = False
        again = changed(transforms=ctx.transforms)
        with ctx.as_before(), again, second_run(ctx.statistics), autograd.enable_grad():
            outputs = [y for y in trees.as_list(ctx.run(inputs)) if isinstance(y, Tensor)]
        pairs = [(y, g) for y, g in zip(outputs, grads, strict=True) if not y.stop_gradient]
        autograd.backward([y for y, _ in pairs], [g for _, g in pairs])
        return tuple(x.grad for x in inputs)


def _needs_gradient(x: Any) -> bool:
    return isinstance(x, Tensor) and not x.stop_gradient


def check_recompute_necessary(inputs: Any) -> None:
    """Warn if none of `inputs` needs a gradient."""
    if not any(map(_needs_gradient, trees.leaves(inputs))):
        warnings.warn("recompute: no input needs a gradient", stacklevel=2)


def recompute(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """`function(*args, **kwargs)`, whose activations are not kept but computed again in backward.

    The second run draws the same random numbers, and moves no running statistics. Under `func.vmap`
    it is a plain call.

    Args:
        function: A layer or a function.
        args: Its arguments.
        kwargs: Its keywords, and two of this function's own. `use_reentrant=False` is needed for
            `paddle.grad` and higher derivatives; in a graph it makes this a plain call.
            `preserve_rng_state` has no effect.

    Returns:
        What `function` returns.

    Example:
        >>> from paddle.distributed.fleet.utils import recompute
        >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
        >>> recompute(lambda x: x * x * x, x).sum().backward()
        >>> x.grad.tolist()
        [3.0, 12.0]
    """
    kwargs.pop("preserve_rng_state", None)
    reentrant = kwargs.pop("use_reentrant", True)
    leaves = trees.leaves((args, kwargs))
    reentrant = reentrant and any(map(_needs_gradient, leaves))
    if not autograd.is_grad_enabled() or levels() or (building() and not reentrant):
        return function(*args, **kwargs)
    if not reentrant:
        return call_keeping_inputs(function, args, kwargs, _as_now())

    def run(inputs: Any) -> Any:
        given = iter(inputs)
        new = [next(given) if _needs_gradient(leaf) else leaf for leaf in leaves]
        positional, named = trees.with_leaves((args, kwargs), new)
        return function(*positional, **named)

    return _Recomputed.apply(run, *filter(_needs_gradient, leaves))
