"""Adds gradients to a Program, by the same walk that serves eager tensors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oarlock._autograd import walk
from oarlock._core import trees
from oarlock._core.parameter import Parameter
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.builder import note_gradient
from oarlock._graph.program import default_main_program
from oarlock._typing import Tensors


def _values(items: Iterable[Any]) -> list[Tensor]:
    return [default_main_program().var(x) if isinstance(x, str) else x for x in items]


def gradients(
    targets: Tensors,
    inputs: Tensor | str | Sequence[Tensor | str],
    target_gradients: Tensor | Sequence[Tensor | None] | None = None,
    no_grad_set: Iterable[Tensor | str] | None = None,
) -> list[Any]:
    """Add the gradients of `targets` to the Program.

    Args:
        targets: A value, or a list of them, whose gradients add up.
        inputs: The values to differentiate by, or their names.
        target_gradients: The gradient to start from for each target, in place of ones.

    Returns:
        A list with the gradient for each input, or None if the targets do not depend on it. That of
        `x` can also be fetched by the name `f"{x.name}@GRAD"`.
    """
    inputs = _values(trees.as_list(inputs))
    if not all(isinstance(x, Tensor) for x in inputs):
        raise TypeError(f"gradients: inputs must be values or their names, got {inputs}")
    seeds = None if target_gradients is None else trees.as_list(target_gradients)
    note_gradient(inputs)
    blocked = _values(no_grad_set or ())
    found = walk.gradients(
        trees.as_list(targets), inputs, seeds, create_graph=True, blocked=blocked
    )
    for x, g in zip(inputs, found, strict=True):
        if g is not None:
            g.name = f"{x.name}@GRAD"
    return found


def append_backward(
    loss: Tensor,
    parameter_list: Iterable[Tensor | str] | None = None,
    no_grad_set: Iterable[Tensor | str] | None = None,
    callbacks: Sequence[Callable[..., Any]] | None = None,
    checkpoints: Sequence[Tensor | str] | None = None,
    distop_context: object = None,
) -> list[tuple[Tensor, Any]]:
    """Add the gradients of `loss` to the Program.

    Args:
        parameter_list: The values to differentiate by, or their names. The default is Paddle's: the
            parameters, newest first, and then the other persistable values.
        callbacks, checkpoints, distop_context: Not supported: giving it raises.

    Returns:
        Pairs of a value and its gradient, which is None if `loss` does not depend on it.
    """
    if callbacks or checkpoints or distop_context:
        raise Unsupported("append_backward: callbacks, checkpoints and distop_context must be None")
    program = default_main_program()
    if parameter_list is None:
        others = (x for x in program.list_vars() if x.persistable and not isinstance(x, Parameter))
        parameter_list = [*reversed(program.all_parameters()), *others]
    parameters = _values(parameter_list)
    # The feeds' gradients are named too, so that they can be fetched. Unfetched, they cost nothing.
    feeds = [
        x for x in program.list_vars() if x._name in program.feeds and x not in set(parameters)
    ]
    found = gradients(loss, [*parameters, *feeds], no_grad_set=no_grad_set)
    return list(zip(parameters, found, strict=False))
