"""Lets a product, a convolution or a batch norm finish its result while that is in cache.

It takes over the elementwise ops that alone read that result. A scale and a shift by channel, the
addition of a residual and `relu`, in this order, happen in registers. Any others make the tail,
and may read constants that differ by channel at most, and one residual.
"""

import functools
import heapq
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import Epilogue, lib, table
from oarlock._backends.native.backend import HOST
from oarlock._backends.native.integers import WITH_INTEGERS, IntegerWeight
from oarlock._backends.native.linear import FEW_CHANNELS
from oarlock._backends.native.prepared import WITH_WEIGHTS
from oarlock._backends.native.programs import Formula, encoded
from oarlock._backends.native.weights import Held
from oarlock._core.sizes import known
from oarlock._fused.norms import channel_affine
from oarlock._graph.interpreter import attrs_of
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of
from oarlock._graph.rewriting import bundled, literals, read_counts
from oarlock._graph.simplify.weights import prepared
from oarlock._graph.specialise.chains import loop_of

_MOST_STEPS = 32


def _launch(head: Instruction, held: Any, parts: list[str], fixed: Epilogue, *arrays: Array) -> Any:
    """The driver of a bundle: that of its `head`, with an epilogue.

    `arrays` are the head's inputs but for a `held` weight, then its operands, and then the fields
    of the epilogue that `parts` names. The others are `fixed`.
    """
    given = iter(arrays)
    inputs = [
        var and (held if held and at == 1 else next(given)) for at, var in enumerate(head.inputs)
    ]
    attrs = attrs_of(head, {var: next(given) for var in dict.fromkeys(head.operands)})
    if not head.op.kernel_checks:
        head.op.check(inputs, attrs)
    epilogue = fixed._replace(**dict(zip(parts, given, strict=True))) if parts else fixed
    drivers = WITH_INTEGERS if held and type(held.weight) is IntegerWeight else WITH_WEIGHTS
    driver = drivers[head.op.name] if held else HOST.drivers.find(head.op.name, inputs)
    out = driver and driver(*inputs, epilogue=epilogue, **attrs)
    return out if out is None or head.several else (out,)


def _other_input(step: Instruction, var: Any) -> Any:
    """Of the two inputs of `step`, the one beside `var`."""
    first, second = step.inputs
    return second if first is var else first


def _formulas(steps: list[Instruction], reads: Counter[Any]) -> list[Formula]:
    """The formulas of a tail. A product that only the next sum reads is one loop with it."""
    found: list[Any] = []
    for step in steps:
        name, (result,), inputs = loop_of(step)[0], step.outputs, step.inputs  # type: ignore[index]
        before, product, factors = found[-1] if found else (None, None, ())
        if (before, name) == ("multiply", "add") and product in inputs and reads[product] == 1:
            name, inputs = "multiply_add", (*factors, _other_input(step, product))
            found.pop()
        found.append((name, result, inputs))
    return found


class _Uses:
    """Who makes and who reads each variable of a graph."""

    def __init__(self, graph: Graph) -> None:
        self.steps, self.counts = graph.instructions, read_counts(graph)
        self.places = {step: at for at, step in enumerate(self.steps)}
        self.makers, self.literals = graph.makers(), literals(graph)
        self.readers: dict[Any, list[int]] = defaultdict(list)
        for at, step in enumerate(self.steps):
            for var in step.reads():
                self.readers[var].append(at)
        self.taken: set[Instruction] = set()

    def only_reader(self, var: Var) -> Instruction | None:
        step = self.steps[self.readers[var][0]] if self.readers[var] else None
        return step if self.counts[var] == 1 and step not in self.taken else None


