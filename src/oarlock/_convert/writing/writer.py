"""What the writers of both formats share: the walk over a lowered graph."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
    fetches: list[str] = field(default_factory=list)  # the names of the results, if they have any

    def fetch_names(self) -> list[str]:
        """Each differs from the others, and from the names of the inputs."""
        names, taken = [], {*self.feeds, *self.state}
        for at in range(len(self.graph.outputs)):
            name = self.fetches[at] if self.fetches else f"fetch_name_{at}"
            while name in taken:
                name += "_out"
            names.append(name)
            taken.add(name)
        return names


@dataclass(eq=False)
class Written:
    """A value of the file. Among an op's attributes, it stands for a number that is computed."""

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
    """Whether all are known now, and none is computed when the file runs."""
    return not any(isinstance(number, Written) for number in numbers)


def slice_parts(index: Sequence[Any]) -> tuple[list[tuple[int, Any]], list[int], list[int]]:
    """An index as (axis, item) for what it narrows, the axes that it drops, and those it adds."""
    items = [item for item in index if item is not None]
    narrowed = [(axis, item) for axis, item in enumerate(items) if item != slice(None)]
    kept = [item for item in index if item is None or isinstance(item, slice)]
    added = [axis for axis, item in enumerate(kept) if item is None]
    return narrowed, [axis for axis, item in narrowed if not isinstance(item, slice)], added


def direct(name: str, **constant: Any) -> Callable[..., Written]:
    """The spelling as the format's op `name`, with the same operands and attributes, and these."""
    return lambda w, *xs, **attrs: w.op(name, *xs, **attrs, **constant)


def new_key(_: Any) -> Written:
    """The spelling of `draw_key`. See `Writer.drawn`."""
    return Written(None, None)


class Writer:
    """Calls the spelling of each op of a graph, which adds the format's own ops through `op`.

    A spelling takes the writer, and then what its op takes.
    """

    def __init__(self, spellings: Mapping[str, Callable[..., Any]], caller: str) -> None:
        self.spellings, self.caller = spellings, caller
        self.results: list[Type] = []  # of the op that is being spelled
        self.wanted: list[bool] = []  # which of them anything reads
        self.line = ""  # the user's line that made that op
        self.made: dict[Any, Any] = {}  # the results of the ops that are in reach, to use again
        self._drawn: set[Written] = set()

    def run(self, graph: Graph, inputs: Sequence[Written]) -> list[Written]:
        values: dict[Any, Any] = dict(zip(graph.inputs, inputs, strict=True)) | {None: None}
        read = graph.reads()
        for step in graph.instructions:
            self.wanted = [var in read for var in step.outputs]
            self.results, self.line = list(map(type_of, step.outputs)), step.line
            attrs = substitute(step.attrs, Var, values.__getitem__)
            found = self.spellings[step.op.name](self, *map(values.get, step.inputs), **attrs)
            found = found if isinstance(found, list | tuple) else [found]
            values.update(zip(step.outputs, found, strict=False))
        return [values[var] for var in graph.outputs]

    @contextlib.contextmanager
    def scope(self) -> Iterator[None]:
        """What is made within is out of reach afterwards."""
        outer = dict(self.made)
        yield
        self.made = outer

    def drawn(self, key: Written, draw: Callable[[], Written]) -> Written:
        """The result of `draw()`, made once for each random key.

        A file has no keys. A gradient uses one again to get the same numbers, so it is given the
        value that was drawn before.
        """
        if key not in self.made:
            if key in self._drawn:
                raise Unsupported(
                    f"{self.caller}: cannot write the gradient of a branch or a loop that draws "
                    f"random numbers, at {self.line}"
                )
            self._drawn.add(key)
            self.made[key] = draw()
        return self.made[key]

    def need_fixed(self, what: str, *numbers: Any) -> None:
        if not fixed(*numbers):
            raise Unsupported(f"{self.caller}: {what} must be fixed, at {self.line}")

    def bounds(self, narrowed: list[tuple[int, Any]]) -> list[Written]:
        """The starts, ends and steps of the items of an index, as three vectors."""
        rows: list[tuple[Any, ...]] = []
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
