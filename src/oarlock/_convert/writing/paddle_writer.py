"""Adds Paddle 3's ops to a program, with the constants and lists that they take."""

import hashlib
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._convert.writing.lowering import Table
from oarlock._convert.writing.writer import Writer, Written, fixed, type_of
from oarlock._core.dtypes import BOOL, FLOAT32, FLOAT64, INT64
from oarlock._core.sizes import Shape
from oarlock._formats.pir import CPU
from oarlock._formats.programs import Block, Double, Long, Operation, SavedProgram, Sizes, Type

_FARTHEST = 2**31 - 1  # Paddle's slices overflow beyond it
# The results of these are not used again: each draws anew, and a loop writes to its copies.
_UNSHARED = "assign binomial gaussian multinomial poisson standard_gamma uniform"


class PaddleWriter(Writer):
    def __init__(self, spellings: Table, caller: str, legacy: bool) -> None:
        super().__init__(spellings, caller)
        self.legacy = legacy  # the program will be restated in Paddle 2's ops
        self.program, self.numbers = SavedProgram(), itertools.count(1)
        self.block, self.arrays = self.program.body, dict[str, np.ndarray]()
        self._filled: dict[int, Any] = {}

    def new(self, kind: Any, sign: int = 1) -> Written:
        """A new value. The ids of a block's arguments have a `sign` of -1."""
        value = Written(sign * next(self.numbers), kind)
        self.program.types[value.id] = kind
        return value

    def parameter(self, name: str, array: np.ndarray, frozen: bool = True) -> Written:
        value = self.new(type_of(array))
        self.program.parameters[name], self.arrays[name] = value.id, array
        if frozen:
            self.program.frozen.add(name)
        return value

    def op(
        self, name: str, *operands: Any, gives: Any = None, blocks: Any = (), **attrs: Any
    ) -> Any:
        """Add an op, unless an equal one is in reach. A list of values is one operand.

        `gives` is the Type of its result, or a tuple of them. The default is `results[0]`.
        """
        inputs = [x and (self.combine(x) if isinstance(x, list) else x).id for x in operands]
        gives = self.results[0] if gives is None else gives
        self.need_fixed(f"each attribute of {name}", *attrs.values())
        key = repr((name, inputs, attrs, gives))
        if key not in self.made or blocks or name in _UNSHARED.split():
            self.made[key] = list(map(self.new, gives if type(gives) is tuple else [gives]))
            outputs = [y.id for y in self.made[key]]
            self.block.operations.append(Operation(name, inputs, outputs, attrs, blocks))
        return self.made[key] if type(gives) is tuple else self.made[key][0]

    def combine(self, parts: list[Written]) -> Written:
        return self.op("combine", *parts, gives=[part.type for part in parts])

    def parts(self, whole: Written) -> list[Written]:
        return self.op("builtin.split", whole, gives=tuple(whole.type))

    def cast(self, x: Written, dtype: np.dtype) -> Written:
        if x.dtype == dtype:
            return x
        return self.op("cast", x, gives=Type(dtype, x.shape), dtype=dtype)

    def number(self, value: Any, dtype: np.dtype = INT64, shape: Shape = (1,)) -> Written:
        if isinstance(value, Written):
            return self.reshape(self.cast(value, dtype), shape)
        if dtype.kind == "c" or not self._fits_an_attribute(value, dtype):
            return self.constant(np.full(shape, value, dtype))
        attrs = {"shape": Sizes(shape), "value": Double(value), "dtype": dtype, "place": CPU}
        filled = self.op("full", gives=Type(dtype, shape), **attrs)
        self._filled[filled.id] = value
        return filled

    def _fits_an_attribute(self, value: Any, dtype: np.dtype) -> bool:
        """An attribute is a double, or in Paddle 2 a float. Paddle cannot read one that is NaN."""
        if dtype.kind in "iu":
            return abs(value) <= (2**24 if self.legacy else 2**53)
        with np.errstate(over="ignore"):
            stored = float(np.float32(value)) if self.legacy and dtype == FLOAT64 else value
        return stored == value

    def constant(self, array: np.ndarray) -> Written:
        """Named by its content, so that the programs of one model agree on it."""
        digest = hashlib.sha256(str(type_of(array)).encode() + array.tobytes()).hexdigest()
        if (name := f"constant_{digest[:16]}") in self.arrays:
            return Written(self.program.parameters[name], type_of(array))
        return self.parameter(name, array)

    def as_parameter(self, x: Written) -> Written:
        """`x`, or if `number` made it, a parameter of the same value."""
        if x.id not in self._filled:
            return x
        return self.constant(np.full(x.shape, self._filled[x.id], x.dtype))

    def vector(self, numbers: Sequence[Any]) -> Written:
        kind = Type(INT64, (len(numbers),))
        numbers = [max(-_FARTHEST, min(n, _FARTHEST)) if fixed(n) else n for n in numbers]
        if fixed(*numbers):
            value = list(map(Long, numbers))
            return self.op("full_int_array", gives=kind, value=value, dtype=INT64, place=CPU)
        return self.op("stack", [self.number(n, INT64, ()) for n in numbers], gives=kind, axis=0)

    def reshape(self, x: Written, shape: Sequence[Any], kind: Type | None = None) -> Written:
        if kind is None and x.shape == shape:
            return x
        return self.op("reshape", x, self.vector(shape), gives=kind or Type(x.dtype, tuple(shape)))

    def apart(self, values: list[Written]) -> list[Written]:
        """A copy of each. They are chained, since Paddle merges equal ops and loses a result."""
        latest: dict[int, Written] = {}
        copies = []
        for x in values:
            latest[x.id] = self.op("assign", latest.get(x.id, x), gives=x.type)
            copies.append(latest[x.id])
        return copies

    def after_value(self, place: Written) -> Written:
        one = self.number(1, FLOAT32)
        end = self.op("scale", place, one, gives=place.type, bias=1.0, bias_after_scale=True)
        wraps = self.op("equal", end, self.number(0, end.dtype, ()), gives=Type(BOOL, ()))
        return self.op("where", wraps, self.number(_FARTHEST, end.dtype, ()), end, gives=end.type)

    def nested(self, arguments: list[Written], fill: Callable[[], list[Written]]) -> Block:
        outer, self.block = self.block, Block([x.id for x in arguments])
        with self.scope():
            self.op("yield", *self.apart(fill()), gives=())
        inner, self.block = self.block, outer
        return inner
