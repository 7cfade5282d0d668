"""Calls our ops for those of a saved program, in the graph that is being built."""

import collections
import contextlib
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from oarlock import _ops as ops
from oarlock._convert.reading import legacy, listed
from oarlock._convert.reading.entry import Entry, Given, Sequences, plain
from oarlock._convert.reading.guesses import Guesses
from oarlock._convert.reading.listed import Lacking, Listed, as_tensors
from oarlock._convert.reading.table import CONTROL, LEGACY_CONTROL, OPS
from oarlock._core import dtypes, trees
from oarlock._core.context import current_builder
from oarlock._core.tensor import Tensor
from oarlock._errors import OutOfReach, Unsupported
from oarlock._formats.files import BadFile
from oarlock._formats.programs import Block, Id, Operation, SavedProgram, Type
from oarlock._graph.arrays import TensorArray
from oarlock._graph.builder import Outside
from oarlock._graph.conditional import ABSENT, cond
from oarlock._graph.effects import require
from oarlock._graph.loop import while_loop

_SHORTCUTS = {name: Entry(function) for name, function in listed.SHORTCUTS.items()}

# How often one block may be read. A loop reads its body twice or more, so nested loops multiply.
_MAX_READINGS = 1024

Values = dict[Id, Any]


def _ids(slots: Any) -> list[Id]:
    return [value for value in trees.leaves(slots) if value is not None]


def _assigned(blocks: Iterable[Block]) -> list[Id]:
    """What the blocks give a new value. An op that ends in an underscore does so in place."""
    found: list[Id] = []
    for op in (op for block in blocks for op in block.walk()):
        found += _ids(op.outputs) + ([_written(op)] if op.name.endswith("_") else [])
    return list(dict.fromkeys(found))


def _written(op: Operation) -> Id:
    """The operand that an op's first result replaces. Batch norm updates its statistics itself."""
    if "batch_norm" in op.name:
        return None
    return op.inputs[1 if op.name == "assign_out_" else 0]


def _cut(value: Any, lengths: Tensor | None) -> Any:
    return value if lengths is None else Sequences(value, lengths)


@contextlib.contextmanager
def _using(name: str) -> Iterator[None]:
    """Names the op in what goes wrong while it is read."""
    try:
        yield
    except BadFile:
        raise
    except Unsupported as error:
        if error.args[0].startswith("its op "):  # one within its blocks is named already
            raise error from None
        raise Unsupported(f"its op {name}: {error.args[0]}") from None
    except Exception as error:  # operands and attributes are whatever the file says
        if isinstance(error, MemoryError) and not isinstance(error, OutOfReach):
            raise
        raise BadFile(f"its op {name} cannot be used as it stands: {error}") from error


