"""Marks on functions and tensors, which `to_static` heeds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from oarlock._core.outside import outside_graphs
from oarlock._core.sizes import positive_axis
from oarlock._core.tensor import Tensor
from oarlock.jit import specs
from oarlock.jit.settings import settings

__all__ = ["capture_control_flow", "dynamic_dims", "force_dynamic", "not_to_static", "unified"]


def _function_of(marked: Any) -> Any:
    marked = marked.forward if isinstance(marked, type) else marked  # type: ignore[attr-defined]
    return getattr(marked, "__func__", marked)


def not_to_static(func: Callable[..., Any] | None = None) -> Any:
    """Keep the control flow of a function as it is written. Its ops are still traced.

    Args:
        func: A function or a method. Without it, the result is this decorator.

    Returns:
        `func` itself.

    Example:
        >>> @paddle.jit.not_to_static
        ... def doubled(x):
        ...     return 2 * x
        >>> paddle.jit.to_static(lambda x: doubled(x) + 1, full_graph=True)(paddle.ones([])).item()
        3.0
    """
    if func is None:
        return not_to_static
    settings.ignored_functions.add(getattr(func, "__func__", func))
    return func


def unified(
    fn: Callable[..., Any] | None = None, *, for_sot: bool = True, for_ast: bool = True
) -> Any:
    """`not_to_static` for a function or a Layer's class. The default mode rewrites nothing."""
    if fn is None:
        return lambda fn: unified(fn, for_sot=for_sot, for_ast=for_ast)
    if for_ast:
        not_to_static(_function_of(fn))
    return fn


def force_dynamic(fn: Callable[..., Any] | None = None) -> Any:
    """In the default mode, run eagerly whatever calls this function or Layer's class."""
    if fn is None:
        return force_dynamic
    outside_graphs(_function_of(fn))
    return fn


def capture_control_flow(fn: Callable[..., Any] | None = None) -> Any:
    """This only tunes speed in Paddle, and has no effect."""
    return capture_control_flow if fn is None else fn


def dynamic_dims(tensor: Tensor, dims: int | Sequence[int]) -> None:
    """Leave these sizes of an argument free from the first trace on."""
    axes = [dims] if isinstance(dims, int) else dims
    setattr(
        tensor, specs.MARKED, [positive_axis(axis, tensor.ndim, "dynamic_dims") for axis in axes]
    )
