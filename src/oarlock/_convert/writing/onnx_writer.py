"""Adds ONNX's nodes to a graph, in the form that an operator set has them."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from onnx import helper

from oarlock._convert.writing.lowering import Table
from oarlock._convert.writing.writer import LAST, Writer, Written, fixed, type_of
from oarlock._core.dtypes import BOOL, INT64
from oarlock._formats.programs import Type

code_of = helper.np_dtype_to_tensor_dtype

# From these operator sets on, what was an attribute is an input.
_AS_INPUT = dict.fromkeys(("ReduceSum", "Split", "Squeeze", "Unsqueeze"), 13)
_AS_INPUT |= dict.fromkeys(("ReduceMax", "ReduceMin", "ReduceProd"), 18)
_SMALL = 64  # elements, of a constant that is stored only once


class OnnxWriter(Writer):
    def __init__(self, spellings: Table, caller: str, opset: int) -> None:
        super().__init__(spellings, caller)
        self.opset, self.numbers = opset, itertools.count()
        self.nodes: list[Any] = []
        self.arrays: dict[str, np.ndarray] = {}
        self._constants: dict[Any, Written] = {}

    def new(self, kind: Type, role: str = "Input") -> Written:
        return Written(f"/{role}_{next(self.numbers)}", kind)

    def op(self, name: str, *operands: Any, gives: Any = None, **attrs: Any) -> Any:
        """Add a node, unless an equal one is in reach.

        `gives` is the Type of its result, or a list of them. The default is `results[0]`.
        """
        gives = self.results[0] if gives is None else gives
        kinds = gives if type(gives) is list else [gives]
        inputs = [x.id if x else "" for x in operands]
        self.need_fixed(f"each attribute of {name}", *attrs.values())
        shared = not name.startswith(("Random", "Identity", "If", "Loop"))
        key = repr((name, inputs, attrs, len(kinds))) if shared else object()
        if key not in self.made:
            self.made[key] = outputs = [self.new(kind, name).id for kind in kinds]
            self.nodes.append(
                helper.make_node(name, inputs, outputs, f"{outputs[0]}_node", **attrs)
            )
        results = list(map(Written, self.made[key], kinds))
        return results if type(gives) is list else results[0]

    def along(self, name: str, x: Written, numbers: Sequence[Any], **attrs: Any) -> Any:
        """An op that takes axes, or for `Split` sizes."""
        if self.opset >= _AS_INPUT[name]:
            return self.op(name, x, self.vector(numbers), **attrs)
        return self.op(name, x, **{"split" if name == "Split" else "axes": numbers}, **attrs)

    def parameter(self, name: str, array: np.ndarray) -> Written:
        self.arrays[name] = array
        return Written(name, type_of(array))

    def constant(self, value: Any, dtype: Any = None) -> Written:
        array = np.asarray(value).astype(dtype or value.dtype, copy=False)
        key = (type_of(array), array.tobytes()) if array.size <= _SMALL else object()
        if key not in self._constants:
            self._constants[key] = self.parameter(self.new(type_of(array), "Constant").id, array)
        return self._constants[key]

    def cast(self, x: Written, dtype: np.dtype) -> Written:
        kind = Type(dtype, x.shape)
        return x if x.dtype == dtype else self.op("Cast", x, gives=kind, to=code_of(dtype))

    def scalar(self, value: Any, dtype: np.dtype = INT64) -> Written:
        if fixed(value):
            return self.constant(value, dtype)
        value = self.cast(value, dtype)
        return self.op("Squeeze", value, gives=Type(dtype, ())) if value.shape else value

    def vector(self, numbers: Sequence[Any]) -> Written:
        if fixed(*numbers):
            return self.constant(numbers, INT64)
        parts = [self.vector([n]) if fixed(n) else self.lifted(self.scalar(n)) for n in numbers]
        kind = Type(INT64, (len(parts),))
        return self.op("Concat", *parts, gives=kind, axis=0) if parts[1:] else parts[0]

    def sizes(self, x: Written, start: int, stop: int = LAST) -> Written:
        kind = Type(INT64, (-1,))
        ends = self.vector([start]), self.vector([stop])
        return self.op("Slice", self.op("Shape", x, gives=kind), *ends, gives=kind)

    def lifted(self, x: Written, axis: int = 0) -> Written:
        kind = Type(x.dtype, (*x.shape[:axis], 1, *x.shape[axis:]))
        return self.along("Unsqueeze", x, [axis], gives=kind)

    def after_value(self, place: Written) -> Written:
        end = self.op("Add", self.scalar(place), self.scalar(1), gives=Type(INT64, ()))
        wraps = self.op("Equal", end, self.scalar(0), gives=Type(BOOL, ()))
        return self.op("Where", wraps, self.scalar(LAST), end, gives=end.type)

    def nested(self, inputs: list[Written], fill: Callable[[], list[Written]]) -> Any:
        outer, self.nodes = self.nodes, []
        with self.scope():
            outputs = [self.op("Identity", y, gives=y.type) for y in fill()]
        inner, self.nodes = self.nodes, outer
        takes, gives = ([declared(x, [None] * x.ndim) for x in side] for side in (inputs, outputs))
        return helper.make_graph(inner, f"graph_{next(self.numbers)}", takes, gives)


def declared(x: Written, sizes: Sequence[int | str | None]) -> Any:
    return helper.make_tensor_value_info(x.id, code_of(x.dtype), sizes)
