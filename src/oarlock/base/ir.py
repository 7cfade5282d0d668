"""The functions of `pir.core` and `autograd.ir_backward` that differ from the public ones."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.framework import ParamAttr
from oarlock.nn.layer import parameters
from oarlock.static import gradients


def create_parameter(dtype: Any, shape: Any, name: str | None = None, **options: Any) -> Tensor:
    """A parameter with the options of a `ParamAttr`."""
    return parameters.create_parameter(shape, dtype, attr=ParamAttr(name, **options))


def grad(
    outputs: Any,
    inputs: Any,
    grad_outputs: Any = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Any = None,
) -> list[Any]:
    """`static.gradients`. As in Paddle, a Program keeps its graph and gives None for an unused
    input, whatever the flags say."""
    blocked = [no_grad_vars] if isinstance(no_grad_vars, Tensor) else no_grad_vars
    return gradients(outputs, inputs, grad_outputs, blocked)


def calc_gradient(
    outputs: Any, inputs: Any, grad_outputs: Any = None, no_grad_set: Any = None
) -> list[Any]:
    """`static.gradients`."""
    return gradients(outputs, inputs, grad_outputs, no_grad_set)
