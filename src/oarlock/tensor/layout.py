"""The memory layout that a tensor would have in Paddle, where every fresh result is row-major.

Ours may differ (activations stay channels-last), and no behaviour may depend on that.
"""

from __future__ import annotations

import itertools
import operator
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import owner
from oarlock._backends.numpy.strides import address
from oarlock._core import views
from oarlock._core.context import resolve
from oarlock._core.sizes import Shape, Symbol, known
from oarlock._core.tensor import Tensor, wrap
from oarlock._core.views import Link
from oarlock._graph.ir import substitute
from oarlock._typing import IntLike
from oarlock.tensor._arguments import one_axis
from oarlock.tensor._methods import extends_tensor


def root_of(x: Tensor) -> tuple[Tensor, list[Link]]:
    """`views.root_of`, which for a detached view goes on to the whole that it was cut from."""
    x, links = views.root_of(x)
    if (origin := views.origin_of(x)) and origin.links:
        return wrap(origin.sharers.array), [*origin.links, *links]
    return x, links


def has_foreign_strides(x: Tensor) -> bool:
    origin = views.origin_of(views.root_of(x)[0])
    return origin is not None and origin.sharers.foreign


def _ghost(x: Tensor) -> Any:
    """A stand-in array, never read, with Paddle's strides for `x`. None if a size is unknown."""
    if has_foreign_strides(x):
        return x._data
    x, links = root_of(x)
    if not known(*x._shape):
        return None
    try:
        ghost = np.empty(x._shape, "uint8")
    except MemoryError:
        if x._has_data:
            raise
        return None  # a graph may name sizes that it could never run with
    for _, op, attrs in links:
        if x._has_data or _is_static(attrs):
            ghost = op.kernel(ghost, **attrs)
        else:
            return None
    return ghost


def _is_static(attrs: dict[str, Any]) -> bool:
    symbols: list[Symbol] = []
    substitute(attrs, Symbol, symbols.append)
    return not symbols


def _reshape_shares(x: Tensor, shape: Shape) -> bool:
    if [n for n in x._shape if n != 1] == [n for n in shape if n != 1]:
        return True
    base = x
    while base._link is not None and base._link.op is ops.reshape.op:
        base = base._link.base
    if base._link is None:
        return True
    if not known(*shape) or (ghost := _ghost(x)) is None:
        return False
    # Wherever two neighbouring axes do not run on in memory, the new shape must have a boundary.
    axes = [(n, stride) for n, stride in zip(ghost.shape, ghost.strides, strict=True) if n != 1]
    boundaries = set(itertools.accumulate(shape, operator.mul))
    counts = itertools.accumulate((n for n, _ in axes), operator.mul)
    return all(
        stride == n * inner or count in boundaries
        for ((_, stride), (n, inner)), count in zip(itertools.pairwise(axes), counts, strict=False)
    )


def can_view(x: Tensor, shape: Shape) -> bool:
    """Whether Paddle could show `x` in `shape` without a copy."""
    return _reshape_shares(x, ops.reshape.op.check([x._data], {"shape": shape}).shape)


def reshaped(x: Tensor, shape: Shape) -> Tensor:
    """`x` in `shape`: a view just where Paddle gives one, and a copy elsewhere."""
    x = resolve(x)
    if x._link is not None and not can_view(x, shape):
        x = fresh(x)
    return ops.reshape(x, shape=shape)


def fresh(x: Tensor) -> Tensor:
    """A row-major copy: what a view becomes before a function that copies in Paddle returns it."""
    return ops.copy(x, order="C")


@extends_tensor
class _Layout(Tensor):
    @property
    def strides(self) -> list[int]:
        """The step along each axis, in elements."""
        self._array()
        ghost = _ghost(self)
        return [stride // ghost.itemsize for stride in ghost.strides]

    def get_strides(self) -> list[int]:
        """`strides`, as a method."""
        return self.strides

    def stride(self, dim: IntLike | None = None) -> Any:
        """The step in memory along the axis `dim`, in elements; with None, a list for all axes."""
        steps = self.strides
        return steps if dim is None else steps[one_axis(dim, self.ndim, "stride")]

    @property
    def offset(self) -> int:
        """How many bytes into its memory this tensor starts."""
        self._array()
        ghost = _ghost(self)
        return (address(ghost) - address(owner(ghost))) // ghost.itemsize * self._dtype.itemsize

    @property
    def layout(self) -> str:
        """Always "NCHW": shapes are the ones that a program sees, however the memory is ordered."""
        return "NCHW"

    def is_contiguous(self) -> bool:
        """Whether the elements lie in row order, with no gaps."""
        if resolve(self)._link is None and self._origin is None:
            return True
        return (ghost := _ghost(resolve(self))) is not None and bool(ghost.flags.c_contiguous)

    def contiguous(self) -> Tensor:
        """This tensor if its elements lie in row order, or else a copy whose elements do.

        Returns:
            A tensor with the same shape and values, of which `view` can take any shape.

        Example:
            >>> turned = paddle.ones([2, 3]).transpose([1, 0])
            >>> turned.is_contiguous(), turned.contiguous().is_contiguous()
            (False, True)
        """
        return self if self.is_contiguous() else fresh(self)
