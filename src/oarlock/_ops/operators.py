"""Binds Python's operators to ops, so that gradient rules can use them."""

from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._ops import arithmetic


def _reflected(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return lambda x, y: function(y, x)


def bind_operator(name: str, function: Callable[..., Tensor]) -> None:
    setattr(Tensor, f"__{name}__", function)
    setattr(Tensor, f"__r{name}__", _reflected(function))


def _equality(function: Callable[..., Tensor]) -> Callable[..., Any]:
    def compare(x: Tensor, y: Any) -> Any:
        try:
            return function(x, y)
        except TypeError:  # `x == None` and `x in ["a", x]` are questions of identity
            return NotImplemented

    return compare


for _name, _function in {
    "add": arithmetic.add,
    "sub": arithmetic.subtract,
    "mul": arithmetic.multiply,
    "truediv": arithmetic.divide,
    "div": arithmetic.divide,  # Python 2's name, which programs call
    "floordiv": arithmetic.floor_divide,
    "mod": arithmetic.remainder,
    "pow": arithmetic.power,
    "and": arithmetic.bitwise_and,
    "or": arithmetic.bitwise_or,
    "xor": arithmetic.bitwise_xor,
}.items():
    bind_operator(_name, _function)

for _name, _method in {
    "neg": arithmetic.negative,
    "pos": lambda x: x,
    "abs": arithmetic.absolute,
    "invert": arithmetic.bitwise_not,
    "eq": _equality(arithmetic.equal),
    "ne": _equality(arithmetic.not_equal),
    "lt": arithmetic.less,
    "le": arithmetic.less_equal,
    "gt": _reflected(arithmetic.less),
    "ge": _reflected(arithmetic.less_equal),
}.items():
    setattr(Tensor, f"__{_name}__", _method)
