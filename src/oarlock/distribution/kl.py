"""The Kullback-Leibler divergence, looked up by the classes of the two distributions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported

Formula = Callable[[Any, Any], Tensor]

_FORMULAS: dict[tuple[type, type], Formula] = {}


def register_kl(cls_p: type, cls_q: type) -> Callable[[Formula], Formula]:
    """Decorate the function that gives the divergence of a `cls_p` from a `cls_q`.

    It is called with the two distributions, and serves their subclasses too.
    """

    def register(formula: Formula) -> Formula:
        _FORMULAS[cls_p, cls_q] = formula
        return formula

    return register


def kl_divergence(p: object, q: object) -> Tensor:
    """The divergence `KL(p || q)` of two distributions, by the formula of the nearest classes."""
    for first in type(p).__mro__:
        for second in type(q).__mro__:
            if (first, second) in _FORMULAS:
                return _FORMULAS[first, second](p, q)
    raise no_formula(p, q)


def no_formula(p: object, q: object) -> Unsupported:
    """The error for distributions `p` and `q` whose divergence is not known."""
    return Unsupported(
        f"kl_divergence: has no formula for {type(p).__name__} and {type(q).__name__}; "
        "add one with register_kl"
    )
