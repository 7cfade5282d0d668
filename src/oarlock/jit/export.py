"""The graph of a function or a Layer for given InputSpecs: what a saved model is made from."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oarlock._core import dtypes, trees
from oarlock._core.context import recording, using
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph
from oarlock.jit.results import Slot, map_within
from oarlock.jit.static_function import StaticFunction
from oarlock.jit.trace import trace
from oarlock.nn.layer.layers import Layer
from oarlock.static.input_spec import InputSpec


@dataclass
class Exported:
    """A graph that `_graph.function.call` can run and differentiate.

    Its inputs are `inputs` and then `state`. Its outputs are the results and then the new values
    of the inputs at the places `updates`.
    """

    graph: Graph
    inputs: list[InputSpec]  # each with a name
    state: dict[str, Tensor]  # parameters, buffers and other captured tensors, by `.name`
    results: Any  # the structure that the function returns, with each output's place as a Slot
    updates: list[int]


def export(target: Any, input_spec: Sequence[Any] | None = None) -> Exported:
    """Trace a function or a Layer, in the mode that it is in. A size of -1 stays unknown.

    Without `input_spec`, it is the one given to `to_static`, or else that of the latest trace.
    """
    static = target.forward if isinstance(target, Layer) else target
    arguments: Any = None if input_spec is None else (input_spec, {})
    if arguments is None and isinstance(static, StaticFunction):
        arguments = static.last_arguments if static.input_spec is None else (static.input_spec, {})
    if arguments is None:
        raise InvalidArgument("jit.save: needs an input_spec, or a to_static function that has run")
    specs: list[InputSpec] = []
    tensors: list[Tensor] = []
    scratch = Builder()

    def placeholder(item: Any) -> Any:
        if not isinstance(item, InputSpec | Tensor):
            return item
        name = item.name if isinstance(item, InputSpec) else None
        specs.append(InputSpec(item.shape, item.dtype, name or f"x{len(specs)}"))
        sizes = [None if size == -1 else size for size in specs[-1].shape]
        dtype = dtypes.to_numpy(item.dtype)
        tensors.append(x := scratch.computed_input(sizes, dtype, dtypes.is_inexact(dtype)))
        return x

    with using(None), recording(True):
        made = trace(target, trees.map_leaves(placeholder, arguments), tensors, strict=True)
    made.watch.restore()
    graph, outputs = made.graph, []
    variables = [*graph.inputs, *graph.outputs]

    def numbered(slot: Slot) -> Slot:
        outputs.append(slot.index)
        return Slot(len(outputs) - 1, slot.is_list)

    results = map_within(numbered, Slot, made.result)
    outputs += [len(graph.inputs) + write.new for write in made.writes]
    constant = [at for at, i in enumerate(outputs) if i - len(graph.inputs) in graph.constant]
    chosen = [variables[index] for index in outputs]
    graph = Graph(graph.inputs, graph.instructions, chosen, frozenset(constant)).pruned().unshared()
    state: dict[str, Tensor] = {}
    for x in made.captured:
        names = itertools.chain([x.name], (f"{x.name}_{n}" for n in itertools.count(1)))
        state[next(name for name in names if name not in state)] = x
    return Exported(graph, specs, state, results, [write.target for write in made.writes])
