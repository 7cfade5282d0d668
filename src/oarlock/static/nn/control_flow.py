"""Control flow that depends on tensors."""

from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._graph import conditional


def cond(
    pred: Any,
    true_fn: Callable[[], Any] | None = None,
    false_fn: Callable[[], Any] | None = None,
    name: str | None = None,
    return_names: Any = None,
) -> Any:
    """`true_fn()` if `pred` holds, else `false_fn()`. In a Program, that is decided at each run."""
    if_true, if_false = (function or (lambda: None) for function in (true_fn, false_fn))
    if not isinstance(pred, Tensor):
        return if_true() if pred else if_false()
    return conditional.cond(pred, if_true, if_false)