class Reader:
    """Walks a program once, with a dict of the values that its ids have so far.

    `lengths` has the LoD of each value, as the lengths of its sequences, and for a list of tensors
    a list of those. A control op `name` of the tables in `table.py` is read by the method `_name`.
    """

    def __init__(
        self,
        program: SavedProgram,
        training: bool,
        predicts: bool,
        guesses: Guesses,
        lengths: Values,
    ) -> None:
        self.program, self.training, self.lengths = program, training, lengths
        self.context = {"dated": program.dated, "predicts": predicts, "is_one": guesses.is_one}
        reads = (value for op in program.body.walk() for value in _ids(op.inputs))
        self.uses = collections.Counter([*reads, *(value for _, value in program.fetches)])
        self.readings: collections.Counter[int] = collections.Counter()

    def results(self, values: Values) -> list[Tensor]:
        """The fetches, given the feeds and the parameters."""
        self.run(self.program.body, values)
        with _using("fetch"):
            found = [as_tensors(self.value(value, values)) for _, value in self.program.fetches]
            for name, value in self.program.parameters.items():  # ops may have assigned to them
                values[value] = as_tensors(values[value])
                if not isinstance(values[value], Tensor):
                    raise BadFile(f"it is damaged: the parameter {name} is given what is no tensor")
        if not all(isinstance(y, Tensor) for y in found):
            raise Unsupported("it returns a list whose length depends on a tensor")
        return found

    def value(self, operand: Any, values: Values) -> Any:
        if isinstance(operand, list):
            return [self.value(item, values) for item in operand]
        if operand is None or isinstance(operand, Given):
            return operand
        if operand not in values:
            raise BadFile(f"it is damaged: nothing gives the value {operand}")
        return values[operand]

    def run(self, block: Block, values: Values) -> list[Any]:
        """Adds to `values`, and returns what the block yields."""
        self.readings[id(block)] += 1
        if self.readings[id(block)] > _MAX_READINGS and block.operations:
            raise BadFile("its loops are nested too deeply")
        for op in block.operations:
            if op.name == "yield":
                return self.value(op.inputs, values)
            with _using(op.name):
                if op.name in (LEGACY_CONTROL if self.program.legacy else CONTROL):
                    getattr(self, f"_{op.name.removeprefix('builtin.')}")(op, values)
                else:
                    self.apply(legacy.modern(op)[0] if self.program.legacy else op, values)
        return []

    def apply(self, op: Operation, values: Values) -> None:
        name, found = op.name.rstrip("_"), None
        if name == "array_write":  # Paddle 2 has no op that makes an array
            values.setdefault(op.inputs[0], None)
        operands = trees.map_leaves(lambda x: self.with_lengths(x, values), op.inputs)
        declared = trees.map_leaves(self.program.types.get, op.outputs)
        # Paddle 3 keeps an op in the mode that it was saved in.
        training = self.training and (self.program.legacy or not op.attrs.get("is_test"))
        context = self.context | {"training": training, "declared": declared}
        if shortcut := _SHORTCUTS.get(name):
            pairs = zip(shortcut.parameters, plain(operands), strict=False)
            if all(listed.follows(x) for role, x in pairs if role in ("x", "y")):
                found = shortcut(operands, op.attrs, context, lambda x: x)
        if found is None:
            found = OPS[name](operands, op.attrs, context)
        if name == "add" and self.uses[op.inputs[0]] == 1 and isinstance(found, Tensor):
            found = _with_bias(found)
        self.store(op, found if isinstance(found, tuple) else (found,), values)

    def store(self, op: Operation, results: tuple[Any, ...], values: Values) -> None:
        # Unless the op says otherwise, its results are cut as the first operand that has a LoD.
        known = trees.leaves([self.lengths.get(x) for x in _ids(op.inputs)])
        shared = next((n for n in known if n is not None), None)

        def lengths_of(y: Any) -> Any:
            return y.known_lengths if isinstance(y, Sequences) else shared

        for at, (targets, result) in enumerate(itertools.zip_longest(op.outputs, results)):
            if result is None:
                values.update(dict.fromkeys(_ids(targets), Lacking(op.name, at)))
            elif targets is not None:
                several = result if isinstance(targets, list) else [result]
                for target, y in zip(trees.as_list(targets), several, strict=True):
                    values[target] = self.ranked(plain(y), target)
                    self.lengths[target] = trees.map_leaves(lengths_of, y)
        if op.name.endswith("_") and _written(op) is not None:
            values[_written(op)] = plain(results[0])

    def with_lengths(self, operand: Any, values: Values) -> Any:
        value, lengths = self.value(operand, values), self.lengths.get(operand)
        if isinstance(lengths, list):
            return list(map(_cut, value, lengths))
        return _cut(value, lengths)

    def ranked(self, value: Any, target: Id) -> Any:
        """Before 2.5, Paddle gave the shape [1] where it now gives a 0-D tensor."""
        kind = self.program.types.get(target) if self.program.legacy else None
        if kind is None or kind.shape != (1,) or getattr(value, "ndim", None) != 0:
            return value
        if isinstance(value, Listed):
            return Listed(value.items, value.dtype)
        return ops.reshape(value, shape=(1,))

    def defined(self, value: Any, target: Id) -> Any:
        """`value` as a tensor, or `ABSENT` if it only marks a variable that is not set yet.

        Paddle's mark is a constant of another shape or dtype, or a number near 1.77e27.
        """
        kind = self.program.types.get(target)
        if isinstance(value, Listed) and isinstance(kind, Type):
            unset = value.ndim < len(kind.shape) or value.dtype != kind.dtype
            if unset or any(isinstance(n, float) and 1.771e27 < n < 1.772e27 for n in value.items):
                return ABSENT
        return as_tensors(value)

    def outer_variables(self, op: Operation, values: Values) -> list[Id]:
        """The variables that the op's blocks assign and that outlive them, except for arrays."""
        assigned = _assigned(op.blocks)
        if self.program.legacy:
            steps = (step for block in op.blocks for step in block.walk())
            arrays = {step.outputs["Out"][0] for step in steps if step.name == "write_to_array"}
            for value in op.outputs["Out"]:
                if value in assigned and value not in values:
                    values[value] = TensorArray() if value in arrays else ABSENT
        return [v for v in assigned if v in values and not isinstance(values[v], TensorArray)]

    def _combine(self, op: Operation, values: Values) -> None:
        values[op.outputs[0]] = items = self.value(op.inputs, values)
        self.lengths[op.outputs[0]] = list(map(self.lengths.get, op.inputs))
        if any(isinstance(item, list) for item in items):  # each level could double the work
            raise BadFile("it is damaged: it has a list of lists")

    def _split(self, op: Operation, values: Values) -> None:
        values.update(zip(op.outputs, self.value(op.inputs[0], values), strict=True))
        self.lengths.update(zip(op.outputs, self.lengths.get(op.inputs[0], ()), strict=False))

    def _slice(self, op: Operation, values: Values) -> None:
        values[op.outputs[0]] = self.value(op.inputs[0], values)[op.attrs["index"]]
        if lengths := self.lengths.get(op.inputs[0]):
            self.lengths[op.outputs[0]] = lengths[op.attrs["index"]]

    def _shadow_output(self, op: Operation, values: Values) -> None:
        """Only gives a value a name."""

    def _assert(self, op: Operation, values: Values) -> None:
        holds = op.inputs["Cond"][0] if self.program.legacy else op.inputs[0]
        message = "an assertion of the saved program failed"
        require(as_tensors(self.value(holds, values)), message=message, error=ValueError)

    def branch(self, op: Operation, values: Values, holds: Id, results: list[Id]) -> None:
        changed = self.outer_variables(op, values)

        def arm(block: Block) -> list[Any]:
            inner = dict(values)
            found = [*self.run(block, inner), *self.value(changed, inner)]
            return list(map(self.defined, found, [*results, *changed]))

        first, second = [*op.blocks, Block()][:2]
        found = cond(as_tensors(self.value(holds, values)), lambda: arm(first), lambda: arm(second))
        values.update(zip([*results, *changed], found, strict=True))

    def _if(self, op: Operation, values: Values) -> None:
        self.branch(op, values, op.inputs[0], op.outputs)

    def _pylayer(self, op: Operation, values: Values) -> None:
        """Its backward function is not saved, so a gradient is that of the ops within."""
        found = self.run(op.blocks[0], values)
        if not self.program.legacy:
            values.update(zip(op.outputs, found, strict=False))

    def _conditional_block(self, op: Operation, values: Values) -> None:
        self.branch(op, values, op.inputs["Cond"][0], [])

    _conditional_block_infer = _conditional_block

    def _select_input(self, op: Operation, values: Values) -> None:
        (target,), (mask,) = op.outputs["Out"], self.value(op.inputs["Mask"], values)
        first, second = self.value(op.inputs["X"], values)
        values[target] = cond(
            as_tensors(mask),
            lambda: self.defined(second, target),
            lambda: self.defined(first, target),
        )

    def _while(self, op: Operation, values: Values) -> None:
        (block,), changed = op.blocks, self.outer_variables(op, values)
        holds, *starts = op.inputs["Condition"] if self.program.legacy else op.inputs
        carried = [*([] if self.program.legacy else op.outputs), *changed]

        def body(given: list[Any]) -> tuple[list[Any], Any]:
            inner = values | dict(zip([*block.arguments, *changed], given, strict=True))
            again, *found = self.run(block, inner) or [inner[holds]]
            return as_tensors([*found, *self.value(changed, inner)]), as_tensors(again)

        start = list(map(self.defined, self.value([*starts, *changed], values), carried))
        found = while_loop(as_tensors(self.value(holds, values)), body, start)
        values.update(zip(carried, found, strict=True))


def _with_bias(total: Tensor) -> Tensor:
    """`total`, or if it adds a bias to a fresh product or convolution, one op that does both."""
    builder: Any = current_builder()
    *earlier, last = builder.instructions[-8:]
    source = next((step for step in earlier if step.outputs == last.inputs[:1]), None)
    if last.op is not ops.add.op or source is None or any(source.inputs[2:]) or source.operands:
        return total
    if source.op not in (ops.conv.op, ops.matmul.op):
        return total
    bias, shape = last.inputs[1], source.outputs[0].shape
    tail = (shape[1], *[1] * (len(shape) - 2)) if source.op is ops.conv.op else shape[-1:]
    if bias.shape not in (tail, (1,) * (len(shape) - len(tail)) + tail):
        return total
    x, weight, bias = (with_history(var, builder) for var in (*source.inputs[:2], bias))
    return source.op.call(x, weight, ops.reshape(bias, shape=tail[:1]), **source.attrs)


def with_history(var: Any, builder: Any) -> Tensor:
    """A value for `var`. A loaded graph is differentiated by a replay, and not by its own tape."""
    return builder.value_type(var, Outside(var) if dtypes.is_inexact(var.dtype) else None)
