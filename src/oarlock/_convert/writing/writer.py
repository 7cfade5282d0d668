"""What the writers of both formats share: the walk over a lowered graph."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._formats.programs import Type
from oarlock._graph.ir import Graph, Var, substitute

LAST = 2**63 - 1


@dataclass
class Model:
    """What is saved. The graph takes the feeds and then the state."""

    graph: Graph
    feeds: list[str]
    state: dict[str, Tensor]


@dataclass(eq=False)
class Written:
    """A value of the file. In an attribute it stands for its one element."""

    id: Any
    type: Any

    @property
    def dtype(self) -> np.dtype:
        return self.type.dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return self.type.shape

    @property
    def ndim(self) -> int:
        return len(self.type.shape)


def type_of(spec: Any) -> Type:
    return Type(spec.dtype, tuple(size if known(size) else -1 for size in spec.shape))


def fixed(*numbers: Any) -> bool:
    return not any(isinstance(number, Written) for number in numbers)


def slice_parts(index: Sequence[Any]) -> tuple[list[tuple[int, Any]], list[int], list[int]]:
    """An index as (axis, item) for what it narrows, the axes that it drops, and those it adds."""
    items = [item for item in index if item is not None]
    narrowed = [(axis, item) for axis, item in enumerate(items) if item != slice(None)]
    kept = [item for item in index if item is None or isinstance(item, slice)]
    added = [axis for axis, item in enumerate(kept) if item is None]
    return narrowed, [axis for axis, item in narrowed if not isinstance(item, slice)], added


class Writer:
    """A spelling takes the writer, and then what its op takes.

    `results` are the types to give, and `wanted` says which of them anything reads.
    """

    spellings: Mapping[str, Callable[..., Any]]
    caller: str
    results: list[Type]

    def run(self, graph: Graph, inputs: Sequence[Written]) -> list[Written]:
        values: dict[Any, Any] = dict(zip(graph.inputs, inputs, strict=True)) | {None: None}

        def value(var: Var | None) -> Any:
            if var not in values:
                raise Unsupported(
                    f"{self.caller}: cannot write the indices that this pooling gives"
                )
            return values[var]

        read = graph.reads()
        for step in graph.instructions:
            self.wanted = [var in read for var in step.outputs]
            self.results, self.line = list(map(type_of, step.outputs)), step.line
            attrs = substitute(step.attrs, Var, value)
            found = self.spellings[step.op.name](self, *map(value, step.inputs), **attrs)
            found = found if isinstance(found, list | tuple) else [found]
            values.update(zip(step.outputs, found, strict=False))
        return list(map(value, graph.outputs))

    def need_fixed(self, what: str, *numbers: Any) -> None:
        if not fixed(*numbers):
            raise Unsupported(f"{self.caller}: {what} must be fixed, at {self.line}")

    def bounds(self, narrowed: list[tuple[int, Any]]) -> list[Written]:
        """The starts, ends and steps of the items of an index, as three vectors."""
        rows = []
        for _, item in narrowed:
            if not isinstance(item, slice):
                rows.append((item, self.after(item), 1))
                continue
            step = 1 if item.step is None else item.step
            if item.start is None or item.stop is None:
                self.need_fixed("the step of an open slice", step)
            first, last = (0, LAST) if not fixed(step) or step > 0 else (-1, -LAST)
            start = first if item.start is None else item.start
            rows.append((start, last if item.stop is None else item.stop, step))
        return [self.vector(column) for column in zip(*rows, strict=True)]

    def after(self, place: Any) -> Any:
        """The end of the slice that holds `place` alone."""
        return self.after_value(place) if isinstance(place, Written) else place + 1 or LAST

    def after_value(self, place: Written) -> Written:
        raise NotImplementedError

    def vector(self, numbers: Sequence[Any]) -> Written:
        """Ints and 0-D values as one int64 tensor."""
        raise NotImplementedError
