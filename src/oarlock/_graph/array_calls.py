"""Calls to functions of host arrays when the graph runs, such as printing."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.placement import on_host, put
from oarlock._backends.places import current_place
from oarlock._core import trees
from oarlock._core.context import is_recording, recording
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._graph.python_calls import call_python


def call_on_arrays(
    function: Callable[..., Any], xs: list[Tensor], like: list[Tensor], is_gradient: bool = False
) -> Any:
    """`function` on the arrays of `xs`, whose results are `like` these tensors.

    It runs even if nothing reads them, unless it `is_gradient` of another such call.
    """
    # The specs hold -1 and no Symbol, so that the graph computes no size for them.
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
    """A copy of `input`, which is printed whenever the graph runs.

    Args:
        first_n: At how many runs to print; -1 means all.
        message: What each line begins with.
        summarize: How many elements to print; -1 means all.
        print_tensor_name, print_tensor_type, print_tensor_shape: Whether the line shows that too.
        print_tensor_layout, print_tensor_lod: Has no effect: tensors here have none to show.
        print_phase: "forward" prints the value, "backward" its gradient, and "both" both.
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

        return lambda x: call_on_arrays(show, [x], []) or None

    if phase != "backward":
        printer(input.name)(input)
    out: Tensor = ops.copy(input)
    if phase != "forward" and not out.stop_gradient:
        out.register_hook(printer(f"{input.name}@GRAD"))
    return out
