"""Activations as the older layers name them, in their argument `act`."""

import functools
from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.nn import functional as F

# These are the names of Paddle 2's ops, which have defaults of their own.
_OLD: dict[str, Callable[[Tensor], Tensor]] = {
    "brelu": functools.partial(F.hardtanh, min=0.0, max=24.0),
    "hard_shrink": F.hardshrink,
    "hard_sigmoid": functools.partial(F.hardsigmoid, slope=0.2),
    "hard_swish": F.hardswish,
    "logsigmoid": F.log_sigmoid,
    "tanh_shrink": F.tanhshrink,
}


def activation_named(act: Any, caller: str) -> Callable[[Tensor], Tensor]:
    if not callable(function := _OLD.get(act) or getattr(F, str(act), None)):
        raise InvalidArgument(f"{caller}: act must name an activation, got {act!r}")
    return function
