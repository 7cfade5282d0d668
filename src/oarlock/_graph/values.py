"""The tensors that stand for a graph's variables while it is built."""

from typing import Any

from oarlock._core import names, tape
from oarlock._core.errors import InvalidArgument
from oarlock._core.parameter import Parameter
from oarlock._core.sizes import Symbol, differ, known
from oarlock._core.tensor import Size, Tensor
from oarlock._graph.ir import Var


class Value(Tensor):
    """A tensor of a static Program. A write points it at another variable."""

    _data: Var

    def __init__(self, var: Var, node: tape.Node | None = None) -> None:
        self._data, self._node = var, node

    @property
    def shape(self) -> Size:
        return Size(size if known(size) else -1 for size in self._shape)

    @property
    def name(self) -> str:
        if self._name is None:
            self.name = names.generate("tmp")
        return str(self._name)

    @name.setter
    def name(self, name: str) -> None:
        self._name = name
        if self._data.owner is not None:
            self._data.owner.named[name] = self

    def __repr__(self) -> str:
        return (
            f"Value(name={self.name}, shape={list(self.shape)}, dtype={self._dtype}, "
            f"stop_gradient={self.stop_gradient})"
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        return self._alias(self._node)

    def _alias(self, node: tape.Node | None = None) -> Tensor:
        return (Value if self._data.owner is None else self._data.owner.value_type)(
            self._data, node
        )

    def _store(self, new: Tensor) -> None:
        self._data = new._data

    def _number(self) -> Any:
        if any(differ(size, 1) for size in self._shape):
            raise InvalidArgument(f"needs a tensor of one element, got shape {list(self.shape)}")
        number = self._data.number
        return Symbol("item", self._data, self) if number is None else number


class StaticParameter(Parameter, Value):
    """A parameter whose data lives in a scope, under its name."""
