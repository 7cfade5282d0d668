"""Modes, places and parameters under their legacy names."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from oarlock._backends import places
from oarlock._backends.places import current_place as _current_expected_place
from oarlock._core.parameter import EagerParamBase
from oarlock._core.random import default_generator
from oarlock._graph.program import in_dynamic_mode as in_dygraph_mode
from oarlock._graph.program import in_static_mode
from oarlock.base.data_feeder import convert_dtype, convert_np_dtype_to_dtype_

__all__ = [
    "EagerParamBase",
    "_current_expected_place",
    "convert_dtype",
    "convert_np_dtype_to_dtype_",
    "in_dygraph_mode",
]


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


dygraph_only = non_static_only
