"""Derivatives of a function, rather than of a tensor that has been computed.

Shared arguments:
    func: Takes the tensors of `xs`, and returns a tensor or a list of them.
    xs: A tensor or a list of them: the point at which to differentiate.
    is_batched: Whether the first axis of all inputs and results counts samples, each of which gets
        a matrix of its own.
    outputs: A tensor or a list of them, computed from `inputs`.
    inputs: The tensor or tensors to differentiate by.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import trees
from oarlock._core.context import recording, resolve
from oarlock._core.docstrings import explain as _explain
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._typing import Tensors
from oarlock.autograd.blocks import side_by_side
from oarlock.autograd.jacobians import LazyMatrix, gradients_or_zeros

__all__ = [
    "Hessian",
    "Jacobian",
    "disable_prim",
    "enable_prim",
    "forward_grad",
    "grad",
    "jvp",
    "vjp",
]


_prim = threading.Event()


def enable_prim() -> None:
    """Only sets `prim_enabled`: every gradient rule is written in primitives already."""
    _prim.set()


def disable_prim() -> None:
    """Clears `prim_enabled`."""
    _prim.clear()


def prim_enabled() -> bool:
    """Whether `enable_prim` was called last."""
    return _prim.is_set()


def _variable(x: Tensor) -> Tensor:
    """A tensor of its own that needs a gradient, so that equal arguments are told apart."""
    own = ops.copy(resolve(x))
    own.stop_gradient = False
    return own


def _call(func: Callable[..., Any], xs: Any) -> tuple[Any, list[Tensor]]:
    inputs = [_variable(x) for x in trees.as_list(xs)]
    return func(*inputs), inputs


def _like(given: Any, tensors: list[Tensor]) -> Any:
    return tuple(tensors) if isinstance(given, Sequence) else tensors[0]


def _vectors(v: Any, tensors: list[Tensor], caller: str) -> list[Tensor]:
    if v is None:
        return list(map(ops.ones_like, tensors))
    wanted, got = ([list(x._shape) for x in xs] for xs in (tensors, trees.as_list(v)))
    if differ(wanted, got):
        raise RuntimeError(f"{caller}: v must have the shapes {wanted}, got {got}")
    return trees.as_list(v)


@recording(True)
def vjp(func: Callable[..., Any], xs: Tensors, v: Tensors | None = None) -> tuple[Any, Any]:
    """`func(*xs)`, and the product of `v` with its Jacobian.

    Args:
        v: A tensor like each result; by default ones.
    """
    ys, inputs = _call(func, xs)
    return ys, _like(xs, gradients_or_zeros(ys, inputs, _vectors(v, trees.as_list(ys), "vjp")))


@recording(True)
def jvp(func: Callable[..., Any], xs: Tensors, v: Tensors | None = None) -> tuple[Any, Any]:
    """`func(*xs)`, and the product of its Jacobian with `v`.

    Args:
        v: A tensor like each of `xs`; by default ones.
    """
    ys, inputs = _call(func, xs)
    return ys, _pushed_forward(ys, inputs, _vectors(v, inputs, "jvp"))


def _pushed_forward(ys: Any, inputs: list[Tensor], vectors: list[Tensor]) -> Any:
    # The gradient is linear in its seeds, so its own gradient by them is the transposed product.
    seeds = [_variable(ops.zeros_like(y)) for y in trees.as_list(ys)]
    pulled = gradients_or_zeros(ys, inputs, seeds)
    return _like(ys, gradients_or_zeros(pulled, seeds, vectors))


@recording(True)
def grad(outputs: Tensors, inputs: Tensors, grad_outputs: Tensors | None = None) -> Any:
    """The product of `vjp`, for tensors that are computed already.

    Args:
        grad_outputs: A tensor like each of `outputs`; by default ones.
    """
    seeds = _vectors(grad_outputs, trees.as_list(outputs), "grad")
    return _like(inputs, gradients_or_zeros(outputs, trees.as_list(inputs), seeds))


@recording(True)
def forward_grad(outputs: Tensors, inputs: Tensors, grad_inputs: Tensors | None = None) -> Any:
    """The product of `jvp`, for tensors that are computed already.

    Args:
        grad_inputs: A tensor like each of `inputs`; by default ones.
    """
    inputs = trees.as_list(inputs)
    return _pushed_forward(outputs, inputs, _vectors(grad_inputs, inputs, "forward_grad"))


class Jacobian(LazyMatrix):
    """The derivatives of all results of `func` by all elements of `xs`, as one lazy matrix."""

    def __init__(self, func: Callable[..., Any], xs: Tensors, is_batched: bool = False) -> None:
        with recording(True):
            ys, inputs = _call(func, xs)
            batch = inputs[0]._shape[: int(is_batched)]
            y = side_by_side(trees.as_list(ys), batch)
        super().__init__(y, inputs, batch, (sum(prod(x._shape[len(batch) :]) for x in inputs),))

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(super().shape)


class Hessian(Jacobian):
    """The second derivatives of a `func` that gives one number, or one for each sample."""

    def __init__(self, func: Callable[..., Any], xs: Tensors, is_batched: bool = False) -> None:
        def gradient(*inputs: Tensor) -> list[Tensor]:
            y = func(*inputs)
            if not isinstance(y, Tensor) or differ(prod(y._shape[is_batched:]), 1):
                raise RuntimeError(f"Hessian: needs one number for each sample, got {y!r:.60}")
            return gradients_or_zeros(y, inputs)

        super().__init__(gradient, xs, is_batched)


_explain(globals())
