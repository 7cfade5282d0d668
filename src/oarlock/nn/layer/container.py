"""Layers that only hold other layers or parameters."""

from __future__ import annotations

import operator
from collections import OrderedDict
from collections.abc import Callable, ItemsView, Iterable, Iterator, KeysView, Mapping, ValuesView
from typing import Any, TypeAlias, TypeVar

from oarlock._core.tensor import Tensor
from oarlock.nn.layer.layers import Layer

__all__ = [
    "LayerDict",
    "LayerList",
    "ModuleDict",
    "ModuleList",
    "ParameterDict",
    "ParameterList",
    "Sequential",
]

T = TypeVar("T")
Named: TypeAlias = Mapping[str, T] | Iterable[tuple[str, T]]


class _Container(Layer):
    """Holds sublayers, or parameters if these two methods are replaced."""

    @property
    def _entries(self) -> OrderedDict[str, Any]:
        return self._sub_layers

    def _put(self, key: str, value: Any) -> None:
        self.add_sublayer(key, value)

    def __len__(self) -> int:
        return len(self._entries)


class _OfParameters(_Container):
    @property
    def _entries(self) -> OrderedDict[str, Any]:
        return self._parameters

    def _put(self, key: str, value: Any) -> None:
        self.add_parameter(key, value)


class _Sequence(_Container):
    def _key(self, index: Any) -> str:
        if isinstance(index, str):
            return index
        index, count = operator.index(index), len(self._entries)
        if not -count <= index < count:
            raise IndexError(
                f"{type(self).__name__}: needs an index in [{-count}, {count}), got {index}"
            )
        return list(self._entries)[index]

    def _refill(self, values: list[Any]) -> None:
        """Hold `values` instead. Those that have no name of their own are numbered by position."""
        named = {id(value): key for key, value in self._entries.items() if not key.isdigit()}
        self._entries.clear()
        for position, value in enumerate(values):
            self._entries[named.pop(id(value), str(position))] = value

    def _slice(self, values: list[Any]) -> Any:
        raise NotImplementedError

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(list(self)[index])
        return self._entries[self._key(index)]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._put(self._key(index), value)

    def __delitem__(self, index: Any) -> None:
        keys = list(self._entries)[index] if isinstance(index, slice) else [self._key(index)]
        for key in keys:
            del self._entries[key]
        self._refill(list(self))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries.values())

    def _append(self, value: Any) -> Any:
        position = len(self._entries)
        while str(position) in self._entries:
            position += 1
        self._put(str(position), value)
        return self

    def _extend(self, values: Iterable[Any] | None) -> Any:
        for value in list(() if values is None else values):
            self._append(value)
        return self

    def _insert(self, index: int, value: Any) -> Any:
        if index != len(self):
            self._key(index)
        values = list(self)
        values.insert(index, value)
        self._append(value)  # checks its type
        self._refill(values)
        return self

    def __iadd__(self, values: Iterable[Any]) -> Any:
        return self._extend(values)


def _open_signature(method: Callable[..., Any]) -> Callable[..., Any]:
    """Tells type checkers that an override may take other arguments."""
    return method


class Sequential(_Sequence):
    """Applies layers in turn. It can be indexed by position, by slice and by name.

    Args:
        layers: Layers, pairs of a name and a layer, or one ordered dict. Those without a name are
            numbered.

    Shapes:
        The first layer takes the input, and each other one the result of the layer before it.

    Example:
        >>> model = paddle.nn.Sequential(paddle.nn.Linear(4, 8), paddle.nn.ReLU())
        >>> model(paddle.ones([2, 4])).shape, model[1]
        (paddle.Size([2, 8]), ReLU())
    """

    def __init__(self, *layers: Any) -> None:
        super().__init__()
        if len(layers) == 1 and isinstance(layers[0], Mapping):
            layers = tuple(layers[0].items())
        for position, entry in enumerate(layers):
            if not isinstance(entry, list | tuple):
                self._put(str(position), entry)
            elif len(entry) == 2 and isinstance(entry[0], str | int):
                self._put(str(entry[0]), entry[1])
            else:
                raise ValueError(
                    f"Sequential: needs layers or (name, layer) pairs, got a "
                    f"{type(entry).__name__} of something else; unpack it with *"
                )

    def _name_in_errors(self) -> str:
        return ""  # the user put the layers together

    @_open_signature  # subclasses often pass further inputs to the layers
    def forward(self, input: object) -> Any:
        for layer in self._sub_layers.values():
            input = layer(input)
        return input

    def _slice(self, values: list[Any]) -> Sequential:
        return Sequential(*values)

    def append(self, module: Layer) -> Sequential:
        """Add the layer `module` at the end, and return this one."""
        return self._append(module)

    def extend(self, sequential: Iterable[Layer]) -> Sequential:
        """Add the layers of `sequential` at the end, and return this one."""
        return self._extend(sequential)

    def insert(self, index: int, module: Layer) -> Sequential:
        """Add the layer `module` before position `index`, and return this one."""
        return self._insert(index, module)


