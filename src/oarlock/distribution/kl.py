"""The Kullback-Leibler divergence, looked up by the classes of the two distributions."""

from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported

Formula = Callable[[Any, Any], Tensor]

_FORMULAS: dict[tuple[type, type], Formula] = {}


def register_kl(cls_p: type, cls_q: type) -> Callable[[Formula], Formula]:
    """Decorate the function that gives the divergence for these classes and their subclasses."""

    def register(formula: Formula) -> Formula:
        _FORMULAS[cls_p, cls_q] = formula
        return formula

    return register


def kl_divergence(p: Any, q: Any) -> Tensor:
    """KL(p || q), by the formula of the nearest classes."""
    for first in type(p).__mro__:
        for second in type(q).__mro__:
            if (first, second) in _FORMULAS:
                return _FORMULAS[first, second](p, q)
    raise no_formula(p, q)


def no_formula(p: Any, q: Any) -> Unsupported:
    """The error for a pair of distributions with no known divergence."""
    return Unsupported(
        f"kl_divergence: has no formula for {type(p).__name__} and {type(q).__name__}; "
        "add one with register_kl"
    )
