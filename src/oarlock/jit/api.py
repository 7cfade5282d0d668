"""`to_static` and its switches."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.jit.marker import not_to_static  # noqa: F401
from oarlock.jit.settings import Channel, settings
from oarlock.jit.static_function import StaticFunction
from oarlock.nn.layer.layers import Layer


def to_static(
    function: Callable[..., Any] | None = None,
    input_spec: Sequence[Any] | None = None,
    build_strategy: object = None,
    backend: str | None = "CINN",
    *,
    full_graph: bool | None = None,
    property: bool = False,
    **kwargs: Any,
) -> Any:
    """Make a function, or a Layer's `forward`, run as a graph.

    By default it gives what eager mode gives, and runs eagerly where a graph could not.

    Args:
        function: A function or a Layer. Without it, the result is a decorator with these options.
        input_spec: An `InputSpec` for each tensor among the arguments, nested as those are. It says
            which sizes are free, and `jit.save` exports for it.
        build_strategy, backend: Only tunes speed in Paddle, and has no effect.
        full_graph: Always run as a graph, or raise. Control flow on tensors becomes part of the
            graph, and Python's effects happen only as it is traced.
        property: Always run eagerly, and be left out by `jit.save`.

    Returns:
        A callable with the arguments of `function`. A Layer is changed in place, and returned.

    Example:
        >>> @paddle.jit.to_static
        ... def affine(x):
        ...     return 2 * x + 1
        >>> affine(paddle.to_tensor([1, 2])).tolist()
        [3, 5]
    """
    if kwargs:
        raise Unsupported(f"to_static: has no option {', '.join(kwargs)}")
    if not isinstance(input_spec, list | tuple | None):
        raise TypeError(f"to_static: input_spec must be a list, got {type(input_spec).__name__}")
    if function is None:
        return functools.partial(
            to_static, input_spec=input_spec, full_graph=full_graph, property=property
        )
    if not callable(function):
        raise TypeError(f"to_static: needs a function or a Layer, got {type(function).__name__}")
    if isinstance(function, Layer):
        function.forward = to_static(function.forward, input_spec, full_graph=full_graph)  # type: ignore[method-assign]
        return function
    if isinstance(function, StaticFunction):
        input_spec, function = input_spec or function.input_spec, function.dygraph_function
    return StaticFunction(function, input_spec, bool(full_graph), property)


def set_dynamic_shape(variable: Tensor, shape_list: Sequence[int]) -> None:
    """Declare which sizes of a tensor a loop changes. Any may change here, so it only checks."""
    if not isinstance(variable, Tensor):
        raise TypeError(f"set_dynamic_shape: needs a tensor, got {type(variable).__name__}")
    if len(shape_list) != variable.ndim:
        raise InvalidArgument(f"set_dynamic_shape: needs {variable.ndim} sizes, got {shape_list}")


def ignore_module(modules: Iterable[ModuleType]) -> None:
    """Never rewrite the control flow of the functions in `modules`, or in those below them."""
    settings.ignored_modules.update(module.__name__ for module in modules)


def enable_to_static(enable_to_static_bool: bool) -> None:
    """If `enable_to_static_bool` is False, everything that `to_static` wraps runs eagerly."""
    if not isinstance(enable_to_static_bool, bool):
        raise TypeError(f"enable_to_static: needs a bool, got {enable_to_static_bool!r}")
    settings.enabled = enable_to_static_bool


def set_verbosity(level: int = 0, also_to_stdout: bool = False) -> None:
    """With a `level` above 0, log the graph of each trace, and why a function is not replayed."""
    settings.traces = Channel(level, also_to_stdout)


def set_code_level(level: int = 100, also_to_stdout: bool = False) -> None:
    """With a `level` above 0, log the source of each function whose control flow is rewritten."""
    settings.code = Channel(level, also_to_stdout)
