"""Runs a graph as it stands, one kernel after another."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.backend import HOST
from oarlock._core.calls import named
from oarlock._core.context import watchers
from oarlock._core.lines import blamed_on
from oarlock._core.watching import Event, Work, is_watched, watched
from oarlock._errors import NotFinite, Refused, Tagged
from oarlock._graph.ir import Graph, Instruction, Var, substitute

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
    """The attributes, with its number in the place of each variable."""
    return substitute(step.attrs, Var, lambda var: env[var].item()) if step.operands else step.attrs


def located(error: Exception, step: Instruction) -> Exception:
    """`error`, naming the user's call and line, unless an instruction inside has done so."""
    message = error.args[0]
    if "(added at " in message or isinstance(error, NotFinite):
        return error
    message = named(message, step.caller) if step.caller and isinstance(error, Refused) else message
    return type(error)(f"{message} (added at {step.line})")


def driver_of(step: Instruction, arrays: list[Array]) -> Any:
    """What computes `step` by native launches and views alone, if anything. It may decline."""
    return HOST.drivers.find(step.op.name, arrays) or (step.op.put_back and step.op.kernel)


def launch(step: Instruction, arrays: list[Array], run: Callable[[], Any]) -> Any:
    """`run()`, which gives the results of `step`, before the eyes of the watchers."""
    event = Event(Work.LAUNCH, step.title(), step.op, arrays, step.attrs, step.line)
    with blamed_on(step.line):
        return watched(event, run)


def compute(step: Instruction, env: Arrays) -> Iterable[Array]:
    """The results of one instruction."""
    arrays, attrs = [env[var] for var in step.inputs], attrs_of(step, env)
    try:
        if not watchers or not is_watched():
            result = step.op.compute(arrays, attrs)
        else:
            result = launch(step, arrays, lambda: step.op.compute(arrays, attrs))
    except Tagged as error:
        raise located(error, step) from None
    return result if step.several else (result,)


def interpret(graph: Graph, arrays: Sequence[Array], compute: Any = compute) -> list[Array]:
    """The outputs, which may be the inputs themselves or views of them."""
    env: Arrays = dict(zip(graph.inputs, arrays, strict=True))
    env[None] = None
    for step, finished in schedule(graph).items():
        env.update(zip(step.outputs, compute(step, env), strict=True))
        for var in finished:
            del env[var]
    return [env[var] for var in graph.outputs]


def interpret_in_arena(graph: Graph, arrays: Sequence[Array]) -> list[Array]:
    """`interpret`, with all but the outputs in memory that the next run reuses, at any size."""
    if "leaving" not in graph.cache:  # the instructions that make the memory of an output
        kept, steps = set(graph.outputs), set()
        for step in reversed(graph.instructions):
            if not kept.isdisjoint(step.outputs):
                steps.add(step)
                kept.add(step.shares())  # type: ignore[arg-type]
        graph.cache["leaving"] = steps
    leaving = graph.cache["leaving"]

    def placed(step: Instruction, env: Arrays) -> Iterable[Array]:
        return lib.lasting(lambda: compute(step, env)) if step in leaving else compute(step, env)

    return lib.in_arena(lambda: interpret(graph, arrays, placed))
