"""The user's own Python in a Program: when it runs, or as a gradient."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes, trees
from oarlock._core.context import building, is_recording, recording, resolve
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph import effects
from oarlock._graph.array_calls import call_on_arrays
from oarlock._graph.custom import with_gradient
from oarlock._typing import Tensors
from oarlock.autograd import PyLayer


def static_pylayer(
    forward_fn: Callable[..., Any],
    inputs: Sequence[Any],
    backward_fn: Callable[..., Any] | None = None,
    name: str | None = None,
) -> Any:
    """`forward_fn(*inputs)`, whose gradient is `backward_fn(*grads)`; without that it has none."""
    with recording(False):
        result = forward_fn(*inputs)
    if backward_fn is None:
        return result
    outputs = [y for y in trees.leaves(result) if isinstance(y, Tensor)]
    given = [x for x in trees.leaves(inputs) if isinstance(x, Tensor)]
    made = iter(_with_backward(outputs, given, backward_fn))
    return trees.map_leaves(lambda y: next(made) if isinstance(y, Tensor) else y, result)


class _Eager(PyLayer):
    @staticmethod
    def forward(ctx: Any, outputs: Any, backward: Any, *inputs: Tensor) -> Any:
        ctx.backward = backward
        return outputs()

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        return ctx.backward(*grads)


def _with_backward(
    outputs: list[Tensor], inputs: list[Tensor], backward: Callable[..., Any]
) -> Sequence[Tensor]:
    if not is_recording() or all(x.stop_gradient for x in inputs):
        return outputs
    if not building():
        return _Eager.apply(lambda: outputs, backward, *inputs)
    constants = [resolve(y)._alias() for y in outputs]
    return with_gradient(constants, inputs, lambda grads: trees.leaves(backward(*grads)))


def py_func(
    func: Callable[..., Any],
    x: Tensors | None,
    out: Tensors | None,
    backward_func: Callable[..., Any] | None = None,
    skip_vars_in_backward_input: Tensors | None = None,
) -> Any:
    """Call a function of NumPy arrays at each run, and return `out`.

    Args:
        func: Takes an array for each of `x`, and returns one for each of `out`.
        x: A value, a list of them, or None.
        out: Values with the shapes and dtypes of the results, which are written to them.
        backward_func: Takes the inputs, the results and the results' gradients, and returns the
            inputs' gradients. Without it there are none.
        skip_vars_in_backward_input: Those of `x` and `out` that `backward_func` is not to be given.
    """
    inputs, described, unused = (
        [] if items is None else trees.as_list(items)
        for items in (x, out, skip_vars_in_backward_input)
    )
    skipped = set(map(id, unused))
    if not skipped <= set(map(id, [*inputs, *described])):
        raise InvalidArgument("py_func: only its inputs and outputs can be skipped in backward")
    results = list(call_on_arrays(func, inputs, described))
    if backward_func is not None:
        pairs = zip([*inputs, *described], [*inputs, *results], strict=True)
        kept = [value for named, value in pairs if id(named) not in skipped]

        def backward(*grads: Tensor) -> Any:
            return call_on_arrays(backward_func, [*kept, *grads], inputs, is_gradient=True)

        results = list(_with_backward(results, inputs, backward))
    for target, y in zip(described, results, strict=True):
        target.stop_gradient = True
        overwrite(target, y)
    return out


def Assert(
    cond: Tensor, data: Sequence[Tensor] | None = None, summarize: int = 20, name: str | None = None
) -> None:
    """Raise a ValueError that shows `data` at any run in which `cond` is false.

    Args:
        summarize: How many elements of each tensor to show; -1 for all.
        name: What the message begins with.
    """
    if not isinstance(cond, Tensor) or cond._dtype != dtypes.BOOL:
        raise TypeError(f"Assert: needs a bool tensor, got {cond!r}")
    message = f"{name or 'Assert'}: the condition must hold"
    effects.require(cond, *(data or ()), message=message, error=ValueError, summarize=summarize)
