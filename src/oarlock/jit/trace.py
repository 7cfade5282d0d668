"""A graph made from one run of a function, and how to call it in the function's place."""

from __future__ import annotations

import collections
import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite, store
from oarlock._backends.arrays import may_overlap, owner
from oarlock._core import memory
from oarlock._core.context import is_recording
from oarlock._core.sizes import Symbol
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph import boundary, execute, function, stages
from oarlock._graph.arrays import TensorArray
from oarlock._graph.builder import Capture, Outside
from oarlock._graph.free_numbers import FreeNumber
from oarlock._graph.ir import substitute
from oarlock._graph.training import is_spent
from oarlock._graph.values import Untraceable
from oarlock.jit import steps
from oarlock.jit.guards import Guard
from oarlock.jit.reach import Change
from oarlock.jit.results import Number, Slot, Templates, Values, View, filled, traced_in
from oarlock.jit.tracer import Tracer


class Write(NamedTuple):
    target: int  # among the inputs
    new: int  # among the outputs
    history: bool


def _has_new_history(capture: Capture) -> bool:
    node = capture.stand_in._node
    if node is None:
        return not capture.source.is_leaf
    return not node.is_leaf and not isinstance(node, Outside)


def _bases(x: Tensor) -> list[Tensor]:
    """`x`, what it is a view of, and so on."""
    return [x, *(_bases(x._link.base) if x._link else ())]


