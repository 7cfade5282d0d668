"""Jacobians and Hessians, whose rows are computed when they are indexed.

Shared arguments:
    batch_axis: 0 if the first axis of each tensor holds samples, which get a matrix each; or None.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core.context import has_values, is_recording
from oarlock._core.sizes import Shape, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import Tensors
from oarlock.autograd.blocks import block
from oarlock.autograd.gradients import grad


def gradients_or_zeros(ys: Any, xs: Sequence[Tensor], seeds: Any = None) -> list[Tensor]:
    """Differentiable gradients; zeros for an input on which `ys` do not depend."""
    found = grad(ys, list(xs), seeds, create_graph=True, allow_unused=True)
    return [ops.zeros_like(x) if g is None else g for x, g in zip(xs, found, strict=True)]


class LazyMatrix:
    """The derivatives of a vector `y` by the elements of `xs`, for each sample of a batch or once.

    It stands for a tensor of `shape`: `[:]` gives all of it, and arithmetic works on that.
    """

    def __init__(self, y: Tensor, xs: Sequence[Tensor], batch: Shape, columns: Shape) -> None:
        self._y, self._xs, self._batch, self._columns = y, xs, batch, columns
        self._blocks: dict[tuple[range, bool], Tensor] = {}  # by rows, and with history or not
        self._rows = range(prod(y._shape[len(batch) :]))

    @property
    def shape(self) -> Any:
        return [*self._y._shape, *self._columns]

    def _block(self, rows: range) -> Tensor:
        """[*batch, rows, *columns]"""
        if (key := (rows, is_recording())) not in self._blocks:
            found = block(self._y, self._xs, self._batch, rows)
            shape = (*self._batch, len(rows), *self._columns)
            self._blocks[key] = found if found._shape == shape else ops.reshape(found, shape=shape)
        return self._blocks[key]

    def __getitem__(self, index: Any) -> Tensor:
        items, at = index if isinstance(index, tuple) else (index,), len(self._batch)
        if self._y.ndim == at:
            found = self._block(self._rows)[(*[slice(None)] * at, 0)][index]
        elif (
            len(items) <= at
            or (self._rows, is_recording()) in self._blocks
            or not all(isinstance(item, int | slice) for item in items)
        ):
            found = self._block(self._rows)[index]
        else:
            rows: Any = self._rows[items[at]]
            rows, taken = (range(rows, rows + 1), 0) if type(rows) is int else (rows, slice(None))
            found = self._block(rows)[(*items[:at], taken, *items[at + 1 :])]
        found = ops.copy(found, order="C")
        if is_recording() and has_values():  # in Paddle, even a constant matrix takes a gradient
            found.stop_gradient = False
        return found

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self[...], name)


def _on_whole(name: str) -> Callable[..., Any]:
    return lambda *operands: getattr(operands[0][...], name)(
        *[x[...] if isinstance(x, LazyMatrix) else x for x in operands[1:]]
    )


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul"):
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(LazyMatrix, _method, _on_whole(_method))
for _name in ("neg", "eq", "ne", "lt", "le", "gt", "ge"):
    setattr(LazyMatrix, f"__{_name}__", _on_whole(f"__{_name}__"))


class Jacobian(LazyMatrix):
    """The derivatives of `ys` by `xs`. Each is a number or a vector, or a batch of those."""

    def __init__(self, ys: Tensor, xs: Tensor, is_batched: bool = False) -> None:
        batch = xs._shape[: int(is_batched)]
        ranks = {x.ndim - is_batched for x in (ys, xs)}
        if not ranks <= {0, 1} or differ(ys._shape[: len(batch)], batch):
            raise InvalidArgument(
                f"jacobian: needs numbers or vectors{', in batches of one size' * is_batched}, "
                f"got shapes {list(ys._shape)} and {list(xs._shape)}"
            )
        super().__init__(ys, [xs], batch, xs._shape[len(batch) :])


class Hessian(Jacobian):
    """A Jacobian of a gradient."""


def _is_batched(batch_axis: int | None, caller: str) -> bool:
    if batch_axis not in (None, 0):
        raise InvalidArgument(f"{caller}: batch_axis must be None or 0, got {batch_axis}")
    return batch_axis is not None


def _blocks(kind: type[Jacobian], ys: Any, xs: Any, is_batched: bool) -> Any:
    if isinstance(ys, Sequence):
        return tuple(_blocks(kind, y, xs, is_batched) for y in ys)
    if isinstance(xs, Sequence):
        return tuple(kind(ys, x, is_batched) for x in xs)
    return kind(ys, xs, is_batched)


def jacobian(ys: Tensors, xs: Tensors, batch_axis: int | None = None) -> Any:
    """The derivatives of `ys` by `xs`, which were used to compute them.

    Each tensor is a number or a vector, or a batch of those.

    Returns:
        A `Jacobian`, which is indexed like a tensor: `[M]` by `[N]` gives `[M, N]`, and batches
        give `[B, M, N]`. Rows are computed when they are asked for, and `[:]` gives all. Sequences
        give nested tuples.
    """
    return _blocks(Jacobian, ys, xs, _is_batched(batch_axis, "jacobian"))


def hessian(ys: Tensor, xs: Tensors, batch_axis: int | None = None) -> Any:
    """The second derivatives of `ys`, one number or one for each sample, by `xs`.

    Returns:
        A `Hessian`, which is indexed like a tensor of `[N, N]`, or `[B, N, N]` for batches. Several
        `xs` give a tuple of tuples.
    """
    is_batched = _is_batched(batch_axis, "hessian")
    if not isinstance(ys, Tensor) or differ(prod(ys._shape[is_batched:]), 1):
        raise InvalidArgument(f"hessian: needs one number for each sample, got {ys!r:.60}")
    if isinstance(xs, Sequence):
        return _blocks(Hessian, gradients_or_zeros(ys, xs), xs, is_batched)
    return Hessian(gradients_or_zeros(ys, [xs])[0], xs, is_batched)
