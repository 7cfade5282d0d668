"""Marks on functions and tensors, which `to_static` heeds."""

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
    """Never rewrite the control flow of `func`. Its ops are still traced."""
    if func is None:
        return not_to_static
    settings.ignored_functions.add(getattr(func, "__func__", func))
    return func


def unified(fn: Any = None, *, for_sot: bool = True, for_ast: bool = True) -> Any:
    """`not_to_static` for a function or a Layer's class. The default mode rewrites nothing."""
    if fn is None:
        return lambda fn: unified(fn, for_sot=for_sot, for_ast=for_ast)
    if for_ast:
        not_to_static(_function_of(fn))
    return fn


def force_dynamic(fn: Any = None) -> Any:
    """In the default mode, run eagerly whatever calls this function or Layer's class."""
    if fn is None:
        return force_dynamic
    outside_graphs(_function_of(fn))
    return fn


def capture_control_flow(fn: Any = None) -> Any:
    """This only tunes speed in Paddle, and has no effect."""
    return capture_control_flow if fn is None else fn


def dynamic_dims(tensor: Tensor, dims: int | Sequence[int]) -> None:
    """Leave these sizes of an argument free from the first trace on."""
    axes = [dims] if isinstance(dims, int) else dims
    setattr(
        tensor, specs.MARKED, [positive_axis(axis, tensor.ndim, "dynamic_dims") for axis in axes]
    )
