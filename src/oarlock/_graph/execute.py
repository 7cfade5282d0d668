"""Runs a graph: on arrays, or as ops in the present mode."""

from collections.abc import Sequence
from typing import Any

from oarlock._core.errors import Tagged
from oarlock._core.state import resolve, using
from oarlock._core.tape import Node
from oarlock._core.tensor import Tensor
from oarlock._graph.builder import current_builder
from oarlock._graph.ir import Graph, Instruction, Var, substitute
from oarlock._kernels.arrays import Array


def run(graph: Graph, arrays: Sequence[Array]) -> list[Array]:
    """The outputs for these inputs, which stay as they are. Every graph runs through here.

    Only an output that a view op makes can share memory with an input or with another output, and
    `Graph.unshared` rules that out too. Callers keep their Graph, since plans are cached on it.
    """
    if "interpreter" not in graph.cache:
        graph.cache["interpreter"] = _Interpreter(graph)
    return graph.cache["interpreter"].run(arrays)


class _Interpreter:
    """One kernel after another, with each array dropped after its last reader."""

    def __init__(self, graph: Graph) -> None:
        self.inputs = graph.inputs
        last = {var: step for step in graph.instructions for var in (*step.outputs, *step.reads())}
        for var in graph.outputs:
            last.pop(var, None)
        self.steps: dict[Instruction, list[Var]] = {step: [] for step in graph.instructions}
        for var, step in last.items():
            self.steps[step].append(var)
        taken = set(graph.inputs)
        taken.update(s.outputs[0] for s in self.steps if s.shares() and s.op.put_back is None)
        self.outputs = []
        for var in graph.outputs:
            self.outputs.append((var, var in taken))
            taken.add(var)

    def run(self, arrays: Sequence[Array]) -> list[Array]:
        env: dict[Any, Array] = dict(zip(self.inputs, arrays, strict=True))
        env[None] = None
        for step, finished in self.steps.items():
            attrs = step.attrs
            if step.operands:
                attrs = substitute(attrs, Var, lambda var: env[var].item())
            try:
                result = step.op.compute([env[var] for var in step.inputs], attrs)
            except Tagged as error:
                raise type(error)(f"{error.args[0]} (added at {step.line})") from None
            if step.several:
                env.update(zip(step.outputs, result, strict=True))
            else:
                env[step.outputs[0]] = result
            for var in finished:
                del env[var]
        return [env[var].copy("K") if shared else env[var] for var, shared in self.outputs]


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
