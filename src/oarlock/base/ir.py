"""The functions of `pir.core` and `autograd.ir_backward` that differ from the public ones."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike, ShapeLike, Tensors
from oarlock.framework import ParamAttr
from oarlock.nn.layer import parameters
from oarlock.static import gradients


def create_parameter(
    dtype: DTypeLike, shape: ShapeLike, name: str | None = None, **options: Any
) -> Tensor:
    """A parameter of `dtype` and `shape` that is called `name`, with `ParamAttr`'s `options`."""
    return parameters.create_parameter(shape, dtype, attr=ParamAttr(name, **options))


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Tensors | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Tensors | None = None,
) -> list[Any]:
    """`static.gradients`, with the arguments of `paddle.grad`.

    As in Paddle, a Program keeps its graph and gives None for an unused input, whatever the flags
    say.
    """
    blocked = [no_grad_vars] if isinstance(no_grad_vars, Tensor) else no_grad_vars
    return gradients(outputs, inputs, grad_outputs, blocked)


def calc_gradient(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Tensors | None = None,
    no_grad_set: Iterable[Tensor | str] | None = None,
) -> list[Any]:
    """`static.gradients`."""
    return gradients(outputs, inputs, grad_outputs, no_grad_set)
