# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from typing import Any, overload
import builtins as _builtins

def expm1(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`exp(x) - 1`, accurate near zero.\n\nArgs:\n    x: A tensor of any shape. Each element is treated on its own.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`.'
def logsumexp(x: Tensor = ..., axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`log(sum(exp(x)))` without overflow; -inf over nothing.\n\nArgs:\n    x: A tensor of any shape.\n    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def softmax(input: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, *, axis: IntLike | None = None, **kwargs: Any) -> Tensor:
    "Softmax with PyTorch's parameters. `paddle.nn.functional.softmax` has Paddle's.\n\nArgs:\n    dim: The axis along which the results add up to 1. None means 0 for a tensor of 0, 1 or 3\n        axes, and else 1.\n    dtype: The type that `input` is converted to first.\n    axis: Another name for `dim`."
