"""What the passes share: replacing instructions, and the ops that only they deal in."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from oarlock._backends.arrays import Array, Kernel
from oarlock._backends.native.weights import Weight
from oarlock._core.context import recording, unseen, using
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec
from oarlock._graph.builder import Builder
from oarlock._graph.interpreter import interpret
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of, substitute

# New instructions, and the variables that stand for the old instruction's results.
Replacement = tuple[Sequence[Instruction], Sequence[Var]]


def renamed(step: Instruction, names: dict[Any, Var]) -> Instruction:
    """`step`, reading the variables that `names` gives in the place of its own."""
    if names.keys().isdisjoint(step.reads()):
        return step
    attrs = substitute(step.attrs, Var, lambda v: names.get(v, v)) if step.operands else step.attrs
    return replace(
        step,
        inputs=tuple(names.get(var, var) for var in step.inputs),
        attrs=attrs,
        operands=tuple(names.get(var, var) for var in step.operands),
    )


def rewritten(
    graph: Graph, rule: Callable[[Instruction], Replacement | None], inputs: Any = None
) -> Graph:
    """Offers each instruction to `rule`, in order, with earlier replacements applied to it.

    `inputs` take the places of the graph's own.
    """
    names: dict[Any, Var] = dict(zip(graph.inputs, inputs or (), strict=False))
    steps: list[Instruction] = []
    for step in graph.instructions:
        step = renamed(step, names)
        if (replacement := rule(step)) is None:
            steps.append(step)
        else:
            steps += replacement[0]
            pairs = zip(step.outputs, replacement[1], strict=True)
            names.update(pair for pair in pairs if pair[0] is not pair[1])
    return Graph(inputs or graph.inputs, steps, [names.get(var, var) for var in graph.outputs])


def traced(function: Callable[..., Any], inputs: Sequence[Var | None], like: Instruction) -> Any:
    """The `Replacement` that `function(*inputs, **like.attrs)` builds."""
    builder, given = Builder(), [var for var in (*inputs, *like.operands) if var is not None]
    values = {var: builder.input(sizes_of(var), var.dtype) for var in given}
    with using(builder), recording(False):
        attrs = substitute(like.attrs, Var, lambda var: values[var]._number())
        out = function(*[None if var is None else values[var] for var in inputs], **attrs)
        results = [builder.resolve(y)._data for y in (out if type(out) is tuple else (out,))]
    names: dict[Any, Var] = {x._data: var for var, x in values.items()}
    origin: Any = {"line": like.line, "caller": like.caller}
    steps = [replace(renamed(step, names), **origin) for step in builder.instructions]
    return steps, [names.get(var, var) for var in results]


def read_counts(graph: Graph) -> Counter[Var]:
    """How often each variable is read, as an output too."""
    return Counter([*graph.outputs, *(var for step in graph.instructions for var in step.reads())])


def is_pure(step: Instruction) -> bool:
    return not (step.op.impure or step.graphs() or step.has_effects())


@op(lambda *, value: value, kernel_checks=True, unsaved="is made only by passes")
def literal(*, value: Array) -> Spec:
    """`value` itself, which nothing may write to."""
    return Spec(value.shape, value.dtype)


def literal_of(value: Array, line: str, var: Var | None = None) -> Instruction:
    """The instruction that gives `value` to `var`, or to a new variable."""
    outputs = (var or Var(value.shape, value.dtype, None),)
    return Instruction(literal.op, (), {"value": value}, (), outputs, False, (), line)


def literals(graph: Graph) -> dict[Any, Array]:
    """The value of each variable that a `literal` makes."""
    return {s.outputs[0]: s.attrs["value"] for s in graph.instructions if s.op is literal.op}


@op(lambda *, weight: weight.array().copy(), kernel_checks=True, unsaved="is made only by passes")
def stored(*, weight: Weight) -> Spec:
    """A constant that its kernels may keep in another form."""
    return Spec(weight.shape, weight.dtype)


def _one_by_one(*arrays: Array, body: Graph, driver: Kernel) -> list[Array]:
    with unseen():
        return interpret(body, arrays)


@op(_one_by_one, kernel_checks=True, unsaved="is made only by passes")
def bundle(*inputs: Spec, body: Graph, driver: Kernel) -> tuple[Spec, ...]:
    """The outputs of `body`, from one launch unless `driver` declines."""
    return tuple(body.outputs)


def bundled(body: Graph, driver: Kernel) -> Instruction:
    attrs, first = {"body": body, "driver": driver}, body.kernels()[0]
    inputs, outputs = tuple(body.inputs), tuple(body.outputs)
    return Instruction(bundle.op, inputs, attrs, (), outputs, True, (), first.line, first.caller)
