"""Ops that call back into Python when the graph runs."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from oarlock._core.dispatch import op
from oarlock._core.errors import Unsupported
from oarlock._core.sizes import Spec, unknown
from oarlock._core.state import recording, using
from oarlock._kernels.arrays import Array


def _require(pred: Array, *data: Array, message: str, error: type, summarize: int = 20) -> Any:
    if not pred.all():
        count = None if summarize < 0 else summarize
        shown = [f"{x.dtype}{list(x.shape)} {x.ravel()[:count]}" for x in data]
        raise error("; ".join([message, *shown]))
    return ()


@op(_require, effects=True)
def require(pred: Spec, *data: Spec, message: str, error: type, summarize: int = 20) -> tuple[()]:
    """Raises `error` unless `pred` holds."""
    return ()


def _call(*arrays: Array, function: Callable[..., Any], results: list[Spec]) -> list[Array]:
    with using(None), recording(False):
        found = function(*[x.copy() for x in arrays])
    if not results:
        return []
    found = found if isinstance(found, list | tuple) else [found]
    if len(found) != len(results):
        raise ValueError(f"the function must return {len(results)} arrays, got {len(found)}")
    return list(map(_checked, found, results))


def _checked(result: Any, spec: Spec) -> Array:
    y = np.zeros([max(n, 0) for n in spec.shape], spec.dtype) if result is None else result
    y = np.array(y, spec.dtype)
    if y.ndim != spec.ndim or any(
        n not in (-1, m) for n, m in zip(spec.shape, y.shape, strict=True)
    ):
        raise ValueError(f"the function must return shape {list(spec.shape)}, got {list(y.shape)}")
    return y


def _described(results: list[Spec]) -> tuple[Spec, ...]:
    return tuple(Spec([unknown() if n < 0 else n for n in y.shape], y.dtype) for y in results)


@op(_call, effects=True)
def host_call(*xs: Spec, function: Callable[..., Any], results: list[Spec]) -> tuple[Spec, ...]:
    """What `function` gives for copies of the arrays. In `results`, -1 is any size."""
    return _described(results)


def _refuse(g: Any) -> NoReturn:
    raise Unsupported("py_func: backward_func works on arrays, so it gives no second derivative")


@op(_call, grads=_refuse)
def host_gradient(*xs: Spec, function: Callable[..., Any], results: list[Spec]) -> tuple[Spec, ...]:
    """A `host_call` that gives gradients, and runs only if they are needed."""
    return _described(results)
