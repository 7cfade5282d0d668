"""What a traced function returns, as a template from which each call makes its own."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from oarlock._core.context import is_recording, recording
from oarlock._core.sizes import Symbol
from oarlock._core.tensor import Tensor
from oarlock._graph.arrays import TensorArray
from oarlock._graph.free_numbers import FreeNumber
from oarlock._graph.ir import substitute
from oarlock._graph.values import Untraceable
from oarlock.jit import objects, trust


class Values(NamedTuple):
    """What fills a template."""

    tensors: Sequence[Tensor]  # the graph's inputs and then its outputs
    number: Callable[[Any], Any] | None = None  # the value of a free one


class Slot:
    """The place of a tensor, or of a list of them, among the `Values`."""

    def __init__(self, index: int, is_list: bool = False) -> None:
        self.index, self.is_list = index, is_list

    def take(self, values: Values) -> Any:
        return list(values.tensors[self.index]) if self.is_list else values.tensors[self.index]


class View(Slot):
    """A view that is made again outside the graph, so that it shares memory as it does eagerly."""

    def __init__(self, base: Slot, traced: Tensor) -> None:
        self.base, self.tracked = base, traced._node is not None
        _, self.op, self.attrs = traced._link  # type: ignore[misc]

    def take(self, values: Values) -> Any:
        attrs = substitute(self.attrs, Symbol, values.number) if values.number else self.attrs
        with recording(self.tracked and is_recording()):
            return self.op.call(self.base.take(values), **attrs)


class Number(Slot):
    def __init__(self, symbol: Symbol) -> None:
        self.symbol = symbol

    def take(self, values: Values) -> Any:
        return values.number(self.symbol)  # type: ignore[misc]


class Same(Slot):
    """An object that each call returns itself."""

    def __init__(self, item: Any) -> None:
        self.item = item

    def take(self, values: Values) -> Any:
        return self.item


def _is_traced(item: Any) -> bool:
    return objects.is_dense(item) or isinstance(item, TensorArray | FreeNumber)


def traced_in(item: Any, lasting: Container[int] = ()) -> list[Any]:
    """The tensors, tensor arrays and free numbers in `item`, but not within `lasting` objects."""
    found, seen, pending = [], set(), [item]
    while pending:
        if id(item := pending.pop()) in seen:
            continue
        seen.add(id(item))
        if _is_traced(item):
            found.append(item)
        elif id(item) not in lasting and not trust.is_value(item):
            _, items, own = objects.opened(item) or ((), [], {})
            pending += [*items, *own.values()][::-1]
    return found


class Templates:
    """Makes templates. `exact` ones refuse whatever they could not make anew, as Python would."""

    def __init__(self, slot: Callable[[Any], Any], lasting: Container[int], exact: bool) -> None:
        self._slot, self._lasting, self._exact = slot, lasting, exact
        self._open: set[int] = set()
        self._met: set[int] = set()

    def of(self, item: Any) -> Any:
        if _is_traced(item):
            return self._slot(item)
        is_tuple = isinstance(item, tuple)
        if trust.is_value(item) or (id(item) in self._lasting and not is_tuple):
            return Same(item)
        if (found := objects.opened(item)) is None or id(item) in self._open:
            return self._unmade(item, f"a new {type(item).__name__}")
        if not self._exact and not isinstance(item, list | dict) and not traced_in(item):
            return Same(item)
        if id(item) in self._met and not is_tuple:
            self._unmade(item, f"one {type(item).__name__} twice")
        if traced_in(found[0]):
            self._unmade(item, "a dict with tensors for keys")
        self._open.add(id(item))
        self._met.add(id(item))
        made = objects.mapped(self.of, item)
        self._open.remove(id(item))
        return made

    def _unmade(self, item: Any, what: str) -> Same:
        if self._exact:
            raise Untraceable(f"it returns {what}")
        return Same(item)


def filled(template: Any, values: Values) -> Any:
    if isinstance(template, Slot):
        return template.take(values)
    return objects.mapped(lambda part: filled(part, values), template)
