"""Nested lists, tuples and dicts. The items of a dict count in the order of its sorted keys."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from oarlock._core import trees
from oarlock._core.tensor import Tensor

__all__ = [
    "assert_same_structure",
    "check_shape",
    "flatten",
    "is_sequence",
    "map_structure",
    "pack_sequence_as",
    "to_sequence",
]


def is_sequence(seq: Any) -> bool:
    """Whether this is a branch of a structure, rather than a leaf."""
    return isinstance(seq, dict | list | tuple)


def to_sequence(nest: Any) -> Any:
    """A structure as it is, and a leaf in a list."""
    return nest if is_sequence(nest) else [nest]


def _children(nest: Any) -> Sequence[Any]:
    return [nest[key] for key in sorted(nest)] if isinstance(nest, dict) else nest


def flatten(nest: Any) -> list[Any]:
    """The leaves, in order."""
    if not is_sequence(nest):
        return [nest]
    return [leaf for child in _children(nest) for leaf in flatten(child)]


def _refilled(nest: Any, leaves: Iterator[Any]) -> Any:
    if not is_sequence(nest):
        return next(leaves)
    children = [_refilled(child, leaves) for child in _children(nest)]
    if not isinstance(nest, dict):
        return getattr(nest, "_make", type(nest))(children)
    rebuilt = nest.copy()
    rebuilt.update(zip(sorted(nest), children, strict=True))
    return rebuilt


def pack_sequence_as(structure: Any, flat_sequence: Sequence[Any]) -> Any:
    """Undoes `flatten`."""
    if (count := len(flatten(structure))) != len(flat_sequence):
        raise ValueError(f"pack_sequence_as: needs {count} leaves, got {len(flat_sequence)}")
    return _refilled(structure, iter(flat_sequence))


def map_structure(func: Callable[..., Any], *structure: Any) -> Any:
    """A structure like the first, with `func` of the leaves that stand at one place in all."""
    leaves = zip(*map(flatten, structure), strict=True)
    return pack_sequence_as(structure[0], [func(*group) for group in leaves])


def assert_same_structure(nest1: Any, nest2: Any, check_types: bool = True) -> None:
    """Raise unless both branch in the same way, and with `check_types` in the same types."""
    branches = is_sequence(nest1)
    if branches != is_sequence(nest2) or (branches and len(nest1) != len(nest2)):
        raise ValueError(f"needs equal structures, got {nest1!r:.80} and {nest2!r:.80}")
    if branches and check_types:
        if type(nest1) is not type(nest2):
            raise TypeError(f"needs equal types, got {type(nest1)} and {type(nest2)}")
        if isinstance(nest1, dict) and nest1.keys() != nest2.keys():
            raise ValueError(f"needs equal keys, got {list(nest1)} and {list(nest2)}")
    for first, second in zip(_children(nest1), _children(nest2), strict=True) if branches else ():
        assert_same_structure(first, second, check_types)


def check_shape(
    shape: object,
    op_name: str = "check_shape",
    expected_shape_type: type | tuple[type, ...] = (list, tuple, Tensor),
    expected_element_type: type | tuple[type, ...] = (int, Tensor),
    expected_tensor_dtype: Sequence[str] = ("int32", "int64"),
) -> None:
    """Raise TypeError unless `shape` is an integer tensor, or a sequence of ints and such.

    Args:
        op_name: The name that the error starts with.
        expected_shape_type: The types that `shape` may have.
        expected_element_type: The types that its items may have.
        expected_tensor_dtype: The names of the dtypes that a tensor may have.
    """
    for size in trees.as_list(shape):
        fits = not isinstance(size, Tensor) or size._dtype.name in expected_tensor_dtype
        if not (
            fits
            and isinstance(shape, expected_shape_type)
            and isinstance(size, expected_element_type)
        ):
            raise TypeError(f"{op_name}: a shape must hold integers, got {shape!r:.80}")
