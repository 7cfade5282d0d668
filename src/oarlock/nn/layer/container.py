"""Layers that only hold other layers or parameters."""

import operator
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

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


class Sequential(_Sequence):
    """Applies layers in turn. Takes layers, (name, layer) pairs, or one ordered dict."""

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

    def forward(self, input: Any) -> Any:
        for layer in self._sub_layers.values():
            input = layer(input)
        return input

    def _slice(self, values: list[Any]) -> "Sequential":
        return Sequential(*values)

    def append(self, module: Layer) -> "Sequential":
        """Add a layer at the end."""
        return self._append(module)

    def extend(self, sequential: Iterable[Layer]) -> "Sequential":
        """Add layers at the end."""
        return self._extend(sequential)

    def insert(self, index: int, module: Layer) -> "Sequential":
        """Add a layer before position `index`."""
        return self._insert(index, module)


class LayerList(_Sequence):
    """A list whose layers are registered as sublayers."""

    def __init__(self, sublayers: Iterable[Layer] | None = None) -> None:
        super().__init__()
        self._extend(sublayers)

    def _slice(self, values: list[Any]) -> "LayerList":
        return LayerList(values)

    def append(self, sublayer: Layer) -> "LayerList":
        """Add a layer at the end."""
        return self._append(sublayer)

    def extend(self, sublayers: Iterable[Layer]) -> "LayerList":
        """Add layers at the end."""
        return self._extend(sublayers)

    def insert(self, index: int, sublayer: Layer) -> None:
        """Add a layer before position `index`."""
        self._insert(index, sublayer)


class ParameterList(_OfParameters, _Sequence):
    """A list whose parameters are registered."""

    def __init__(self, parameters: Iterable[Any] | None = None) -> None:
        super().__init__()
        self._extend(parameters)

    def _slice(self, values: list[Any]) -> "ParameterList":
        return ParameterList(values)

    def append(self, parameter: Any) -> "ParameterList":
        """Add a parameter at the end."""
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
        """Remove an entry, and return it."""
        return self._entries.pop(key)

    def keys(self) -> Iterable[str]:
        """The names, in order of insertion."""
        return self._entries.keys()

    def values(self) -> Iterable[Any]:
        """The entries, in order of insertion."""
        return self._entries.values()

    def items(self) -> Iterable[tuple[str, Any]]:
        """Pairs of a name and an entry."""
        return self._entries.items()

    def _update(self, entries: Any) -> None:
        for key, value in dict(() if entries is None else entries).items():
            self._put(key, value)


class LayerDict(_Mapping):
    """An ordered dict whose layers are registered as sublayers."""

    def __init__(self, sublayers: Any = None) -> None:
        super().__init__()
        self._update(sublayers)

    def update(self, sublayers: Any) -> None:
        """Add the layers of a mapping, or of (name, layer) pairs."""
        self._update(sublayers)


class ParameterDict(_OfParameters, _Mapping):
    """An ordered dict whose parameters are registered."""

    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        self._update(parameters)

    def update(self, parameters: Any) -> None:
        """Add the parameters of a mapping, or of (name, parameter) pairs."""
        self._update(parameters)


ModuleList, ModuleDict = LayerList, LayerDict
