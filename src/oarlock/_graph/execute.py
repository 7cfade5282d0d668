"""Runs a graph: on arrays, or as ops in the present mode."""

import collections
from collections.abc import Sequence
from typing import Any

from oarlock._core import observing, placement, places
from oarlock._core.state import resolve, using
from oarlock._core.tape import Node
from oarlock._core.tensor import Tensor
from oarlock._graph.builder import current_builder
from oarlock._graph.interpreter import compute_observed, interpret
from oarlock._graph.ir import Graph, Var, substitute
from oarlock._graph.passes import optimized
from oarlock._graph.passes.outputs import with_own_outputs
from oarlock._graph.plan import Plan
from oarlock._kernels.arrays import Array
from oarlock._kernels.native import lib

MOST_PLANS = 16  # for one graph


def run(graph: Graph, arrays: Sequence[Array]) -> list[Array]:
    """The outputs for these inputs, which stay as they are. Every graph runs through here.

    Only an output that a view op makes can share memory with an input or with another output, and
    `Graph.unshared` rules that out too. Callers keep their Graph, since plans are cached on it.
    """
    if observing.observers:
        return interpret(with_own_outputs(graph, graph), arrays, compute_observed)
    if (runner := graph.cache.get("runner")) is None:
        with places.placed_on(places.CPU):  # constants are folded on the host, for any device
            runner = graph.cache["runner"] = _Runner(optimized(graph))
    return runner.run(list(arrays))


class _Runner:
    """Interprets a graph, and makes a plan for input layouts that it meets a second time."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.met: collections.deque[bytes] = collections.deque(maxlen=2 * MOST_PLANS)
        self.plans: dict[bytes, Plan] = {}

    def run(self, arrays: list[Array]) -> list[Array]:
        layouts = lib.layouts(arrays)  # None where the native kernels cannot serve
        if not arrays and places.current_place().is_gpu_place():
            layouts = None
        if (plan := self.plans.get(layouts)) is not None:
            return plan.run(arrays)
        if layouts is None or layouts not in tuple(self.met):
            self.met.append(layouts)
            return interpret(self.graph, arrays)
        plan = Plan(self.graph)
        outputs = plan.record(arrays)
        lib.drop_idle_buffers()  # the plan has an arena in their place
        # A new dict, since other threads may be reading this one.
        self.plans = dict([*self.plans.items(), (layouts, plan)][-MOST_PLANS:])
        return outputs


placement.follow_arguments(_Runner, "run", arrays=lambda _, arrays: arrays)


def replay(graph: Graph, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
    """Call the graph's ops anew, so that they reach the tape or the graph now being built."""
    builder = current_builder()
    env: dict[Any, Tensor] = {}

    def bind(variables: Sequence[Var], values: Sequence[Tensor]) -> None:
        for var, x in zip(variables, values, strict=True):
            env[var] = _hooked(x, var.hooks) if var.hooks and x._node is not None else x

    with using(builder):  # amp has had its say already
        bind(graph.inputs, [resolve(x) for x in inputs])
        for step in graph.instructions:
            values = tuple(
                None if var is None else env[var] if tracked else env[var]._alias()
                for var, tracked in zip(step.inputs, step.tracked, strict=True)
            )
            attrs = step.attrs
            if step.operands:
                attrs = substitute(attrs, Var, lambda var: env[var]._number())
            if builder is None:
                result = step.op.run(values, attrs)
            else:
                result = builder.apply(step.op, values, attrs, step.line)
            bind(step.outputs, result if step.several else [result])
    outputs = enumerate(map(env.__getitem__, graph.outputs))
    return tuple(y._alias() if index in graph.constant else y for index, y in outputs)


def _hooked(x: Tensor, hooks: dict[int, Any]) -> Tensor:
    x = x._alias(Node("hook", x._data, [(x._node, lambda g: g, ())]))
    for hook in hooks.values():
        x.register_hook(hook)
    return x
