"""Nested lists, tuples and dicts, taken apart and put together."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any


class Nest:
    """The base of another class whose instances are taken apart, such as a sparse tensor."""

    __slots__ = ()

    def _parts(self) -> list[Any]:
        raise NotImplementedError

    def _with_parts(self, parts: Sequence[Any]) -> Any:
        raise NotImplementedError

    def _outline(self) -> Any:
        """All that is no part, as a value that can be compared and hashed."""
        raise NotImplementedError


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    """`tree` with `function` applied to each leaf."""
    if isinstance(tree, dict):
        rebuilt = tree.copy()
        for key, item in tree.items():
            rebuilt[key] = map_leaves(function, item)
        return rebuilt
    if isinstance(tree, list | tuple):
        return getattr(tree, "_make", type(tree))([map_leaves(function, item) for item in tree])
    if isinstance(tree, Nest):
        return tree._with_parts([function(part) for part in tree._parts()])
    return function(tree)


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree)
    return found


def with_leaves(tree: Any, new: Iterable[Any]) -> Any:
    """A tree like `tree` that holds `new`."""
    remaining = iter(new)
    return map_leaves(lambda _: next(remaining), tree)


def _outline(tree: Any) -> Any:
    if isinstance(tree, dict):
        return {key: _outline(item) for key, item in tree.items()}
    if isinstance(tree, list | tuple):
        return isinstance(tree, list), *map(_outline, tree)
    return tree._outline() if isinstance(tree, Nest) else None


def same_structure(a: Any, b: Any) -> bool:
    """Whether two trees differ in their leaves alone. The order of a dict's keys does not count."""
    return bool(_outline(a) == _outline(b))


def as_list(items: Any) -> list[Any]:
    """A list or tuple as a list, and anything else as a list of one."""
    return list(items) if isinstance(items, list | tuple) else [items]
