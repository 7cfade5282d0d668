"""Decides whether a trace still holds: by the arguments, and by the state of the layers."""

import contextlib
import itertools
import operator
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

import numpy as np

from oarlock._core import trees
from oarlock._core.context import is_recording, transforms
from oarlock._core.tape import LEAF
from oarlock._core.tensor import Tensor
from oarlock.nn.layer.layers import Layer
from oarlock.tensor.construction import holds_numbers, to_tensor

_PLAIN = (bool, int, str, bytes, type(None))


def likeness(x: Tensor) -> tuple[Any, ...]:
    """All that a trace knows of a tensor."""
    data, node = x._data, x._node
    return data.shape, data.dtype, node and node.op is LEAF


class _Identity:
    """An object in a key, whatever its own idea of equality."""

    def __init__(self, item: Any) -> None:
        self.item = item

    def __hash__(self) -> int:
        return id(self.item)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.item is self.item


def _is_array(item: Any) -> bool:
    return isinstance(item, np.ndarray) and holds_numbers(item)


def _key(item: Any, tensors: list[Tensor], places: dict[int, int]) -> Any:
    kind = type(item)
    if isinstance(item, Tensor) or _is_array(item):
        if id(item) in places:
            return places[id(item)]
        places[id(item)] = len(tensors)
        tensors.append(item if isinstance(item, Tensor) else to_tensor(item))
        return likeness(tensors[-1])
    if kind in _PLAIN:
        return kind, item
    if isinstance(item, list | tuple):
        return kind, *[_key(part, tensors, places) for part in item]
    if isinstance(item, dict):
        return kind, *[(name, _key(part, tensors, places)) for name, part in item.items()]
    if isinstance(item, float | complex | np.generic | slice):  # NaN is itself, and -0.0 not 0.0
        return kind, repr(item)
    if isinstance(item, set):
        return kind, frozenset(item)
    return (kind, item) if kind.__hash__ is not None else _Identity(item)


def signature(args: tuple[Any, ...], kwargs: dict[str, Any], tensors: list[Tensor]) -> Any:
    """The key of a call. Its distinct tensors, and its arrays as tensors, go into `tensors`."""
    places: dict[int, int] = {}
    key = [is_recording(), transforms()]
    for item in (*args, kwargs or None):
        key.append(item if item is None else _key(item, tensors, places))
    return tuple(key)


def with_tensors(arguments: Any, tensors: list[Tensor]) -> Any:
    """The arguments with each array replaced by the tensor that `signature` made of it."""
    found = {id(x): x for x in trees.leaves(arguments) if isinstance(x, Tensor) or _is_array(x)}
    by_id = dict(zip(found, tensors, strict=True))
    return trees.map_leaves(lambda x: by_id.get(id(x), x), arguments)


def containers_of(item: Any) -> list[Any]:
    """The attributes of an object, and the lists and dicts among them."""
    own = vars(item)
    return [own, *(x for x in own.values() if type(x) in (list, dict, OrderedDict))]


def refill(container: Any, content: Any) -> None:
    """Give a list or a dict this content. Other threads may be reading one that has it already."""
    if isinstance(container, list):
        container[:] = content
    elif list(container) != list(content) or any(container[k] is not content[k] for k in content):
        container.clear()
        container.update(content)


class Watch:
    """The attributes of some objects, as they were when a trace first met each."""

    def __init__(self) -> None:
        self._objects: dict[int, Any] = {}
        self._before: list[tuple[Any, Any]] = []  # each container, and a copy of it
        self._views: list[Any] = []
        self._values: list[Any] = []
        self.rebound: set[int] = set()  # old values of the attributes that the trace assigns

    def add(self, item: Any) -> None:
        if id(item) in self._objects:
            return
        self._objects[id(item)] = item
        for container in containers_of(item):
            self._before.append((container, container.copy()))
            self._views.append(container if isinstance(container, list) else dict.values(container))
            self._values += self._views[-1]
        for layer in item.children() if isinstance(item, Layer) else ():
            self.add(layer)

    def changes(self) -> Iterator[tuple[Any, Any, Any, Any]]:
        """Each container and key, with the old value and the different one that it holds now."""
        for container, before in self._before:
            old = before if isinstance(before, dict) else dict(enumerate(before))
            for key, x in container.items() if isinstance(before, dict) else enumerate(container):
                if x is not old.get(key):
                    yield container, key, old.get(key), x

    def restore(self) -> None:
        for container, before in self._before:
            refill(container, before)

    @contextlib.contextmanager
    def restoring(self) -> Iterator[None]:
        """If the block fails, leave no traced value behind in the objects."""
        try:
            yield
        except BaseException:
            self.restore()
            raise

    def compare(self) -> dict[int, Tensor] | None:
        """None if something has changed, or else the tensors that have taken others' places."""
        if not self._views:
            return {}
        now = list(itertools.chain.from_iterable(self._views))
        if len(now) != len(self._values):
            return None
        successors: dict[int, Tensor] = {}
        if all(map(operator.is_, now, self._values)):
            return successors
        for old, new in zip(self._values, now, strict=True):
            if old is new:
                continue
            before: list[Tensor] = []
            after: list[Tensor] = []
            if _key(old, before, {}) != _key(new, after, {}):
                return None
            if before and id(old) not in self.rebound:
                return None
            successors.update(zip(map(id, before), after, strict=True))
        return successors
