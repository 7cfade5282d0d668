"""Runs a graph: on arrays, or as ops in the present mode."""

from collections.abc import Sequence
from typing import Any

from oarlock._core.errors import Tagged
from oarlock._core.state import resolve
from oarlock._core.tensor import Tensor
from oarlock._graph.ir import Graph, Var, substitute
from oarlock._kernels.arrays import Array


def run(graph: Graph, arrays: Sequence[Array]) -> list[Array]:
    """The outputs for these inputs. They may share memory with the inputs and with each other."""
    env: dict[Any, Array] = {None: None, **dict(zip(graph.inputs, arrays, strict=True))}
    last_reader: dict[Var, Any] = {var: step for step in graph.instructions for var in step.reads()}
    last_reader.update(dict.fromkeys(graph.outputs))
    for step in graph.instructions:
        attrs = (
            substitute(step.attrs, Var, lambda var: env[var].item())
            if step.operands
            else step.attrs
        )
        try:
            result = step.op.compute([env[var] for var in step.inputs], attrs)
        except Tagged as error:
            raise type(error)(f"{error.args[0]} (added at {step.line})") from None
        env.update(zip(step.outputs, result if step.several else [result], strict=True))
        for var in step.reads():
            if last_reader[var] is step:
                env.pop(var, None)
    return [env[var] for var in graph.outputs]


def replay(graph: Graph, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
    """Call the graph's ops anew, so that they reach the tape or the graph now being built."""
    env: dict[Any, Tensor] = dict(zip(graph.inputs, map(resolve, inputs), strict=True))
    for step in graph.instructions:
        values = [
            None if var is None else env[var] if tracked else resolve(env[var])._alias()
            for var, tracked in zip(step.inputs, step.tracked, strict=True)
        ]
        attrs = (
            substitute(step.attrs, Var, lambda var: env[var]._number())
            if step.operands
            else step.attrs
        )
        result = step.op.call(*values, **attrs)
        env.update(zip(step.outputs, result if step.several else [result], strict=True))
    return tuple(env[var] for var in graph.outputs)
