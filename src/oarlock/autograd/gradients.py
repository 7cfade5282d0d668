"""`paddle.grad` and `autograd.backward`.

Shared arguments:
    grad_outputs, grad_tensors: For each tensor that is differentiated, the gradient that flows into
        it, of its shape. None means ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from math import prod
from types import NoneType
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._autograd.listening import after_next_backward
from oarlock._core import trees
from oarlock._core.context import building, resolve
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported, Untransformable
from oarlock._graph.builder import note_gradient
from oarlock._graph.training import traced_training
from oarlock._typing import Tensors


def _tensors(items: Any, what: str) -> list[Tensor]:
    tensors = trees.as_list(items)
    if not tensors or not all(map(isinstance, tensors, repeat(Tensor))):
        raise AssertionError(f"{what} must be one or more tensors, got {items!r}")
    return tensors


def _seeds(grads: Any, outputs: list[Tensor]) -> list[Tensor | None]:
    count = len(outputs)
    seeds = [None] * count if grads is None else trees.as_list(grads) or [None] * count
    if len(seeds) != count or not all(map(isinstance, seeds, repeat((Tensor, NoneType)))):
        raise AssertionError(f"needs a tensor or None for each of {count} outputs, got {grads!r}")
    return list(map(_fitted, seeds, outputs))


def _fitted(seed: Tensor | None, y: Tensor) -> Tensor | None:
    """Paddle reads a seed's elements in order, so [1] serves for a 0-D output."""
    if seed is None or seed.ndim == y.ndim or differ(prod(seed._shape), prod(y._shape)):
        return seed
    return ops.reshape(seed, shape=y._shape)


def _stored(tensors: list[Any], seeds: list[Any] | None = None) -> list[Any]:
    """The tensors or their seeds, of which only the stored elements count for a sparse one."""
    if seeds is None:
        return [x._values if x.is_sparse() else x for x in tensors]
    pairs = zip(tensors, seeds, strict=True)
    return [x._values_from(g) if x.is_sparse() and g is not None else g for x, g in pairs]


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Tensors | set[Tensor] | None = None,
) -> list[Any]:
    """The gradient of the sum of `outputs` for each of `inputs`. No `.grad` changes.

    Args:
        outputs: The tensor or tensors to differentiate.
        inputs: The tensor or tensors to differentiate by, which need not be leaves.
        retain_graph: Whether to keep what is needed to differentiate `outputs` again. None follows
            `create_graph`.
        create_graph: Whether the results can be differentiated in turn, to any order.
        only_inputs: Must be True.
        allow_unused: Whether an input that `outputs` do not depend on gives None, rather than
            raising.
        no_grad_vars: Tensors through which no gradient flows.

    Returns:
        A list with a tensor of the shape of each input.

    Example:
        >>> x = paddle.to_tensor(2.0, stop_gradient=False)
        >>> (slope,) = paddle.grad(x**3, x, create_graph=True)
        >>> slope.item(), paddle.grad(slope, x)[0].item()
        (12.0, 12.0)
    """
    if not only_inputs:
        raise Unsupported("grad: only_inputs must be True")
    outputs, inputs = _tensors(outputs, "grad: outputs"), _tensors(inputs, "grad: inputs")
    note_gradient(stored := _stored(inputs))
    blocked = no_grad_vars if isinstance(no_grad_vars, set) else trees.as_list(no_grad_vars)
    retain = create_graph if retain_graph is None else retain_graph
    found = walk.gradients(
        _stored(outputs),
        stored,
        _stored(outputs, _seeds(grad_outputs, outputs)),
        retain_graph=retain or building(),
        create_graph=create_graph,
        blocked=() if no_grad_vars is None else list(blocked),
    )
    for index, g in enumerate(found):
        if g is None and not allow_unused:
            raise InvalidArgument(
                f"grad: the outputs must depend on input {index} (stop_gradient="
                f"{inputs[index].stop_gradient}); set allow_unused=True to get None for it"
            )
        if g is not None and create_graph and g._has_data:
            g.stop_gradient = False  # as in Paddle, even where it is a constant
    pairs: Any = zip(inputs, found, strict=True)
    return [x._with_values(g) if x.is_sparse() and g is not None else g for x, g in pairs]


def backward(
    tensors: Tensors,
    grad_tensors: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool = False,
) -> None:
    """Add the gradients of `tensors` to the `.grad` of the leaves that they depend on.

    Args:
        retain_graph: Whether to keep what is needed to differentiate them again.
    """
    tensors = _tensors(tensors, "backward: tensors")
    seeds = _stored(tensors, _seeds(grad_tensors, tensors))
    run_backward(_stored(tensors), seeds, retain_graph)


def run_backward(tensors: list[Tensor], seeds: list[Tensor | None], retain_graph: bool) -> None:
    """`backward`, for arguments that are checked."""
    training = traced_training()
    for x in tensors:
        if x._level:
            raise Untransformable(
                f"backward: inside {x._level.name} there is no .grad to add to; use paddle.grad "
                "or func.grad there, or call backward on the result"
            )
        if training is None and (not x._has_data or building()):
            resolve(x)._array()  # such a graph has no `.grad` to add to
    if training is not None:
        training.open_leaves(tensors)
    walk.backward(tensors, seeds, retain_graph)
    while after_next_backward:
        after_next_backward.pop(0)()
