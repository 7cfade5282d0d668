"""Runs a graph as it stands, one kernel after another."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oarlock._core import observing
from oarlock._core.errors import Tagged
from oarlock._graph.ir import Graph, Instruction, Var, substitute
from oarlock._kernels.arrays import Array

Arrays = dict[Any, Array]  # by variable


def schedule(graph: Graph) -> dict[Instruction, list[Var]]:
    """Each instruction, with the variables that nothing needs after it."""
    if "schedule" not in graph.cache:
        last = {var: step for step in graph.instructions for var in (*step.outputs, *step.reads())}
        for var in graph.outputs:
            last.pop(var, None)
        steps: dict[Instruction, list[Var]] = {step: [] for step in graph.instructions}
        for var, step in last.items():
            steps[step].append(var)
        graph.cache["schedule"] = steps
    return graph.cache["schedule"]


def attrs_of(step: Instruction, env: Arrays) -> dict[str, Any]:
    return substitute(step.attrs, Var, lambda var: env[var].item()) if step.operands else step.attrs


def located(error: Exception, step: Instruction) -> Exception:
    """`error`, also naming the user's line, unless an instruction inside has done so."""
    message = error.args[0]
    return error if "(added at " in message else type(error)(f"{message} (added at {step.line})")


def compute(step: Instruction, env: Arrays) -> Iterable[Array]:
    """The results of one instruction."""
    try:
        result = step.op.compute([env[var] for var in step.inputs], attrs_of(step, env))
    except Tagged as error:
        raise located(error, step) from None
    return result if step.several else (result,)


def compute_observed(step: Instruction, env: Arrays) -> Iterable[Array]:
    """See Note [Observers]."""
    with observing.as_one_op():
        results = list(compute(step, env))
    inputs = [env[var] for var in step.inputs if var is not None]
    observing.announce(observing.Event(step.op, inputs, step.attrs, results, step.line))
    return results


def interpret(
    graph: Graph, arrays: Sequence[Array], compute: Callable[..., Iterable[Array]] = compute
) -> list[Array]:
    """The outputs, which may be the inputs themselves or views of them."""
    env: Arrays = dict(zip(graph.inputs, arrays, strict=True))
    env[None] = None
    for step, finished in schedule(graph).items():
        env.update(zip(step.outputs, compute(step, env), strict=True))
        for var in finished:
            del env[var]
    return [env[var] for var in graph.outputs]
