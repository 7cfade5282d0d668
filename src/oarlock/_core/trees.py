"""Nested lists, tuples and dicts, taken apart and put together."""

from collections.abc import Callable, Iterable
from typing import Any


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    """`tree` with `function` applied to each leaf."""
    if isinstance(tree, dict):
        rebuilt = tree.copy()
        for key, item in tree.items():
            rebuilt[key] = map_leaves(function, item)
        return rebuilt
    if isinstance(tree, list | tuple):
        return getattr(tree, "_make", type(tree))([map_leaves(function, item) for item in tree])
    return function(tree)


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree)
    return found


def with_leaves(tree: Any, new: Iterable[Any]) -> Any:
    """A tree like `tree` that holds `new`."""
    remaining = iter(new)
    return map_leaves(lambda _: next(remaining), tree)


def same_structure(a: Any, b: Any) -> bool:
    """Whether two trees differ in their leaves alone. The order of a dict's keys does not count."""
    return bool(map_leaves(lambda _: 0, a) == map_leaves(lambda _: 0, b))


def as_list(items: Any) -> list[Any]:
    """A list or tuple as a list, and anything else as a list of one."""
    return list(items) if isinstance(items, list | tuple) else [items]
