"""The user's own Python in a Program: when it runs, or as a gradient."""

import itertools
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._backends.arrays import Array
from oarlock._backends.placement import on_host, put
from oarlock._backends.places import current_place
from oarlock._core import dtypes, trees
from oarlock._core.context import building, is_recording, recording, resolve
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph import effects
from oarlock._graph.custom import with_gradient
from oarlock._graph.python_calls import call_python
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
    x: Any,
    out: Any,
    backward_func: Callable[..., Any] | None = None,
    skip_vars_in_backward_input: Any = None,
) -> Any:
    """Call `func` on the arrays of `x` at each run. `out` describes its results, and takes them.

    `backward_func` gets the inputs, the results and their gradients, and gives those of the inputs.
    """
    inputs, described, unused = (
        [] if items is None else trees.as_list(items)
        for items in (x, out, skip_vars_in_backward_input)
    )
    skipped = set(map(id, unused))
    if not skipped <= set(map(id, [*inputs, *described])):
        raise InvalidArgument("py_func: only its inputs and outputs can be skipped in backward")
    results = list(_call_on_arrays(func, inputs, described))
    if backward_func is not None:
        pairs = zip([*inputs, *described], [*inputs, *results], strict=True)
        kept = [value for named, value in pairs if id(named) not in skipped]

        def backward(*grads: Tensor) -> Any:
            return _call_on_arrays(backward_func, [*kept, *grads], inputs, is_gradient=True)

        results = list(_with_backward(results, inputs, backward))
    for target, y in zip(described, results, strict=True):
        target.stop_gradient = True
        overwrite(target, y)
    return out


def _call_on_arrays(
    function: Callable[..., Any], xs: list[Tensor], like: list[Tensor], is_gradient: bool = False
) -> Any:
    """Results `like` these, with no history. A gradient is computed only if it is needed."""
    # They name no Symbol, so that the graph computes none for them.
    specs = [Spec([n if known(n) else -1 for n in y._shape], y._dtype) for y in like]

    def run(*given: Tensor) -> list[Tensor]:
        if is_recording():
            raise Unsupported("py_func: backward_func works on arrays, so it has no derivative")
        found = trees.as_list(function(*[on_host(x._data).copy() for x in given]))
        if specs and len(found) != len(specs):
            raise InvalidArgument(f"py_func: must return {len(specs)} arrays, got {len(found)}")
        return list(map(_checked, found, specs))

    with recording(is_gradient and is_recording()):
        return call_python(*xs, function=run, results=specs, effects=not is_gradient)


def _checked(result: Any, spec: Spec) -> Tensor:
    y = np.zeros([max(n, 0) for n in spec.shape], spec.dtype) if result is None else result
    y = np.array(y, spec.dtype)
    pairs = zip(spec.shape, y.shape, strict=False)
    if y.ndim != spec.ndim or any(n not in (-1, m) for n, m in pairs):
        raise InvalidArgument(f"py_func: must return shape {list(spec.shape)}, got {list(y.shape)}")
    return wrap(put(y, current_place()))


def Print(
    input: Tensor,
    first_n: int = -1,
    message: str | None = None,
    summarize: int = 20,
    print_tensor_name: bool = True,
    print_tensor_type: bool = True,
    print_tensor_shape: bool = True,
    print_tensor_layout: bool = True,
    print_tensor_lod: bool = True,
    print_phase: str = "both",
) -> Tensor:
    """`input`. Its first `summarize` elements, and its gradient's, are printed at `first_n` runs.

    Tensors here have no layout and no LoD to print.
    """
    if (phase := print_phase.lower()) not in ("forward", "backward", "both"):
        raise InvalidArgument(
            f"Print: print_phase must be forward, backward or both, got {phase!r}"
        )

    def printer(name: str) -> Callable[[Tensor], None]:
        runs = itertools.count()

        def show(array: Array) -> None:
            if first_n < 0 or next(runs) < first_n:
                parts = [
                    message,
                    name if print_tensor_name else None,
                    str(array.dtype) if print_tensor_type else None,
                    str(list(array.shape)) if print_tensor_shape else None,
                    str(array.ravel()[: None if summarize < 0 else summarize].tolist()),
                ]
                sys.stdout.write(" ".join(filter(None, parts)) + "\n")

        return lambda x: _call_on_arrays(show, [x], []) or None

    if phase != "backward":
        printer(input.name)(input)
    out: Tensor = ops.copy(input)
    if phase != "forward" and not out.stop_gradient:
        out.register_hook(printer(f"{input.name}@GRAD"))
    return out


def Assert(
    cond: Tensor, data: Sequence[Tensor] | None = None, summarize: int = 20, name: str | None = None
) -> None:
    """Raise a ValueError that shows `data` at any run in which `cond` is false."""
    if not isinstance(cond, Tensor) or cond._dtype != dtypes.BOOL:
        raise TypeError(f"Assert: needs a bool tensor, got {cond!r}")
    message = f"{name or 'Assert'}: the condition must hold"
    effects.require(cond, *(data or ()), message=message, error=ValueError, summarize=summarize)
