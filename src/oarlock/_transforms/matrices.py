"""Matrices of derivatives: one pass for many unit vectors, in chunks that bound the memory."""

from collections.abc import Callable, Iterable, Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core import tape
from oarlock._core.dispatch import Op
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._ops.matrices import identity
from oarlock._transforms.mapping import Mapping

MOST_ELEMENTS = 2**22  # of one tensor in a chunk


def chunk_for(shapes: Iterable[Shape]) -> int:
    """How many vectors may share a pass in which tensors of these shapes are each repeated."""
    sizes = [prod(shape) for shape in shapes if known(*shape)]
    return max(MOST_ELEMENTS // max([1, *sizes]), 1)


def runs_python(nodes: Iterable[Any]) -> bool:
    """Whether a walk over `nodes` shows gradients to the user's code, which may read them."""
    for node in nodes:
        if type(node) is tape.Joint:
            if not isinstance(node.op, Op) and node.op.name != "to_static":
                return True
        elif node.tap is not None and node.tap.hooks:
            return True
    return False


def unit_vectors(numbers: Any, size: int, dtype: np.dtype) -> Tensor:
    """The rows of an identity for a range of numbers, or all if `numbers` is None."""
    if numbers is None:
        return identity(size, dtype)
    places = np.arange(len(numbers)), np.array(numbers, "int64")
    one = ops.constant(1, dtype)
    return ops.scatter_add(one, *map(ops.constant, places), shape=(len(numbers), size))


def for_unit_vectors(
    name: str,
    function: Callable[[Tensor], Sequence[Tensor]],
    size: int,
    dtype: np.dtype,
    chunk: int,
    numbers: range | None = None,
    randomness: str = "same",
) -> list[Tensor]:
    """Each result of `function`, stacked for the unit vectors of `size` with these `numbers`.

    With a `chunk` of 1 it gets plain tensors.
    """
    if not known(size):
        parts: list[Any] = [None]
    else:
        numbers = range(size) if numbers is None else numbers
        parts = [numbers[at : at + chunk] for at in range(0, len(numbers) or 1, chunk)]
    found, level = [], Mapping(name, 0, randomness)
    for part in parts:
        vectors = unit_vectors(part, size, dtype)
        if chunk == 1 and part:
            found.append([ops.insert_axes(y, (0,)) for y in function(vectors[0])])
            continue
        level = level.for_next(vectors._shape[0])
        with level.entered():
            results = function(level.lifted(vectors))
        found.append([*map(level.batch_of, results)])
    if len(found) == 1:
        return found[0]
    return [ops.concat(*column, axis=0) for column in zip(*found, strict=True)]


def divided(x: Tensor, shapes: Sequence[Shape], after: Shape = ()) -> list[Tensor]:
    """The first axis of `x`, cut into these shapes."""
    parts = [x] if len(shapes) == 1 else ops.split(x, sizes=(*map(prod, shapes),), axis=0)
    return [
        part if part._shape == (*shape, *after) else ops.reshape(part, shape=(*shape, *after))
        for part, shape in zip(parts, shapes, strict=True)
    ]
