"""Modes, places and parameters under their legacy names."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from oarlock._backends import placement, places
from oarlock._backends.places import current_place as _current_expected_place
from oarlock._core import dtypes
from oarlock._core.parameter import EagerParamBase, Parameter
from oarlock._core.random import default_generator
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph.program import in_dynamic_mode as in_dygraph_mode
from oarlock._graph.program import in_static_mode, switch_main_program, switch_startup_program
from oarlock._typing import DTypeLike
from oarlock.base.data_feeder import convert_dtype, convert_np_dtype_to_dtype_
from oarlock.utils import unique_name

__all__ = [
    "EagerParamBase",
    "Parameter",
    "_current_expected_place",
    "convert_dtype",
    "convert_np_dtype_to_dtype_",
    "in_dygraph_mode",
    "switch_main_program",
    "switch_startup_program",
    "unique_name",
]


_stride_in_no_check_dy2st_diff = contextlib.nullcontext  # Paddle's check is not made here
GRAD_VAR_SUFFIX = "@GRAD"


def grad_var_name(var_name: str) -> str:
    """The name under which a variable's gradient is fetched."""
    return var_name + GRAD_VAR_SUFFIX


def convert_np_dtype_to_proto_type(np_dtype: DTypeLike) -> dtypes.VarType:
    """The legacy number of a dtype."""
    wanted = dtypes.to_numpy(np_dtype)
    spellings = (kind for kind in dtypes.VarType if not kind.name.endswith(("TENSOR", "ROWS")))
    return next(kind for kind in spellings if dtypes.to_numpy(kind) == wanted)


convert_to_proto_type = convert_np_dtype_to_proto_type


def _create_tensor(
    type: Any = None,
    name: str | None = None,
    shape: Any = None,
    dtype: Any = None,
    persistable: bool | None = None,
    **kwargs: Any,
) -> Tensor:
    """A tensor to hold the result of a raw kernel."""
    x = wrap(placement.zeros(shape or (), dtypes.to_numpy(dtype)))
    x.name, x.persistable = name or x.name, bool(persistable)
    return x


@contextlib.contextmanager
def _dygraph_place_guard(place: Any) -> Iterator[None]:
    with places.placed_on(places.to_place(place)):
        yield


def _manual_program_seed(seed: int) -> None:
    """Programs draw from the one generator."""
    default_generator.manual_seed(seed)


def non_static_only(function: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a function that cannot be called after `paddle.enable_static`."""

    @functools.wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        if in_static_mode():
            raise AssertionError(f"{function.__name__}: needs eager mode, got static mode")
        return function(*args, **kwargs)

    return checked


def static_only(function: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a function that needs a graph to add to."""

    @functools.wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Any:
        if in_dygraph_mode():
            raise AssertionError(f"{function.__name__}: needs static mode, got eager mode")
        return function(*args, **kwargs)

    return checked


dygraph_only = non_static_only
dygraph_not_support = static_only
