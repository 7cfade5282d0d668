"""The graph of a function or a Layer for given InputSpecs: what a saved model is made from."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from oarlock._core import dtypes
from oarlock._core.context import recording, using
from oarlock._core.tensor import Tensor
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph
from oarlock.jit import arguments, specs, tracing
from oarlock.jit.results import Slot
from oarlock.nn.layer.layers import Layer
from oarlock.static.input_spec import InputSpec


@dataclass
class Exported:
    """A graph that `_graph.function.call` can run and differentiate.

    Its inputs are `inputs` and then `state`. Its outputs are the results and then the new values
    of the inputs at the places `updates`. Inputs and results are in Paddle's order.
    """

    graph: Graph
    inputs: list[InputSpec]  # each with a name
    state: dict[str, Tensor]  # parameters, buffers and other captured tensors, by `.name`
    updates: list[int]


def _unused(name: str, taken: Collection[str]) -> str:
    names = itertools.chain([name], (f"{name}_{n}" for n in itertools.count(1)))
    return next(name for name in names if name not in taken)


def _placeholders(target: Any, given: tracing.Given) -> tuple[Any, dict[int, InputSpec]]:
    """The arguments with a value for each InputSpec or tensor, and by id those values' specs."""
    scratch, described = Builder(), {}

    def placeholder(item: Any) -> Any:
        if not isinstance(item, InputSpec | Tensor):
            return item
        sizes, dtype = [None if n == -1 else n for n in item.shape], dtypes.to_numpy(item.dtype)
        x = scratch.computed_input(sizes, dtype, dtypes.is_inexact(dtype))
        described[id(x)] = InputSpec(
            sizes, dtype, item.name if isinstance(item, InputSpec) else None
        )
        return x

    args, kwargs = given = arguments.map_leaves(placeholder, given)
    names = specs.argument_names(target.forward if isinstance(target, Layer) else target)
    ordered = {}
    for argument, value in [*zip(names, args, strict=False), *sorted(kwargs.items())]:
        for name, x in specs.by_key(value, arguments.is_nest, argument):
            if (spec := described.get(id(x))) is not None:
                spec.name = spec.name or _unused(name, [str(y.name) for y in described.values()])
                ordered[id(x)] = spec
    return given, ordered


def export(target: Any, args: Sequence[Any], kwargs: dict[str, Any] | None = None) -> Exported:
    """Trace a function or a Layer, in the mode that it is in. A size of -1 stays unknown."""
    given, inputs = _placeholders(target, (tuple(args), kwargs or {}))
    with using(None), recording(True):
        made = tracing.for_export(target, given)
    graph, count = made.graph, len(made.graph.inputs)
    traced_order = [id(x) for x in arguments.leaves(given) if id(x) in inputs]
    order = [*map(traced_order.index, inputs), *range(len(inputs), count)]
    slots = specs.by_key(made.result, lambda x: not isinstance(x, Slot))
    outputs = [x.index for _, x in slots if type(x) is Slot]
    outputs += [count + write.new for write in made.writes]
    variables = [*graph.inputs, *graph.outputs]
    graph = Graph(
        [variables[at] for at in order],
        graph.instructions,
        [variables[at] for at in outputs],
        frozenset(at for at, index in enumerate(outputs) if index - count in graph.constant),
    )
    state: dict[str, Tensor] = {}
    for x in made.captured:
        state[_unused(x.name, state)] = x
    updates = [order.index(write.target) for write in made.writes]
    return Exported(graph.pruned().unshared(), list(inputs.values()), state, updates)