class LayerList(_Sequence):
    """A list whose layers are registered as sublayers, which those of a plain list are not.

    Args:
        sublayers: The layers that it starts with.

    Example:
        >>> blocks = paddle.nn.LayerList([paddle.nn.Linear(2, 2) for _ in range(3)])
        >>> len(blocks), len(blocks.parameters()), blocks[-1].weight.shape
        (3, 6, paddle.Size([2, 2]))
    """

    def __init__(self, sublayers: Iterable[Layer | None] | None = None) -> None:
        super().__init__()
        self._extend(sublayers)

    def _slice(self, values: list[Any]) -> LayerList:
        return LayerList(values)

    def append(self, sublayer: Layer | None) -> LayerList:
        """Add `sublayer` at the end, and return this list."""
        return self._append(sublayer)

    def extend(self, sublayers: Iterable[Layer | None]) -> LayerList:
        """Add `sublayers` at the end, and return this list."""
        return self._extend(sublayers)

    def insert(self, index: int, sublayer: Layer | None) -> None:
        """Add `sublayer` before position `index`."""
        self._insert(index, sublayer)


class ParameterList(_OfParameters, _Sequence):
    """A list whose parameters are registered, which those of a plain list are not.

    Args:
        parameters: The parameters that it starts with.

    Example:
        >>> scales = paddle.nn.ParameterList([paddle.create_parameter([2], "float32")])
        >>> list(scales.append(paddle.create_parameter([3], "float32")).state_dict())
        ['0', '1']
    """

    def __init__(self, parameters: Iterable[Tensor] | None = None) -> None:
        super().__init__()
        self._extend(parameters)

    def _slice(self, values: list[Any]) -> ParameterList:
        return ParameterList(values)

    def append(self, parameter: Tensor) -> ParameterList:
        """Add `parameter` at the end, and return this list."""
        return self._append(parameter)


class _Mapping(_Container):
    def __getitem__(self, key: str) -> Any:
        return self._entries[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._put(key, value)

    def __delitem__(self, key: str) -> None:
        del self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def clear(self) -> None:
        """Remove every entry."""
        self._entries.clear()

    def pop(self, key: str) -> Any:
        """Remove the entry of the name `key`, and return it."""
        return self._entries.pop(key)

    def keys(self) -> KeysView[str]:
        """The names, in order of insertion."""
        return self._entries.keys()

    def values(self) -> ValuesView[Any]:
        """The entries, in order of insertion."""
        return self._entries.values()

    def items(self) -> ItemsView[str, Any]:
        """Pairs of a name and an entry."""
        return self._entries.items()

    def _update(self, entries: Any) -> None:
        for key, value in dict(() if entries is None else entries).items():
            self._put(key, value)


class LayerDict(_Mapping):
    """An ordered dict whose layers are registered as sublayers.

    Args:
        sublayers: The layers that it starts with: a mapping, or pairs of a name and a layer.
    """

    def __init__(self, sublayers: Named[Layer | None] | None = None) -> None:
        super().__init__()
        self._update(sublayers)

    def update(self, sublayers: Named[Layer | None]) -> None:
        """Add `sublayers`: a mapping, or pairs of a name and a layer."""
        self._update(sublayers)


class ParameterDict(_OfParameters, _Mapping):
    """An ordered dict whose parameters are registered.

    Args:
        parameters: Those that it starts with: a mapping, or pairs of a name and a parameter.
    """

    def __init__(self, parameters: Named[Tensor] | None = None) -> None:
        super().__init__()
        self._update(parameters)

    def update(self, parameters: Named[Tensor]) -> None:
        """Add `parameters`: a mapping, or pairs of a name and a parameter."""
        self._update(parameters)


ModuleList, ModuleDict = LayerList, LayerDict
