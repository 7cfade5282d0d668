"""What a run is fed, as the arrays that its graph takes.

Paddle does not hold a feed to its declared shape, and programs rely on that. A graph's ops are
built for shapes, so a feed of another shape goes as it is through the elementwise ops that read it.
Any other op gets it in the declared shape, if the two differ only by last axes of size 1.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._core.sizes import differ, known
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph import execute, interpreter
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock.static import sequences


def fed(name: str, var: Var, feed: dict[str, Any]) -> Array:
    """The array for the input `name`."""
    if name not in feed and name.endswith(sequences.SUFFIX):
        return _lengths(name.removesuffix(sequences.SUFFIX), feed)
    if name not in feed:
        raise InvalidArgument(f"Executor.run: needs a feed for {name!r}, got {list(feed)}")
    value = feed[name].tensor if isinstance(feed[name], DenseTensor) else feed[name]
    array = value._data if isinstance(value, Tensor) else np.asarray(value)
    if array.dtype == np.uint16 and var.dtype.name == "bfloat16":
        array = array.view(var.dtype)
    elif not hasattr(value, "dtype"):  # Python numbers have no type of their own
        array = array.astype(var.dtype, casting="same_kind")
    if array.dtype != var.dtype:
        raise InvalidArgument(_misfit(name, var, array))
    return array


def _misfit(name: str, var: Var, array: Array) -> str:
    shape = [size if known(size) else -1 for size in var.shape]
    return (
        f"Executor.run: the feed {name!r} must be {var.dtype}{shape}, "
        f"got {array.dtype}{list(array.shape)}"
    )


def _lengths(name: str, feed: dict[str, Any]) -> Array:
    value = feed.get(name)
    levels = value.recursive_sequence_lengths() if isinstance(value, DenseTensor) else []
    if len(levels) != 1 or sum(levels[0]) != value.shape()[0]:  # type: ignore[union-attr]
        raise InvalidArgument(
            f"Executor.run: the feed {name!r} needs one level of lengths that add up to its rows, "
            f"from base.create_lod_tensor; got {levels}"
        )
    return np.array(levels[0], "int64")


def run(graph: Graph, names: Sequence[str], arrays: Sequence[Array]) -> list[Array]:
    """Run `graph`, whose leading inputs are the feeds of these names."""
    feeds = list(zip(names, graph.inputs, arrays, strict=False))
    odd = frozenset(var for _, var, array in feeds if differ(array.shape, var.shape))
    if not odd:
        return execute.run(graph, arrays)
    if (key := ("odd feeds", odd)) not in graph.cache:
        graph.cache[key] = _split(graph, odd)
    first, rest = graph.cache[key]
    env = dict(zip(graph.inputs, arrays, strict=True))
    for step in first:
        env.update(zip(step.outputs, interpreter.compute(step, env), strict=True))
    inputs = [_declared_shape(env[var], var) for var in rest.inputs]
    if any(x is None for x in inputs):
        raise InvalidArgument(next(_misfit(*each) for each in feeds if each[1] in odd))
    env.update(zip(rest.outputs, execute.run(rest, inputs), strict=True))
    return [env[var] for var in graph.outputs]


def _split(graph: Graph, odd: frozenset[Var]) -> tuple[list[Instruction], Graph]:
    """The steps that work for any shape of the `odd` inputs, and the graph of all others."""
    first, at_hand, reached = [], set(graph.inputs), set(odd)
    for step in graph.instructions:
        is_number = at_hand.issuperset(step.reads()) and not any(v.shape for v in step.outputs)
        is_number &= not step.reads() or (_any_shape(step) and reached.isdisjoint(step.reads()))
        if is_number and not step.op.impure:
            at_hand.update(step.outputs)
            first.append(step)
        elif _any_shape(step) and at_hand.issuperset(step.reads()) and reached & {*step.reads()}:
            at_hand.update(step.outputs)
            reached.update(step.outputs)
            first.append(step)
    steps = [step for step in graph.instructions if at_hand.isdisjoint(step.outputs)]
    rest = Graph([], steps, [var for var in graph.outputs if var not in at_hand])
    rest.inputs = list(dict.fromkeys(v for step in steps for v in step.reads() if v in at_hand))
    return first, rest


def _any_shape(step: Instruction) -> bool:
    return step.op.elementwise or step.op in (ops.convert.op, ops.copy.op)


def _declared_shape(array: Array, var: Var) -> Array | None:
    padded = (*array.shape, *[1] * var.ndim)
    shape = padded[: var.ndim]
    fits = not differ(shape, var.shape) and all(size == 1 for size in padded[var.ndim :])
    return array.reshape(shape) if fits else None
