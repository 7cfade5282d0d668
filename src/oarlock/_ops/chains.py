"""Runs a function of elementwise ops in one pass over memory.

Note [Eager chains]
The function is traced once for the dtypes of its operands, into a program of the native loops that
its ops would run one by one. So both ways give the same bits. Only an eager call on the host takes
the program, which watchers see as one op. A graph, a transform or a device gets the function.

Operands go by position. A number among them is a 0-D tensor to the trace, so that it may change
from call to call. Options go by keyword, and each new value is traced anew. The function must not
look at shapes. `_fused/chains.py` adds the gradient.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table
from oarlock._backends.native.programs import Formula, encoded, shortened
from oarlock._core import dtypes, tape
from oarlock._core.context import context, is_only_watched, recording, unseen, using
from oarlock._core.dispatch import Op
from oarlock._core.lines import user_line
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor, wrap
from oarlock._core.watching import Event, Work, is_watched, watched
from oarlock._ops.operands import convert, copy, full, operand

_FLOATS = (dtypes.FLOAT32, dtypes.FLOAT64)
_OPTIONS = frozenset({float, int, bool, str, tuple, NoneType})
_ON_BOOLS = {"bitwise_and": "multiply", "bitwise_or": "maximum", "bitwise_xor": "not_equal"}


class NoLoop(Exception):
    """The function does something that no loop does."""


class _StandIn(Tensor):
    def _alias(self, node: tape.Node | None = None) -> Tensor:
        tensor = object.__new__(_StandIn)
        tensor._data, tensor._node = self._data, node
        return tensor


def stand_in(data: Any) -> Tensor:
    """A tensor with the shape and dtype of `data`, and no values."""
    tensor = object.__new__(_StandIn)
    tensor._data, tensor._node = Spec(data.shape, data.dtype), None
    return tensor


class Tracer:
    """A builder that notes a formula for each op. Its values are the Specs of 0-D stand-ins.

    All of them have the float type `dtype`, or are bools, which the loops hold as 0 and 1.
    """

    def __init__(self, dtype: np.dtype) -> None:
        self.dtype = dtype
        self.made: dict[tuple[str, tuple[Spec, ...]], Spec] = {}  # by the loop and what it reads
        self.constants: dict[bytes, tuple[Spec, Array]] = {}
        self._zero = self._constant(np.zeros((), dtype))

    def resolve(self, x: Tensor) -> Tensor:
        if not x._has_data:
            return x
        if x._shape or x._data.flags.writeable:
            raise NoLoop
        y = stand_in(x._data)
        y._data = self._constant(x._data)
        return y

    def _constant(self, array: Array) -> Spec:
        return self.constants.setdefault(
            array.tobytes(), (Spec((), array.dtype), table(array, array.dtype))
        )[0]

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Tensor:
        inputs = tuple(map(self.resolve, inputs))
        reads = tuple(x._data for x in inputs)
        spec = op.check(reads, attrs)
        if type(spec) is tuple or spec.shape or spec.dtype not in (self.dtype, dtypes.BOOL):
            raise NoLoop
        out = stand_in(spec)
        if op.elementwise and op.name not in lib.LOOPS and op.composite is not None:
            with recording(False):
                out._data = self.resolve(op.composite(*inputs, **attrs))._data
        elif op is full.op:
            out._data = self._constant(np.array(attrs["value"], spec.dtype))
        else:
            out._data = self.made.setdefault(self._loop(op, reads, spec.dtype), out._data)
        if context.grad_enabled and any(x._node for x in inputs):
            tape.record(op, inputs, attrs, out, "")
        return out

    def _loop(self, op: Op, reads: tuple[Spec, ...], dtype: np.dtype) -> tuple[str, Any]:
        """The name of the loop that computes `op`, and the values that it reads."""
        if any(x.dtype not in (self.dtype, dtypes.BOOL) for x in reads):
            raise NoLoop
        if op is copy.op or (op is convert.op and dtype == self.dtype):
            return "copy", reads
        if op is convert.op:  # to bool
            return "not_equal", (*reads, self._zero)
        if op.name == "bitwise_not":
            return "equal", (*reads, self._zero)
        if op.name in _ON_BOOLS:
            return _ON_BOOLS[op.name], reads
        if not op.elementwise or op.name not in lib.LOOPS or reads[-1].dtype != self.dtype:
            raise NoLoop
        return op.name, reads

    def formulas_for(self, results: Sequence[Spec]) -> list[Formula]:
        """The formulas that the results need. In them, each result goes by its number."""
        formulas: list[Formula] = [(name, y, reads) for (name, reads), y in self.made.items()]
        names: dict[Any, int] = {}
        for at, y in enumerate(results):
            # An operand, a constant, or a value that is a result already, must be copied out.
            if y not in self.made.values() or names.setdefault(y, at) != at:
                formulas.append(("copy", at, (y,)))
        live, kept = set[Any](range(len(results))), list[Formula]()
        for name, value, operands in reversed(shortened(formulas, self._zero)):
            if (value := names.get(value, value)) in live:
                kept.append((name, value, [names.get(x, x) for x in operands]))
                live.update(kept[-1][2])
        return kept[::-1]


class Trace(NamedTuple):
    """A traced function, as the program that the native kernel takes."""

    dtypes: list[np.dtype]  # of the results
    places: list[int | None] | None  # for a function that gives several: its results, or None
    read: set[int]  # the places of the operands that it depends on
    constants: list[Array]
    steps: Array
    registers: int
    summing: Array  # the steps for a kernel that stores no result, and adds up the last step's

    def run(self, arrays: list[Array]) -> list[Array] | None:
        results = [lib.empty_result(dtype, *arrays) for dtype in self.dtypes]
        if results[0] is None:
            return None
        code = self.steps, len(results), self.registers
        lib.elementwise(*results, *arrays, *self.constants, *code)
        return results


def float_type(kinds: Sequence[Any]) -> np.dtype | None:
    """The one type of floats among the kinds of operands, if loops serve them all."""
    given = {kind for kind in kinds if isinstance(kind, np.dtype)} - {dtypes.BOOL}
    return given.pop() if len(given) == 1 and given.issubset(_FLOATS) else None


def stand_ins(kinds: Sequence[Any], dtype: np.dtype) -> list[Any]:
    return [
        None if kind is None else stand_in(Spec((), dtype if kind is float else kind))
        for kind in kinds
    ]


@functools.lru_cache(maxsize=1024, typed=True)
def traced(function: Callable[..., Any], /, *kinds: Any, **options: Any) -> Trace | None:
    """The program of `function`, if it has one. A kind is a dtype, `float` or None."""
    if (dtype := float_type(kinds)) is None:
        return None
    tracer, inputs = Tracer(dtype), stand_ins(kinds, dtype)
    try:
        with unseen(), using(tracer):
            out = function(*inputs, **options)
            given = out if isinstance(out, tuple | list) else [out]
            results = [tracer.resolve(y)._data for y in given if y is not None]
    except NoLoop:
        return None
    if not results:
        return None
    formulas = tracer.formulas_for(results)
    read = {x for _, _, reads in formulas for x in reads}
    constants = {x: array for x, array in tracer.constants.values() if x in read}
    stored = range(len(results))
    loaded = [*(x._data for x in inputs if x is not None), *constants]

    def program(values: list[Any]) -> tuple[Array, int]:
        """With these values in the first registers, where a kernel's arrays come first."""
        return encoded(formulas, {x: at for at, x in enumerate(values)}, len(values))

    code, summing = program([*stored, *loaded]), program([*loaded, *stored])[0]
    numbers = iter(stored)
    places = [None if y is None else next(numbers) for y in given] if given is out else None
    used = {at for at, x in enumerate(inputs) if x is not None and x._data in read}
    return Trace([y.dtype for y in results], places, used, [*constants.values()], *code, summing)


