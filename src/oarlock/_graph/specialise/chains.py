"""Joins elementwise ops of one shape into a program that makes a single pass over memory.

An op waits in its chain until something else needs one of the chain's results. A sum ends the
chain and is part of it, if what it adds up then never reaches memory.
"""

from collections import Counter
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.native import lib
from oarlock._backends.native.programs import Program
from oarlock._core.sizes import known
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import bundled, read_counts

# More streams than this would thrash the cache, and keep their arrays alive too long.
MOST_STREAMS = 16
MOST_SUMS = 4096  # each thread keeps them all, in double precision


def loop_of(step: Instruction) -> tuple[str, Any] | None:
    """The native loop that runs `step`, and the float type that it computes in."""
    if step.op is ops.convert.op and step.reads()[0].dtype.kind == "b":
        name, dtype = "copy", step.outputs[0].dtype
    elif step.op.elementwise:
        name, dtype = step.op.name, step.reads()[-1].dtype
    else:
        return None
    return (name, dtype) if name in lib.LOOPS and dtype.char in "fd" else None


def _summed_shape(step: Instruction) -> tuple[int, ...] | None:
    """If `step` is a sum with few results: their shape, with the summed axes kept."""
    if step.op not in (ops.sum_.op, ops.sum_to.op) or step.operands:
        return None
    shape = step.outputs[0].shape
    if step.op is ops.sum_.op:
        axes = step.attrs["axes"]
        shape = tuple(1 if axis in axes else n for axis, n in enumerate(step.reads()[0].shape))
    return shape if known(*shape) and prod(shape) <= MOST_SUMS else None


class _Chain:
    def __init__(self, kind: Any) -> None:
        self.kind = kind  # the shape and the float type
        self.steps: list[tuple[str, Instruction]] = []
        self.streams: set[Var] = set()  # the arrays that it reads from memory

    def takes_sum(self, step: Instruction, counts: Counter[Var]) -> bool:
        last = self.steps[-1][1].outputs[0]
        if step.inputs != (last,) or counts[last] > 1 or last.dtype != self.kind[1]:
            return False
        # The kernel takes the order of its walk from a whole operand.
        whole = any(var.shape == last.shape for var in self.streams)
        return whole and _summed_shape(step) is not None

    def finished(self, counts: Counter[Var], total: Instruction | None) -> Instruction:
        """The one instruction for the chain, and for the sum `total` if one ends it."""
        steps = [step for _, step in self.steps]
        made = [step.outputs[0] for step in steps]
        steps += [total] if total else []
        if len(steps) == 1:
            return steps[0]
        inside = Counter(var for step in steps for var in step.reads())
        outputs = [var for var in made if counts[var] > inside[var]]
        for var in made:
            del inside[var]
        formulas = [(name, step.outputs[0], step.inputs) for name, step in self.steps]
        shapes: Any = total and (_summed_shape(total), total.outputs[0].shape)
        program = Program(formulas, list(inside), outputs, self.kind[1], shapes)
        results = [*outputs, *total.outputs] if total else outputs
        return bundled(Graph(list(inside), steps, results), program)


def fuse(graph: Graph) -> Graph:
    counts = read_counts(graph)
    waiting: dict[Any, _Chain] = {}  # the open chains, by each variable that they make
    done: list[Instruction] = []

    def finish(chain: _Chain, total: Instruction | None = None) -> None:
        done.append(chain.finished(counts, total))
        for _, step in chain.steps:
            del waiting[step.outputs[0]]

    for step in graph.instructions:
        summed = waiting.get(step.inputs[0]) if step.inputs else None
        if summed is not None and summed.takes_sum(step, counts):
            finish(summed, step)
            continue
        loop = loop_of(step)
        kind = loop and (step.outputs[0].shape, loop[1])
        joined = []
        for chain in dict.fromkeys(waiting[var] for var in step.reads() if var in waiting):
            if chain.kind == kind:
                joined.append(chain)
            else:
                finish(chain)
        if loop is None:
            done.append(step)
            continue
        chain = max(joined, key=lambda chain: len(chain.steps), default=None) or _Chain(kind)
        for other in joined:
            if other is not chain:
                chain.steps += other.steps
                chain.streams |= other.streams
                waiting.update({member.outputs[0]: chain for _, member in other.steps})
        chain.streams.update(var for var in step.reads() if var.shape and var not in waiting)
        chain.steps.append((loop[0], step))
        waiting[step.outputs[0]] = chain
        if len(chain.streams) >= MOST_STREAMS:
            finish(chain)
    for chain in dict.fromkeys(waiting.values()):
        finish(chain)
    return Graph(graph.inputs, done, graph.outputs)
