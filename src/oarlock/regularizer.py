"""Weight decay, for an optimizer's `weight_decay` or a `ParamAttr`'s `regularizer`.

Shared arguments:
    coeff: The strength of the penalty.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._typing import NumberLike

__all__ = ["L1Decay", "L2Decay"]


class WeightDecayRegularizer:
    """Called with a parameter, gives the term that is added to its gradient."""

    def __call__(self, param: Tensor, grad: Tensor, block: Any = None) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define __call__")


class _Decay(WeightDecayRegularizer):
    def __init__(self, coeff: NumberLike = 0.0) -> None:
        self._coeff = float(coeff)

    def __str__(self) -> str:
        return f"{type(self).__name__}, coeff={self._coeff:f}"


class L1Decay(_Decay):
    """The penalty `coeff * sum(abs(x))`, which draws weights to exactly zero."""

    def __call__(self, param: Tensor, grad: Tensor, block: Any = None) -> Tensor:
        return ops.sign(param) * self._coeff


class L2Decay(_Decay):
    """The penalty `coeff / 2 * sum(x ** 2)`, which adds `coeff * x` to the gradient.

    Example:
        >>> x = paddle.nn.Parameter(paddle.to_tensor([8.0]))
        >>> sgd = paddle.optimizer.SGD(1.0, [x], weight_decay=paddle.regularizer.L2Decay(0.25))
        >>> (0 * x).sum().backward()
        >>> sgd.step()
        >>> x.tolist()
        [6.0]
    """

    def __call__(self, param: Tensor, grad: Tensor, block: Any = None) -> Tensor:
        return param * self._coeff


_explain(globals())
