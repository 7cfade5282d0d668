"""What appends ops to a graph instead of running them.

Note [Captures]
Whatever a builder did not make is captured: an eager tensor, a parameter, or a value of an
enclosing graph. It becomes an input, and a stand-in takes its place in every op and every write.
A stand-in that ends on another variable than it began is an output, to be written back.

Values are put on the tape just as eager tensors are, so differentiating a graph is the ordinary
backward walk with a builder active.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import is_writable
from oarlock._core import dtypes, tape, views
from oarlock._core.context import changed, context, current_builder, recording, resolve, using
from oarlock._core.dispatch import REGISTRY, Op
from oarlock._core.lines import user_line
from oarlock._core.sizes import Symbol, known, unknown
from oarlock._core.tensor import Tensor
from oarlock._graph.free_numbers import Freedom
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of, substitute
from oarlock._graph.values import Untraceable, Value


class Capture(NamedTuple):
    source: Tensor
    var: Var
    stand_in: Value

    @property
    def written(self) -> bool:
        return self.stand_in._data is not self.var


_OUTSIDE = tape.Differentiable("input")


class Outside(tape.Node):
    """The history of an input that is no leaf. It lies outside the graph."""

    __slots__ = ()

    def __init__(self, var: Var) -> None:
        super().__init__(_OUTSIDE, var)


class Builder:
    """Collects the instructions of one graph. That of a branch or a loop's body has a `parent`."""

    training: Any = None  # see Note [Training in a trace]

    def __init__(self, parent: Builder | None = None, value_type: type[Value] = Value) -> None:
        self.parent = parent
        self.value_type: type[Value] = parent.value_type if parent else value_type
        self.owners = {self}  # the builders whose values are ours; a clone shares its original's
        self.replayed = parent is not None  # its gradients will come from a replay, not its tape
        self.instructions: list[Instruction] = []
        self.captures: dict[int, Capture] = {}
        self.named: dict[str, Value] = {}
        self.writes = 0  # how many there were to its values, which add no instruction
        self.backward_at: int | None = None  # the count of instructions at the first gradient
        self.differentiated: set[tape.Node] = set()  # what `paddle.grad` was asked about
        self.refusals: list[Exception] = parent.refusals if parent else []  # see `refuse`
        self.freedom: Freedom | None = parent.freedom if parent else None
        self._made: dict[Any, tuple[Any, Tensor]] = {}  # constants and numbers, by identity
        self._foldable: dict[Var, Instruction] = {}  # the variables that depend on no input
        self._folded: dict[Any, Any] = {None: None}  # their arrays, once `fold` has computed them
        self.fold_budget = math.inf  # how many more elements `fold` may compute

    def input(
        self, shape: Sequence[int | None], dtype: np.dtype, needs_grad: bool = False
    ) -> Value:
        """A new input. A size of None is unknown."""
        var = Var([unknown() if size is None else size for size in shape], dtype, self)
        return self.value_type(var, tape.leaf(var) if needs_grad else None)

    def stand_in_for(self, x: Tensor, free_axes: Container[int] = ()) -> Value:
        """A new input that is like `x`, but for its sizes along `free_axes`."""
        sizes = [None if axis in free_axes else n for axis, n in enumerate(sizes_of(x._data))]
        stand_in = self.input(sizes, x._dtype, x._node is not None)
        stand_in._name = x._name
        if not x.is_leaf:
            stand_in._node = Outside(stand_in._data)
        return stand_in

    def computed_input(self, shape: Sequence[int | None], dtype: np.dtype, history: bool) -> Value:
        """A new input that is no leaf: with `history`, it has one outside the graph."""
        x = self.input(shape, dtype)
        return x._alias(Outside(x._data)) if history else x  # type: ignore[return-value]

    def graph(self, inputs: Sequence[Var], outputs: Sequence[Tensor]) -> Graph:
        """What `outputs` and the effects need, with each output in memory of its own."""
        results = [self.resolve(y) for y in outputs]
        constant = frozenset(index for index, y in enumerate(results) if y._node is None)
        whole = Graph(list(inputs), self.instructions, [y._data for y in results], constant)
        return whole.pruned().unshared()

    def root(self) -> Builder:
        return self if self.parent is None else self.parent.root()

    def register(self, name: str, x: Value) -> None:
        self.named[name] = x
        if self.backward_at is None and name.endswith("@GRAD"):
            self.backward_at = len(self.instructions)

    def array_of(self, x: Tensor) -> Any:
        # A Program's builder lets Python read the present value; a trace would freeze it in.
        return x._data if self.value_type is Value else self.resolve(x)._array()

    def refuse(self, error: Exception) -> Exception:
        """Remember an error about to be raised, in case the user's code catches it and goes on."""
        self.refusals.append(error)
        return error

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        """What to run when `layer` is called. A tracer may rewrite it."""
        return layer.forward if self.parent is None else self.parent.forward_of(layer)

    def draw_key(self) -> Tensor:
        # A sub-graph is run again for its gradient, and must then draw the same numbers.
        return self.parent.draw_key() if self.parent else self.append(ops.draw_key.op, (), {}, "")

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any], line: str = "") -> Any:
        return self.draw_key() if op is ops.draw_key.op else self.append(op, inputs, attrs, line)

    def append(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any], line: str) -> Any:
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
            operands.append(self.number(symbol.plain)._data)
            return operands[-1]

        lifted = substitute(attrs, Symbol, lift)
        tracked = tuple(
            context.grad_enabled and x is not None and x._node is not None for x in values
        )
        origin = line or user_line(), context.caller
        step = Instruction(
            op, variables, lifted, tuple(operands), outputs, several, tracked, *origin
        )
        self.instructions.append(step)
        pure = not (op.impure or operands or any(tracked))
        from_constants = pure and all(v is None or v in self._foldable for v in variables)
        if from_constants and not step.has_effects():
            self._foldable.update(dict.fromkeys(outputs, step))
        out: Any = tuple(map(self.value_type, outputs)) if several else self.value_type(outputs[0])
        if any(tracked):  # on aliases, which later writes leave alone
            aliases = [None if x is None else x._alias(x._node) for x in values]
            tape.record(op, aliases, attrs, out, step.line)
        if op.put_back is not None:
            views.link(out, values[0], op, attrs)
        return out

    def resolve(self, x: Tensor) -> Tensor:
        """The value that stands for `x` here: itself, a constant, or the stand-in of a capture."""
        if isinstance(x, Value):
            if x._data.owner in self.owners:
                return x
        elif not is_writable(data := x._data) and data.base is None and x._node is None:
            if id(data) not in self._made:
                self._made[id(data)] = data, self.apply(ops.from_array.op, (), {"value": data})
            return self._made[id(data)][1]
        if self.parent is not None:
            x = self.parent.resolve(x)
        elif isinstance(x, Value) and x._data.owner is not None:
            raise Untraceable(f"the value {x.name} belongs to another Program, or to a branch")
        if id(x) not in self.captures:
            stand_in = self.stand_in_for(x)
            self.captures[id(x)] = Capture(x, stand_in._data, stand_in)
        capture = self.captures[id(x)]
        if self.parent is None and not capture.written:
            capture.stand_in.stop_gradient = x.stop_gradient
        return capture.stand_in

    def fold(self, var: Var) -> Any:
        """The array of a variable that depends on no input, or else None."""
        pending = [var] if var in self._foldable else []
        while pending:
            step = self._foldable[pending[-1]]
            if pending[-1] in self._folded:
                pending.pop()
            elif missing := [v for v in step.reads() if v not in self._folded]:
                pending += missing
            else:
                sizes = [math.prod(v.shape) for v in step.outputs if known(*v.shape)]
                if sum(sizes) > self.fold_budget:
                    return None
                self.fold_budget -= sum(sizes)
                result = step.op.compute([self._folded[v] for v in step.inputs], step.attrs)
                self._folded.update(
                    zip(step.outputs, result if step.several else [result], strict=True)
                )
        return self._folded.get(var)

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
            if symbol.kind == "broadcast":
                return ops.where(b == 1, a, b)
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


def within(builder: Builder) -> changed:
    """Send ops to `builder`, by way of the transforms that are on."""
    return changed(builder=builder)


def forward_of(layer: Any) -> Callable[..., Any]:
    """See `Builder.forward_of`."""
    builder = current_builder()
    return layer.forward if builder is None else builder.forward_of(layer)


def note_gradient(inputs: Iterable[Tensor]) -> None:
    """Tell the builder, if any, that a gradient is taken for `inputs`."""
    if (builder := current_builder()) is not None:
        builder.differentiated.update(node for x in inputs if (node := resolve(x)._node))