def are_options(options: dict[str, Any]) -> bool:
    """Whether a trace can be kept under these values."""
    return _OPTIONS.issuperset(map(type, options.values()))


@dataclass(eq=False, repr=False, slots=True)
class Operands:
    kinds: list[Any]
    arrays: list[Array]
    tracked: bool  # the tape is on, and one of them needs a gradient


class Chain:
    """See Note [Eager chains]. Each result has the shape that all operands broadcast to."""

    put_back = None  # watchers ask that of an op

    def __init__(self, function: Callable[..., Any], name: str = "") -> None:
        self.function, self.name = function, name or function.__name__.lstrip("_")

    def shown(self, run: Callable[[list[Array]], Any], arrays: list[Array]) -> Any:
        """`run(arrays)`, before the eyes of any watchers."""
        if context.plain or not is_watched():
            return run(arrays)
        return watched(
            Event(Work.OP, self.name, self, arrays, {}, user_line()), lambda: run(arrays)
        )

    def __call__(self, *inputs: Any, **options: Any) -> Any:
        trace, operands = self.prepared(inputs, options)
        if (
            trace is None
            or operands.tracked
            or (results := self.shown(trace.run, operands.arrays)) is None
        ):
            return self.function(*inputs, **options)
        if trace.places is None:
            return wrap(results[0])
        return tuple([None if at is None else wrap(results[at]) for at in trace.places])

    def prepared(self, inputs: Sequence[Any], options: dict[str, Any]) -> tuple[Trace | None, Any]:
        """The trace and the `Operands`, if this call can take a program."""
        if not (context.plain or is_only_watched()) or not lib.LOOPS:
            return None, None
        kinds: list[Any] = []
        arrays, numbers, tracked, dtype = [], [], False, dtypes.BOOL
        for x in inputs:
            if isinstance(x, Tensor) and type(data := x._data) is np.ndarray:
                kinds.append(data.dtype)
                arrays.append(data)
                tracked = tracked or x._node is not None
                dtype = data.dtype if dtype is dtypes.BOOL else dtype
            elif type(x) in (float, int):
                kinds.append(float)
                numbers.append(len(arrays))
                arrays.append(x)
            elif x is None:
                kinds.append(None)
            else:
                return None, None
        if options and not are_options(options):
            return None, None
        if (trace := traced(self.function, *kinds, **options)) is None:
            return None, None
        for at in numbers:
            arrays[at] = operand(arrays[at], dtype)._data
        return trace, Operands(kinds, arrays, tracked and context.grad_enabled)


def chained_rule(rule: Callable[..., Tensor], of: str) -> Callable[..., Tensor]:
    """`rule` as a chain, but for small gradients, where finding its trace would cost more."""
    chain = Chain(rule, f"{of}_grad")

    def run(g: Tensor, *saved: Any) -> Tensor:
        large = type(g._data) is np.ndarray and g._data.size >= 1024
        return chain(g, *saved) if large else rule(g, *saved)

    return run
