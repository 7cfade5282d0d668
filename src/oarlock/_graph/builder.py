"""The mode that appends ops to a graph instead of running them.

Note [Captures]
Whatever a builder did not make is captured: an eager tensor, a parameter, or a value of an
enclosing graph. It becomes an input, and a stand-in takes its place in every op and every write.
A stand-in that ends on another variable than it began is an output, to be written back.

Values are put on the tape just as eager tensors are, so differentiating a graph is the ordinary
backward walk with a builder active.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._core import dtypes, tape, views
from oarlock._core.dispatch import REGISTRY, Op
from oarlock._core.errors import InvalidArgument
from oarlock._core.sizes import Symbol, known, unknown
from oarlock._core.state import Mode, recording, state, using
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._graph.ir import Graph, Instruction, Var, substitute
from oarlock._graph.values import Value

_PACKAGE = str(Path(__file__).parents[1])


class Capture(NamedTuple):
    source: Tensor
    var: Var
    stand_in: Value

    @property
    def written(self) -> bool:
        return self.stand_in._data is not self.var


class Builder(Mode):
    def __init__(self, parent: Builder | None = None, value_type: type[Value] = Value) -> None:
        self.parent = parent
        self.value_type: type[Value] = parent.value_type if parent else value_type
        self.owners = {self}  # the builders whose values are ours; a clone shares its original's
        self.instructions: list[Instruction] = []
        self.captures: dict[int, Capture] = {}
        self.named: dict[str, Value] = {}
        self._made: dict[Any, tuple[Any, Tensor]] = {}  # constants and numbers, by identity

    def input(
        self, shape: Sequence[int | None], dtype: np.dtype, needs_grad: bool = False
    ) -> Value:
        """A new input. A size of None is unknown."""
        var = Var([unknown() if size is None else size for size in shape], dtype, self)
        return self.value_type(var, tape.leaf(var) if needs_grad else None)

    def graph(self, inputs: Sequence[Var], outputs: Sequence[Tensor]) -> Graph:
        results = [self.resolve(y)._data for y in outputs]
        return Graph(list(inputs), self.instructions, results).pruned()

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        if op is ops.draw_key.op and self.parent is not None:
            # A sub-graph is run again for its gradient, and must then draw the same numbers.
            return self.parent.apply(op, inputs, attrs)
        if not all(x is None or isinstance(x, Tensor) for x in inputs):
            raise op.not_tensors(inputs)
        values = [None if x is None else self.resolve(x) for x in inputs]
        variables = tuple(None if x is None else x._data for x in values)
        specs = op.check(variables, attrs)
        several = type(specs) is tuple
        outputs = tuple(
            Var(spec.shape, spec.dtype, self) for spec in (specs if several else [specs])
        )
        operands: list[Var] = []

        def lift(symbol: Symbol) -> Var:
            operands.append(self.number(symbol)._data)
            return operands[-1]

        lifted = substitute(attrs, Symbol, lift)
        tracked = tuple(
            state.grad_enabled and x is not None and x._node is not None for x in values
        )
        self.instructions.append(
            Instruction(
                op, variables, lifted, tuple(operands), outputs, several, tracked, _user_line()
            )
        )
        out: Any = tuple(map(self.value_type, outputs)) if several else self.value_type(outputs[0])
        if any(tracked):  # on aliases, which later writes leave alone
            op.record([None if x is None else x._alias(x._node) for x in values], attrs, out)
        if op.put_back is not None:
            views.link(out, values[0], op, attrs)  # type: ignore[arg-type]
        return out

    def resolve(self, x: Tensor) -> Tensor:
        if isinstance(x, Value) and x._data.owner in self.owners:
            return x
        if isinstance(x, EagerTensor) and not isinstance(x, Value):
            data = x._data
            if not data.flags.writeable and data.base is None and x._node is None:
                if id(data) not in self._made:
                    self._made[id(data)] = data, self.apply(ops.from_array.op, (), {"value": data})
                return self._made[id(data)][1]
        if self.parent is not None:
            x = self.parent.resolve(x)
        elif isinstance(x, Value) and x._data.owner is not None:
            raise InvalidArgument(f"the value {x.name} belongs to another Program, or to a branch")
        if id(x) not in self.captures:
            stand_in = self.input([size if known(size) else None for size in x._shape], x._dtype)
            stand_in._name = x._name
            self.captures[id(x)] = Capture(x, stand_in._data, stand_in)
        capture = self.captures[id(x)]
        if not capture.written:
            capture.stand_in.stop_gradient = x.stop_gradient
        return capture.stand_in

    def number(self, symbol: Any) -> Tensor:
        """A Symbol as a 0-D value. See Note [Symbolic sizes]."""
        if known(symbol):
            return self.resolve(ops.constant(symbol))
        if symbol not in self._made:
            with using(self), recording(False):
                value = self._compute(symbol)
            if symbol.kind != "item":
                value._data.number = symbol
            self._made[symbol] = symbol, value
        return self._made[symbol][1]._alias()

    def _compute(self, symbol: Symbol) -> Tensor:
        if symbol.kind not in ("size", "item"):
            a, b = map(self.number, symbol.operands)
            if symbol.kind == "divide":
                a = ops.cast(a, dtypes.FLOAT64)
            return REGISTRY[symbol.kind].call(a, b)
        var = symbol.operands[0]
        if var.owner not in self.owners and self.parent is not None:
            return self.resolve(self.parent.number(symbol))
        # Persistent values belong to no builder, and are found through their tensor.
        x = symbol.operands[1] if var.owner is None else self.value_type(var)
        if symbol.kind == "size":
            return ops.size(x, axis=symbol.operands[1])
        # Python computes in these two types, and so must the graph.
        wide = dtypes.FLOAT64 if dtypes.is_floating(var.dtype) else dtypes.INT64
        scalar = ops.reshape(x, shape=()) if var.shape else self.resolve(x)
        return scalar if var.dtype.kind in "bc" else ops.cast(scalar, wide)


def current_builder() -> Builder | None:
    """The builder that this thread's ops end up in, if any."""
    mode = state.mode
    while mode is not None and not isinstance(mode, Builder):
        mode = mode.outer
    return mode


def _user_line() -> str:
    frame: Any = sys._getframe(2)
    while frame.f_back is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"
