"""Lets a product, a convolution or a batch norm finish its result while that is in cache.

It takes over what alone reads that result: a scale and shift by channel, the addition of a
residual, and an activation, in this order.
"""

import functools
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import Epilogue, lib
from oarlock._backends.native.backend import HOST
from oarlock._fused.norms import channel_affine
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of
from oarlock._graph.rewriting import bundled, read_counts


def _launch(head: Instruction, parts: dict[str, Var], activation: Any, *arrays: Array) -> Any:
    own, given = arrays[: len(arrays) - len(parts)], arrays[len(arrays) - len(parts) :]
    spare = iter(own)
    inputs = [None if var is None else next(spare) for var in head.inputs]
    if not head.op.kernel_checks:
        head.op.check(inputs, head.attrs)
    epilogue = Epilogue(activation=activation, **dict(zip(parts, given, strict=True)))
    driver = HOST.drivers.find(head.op.name, inputs)
    out = driver and driver(*inputs, epilogue=epilogue, **head.attrs)
    return out if out is None or head.several else (out,)


def _fused(head: Instruction, readers: dict[Var, Instruction]) -> tuple[Instruction, Graph]:
    steps, activation, result = [head], None, head.outputs[0]
    parts: dict[str, Any] = {}
    while activation is None and (step := readers.pop(result, None)) is not None:
        if step.op is channel_affine.op and head.op is ops.conv.op and not parts:
            parts.update(scale=step.inputs[1], shift=step.inputs[2])
        elif step.op is ops.add.op and "residual" not in parts:
            other = step.inputs[step.inputs[0] is result]
            # Unknown sizes will most likely agree. If they do not, the driver declines.
            if other is None or sizes_of(other) != sizes_of(result):
                break
            parts["residual"] = other
            readers.pop(other, None)  # or its maker would take the same addition
        elif step.op.activation and len(step.inputs) == 1 and step.op.name in lib.LOOPS:
            activation = step.op.name
        else:
            break
        steps.append(step)
        result = step.outputs[0]
    inputs: list[Any] = [*(var for var in head.inputs if var is not None), *parts.values()]
    body = Graph(inputs, steps, [result, *head.outputs[1:]])
    return bundled(body, functools.partial(_launch, head, parts, activation)), body


def fuse(graph: Graph) -> Graph:
    counts, steps = read_counts(graph), graph.instructions
    first_reads = {var: at for at in reversed(range(len(steps))) for var in steps[at].reads()}
    readers = {var: steps[at] for var, at in first_reads.items() if counts[var] == 1}
    places = {step: at for at, step in enumerate(steps)}
    slots: list[Instruction | None] = list(steps)
    # From the last, so that an addition goes to the later of its two makers.
    for head in reversed(steps):
        if not head.op.takes_epilogue or head.operands:
            continue
        fused, body = _fused(head, readers)
        end = places[body.instructions[-1]]
        if all(first_reads.get(var, len(steps)) > end for var in head.outputs[1:]):
            for step in body.instructions:
                slots[places[step]] = None
            slots[end] = fused if len(body.instructions) > 1 else head
    return Graph(graph.inputs, [step for step in slots if step is not None], graph.outputs)
