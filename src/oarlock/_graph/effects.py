"""A check that is made when the graph runs."""

from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.placement import on_host
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec


def _require(pred: Array, *data: Array, message: str, error: type, summarize: int = 20) -> Any:
    if not on_host(pred).all():
        count = None if summarize < 0 else summarize
        shown = [f"{x.dtype}{list(x.shape)} {on_host(x).ravel()[:count]}" for x in data]
        raise error("; ".join([message, *shown]))
    return ()


@op(_require, effects=True, routed=False)
def require(pred: Spec, *data: Spec, message: str, error: type, summarize: int = 20) -> tuple[()]:
    """Raises `error` unless `pred` holds."""
    return ()