class Trace:
    """The graph's inputs are the tensor arguments, the free floats and what the function captured.

    It is made while `tracer` is active. `assigned` are the places that were given traced tensors.
    """

    def __init__(self, tracer: Tracer, result: Any, assigned: Sequence[Change]) -> None:
        self.as_eager, self.freedom = tracer.as_eager, tracer.freedom
        self.numbers, self.free = tracer.numbers, tracer.free
        self._floats = [at for at, _ in tracer.floats]
        given = [result, *(change.new for change in assigned), *steps.gradients_left(tracer)]
        outputs, slot = self._outputs(tracer, leaving := traced_in(given, tracer.lasting))
        templates = Templates(slot, tracer.lasting, tracer.as_eager)
        self.result = templates.of(result)
        self._assignments = [(c.put, templates.of(c.new), c.is_whole) for c in assigned]
        inputs = tracer.inputs()
        written = [(at, capture) for at, capture in enumerate(inputs) if capture.written]
        self.writes = [
            Write(at, new, _has_new_history(capture))
            for new, (at, capture) in enumerate(written, len(outputs))
        ]
        news: list[Tensor] = [capture.stand_in for _, capture in written]
        self._step, self._is_final = None, False  # no gradient will pass a final graph
        if tracer.training is not None and tracer.training.is_used:
            self._step = steps.Step(tracer, slot)
            self._is_final = self._leaves_no_history(tracer, outputs, [*map(slot, leaving)])
        if self._step is not None and self._is_final:
            self._step.spent = [(at, y._node.op) for at, y in enumerate(outputs) if y._node]
            news = steps.without_grafts(tracer, news)
        outputs += news
        self._thawed = [  # the arguments on which the function sets `stop_gradient = False`
            index
            for index, c in enumerate(tracer.arguments)
            if tracer.were_frozen[index] and c.stand_in._node is not None and not c.written
        ]
        self._asked = [i for i, c in enumerate(inputs) if c.stand_in._node in tracer.differentiated]
        self.graph = tracer.graph([capture.var for capture in inputs], outputs)
        self.draws = [step for step in tracer.instructions if step.op is ops.draw_key.op]
        if tracer.as_eager:
            self._draw_every_key(tracer)
        if self._is_final and steps.cannot_fail_midway(self.graph):
            self.graph.replaces = {write.new: write.target for write in self.writes}
        self._stages = stages.cut(self.graph) if tracer.as_eager and not self._is_final else []
        needs = (c.var in tracer.tracked or at in self._thawed for at, c in enumerate(inputs))
        self._needs = tuple(needs)
        self.captured = [capture.source for capture in tracer.captures.values()]

    def _leaves_no_history(self, tracer: Tracer, outputs: list[Tensor], slots: list[Any]) -> bool:
        is_live = (
            any(y._node is not None and not is_spent(y._node) for y in outputs)
            or any(type(slot) is View and slot.tracked for slot in slots)
            or any(write.history for write in self.writes)
        )
        if is_live and tracer.as_eager and tracer.training.has_backward:
            raise Untraceable("it calls backward, and gives a tensor that backward has not passed")
        return not is_live

    def _outputs(
        self, tracer: Tracer, leaving: list[Any]
    ) -> tuple[list[Tensor], Callable[..., Any]]:
        """What the graph must give, and the function from a traced thing to its slot."""
        rows = [x.rows if isinstance(x, TensorArray) else x for x in leaving]
        tensors = {
            id(y): y for y in map(tracer.resolve, (x for x in rows if isinstance(x, Tensor)))
        }
        places = {id(capture.stand_in): at for at, capture in enumerate(tracer.inputs())}
        users = collections.Counter(id(_bases(y)[-1]) for y in tensors.values())
        outputs: list[Tensor] = []
        count = len(places)

        def tensor_slot(y: Tensor) -> Slot:
            root = id(_bases(y)[-1])
            if self.as_eager and y._link and (users[root] > 1 or places.get(root, count) < count):
                substitute(y._link.attrs, Symbol, tracer.check_is_free)
                return View(tensor_slot(y._link.base), y)
            if places.setdefault(id(y), count + len(outputs)) == count + len(outputs):
                outputs.append(y)
            return Slot(places[id(y)])

        slots = {key: tensor_slot(y) for key, y in tensors.items()}

        def slot(x: Any) -> Any:
            if isinstance(x, FreeNumber):
                return Number(tracer.check_is_free(x.plain))
            if isinstance(x, TensorArray):
                return [] if x.rows is None else Slot(slot(x.rows).index, is_list=True)
            return slots[id(tracer.resolve(x))]

        return outputs, slot

    def _draw_every_key(self, tracer: Tracer) -> None:
        """An unused random number must still be drawn, or the later ones would not be eager's."""
        kept, draws = set(self.graph.instructions), self.draws
        if unused := [step.outputs[0] for step in draws if step not in kept]:
            steps = [step for step in tracer.instructions if step in kept or step in draws]
            self.graph.instructions = steps + [s for s in self.graph.instructions if s not in steps]
            self.graph.outputs += unused

    def guard_with(self, guard: Guard) -> None:
        """Take the captured tensors from their places at each call."""
        self._guard = guard
        unplaced = [x for x in self.captured if id(x) not in guard.places]
        if unplaced and self.as_eager:
            raise Untraceable("it uses a tensor that it got by a way that cannot be followed")
        # `inputs_for` appends those, so they are counted from the end.
        after = {id(x): -at for at, x in enumerate(reversed(unplaced), 1)}
        self._sources = [guard.places.get(id(x), after.get(id(x), 0)) for x in self.captured]
        self.captured = unplaced
        if is_recording() and any(self._needs) and not self._is_final:
            # Make the backward graph now: if that fails, the call can still run eagerly.
            function.split(self.graph, self._needs)

    def inputs_for(self, tensors: list[Tensor], numbers: list[Any]) -> list[Tensor] | None:
        """The graph's inputs, or None if the trace does not serve this call."""
        if numbers != self.numbers and not self._admits(numbers):
            return None
        if (found := self._guard.tensors(tensors)) is None:
            return None
        found += self.captured
        return self.inputs(tensors, numbers, map(found.__getitem__, self._sources))

    def inputs(
        self, tensors: list[Tensor], numbers: list[Any], captured: Iterable[Tensor]
    ) -> list[Tensor] | None:
        floats = [wrap(np.array(numbers[at])) for at in self._floats] if self._floats else ()
        inputs = [*tensors, *floats, *captured]
        return inputs if self._step is None else self._step.completed(inputs)

    def _admits(self, numbers: list[Any]) -> bool:
        if not self.free:
            return False
        for at, (new, old) in enumerate(zip(numbers, self.numbers, strict=True)):
            if new != old and not (at in self.free and self._may_vary(new)):
                return False
        return self.freedom is None or self.freedom.admits(numbers)

    def _may_vary(self, number: Any) -> bool:
        # Sizes of 0 and 1 broadcast and squeeze as others do not, and Python cannot be asked.
        return self.freedom is None or type(number) is float or number > 1

    def check_ties(self, inputs: list[Tensor]) -> None:
        """Refuse inputs that are tied to each other in a way that the graph cannot see."""
        if self._asked:
            boundary.check_gradients_stay_inside(inputs, self._asked)
        if self.writes:
            owners = [id(owner(x._data)) for x in inputs]
            if len(set(owners)) < len(owners) and any(
                at != target and may_overlap(x._data, inputs[target]._data)
                for target, _, _ in self.writes
                for at, x in enumerate(inputs)
            ):
                raise Untraceable("it writes to a tensor that shares memory with another one")

    def compute(self, inputs: list[Tensor]) -> Sequence[Tensor]:
        """The graph's outputs. If this raises, nothing has been written."""
        if self._asked or self.writes:
            self.check_ties(inputs)
        for index in self._thawed:
            inputs[index].stop_gradient = False
        if self._is_final:
            return [*map(wrap, execute.run(self.graph, [x._data for x in inputs]))]
        if self.writes and is_recording():  # backward may need the values from before
            inputs = list(inputs)
            for target, _, _ in self.writes:
                inputs[target] = wrap(inputs[target]._data.copy("K"), inputs[target]._node)
        if len(self._stages) > 1:
            return stages.call(self.graph, self._stages, inputs)
        return function.call(self.graph, inputs)

    def finish(self, inputs: list[Tensor], outputs: Sequence[Tensor], numbers: list[Any]) -> Any:
        """Do the function's writes and assignments, and give its result."""
        in_place = []
        for target, new, history in self.writes:
            if history:
                overwrite(inputs[target], outputs[new])
            elif (array := outputs[new]._data) is inputs[target]._data:
                in_place.append(array)
            else:
                store(inputs[target], array)
        if in_place:
            memory.mark_written(*in_place)
        is_plain = not self._assignments and self._step is None
        if is_plain and type(self.result) is Slot and not self.result.is_list:
            return [*inputs, *outputs][self.result.index]
        number = functools.partial(self.freedom.value, numbers=numbers) if self.freedom else None
        values = Values([*inputs, *outputs], number)
        for put, template, _ in self._assignments:
            put(filled(template, values))
        # What makes a container grow is an effect of Python's, and happens once.
        self._assignments = [each for each in self._assignments if not each[2]]
        if self._step is not None:
            self._step.finish(inputs, outputs, values)
        return filled(self.result, values)
