"""Declares elementwise ops, and gives them the flat eager path that they need to be fast.

    exp = unary("exp", np.exp, lambda g, out: g * out)

Inputs are named `x` and `y`. A native loop of the same name is used where there is one. `takes`
says what happens to other types than real floats: "any" computes in them, "inexact" makes integers
float32, "real" does so and refuses complex numbers, "ordered" only refuses those, and "integer"
refuses all but integers and bools.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._core.dispatch import Op, OpFunction, expose
from oarlock._core.rules import Rule, Signature
from oarlock._core.sizes import Spec, broadcast_shapes
from oarlock._core.state import state
from oarlock._core.tape import Node
from oarlock._core.tensor import EagerTensor, Tensor, wrap
from oarlock._kernels import native
from oarlock._kernels.arrays import Kernel, is_narrow_float
from oarlock._ops.operands import floating, operand, promote

GradientRule = Callable[..., Tensor] | None
ResultType = Callable[[np.dtype], np.dtype]

_SIGNATURE = Signature(lambda x, y: None)
# A rule's arguments are one of these slices of (x, y, out).
_SPANS = {
    (): slice(0),
    ("x",): slice(1),
    ("y",): slice(1, 2),
    ("out",): slice(2, 3),
    ("x", "y"): slice(2),
    ("x", "out"): slice(0, 3, 2),
    ("y", "out"): slice(1, 3),
    ("x", "y", "out"): slice(3),
}
_new = object.__new__


def _declare(
    name: str, reference: Kernel, rules: list[GradientRule], takes: str, gives: ResultType | None
) -> tuple[Op, Kernel, Callable[..., Tensor]]:
    """The op, its native loop, and its general path, which serves every operand and mode."""
    loop = native.elementwise(name, len(rules))

    def infer(*operands: Spec) -> Spec:
        dtype = operands[0].dtype
        if (takes == "integer" and dtypes.is_inexact(dtype)) or (
            takes in ("real", "ordered") and dtype.kind == "c"
        ):
            raise TypeError(
                f"needs {'integers' if takes == 'integer' else 'real numbers'}, got {dtype}"
            )
        return Spec(
            broadcast_shapes(*[x.shape for x in operands]), gives(dtype) if gives else dtype
        )

    def kernel(*arrays: Any) -> Any:
        if (out := loop(*arrays)) is not None:
            return out
        dtype = arrays[0].dtype
        if is_narrow_float(dtype):
            arrays = tuple(array.astype("float32") for array in arrays)
        out, wanted = reference(*arrays), gives(dtype) if gives else dtype
        return out if out.dtype == wanted else out.astype(wanted)

    kernel.driver = loop  # type: ignore[attr-defined]
    compiled = [rule and Rule(rule, _SIGNATURE) for rule in rules]
    lenient = takes in ("any", "inexact")
    declared = Op(name, kernel, infer, compiled, elementwise=True, kernel_checks=lenient)

    def general(*values: Any) -> Tensor:
        try:
            inputs = promote(*values)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        if takes in ("inexact", "real"):
            inputs = [floating(x) for x in inputs]
        mode = state.mode
        return declared.run(inputs, {}) if mode is None else mode.apply(declared, tuple(inputs), {})

    return declared, loop, general


def _span(rule: Rule | None) -> slice:
    return _SPANS[rule.names if rule else ()]


def unary(
    name: str,
    reference: Kernel,
    rule: GradientRule = None,
    *,
    takes: str = "inexact",
    gives: ResultType | None = None,
) -> OpFunction:
    declared, loop, general = _declare(name, reference, [rule], takes, gives)
    span = _span(declared.rules[0])
    reads_out = span.stop == 3

    def call(x: Any) -> Tensor:
        if state.mode is not None or not isinstance(x, Tensor) or (data := loop(x._data)) is None:
            return general(x)
        out = _new(EagerTensor)
        out._data = data
        if x._node is None or rule is None or not state.grad_enabled:
            out._node = None
        else:
            twin = wrap(data) if reads_out else None
            out._node = Node(name, data, [(x._node, rule, (x, None, twin)[span])], twin)
        return out

    return expose(declared, call)


def binary(
    name: str,
    reference: Kernel,
    x_rule: GradientRule = None,
    y_rule: GradientRule = None,
    *,
    takes: str = "any",
    gives: ResultType | None = None,
) -> OpFunction:
    declared, loop, general = _declare(name, reference, [x_rule, y_rule], takes, gives)
    x_span, y_span = map(_span, declared.rules)
    reads_out = 3 in (x_span.stop, y_span.stop)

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
        if state.mode is not None or (data := loop(x._data, y._data)) is None:
            return general(first, second)
        out = _new(EagerTensor)
        out._data = data
        out._node = None
        if (x._node is not None or y._node is not None) and state.grad_enabled:
            twin = wrap(data) if reads_out else None
            saved, edges = (x, y, twin), []
            if x._node is not None and x_rule is not None:
                edges.append((x._node, x_rule, saved[x_span]))
            if y._node is not None and y_rule is not None:
                edges.append((y._node, y_rule, saved[y_span]))
            if edges:
                out._node = Node(name, data, edges, twin)
        return out

    return expose(declared, call)


def predicate(name: str, reference: Kernel, *, arity: int = 2) -> OpFunction:
    """An elementwise op with a bool result."""
    declare = binary if arity == 2 else unary
    return declare(name, reference, takes="any", gives=lambda _: dtypes.BOOL)
