"""Checks at each call that all which a trace could reach is still as it was."""

import itertools
import operator
import weakref
from collections.abc import Sequence
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._graph.conditional import ABSENT
from oarlock.jit import objects
from oarlock.jit.arguments import is_same, is_weak, likeness
from oarlock.jit.objects import is_dense
from oarlock.jit.reach import Reach

_chain = itertools.chain.from_iterable
_is_disjoint: Any = type({}.keys()).isdisjoint
_ABSENTS = itertools.repeat(ABSENT)


def is_tensors(item: Any) -> bool:
    """For a tensor or a tuple of them. A place that holds one may come to hold another like it."""
    if type(item) is tuple:
        return bool(item) and all(is_dense(x) for x in item)
    return is_dense(item)


class Guard:
    """It reads each place again. The tensors in them are inputs, and none of those is kept alive.

    Its lists run side by side, so that a check is a few loops in C.
    """

    def __init__(self, reach: Reach, arguments: Sequence[Tensor], given: Sequence[Any]) -> None:
        spaces, containers = reach.spaces.values(), reach.containers.values()
        weak = {id(item): weakref.proxy(item) for item in given if is_weak(item)}
        # The places: names that are there, names that must stay absent, fields, and containers.
        self._mappings = [space.mapping for space in spaces for _ in space.before]
        self._keys = [name for space in spaces for name in space.before]
        lacking = [space for space in spaces if space.missing()]
        self._key_views = [space.mapping.keys() for space in lacking]
        self._missing = [frozenset(space.missing()) for space in lacking]
        self._owners = [weak.get(id(owner), owner) for owner, _, _ in reach.fields.values()]
        self._names = [name for _, name, _ in reach.fields.values()]
        whole = [space.mapping for space in spaces if space.is_whole]
        self._sized = [*(container for container, _ in containers), *whole]
        self._lengths = [*(len(content[0]) for _, content in containers), *map(len, whole)]
        self._views = [v for x, old in containers if old[0] for v in objects.contents(x)]
        self._arrays = [(weak.get(at, x), _spelling(old)) for at, (x, old) in reach.arrays.items()]
        self._probed = frozenset(reach.probed)

        # What they held, in the order in which `tensors` reads them.
        before = [x for space in spaces for x in space.before.values()]
        before += [value for _, _, value in reach.fields.values()]
        before += [x for _, content in containers for x in _chain(content)]
        self._is_tensor = [is_dense(x) for x in before]
        self._is_plain = [not is_tensors(x) for x in before]
        self._tuples = [
            (at, len(x)) for at, x in enumerate(before) if type(x) is tuple and is_tensors(x)
        ]
        self._plain = list(itertools.compress(before, self._is_plain))
        found = self._tensors_in(before) or []
        placed = set(map(id, found))
        self._fixed = [x for x, _ in reach.tensors if id(x) not in placed]  # as in a `partial`
        found += self._fixed
        self._distinct = list({id(x): at for at, x in enumerate(found)}.values())
        self._likeness = [likeness(found[at]) for at in self._distinct]
        # Places that held one and the same tensor must go on doing so, and no others may.
        first: dict[int, int] = {}
        pairs = [(first.setdefault(id(x), at), at) for at, x in enumerate([*arguments, *found])]
        self._twice = list(zip(*[(a, b) for a, b in pairs if a != b], strict=True))
        self.places = first  # of each tensor in what `tensors` gives, by its id while tracing

    def _tensors_in(self, values: list[Any]) -> list[Tensor] | None:
        found = list(itertools.compress(values, self._is_tensor))
        for at, length in self._tuples:
            if type(values[at]) is not tuple or len(values[at]) != length:
                return None
            found += values[at]
        return found

    def tensors(self, arguments: list[Tensor]) -> list[Tensor] | None:
        """The arguments and then the tensors in their places, or None if the trace is stale."""
        if self._sized and list(map(len, self._sized)) != self._lengths:
            return None
        try:
            now = [
                *map(operator.getitem, self._mappings, self._keys),
                *map(getattr, self._owners, self._names, _ABSENTS),
                *_chain(self._views),
            ]
            if (placed := self._tensors_in(now) if self._likeness else []) is None:
                return None
            found = placed + self._fixed
            if found and [likeness(found[at]) for at in self._distinct] != self._likeness:
                return None
        except (KeyError, ValueError, AttributeError):  # a place is empty, or holds no tensor
            return None
        if not all(map(operator.is_, itertools.compress(now, self._is_plain), self._plain)):
            plain = list(itertools.compress(now, self._is_plain))
            if not all(map(is_same, plain, self._plain)):
                return None
            self._plain = plain
        if not all(map(_is_disjoint, self._key_views, self._missing)):
            return None
        found = arguments + found
        if len(found) > len(arguments) and len(set(map(id, found))) != len(self.places):
            return None
        twice = [map(found.__getitem__, places) for places in self._twice]
        if twice and not all(map(operator.is_, *twice)):
            return None
        if self._arrays and any(_spelling(x) != old for x, old in self._arrays):
            return None
        if self._probed and not all(map(self._probed.isdisjoint, map(vars, found))):
            return None
        return found


def _spelling(array: Any) -> tuple[Any, ...]:
    return array.shape, array.dtype, array.tobytes()
