"""A function with a gradient of the user's own, inside `vmap` or forward mode.

Its ops say nothing of its derivatives, and it may read values. So it is one op, which runs on plain
tensors: `vmap` loops over it, and forward mode transposes its gradient.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._core import tape, trees
from oarlock._core.context import building, levels, recording
from oarlock._core.random import default_generator
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Untransformable


def tensors_in(tree: Any) -> list[Tensor]:
    return [x for x in trees.leaves(tree) if isinstance(x, Tensor)]


def _with_tensors(tree: Any, tensors: Any) -> Any:
    new = iter(tensors)
    return trees.map_leaves(lambda x: next(new) if isinstance(x, Tensor) else x, tree)


def _check_transposable(name: str, inputs: Sequence[Tensor], outputs: Sequence[Tensor]) -> None:
    """A gradient that left the tape would read as a derivative of zero."""
    outputs = [y for y in outputs if y._node]
    seeds = [ops.ones_like(y)._alias(tape.leaf(y._data)) for y in outputs]
    for g in walk.gradients(outputs, [x for x in inputs if x._node], seeds, create_graph=True):
        if g is not None and not walk.between([g], seeds) and g._array().any():
            raise Untransformable(
                f"{name}: forward mode needs a backward that computes with tensors, not with "
                "NumPy or detach(); use vjp or jacrev"
            )


def as_one_op(
    name: str, apply: Callable[..., Any], forward: Callable[..., Any], args: Any, kwargs: Any
) -> Any:
    """`apply(*args, **kwargs)`. In a graph, `forward` tells the shapes of the results."""
    from oarlock._graph.python_calls import call_python  # it loads the passes and the plans

    outline: Any = None
    transposes = any(level.differentiates for level in levels())
    specs: list[Spec] = []
    if building():
        with recording(False):
            outline = forward(*args, **kwargs)
        specs = [
            Spec([n if known(n) else -1 for n in y._shape], y._dtype) for y in tensors_in(outline)
        ]

    def run(*tensors: Tensor) -> tuple[Tensor, ...]:
        nonlocal outline
        given, named = _with_tensors((args, kwargs), tensors)
        before = default_generator.get_state()
        outline = apply(*given, **named)
        if default_generator.get_state() != before:  # it runs again for its gradient
            raise Untransformable(
                f"{name}: under vmap or forward mode a PyLayer must not draw random numbers; "
                "draw them outside, and pass them in"
            )
        results = tuple(tensors_in(outline))
        if transposes and any(y._node for y in results):
            _check_transposable(name, tensors, results)
        return results

    results = call_python(*tensors_in((args, kwargs)), function=run, results=specs)
    return _with_tensors(outline, results)