class _Fusion:
    """One head, and the steps that it takes."""

    def __init__(self, head: Instruction, uses: _Uses) -> None:
        self.head, self.uses, self.steps = head, uses, [head]
        self.result = self.first = head.outputs[0]
        self.axis = self.first.ndim - 1 if head.op is ops.matmul.op else 1
        self.columns = self.first.shape[self.axis]
        # The fields of the `Epilogue`: those that each run brings, and those that are constant.
        self.parts: dict[str, Var] = {}
        self.fixed: dict[str, Any] = {}
        if head.op in (ops.conv.op, ops.conv_input_grad.op):
            self._take_scale_and_shift()
        self._take_residual_and_relu()
        self._take_tail()

    def _take(self, step: Instruction) -> None:
        self.steps.append(step)
        self.result = step.outputs[0]

    def _by_channel(self, var: Any) -> Any:
        """A constant that differs by channel at most, as a number for each channel."""
        value = self.uses.literals.get(var)
        if value is None or not known(self.columns) or value.ndim > self.first.ndim:
            return None
        shape = (1,) * (self.first.ndim - value.ndim) + value.shape
        if value.size not in (1, self.columns) or value.size != shape[self.axis]:
            return None
        return np.broadcast_to(value.reshape(-1), (self.columns,))

    def _fits(self, var: Any) -> bool:
        # Unknown sizes will most likely agree. If they do not, the driver declines.
        return var.dtype == self.first.dtype and sizes_of(var) == sizes_of(self.first)

    def _as_affine(self, step: Instruction) -> tuple[Any, Any] | None:
        """The constant scale and shift, by channel, that `step` comes to; or None."""
        if step.op is channel_affine.op:
            found: list[Any] = [*map(self.uses.literals.get, step.inputs[1:])]
        elif step.op in (ops.add.op, ops.multiply.op):
            value = self._by_channel(_other_input(step, self.result))
            found = [1, value] if step.op is ops.add.op else [value, 0]
        else:
            return None
        finite = all(value is not None and np.isfinite(value).all() for value in found)
        return (found[0], found[1]) if finite and known(self.columns) else None

    def _take_scale_and_shift(self) -> None:
        scale, shift = 1.0, 0.0
        while (step := self.uses.only_reader(self.result)) and (pair := self._as_affine(step)):
            factor, added = (np.broadcast_to(x, (self.columns,)).astype("float64") for x in pair)
            scale, shift = scale * factor, shift * factor + added
            self.fixed.update(
                scale=table(scale, self.first.dtype), shift=table(shift, self.first.dtype)
            )
            self._take(step)
        if step is not None and step.op is channel_affine.op and not self.fixed:
            self.parts.update(scale=step.reads()[1], shift=step.reads()[2])
            self._take(step)

    def _take_residual_and_relu(self) -> None:
        step = self.uses.only_reader(self.result)
        if step is not None and step.op is ops.add.op:
            other = _other_input(step, self.result)
            if self._fits(other):
                self.parts["residual"], self.fixed["adds"] = other, True
                self._take(step)
                step = self.uses.only_reader(self.result)
        if step is not None and step.op is ops.relu.op:
            self.fixed["relu"] = True
            self._take(step)

    def _candidates(self) -> list[Instruction]:
        """The steps after the result that a tail could run, in their order."""
        inside, residual, found = {self.result}, self.parts.get("residual"), list[Instruction]()
        waiting, seen = sorted(self.uses.readers[self.result]), set()
        while waiting and len(found) < _MOST_STEPS:
            step = self.uses.steps[heapq.heappop(waiting)]
            if step in seen:
                continue
            seen.add(step)
            loop = None if step in self.uses.taken else loop_of(step)
            others = {x for x in step.reads() if x not in inside and self._by_channel(x) is None}
            residual = residual or next(iter(others), None)
            if loop is None or loop[1] != self.first.dtype or not others <= {residual}:
                break
            if not all(map(self._fits, others)):
                break
            found.append(step)
            inside.add(step.outputs[0])
            for at in self.uses.readers[step.outputs[0]]:
                heapq.heappush(waiting, at)
        return found

    def _take_tail(self) -> None:
        steps = self._candidates()
        while steps and not self._made_tail(steps):
            steps.pop()
        for step in steps:
            self._take(step)

    def _made_tail(self, steps: list[Instruction]) -> bool:
        """Make these steps the tail, if they fit it and nothing else reads any but the last."""
        *between, last = values = [self.result, *(step.outputs[0] for step in steps)]
        reads = Counter(var for step in steps for var in step.reads())
        if last.dtype != self.first.dtype or any(reads[x] < self.uses.counts[x] for x in between):
            return False
        others = {x: self._by_channel(x) for x in reads if x not in values}
        residual = next((x for x, value in others.items() if value is None), None)
        constants = {x: value for x, value in others.items() if value is not None}
        registers: dict[Any, int] = {
            self.result: 0,
            last: 0,
            residual: 1,
            **{x: at for at, x in enumerate(constants, 2)},
        }
        code, count = encoded(_formulas(steps, reads), registers, 2 + len(constants))
        if count > lib.TAIL_REGISTERS:
            return False
        self.fixed["steps"] = code
        if constants:
            rows = [np.resize(row, self.columns + lib.TAIL_RUN) for row in constants.values()]
            self.fixed["constants"] = table(rows, self.first.dtype)
        if residual is not None:
            self.parts["residual"] = residual
        return True

    def bundle(self) -> Instruction | None:
        """The one instruction for its steps, or None if the head would gain nothing by it."""
        head, makers = self.head, self.uses.makers
        read = makers.get(head.reads()[1])
        read = read if read is not None and read.op is prepared.op else None
        if len(self.steps) == 1 and read is None:
            return None
        own = [x for at, x in enumerate(head.inputs) if x and not (read and at == 1)]
        inputs = [*own, *dict.fromkeys(head.operands), *self.parts.values()]
        made = {var for step in self.steps for var in step.outputs}
        inner = dict.fromkeys(x for step in self.steps for x in step.reads())
        constants = [makers[x] for x in inner if x not in made and x not in inputs]
        body = Graph(inputs, [*constants, *self.steps], [self.result, *head.outputs[1:]])
        held = read and Held(**read.attrs)
        launch = functools.partial(_launch, head, held, [*self.parts], Epilogue(**self.fixed))
        return replace(bundled(body, launch), operands=head.operands)


def fuse(graph: Graph) -> Graph:
    uses = _Uses(graph)
    slots: list[Instruction | None] = list(graph.instructions)
    # From the last, so that an addition goes to the later of its two makers.
    for head in reversed(graph.instructions):
        if not head.op.takes_epilogue:
            continue
        if head.op is ops.conv_input_grad.op:
            channels = head.reads()[1].shape[1]
            if known(channels) and channels <= FEW_CHANNELS:
                continue  # its rows are so short that a pass of their own is faster
        fusion = _Fusion(head, uses)
        end = uses.places[fusion.steps[-1]]
        # The bundle stands where its last step stood, so no other result may be read before then.
        in_time = all(at > end for var in head.outputs[1:] for at in uses.readers[var])
        if in_time and (fused := fusion.bundle()) is not None:
            uses.taken.update(fusion.steps)
            for step in fusion.steps:
                slots[uses.places[step]] = None
            slots[end] = fused
    return Graph(graph.inputs, [step for step in slots if step is not None], graph.outputs).pruned()
