"""The arguments of a call, as a key among traces and as what a trace takes."""

import math
import types
import weakref
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from oarlock._backends.places import current_place
from oarlock._core.context import is_recording, transforms
from oarlock._core.dtypes import cpu_casts, default_float
from oarlock._core.tape import LEAF
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._core.trees import Nest
from oarlock.jit import objects, trust
from oarlock.tensor.construction import holds_numbers, to_tensor

_PLAIN = frozenset([bool, int, str, bytes, type(None)])
_BY_SPELLING = float, complex, np.generic  # NaN is itself, and -0.0 is not 0.0


def likeness(x: Tensor) -> tuple[Any, ...]:
    """All that a trace knows of a tensor."""
    data, node = x._data, x._node
    return data.shape, data.dtype, type(data), node and node.op is LEAF


def is_same(old: Any, new: Any) -> bool:
    """Whether Python could tell the two apart by nothing but `is`."""
    if old is new or (kind := type(old)) is not type(new):
        return old is new
    if kind is tuple:
        return len(old) == len(new) and all(map(is_same, old, new))
    return (
        old == new if kind in _PLAIN else issubclass(kind, _BY_SPELLING) and repr(old) == repr(new)
    )


def ambience() -> tuple[Any, ...]:
    """The settings that ops read."""
    return is_recording(), transforms(), default_float(), current_place(), cpu_casts.on


def is_nest(item: Any) -> bool:
    """Whether an argument counts by what it holds, and not by which object it is."""
    kind = type(item)
    record = kind is types.SimpleNamespace or hasattr(kind, "__dataclass_fields__")
    if not (record or issubclass(kind, list | tuple | dict | Nest)) or callable(item):
        return False
    return objects.opened(item) is not None


def is_array(item: Any) -> bool:
    return isinstance(item, np.ndarray) and holds_numbers(item)


def may_be_free(item: Any) -> bool:
    return type(item) is float and item != 0 and math.isfinite(item)


def parts(item: Any) -> Iterator[Any]:
    """An argument, and all that it holds."""
    yield item
    if is_nest(item):
        keys, items, own = objects.opened(item) or ((), [], {})
        yield from (*keys, *own)
        for part in (*items, *own.values()):
            yield from parts(part)


def leaves(item: Any) -> Iterator[Any]:
    if not is_nest(item):
        yield item
        return
    _, items, own = objects.opened(item) or ((), [], {})
    for part in (*items, *own.values()):
        yield from leaves(part)


def map_leaves(change: Callable[[Any], Any], item: Any) -> Any:
    if is_nest(item):
        return objects.mapped(lambda part: map_leaves(change, part), item)
    return change(item)


def with_tensors(arguments: Any) -> Any:
    """The arguments with a tensor for each NumPy array."""
    made = {id(x): to_tensor(x) for x in parts(arguments) if is_array(x)}
    return map_leaves(lambda x: made.get(id(x), x), arguments)


class Identity:
    """An object in a key, whatever its own idea of equality. It is held weakly if it can be."""

    __slots__ = ("get", "number")

    def __init__(self, item: Any) -> None:
        self.number = id(item)
        self.get: Callable[[], Any] = weakref.ref(item) if is_weak(item) else lambda: item

    def __hash__(self) -> int:
        return self.number

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and other.get() is self.get()


def is_weak(item: Any) -> bool:
    return type(item).__weakrefoffset__ != 0


class Signature:
    """A call, apart from the values of its tensors. Sizes and floats are kept out of the key."""

    __slots__ = ("_places", "has_arrays", "key", "numbers", "objects", "tensors")

    def __init__(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.tensors: list[Tensor] = []  # the distinct ones
        self.numbers: list[Any] = []  # their sizes and the floats, in the order of the arguments
        self.objects: list[Any] = []  # what counts by identity, and the classes of nests
        self.has_arrays = False
        self._places: dict[int, int] = {}
        self.key = (ambience(), *map(self._key, args), self._key(kwargs) if kwargs else None)

    def _key(self, item: Any) -> Any:
        kind = type(item)
        if kind is EagerTensor or objects.is_dense(item):
            if (at := self._places.setdefault(id(item), len(self.tensors))) < len(self.tensors):
                return at
            data, node = item._data, item._node
            self.tensors.append(item)
            self.numbers += data.shape
            return kind, len(data.shape), data.dtype, type(data), node and node.op is LEAF
        if kind in _PLAIN:
            return kind, item
        if may_be_free(item):
            self.numbers.append(item)
            return kind
        if kind is tuple or kind is list:
            return kind, *map(self._key, item)
        if is_nest(item):
            keys, items, own = objects.opened(item) or ((), [], {})
            self.objects.append(kind)
            names = item._outline() if isinstance(item, Nest) else (*map(self._exact, keys), *own)
            return kind, names, *map(self._key, items), *map(self._key, own.values())
        return self._exact(item)

    def _exact(self, item: Any) -> Any:
        kind = type(item)
        if kind in _PLAIN or kind is range:
            return kind, item
        if issubclass(kind, _BY_SPELLING):
            return kind, repr(item)
        if kind in (tuple, set, frozenset):
            return kind, *map(self._exact, item)
        if kind is slice:
            return kind, self._exact((item.start, item.stop, item.step))
        if kind is types.MethodType:  # each use of its name makes another
            return kind, self._exact((item.__func__, item.__self__))
        if trust.is_value(item) and kind.__hash__ is not None:
            return kind, item
        self.has_arrays = self.has_arrays or is_array(item)
        self.objects.append(item)
        return Identity(item)
