"""A graph as several calls in turn, so that the tape shows how its results depend on each other.

One call is one entry on the tape, and a gradient that passes from one result to another stays
inside it. `paddle.grad` and hooks, which may ask about the earlier result, would miss it.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from oarlock._core.tensor import Tensor
from oarlock._graph import function
from oarlock._graph.ir import Graph, Instruction, Var


class Stage(NamedTuple):
    graph: Graph
    gives: list[Var]  # of the whole graph; the stage's outputs may be copies of them


def cut(graph: Graph) -> list[Stage]:
    """A new stage begins where a step would pass a gradient to a result that this stage made."""
    results = {y for at, y in enumerate(graph.outputs) if at not in graph.constant}
    groups: list[list[Instruction]] = [[]]
    fresh: set[Var] = set()  # the results of the whole graph that the last group makes
    for step in graph.instructions:
        if not fresh.isdisjoint(itertools.compress(step.inputs, step.tracked)):
            groups.append([])
            fresh.clear()
        groups[-1].append(step)
        fresh.update(results.intersection(step.outputs))
    stages, wanted = [], set(graph.outputs)
    for steps in reversed(groups):
        made = dict.fromkeys(y for step in steps for y in step.outputs)
        inputs = dict.fromkeys(x for step in steps for x in step.reads() if x not in made)
        gives = [y for y in made if y in wanted]
        stages.append(Stage(Graph([*inputs], steps, gives).unshared(), gives))
        wanted.update(inputs)
    return stages[::-1]


def call(graph: Graph, stages: Sequence[Stage], inputs: Sequence[Tensor]) -> list[Tensor]:
    """What `function.call(graph, inputs)` gives, by the stages of `cut(graph)`."""
    values = dict(zip(graph.inputs, inputs, strict=True))
    for part, gives in stages:
        outputs = function.call(part, [values[x] for x in part.inputs])
        values.update(zip(gives, outputs, strict=True))
    outputs = [values[y] for y in graph.outputs]
    return [y._alias() if at in graph.constant else y for at, y in enumerate(outputs)]
