"""Adds gradients to a Program, by the same walk that serves eager tensors."""

from collections.abc import Iterable
from typing import Any

from oarlock._autograd import walk
from oarlock._core import trees
from oarlock._core.parameter import Parameter
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph.builder import note_gradient
from oarlock._graph.program import default_main_program


def _values(items: Iterable[Any]) -> list[Tensor]:
    return [default_main_program().var(x) if isinstance(x, str) else x for x in items]


def gradients(
    targets: Any,
    inputs: Any,
    target_gradients: Any = None,
    no_grad_set: Iterable[Any] | None = None,
) -> list[Any]:
    """The gradient of `targets` for each input, or None. `x`'s can be fetched as `x.name@GRAD`."""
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
    parameter_list: Iterable[Any] | None = None,
    no_grad_set: Iterable[Any] | None = None,
    callbacks: Any = None,
    checkpoints: Any = None,
    distop_context: Any = None,
) -> list[tuple[Tensor, Any]]:
    """Pairs of a value and its gradient, which is None if `loss` does not depend on it.

    The default is Paddle's: the parameters, newest first, and then the other persistable values.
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
