"""Calls whose saved tensors are dropped, and made again by a second run when backward needs them.

The tape of the first run stays whole, so hooks, `paddle.grad` and higher derivatives work as usual.
"""

import contextlib
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from oarlock._autograd.undo import as_saved
from oarlock._autograd.writes import overwrite
from oarlock._core import memory, trees
from oarlock._core.context import changed, transforms
from oarlock._core.outside import outside_graphs
from oarlock._core.parameter import Parameter
from oarlock._core.tape import Packed
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument


class _Statistics(threading.local):
    noting: tuple[list[Tensor], ...] = ()  # a list for each first run that is under way
    noted: Iterator[Tensor] | None = None  # in a second run


_statistics = _Statistics()


def advance(statistic: Tensor, new: Tensor) -> Tensor:
    """Give a layer's running statistic its next value, which is returned.

    A second run changes nothing, and gets the value of the first.
    """
    if _statistics.noted is None:
        overwrite(statistic, new)
    else:
        new = next(_statistics.noted, new)
    for values in _statistics.noting:
        values.append(new)
    return new


@contextlib.contextmanager
def _statistics_are(noting: Any, noted: Any) -> Iterator[None]:
    outer = _statistics.noting, _statistics.noted
    try:
        _statistics.noting, _statistics.noted = noting, noted
        yield
    finally:
        _statistics.noting, _statistics.noted = outer


def first_run(statistics: list[Tensor]) -> contextlib.AbstractContextManager[None]:
    """A block whose running statistics are noted in `statistics`."""
    return _statistics_are((*_statistics.noting, statistics), _statistics.noted)


def second_run(statistics: list[Tensor]) -> contextlib.AbstractContextManager[None]:
    """A block that moves no running statistics, and gets those of its first run."""
    return _statistics_are((), iter(statistics))


def _is_droppable(x: Any) -> bool:
    return isinstance(x, Tensor) and x._has_data and not isinstance(x, Parameter)


class _Dropped(Packed):
    """What the tape holds for a saved tensor of a `_Call`. Its value comes with its time."""

    def __init__(self, x: Tensor, call: "_Call") -> None:
        self.call, self.history, self.kind = call, x._node, (x._shape, x._dtype)
        self.value: tuple[Tensor, int] | None = x._alias(), memory.now()

    def unpack(self) -> Tensor:
        if self.value is None:
            self.call.run_again()
        assert self.value is not None
        x = as_saved(*self.value, "recompute")
        if self.call.has_dropped:
            self.value = None
        return x._alias(self.history)


class _Call:
    has_dropped = False

    def __init__(self, function: Callable[..., Any], arguments: Any, as_before: Any) -> None:
        self.function, self.as_before = function, as_before
        self.arguments = trees.map_leaves(lambda x: x, arguments)  # lists may grow afterwards
        self.time, self.transforms = memory.now(), transforms()
        self.saved: list[weakref.ref[_Dropped]] = []
        self.statistics: list[Tensor] = []

    def pack(self, x: Any) -> Any:
        if not _is_droppable(x):
            return x
        self.saved.append(weakref.ref(dropped := _Dropped(x, self)))
        return dropped

    def drop(self) -> None:
        """Drop the saved values, unless the function wrote to an argument and cannot run again."""
        inputs = filter(_is_droppable, trees.leaves(self.arguments))
        if not any(memory.writes_since(x._data, self.time) for x in inputs):
            self.has_dropped = True
            for dropped in filter(None, (ref() for ref in self.saved)):
                dropped.value = None

    def run_again(self) -> None:
        found: list[tuple[Tensor, int]] = []

        def collect(x: Any) -> Any:
            if _is_droppable(x):
                found.append((x._alias(), memory.now()))
            return x

        args, kwargs = trees.map_leaves(
            lambda x: as_saved(x, self.time, "recompute"), self.arguments
        )
        second = changed(pack=collect, transforms=self.transforms, grad_enabled=True)
        with self.as_before(), second_run(self.statistics), second:
            self.function(*args, **kwargs)
        pairs = [(x, new) for ref, new in zip(self.saved, found, strict=False) if (x := ref())]
        if len(found) != len(self.saved) or any(
            x.kind != (y._shape, y._dtype) for x, (y, _) in pairs
        ):
            raise InvalidArgument("recompute: the function must run the same ops the second time")
        for dropped, value in pairs:
            dropped.value = value


@outside_graphs  # a graph would keep the activations
def call_keeping_inputs(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    as_before: Callable[[], contextlib.AbstractContextManager[Any]],
) -> Any:
    """`function(*args, **kwargs)`. Its second run takes place within `as_before()`."""
    call = _Call(function, (args, kwargs), as_before)
    with first_run(call.statistics), changed(pack=call.pack):
        result = function(*args, **kwargs)
    call.drop()
    return result
