"""Ops that call back into Python when the graph runs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, differ, known, unknown
from oarlock._core.state import recording, using
from oarlock._kernels.arrays import Array


def _require(pred: Array, *data: Array, message: str, error: type, summarize: int = 20) -> Any:
    if not pred.all():
        shown = [
            f"{x.dtype}{list(x.shape)} {x.ravel()[: None if summarize < 0 else summarize]}"
            for x in data
        ]
        raise error("; ".join([message, *shown]))
    return ()


@op(_require, effects=True)
def require(pred: Spec, *data: Spec, message: str, error: type, summarize: int = 20) -> tuple[()]:
    """Raises `error` unless `pred` holds."""
    return ()


def _host_call(*arrays: Array, function: Callable[..., Any], results: list[Spec]) -> list[Array]:
    with using(None), recording(False):
        found = function(*[x.copy() for x in arrays])
    if not results:
        return []
    found = found if isinstance(found, list | tuple) else [found]
    if len(found) != len(results):
        raise ValueError(f"the function must return {len(results)} arrays, got {len(found)}")
    made = [np.array(y, spec.dtype) for y, spec in zip(found, results, strict=True)]
    for y, spec in zip(made, results, strict=True):
        if differ(y.shape, spec.shape):
            raise ValueError(
                f"the function must return shape {list(spec.shape)}, got {list(y.shape)}"
            )
    return made


@op(_host_call, effects=True)
def host_call(*xs: Spec, function: Callable[..., Any], results: list[Spec]) -> tuple[Spec, ...]:
    """What `function` gives for copies of the arrays."""
    return tuple(Spec([n if known(n) else unknown() for n in y.shape], y.dtype) for y in results)
