"""Loops whose steps each give a nest of tensors."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from oarlock import _ops as ops
from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock._fused.loops import join_steps
from oarlock._graph.loop import while_loop
from oarlock._graph.values import Value
from oarlock.tensor._arguments import integer

# A tensor, or lists, tuples and dicts of them at any depth.
Nest: TypeAlias = Tensor | Sequence[Any] | Mapping[str, Any]


def keep_where(kept: Tensor, old: Any, new: Any) -> Any:
    """The nest `new`, but with the samples of `old` that the flags `kept` mark."""
    pairs = zip(trees.leaves(old), trees.leaves(new), strict=True)
    merged = [
        ops.where(ops.insert_axes(kept, tuple(range(kept.ndim, b.ndim))), a, b) for a, b in pairs
    ]
    return trees.with_leaves(new, merged)


def stack_steps(steps: list[Any]) -> Any:
    """One nest of tensors with time in front, for a nest from each step."""
    columns = zip(*map(trees.leaves, steps), strict=True)
    return trees.with_leaves(steps[0], list(map(join_steps, columns)))


def swap_time_and_batch(nest: Any) -> Any:
    return trees.map_leaves(lambda x: ops.swap_axes(x, 0, 1), nest)


def run_steps(step: Callable[[int, Any], tuple[Any, Any, Any]], carried: Any) -> tuple[Any, Any]:
    """Repeats `outputs, carried, again = step(t, carried)` for t = 0, 1, ... while `again`.

    Gives the stacked outputs and the last `carried`. From where only the graph knows `again`, the
    rounds are a loop in the graph.
    """
    steps: list[Any] = []
    again = True
    while not isinstance(again, Value) and again:
        outputs, carried, again = step(len(steps), carried)
        steps.append(outputs)
    if not isinstance(again, Value):
        return stack_steps(steps), carried

    def body(values: Any) -> tuple[Any, Any]:
        t, earlier, carried = values
        outputs, carried, again = step(integer(t), carried)
        pairs = zip(trees.leaves(earlier), trees.leaves(stack_steps([outputs])), strict=True)
        longer = [ops.concat(*pair, axis=0) for pair in pairs]
        return (t + 1, trees.with_leaves(earlier, longer), carried), again

    return while_loop(again, body, (len(steps), stack_steps(steps), carried))[1:]
