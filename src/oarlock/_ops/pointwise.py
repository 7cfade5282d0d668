"""Declares elementwise ops, and gives them the flat eager path that they need to be fast.

    exp = unary("exp", np.exp, lambda g, out: g * out)

Inputs are named `x` and `y`. A native loop of the same name is used where there is one. `takes`
says what happens to other types than real floats: "any" computes in them, "inexact" makes integers
float32, "real" does so and refuses complex numbers, "ordered" only refuses those, and "integer"
refuses all but integers and bools. `gives` maps the operands' dtype to the result's.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends import native
from oarlock._backends.arrays import Kernel, is_narrow_float
from oarlock._core import dtypes
from oarlock._core.context import context
from oarlock._core.dispatch import Op, OpFunction, expose
from oarlock._core.rules import Rule, Signature
from oarlock._core.shortcuts import take
from oarlock._core.sizes import Spec, broadcast_shapes
from oarlock._core.tape import record
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._ops.chains import chained_rule
from oarlock._ops.operands import floating, operand, promote

GradientRule = Callable[..., Tensor] | None
ResultType = Callable[[np.dtype], np.dtype]

_SIGNATURE = Signature(lambda x, y: None)
_NO_ATTRS: dict[str, Any] = {}
_new = object.__new__


def _declare(
    name: str,
    reference: Kernel | None,
    rules: list[GradientRule],
    takes: str,
    gives: ResultType | None = None,
    **traits: Any,
) -> tuple[Op, Kernel, Callable[..., Tensor]]:
    """The op, its native loop, and its general path, which serves every operand and context."""

    def infer(*operands: Spec) -> Spec:
        dtype = operands[0].dtype
        if takes == "integer" and dtypes.is_inexact(dtype):
            raise TypeError(f"needs integers, got {dtype}")
        if takes in ("real", "ordered") and dtype.kind == "c":
            raise TypeError(f"needs real numbers, got {dtype}")
        return Spec(
            broadcast_shapes(*[x.shape for x in operands]), gives(dtype) if gives else dtype
        )

    def kernel(*arrays: Any) -> Any:
        dtype = arrays[0].dtype
        if is_narrow_float(dtype):
            arrays = tuple(array.astype("float32") for array in arrays)
        out, wanted = reference(*arrays), gives(dtype) if gives else dtype  # type: ignore[misc]
        return out if out.dtype == wanted else out.astype(wanted)

    compiled = [rule and Rule(rule, _SIGNATURE) for rule in rules]
    # The rules of ops with these traits are a single op, to which a chain would add nothing.
    if traits.keys().isdisjoint({"linear", "bilinear", "activation"}):
        for rule in filter(None, compiled):
            rule.function = chained_rule(rule.function, name)
    traits |= {"kernel": kernel} if reference else {"widens": True}
    lenient = takes in ("any", "inexact")  # the shape rule then refuses only what NumPy does too
    declared = Op(name, compiled, infer=infer, elementwise=True, kernel_checks=lenient, **traits)

    def general(*values: Any) -> Tensor:
        if (out := take(general, values, _NO_ATTRS)) is not None:
            return out
        try:
            inputs = promote(*values)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        if takes in ("inexact", "real"):
            inputs = [floating(x) for x in inputs]
        return declared.run(inputs, {}) if context.plain else declared.apply(inputs, {})

    return declared, native.elementwise(name), general


def unary(
    name: str,
    reference: Kernel,
    rule: GradientRule = None,
    *,
    takes: str = "inexact",
    **traits: Any,
) -> OpFunction:
    declared, loop, general = _declare(name, reference, [rule], takes, **traits)

    def call(x: Any) -> Tensor:
        if not context.plain or not isinstance(x, Tensor) or (data := loop(x._data)) is None:
            return general(x)
        out = _new(EagerTensor)
        out._data = data
        out._node = None
        if x._node is not None and context.grad_enabled:
            record(declared, (x,), _NO_ATTRS, out, "")
        return out

    return expose(declared, call)


def binary(
    name: str,
    reference: Kernel | None,
    x_rule: GradientRule = None,
    y_rule: GradientRule = None,
    *,
    takes: str = "any",
    **traits: Any,
) -> OpFunction:
    declared, loop, general = _declare(name, reference, [x_rule, y_rule], takes, **traits)

    def call(first: Any, second: Any) -> Tensor:
        x, y = first, second
        if not isinstance(y, Tensor):
            if type(y) not in (float, int) or not isinstance(x, Tensor):
                return general(x, y)
            y = operand(y, x._data.dtype)
        elif not isinstance(x, Tensor):
            if type(x) not in (float, int):
                return general(x, y)
            x = operand(x, y._data.dtype)
        if not context.plain or (data := loop(x._data, y._data)) is None:
            return general(first, second)
        out = _new(EagerTensor)
        out._data = data
        out._node = None
        if (x._node is not None or y._node is not None) and context.grad_enabled:
            record(declared, (x, y), _NO_ATTRS, out, "")
        return out

    return expose(declared, call)


def predicate(name: str, reference: Kernel, *, arity: int = 2) -> OpFunction:
    """An elementwise op with a bool result."""
    declare = binary if arity == 2 else unary
    return declare(name, reference, takes="any", gives=lambda _: dtypes.BOOL)
