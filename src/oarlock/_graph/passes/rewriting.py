"""What the passes share: replacing instructions, and the two ops that only they make."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec
from oarlock._core.state import recording, using
from oarlock._graph.builder import Builder
from oarlock._graph.interpreter import interpret
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of, substitute
from oarlock._kernels.arrays import Array, Kernel
from oarlock._kernels.native import preferred

# New instructions, and the variables that stand for the old instruction's results.
Replacement = tuple[Sequence[Instruction], Sequence[Var]]


def _renamed(step: Instruction, names: dict[Any, Var]) -> Instruction:
    if names.keys().isdisjoint(step.reads()):
        return step
    return replace(
        step,
        inputs=tuple(names.get(var, var) for var in step.inputs),
        attrs=substitute(step.attrs, Var, lambda v: names.get(v, v))
        if step.operands
        else step.attrs,
        operands=tuple(names.get(var, var) for var in step.operands),
    )


def rewritten(graph: Graph, rule: Callable[[Instruction], Replacement | None]) -> Graph:
    """Offers each instruction to `rule`, in order, with earlier replacements applied to it."""
    names: dict[Any, Var] = {}
    steps: list[Instruction] = []
    for step in graph.instructions:
        step = _renamed(step, names)
        if (replacement := rule(step)) is None:
            steps.append(step)
        else:
            steps += replacement[0]
            pairs = zip(step.outputs, replacement[1], strict=True)
            names.update(pair for pair in pairs if pair[0] is not pair[1])
    return Graph(graph.inputs, steps, [names.get(var, var) for var in graph.outputs])


def traced(function: Callable[..., Any], inputs: Sequence[Var | None], like: Instruction) -> Any:
    """The `Replacement` that `function(*inputs, **like.attrs)` builds."""
    builder, given = Builder(), [var for var in (*inputs, *like.operands) if var is not None]
    values = {var: builder.input(sizes_of(var), var.dtype) for var in given}
    with using(builder), recording(False):
        attrs = substitute(like.attrs, Var, lambda var: values[var]._number())
        out = function(*[None if var is None else values[var] for var in inputs], **attrs)
        results = [builder.resolve(y)._data for y in (out if type(out) is tuple else (out,))]
    names: dict[Any, Var] = {x._data: var for var, x in values.items()}
    steps = [replace(_renamed(step, names), line=like.line) for step in builder.instructions]
    return steps, [names.get(var, var) for var in results]


def read_counts(graph: Graph) -> Counter[Var]:
    """How often each variable is read, as an output too."""
    return Counter([*graph.outputs, *(var for step in graph.instructions for var in step.reads())])


def is_pure(step: Instruction) -> bool:
    return not (step.op.impure or step.op.effects or step.graphs())


@op(lambda *, value: value, kernel_checks=True)
def literal(*, value: Array) -> Spec:
    """`value` itself, which nothing may write to."""
    return Spec(value.shape, value.dtype)


@op(
    preferred(lambda *arrays, body, driver: driver(*arrays))(
        lambda *arrays, body, driver: interpret(body, arrays)
    ),
    kernel_checks=True,
)
def bundle(*inputs: Spec, body: Graph, driver: Kernel) -> tuple[Spec, ...]:
    """The outputs of `body`, from one launch unless `driver` declines."""
    return tuple(body.outputs)


def bundled(body: Graph, driver: Kernel) -> Instruction:
    attrs, line = {"body": body, "driver": driver}, body.instructions[0].line
    return Instruction(
        bundle.op, tuple(body.inputs), attrs, (), tuple(body.outputs), True, (), line
    )
