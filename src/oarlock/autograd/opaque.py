"""A function with a gradient of the user's own, inside `vmap` or forward mode.

Its ops say nothing of its derivatives, and it may read values. So it is one op, which runs on plain
tensors: `vmap` loops over it, and forward mode transposes its gradient.
"""

from collections.abc import Callable
from typing import Any

from oarlock._core import trees
from oarlock._core.context import building, recording
from oarlock._core.random import default_generator
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Untransformable


def _tensors_in(tree: Any) -> list[Tensor]:
    return [x for x in trees.leaves(tree) if isinstance(x, Tensor)]


def _with_tensors(tree: Any, tensors: Any) -> Any:
    new = iter(tensors)
    return trees.map_leaves(lambda x: next(new) if isinstance(x, Tensor) else x, tree)


def as_one_op(
    name: str, apply: Callable[..., Any], forward: Callable[..., Any], args: Any, kwargs: Any
) -> Any:
    """`apply(*args, **kwargs)`. In a graph, `forward` tells the shapes of the results."""
    from oarlock._graph.python_calls import call_python  # it loads the passes and the plans

    outline: Any = None
    specs: list[Spec] = []
    if building():
        with recording(False):
            outline = forward(*args, **kwargs)
        specs = [
            Spec([n if known(n) else -1 for n in y._shape], y._dtype) for y in _tensors_in(outline)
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
        return tuple(_tensors_in(outline))

    results = call_python(*_tensors_in((args, kwargs)), function=run, results=specs)
    return _with_tensors(outline, results)
