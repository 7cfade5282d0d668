"""Lets an optimizer's steps write over the state that the caller gives up.

Steps with the same options become one call. It waits until nothing needs the old state, so a run
that fails before then has changed nothing.
"""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from oarlock._backends.arrays import Array, is_writable
from oarlock._core.dispatch import Op, op
from oarlock._core.sizes import Spec
from oarlock._core.watching import Work, is_watched
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.simplify.common import key_of


def _step_each(*arrays: Array, rule: Op, **attrs: Any) -> Any:
    if all(map(is_writable, rule.written(arrays))):
        if is_watched():
            written = rule.shown(Work.IN_PLACE, rule.write, arrays, attrs)
        else:
            written = rule.write(arrays, attrs)
        if written:
            return written
    size = rule.writes + 1
    found = [rule.compute(arrays[at : at + size], attrs) for at in range(0, len(arrays), size)]
    return [y for results in found for y in (results if type(results) is tuple else [results])]


@op(_step_each, kernel_checks=True, effects=True, routed=False, unsaved="is made only by passes")
def step_each(*inputs: Spec, rule: Op, **attrs: Any) -> tuple[Spec, ...]:
    """The results of `rule` for each group of inputs: in their memory, if a driver serves them."""
    return tuple(rule.written(inputs))


def gather(graph: Graph, replaces: dict[int, int]) -> Graph:
    """The graph with its optimizer's steps joined and in place. See `Graph.replaces`.

    What reads their results comes after them, and all else before. If something needs the old
    state after them, or has effects there, the graph stays as it is.
    """
    given_up: Any = {graph.outputs[y]: graph.inputs[x] for y, x in replaces.items()}
    groups: dict[Any, list[Instruction]] = defaultdict(list)
    early, late, new = [], [], set[Var]()
    for step in graph.instructions:
        if not new.isdisjoint(step.reads()):
            late.append(step)
        elif step.op.step and tuple(given_up.get(y) for y in step.outputs) == step.inputs[:-1]:
            groups[step.op, step.outputs[0].dtype, key_of(step.attrs)].append(step)
        else:
            early.append(step)
            continue
        new.update(step.outputs)
    steps = [step for group in groups.values() for step in group]
    roots: Any = graph.roots()
    old = {var for step in steps for var in step.inputs[:-1]}
    needed = [*graph.outputs, *(s.inputs[-1] for s in steps), *(v for s in late for v in s.reads())]
    needs_old = any(roots.get(var, var) in old for var in needed)
    if not steps or needs_old or any(step.has_effects() for step in late):
        return graph
    return Graph(graph.inputs, [*early, *map(_joined, groups.values()), *late], graph.outputs)


def _joined(steps: list[Instruction]) -> Instruction:
    return replace(
        steps[0],
        op=step_each.op,
        inputs=tuple(var for step in steps for var in step.inputs),
        attrs={"rule": steps[0].op, **steps[0].attrs},
        outputs=tuple(var for step in steps for var in step.outputs),
        several=True,
    )
