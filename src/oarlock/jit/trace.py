"""Runs a function once with a builder active, and keeps what is needed to call the graph."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from oarlock._autograd.writes import overwrite, store
from oarlock._backends.arrays import may_overlap, owner
from oarlock._core import trees
from oarlock._core.context import current_builder, is_recording, recording
from oarlock._core.lines import PACKAGE
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import ValueUnknown
from oarlock._graph import boundary, function, text
from oarlock._graph.arrays import TensorArray
from oarlock._graph.builder import Builder, Capture, Outside, within
from oarlock._graph.values import Traced, Untraceable, Value
from oarlock.jit import guards, rewrite
from oarlock.jit.results import Slot, attributes, filled, holds, map_within
from oarlock.jit.settings import settings
from oarlock.jit.variables import content
from oarlock.nn.layer.layers import Layer


class Tracer(Builder):
    """The builder of `to_static`. It watches each Layer that is called."""

    def __init__(self, rewrites: bool, strict: bool) -> None:
        super().__init__(value_type=Traced)
        self.replayed, self.rewrites, self.strict = True, rewrites, strict
        self.watch = guards.Watch()

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        self.watch.add(layer)
        return rewrite.converted(layer.forward) if self.rewrites else layer.forward


def inlined(target: Callable[..., Any]) -> Callable[..., Any]:
    """What to run for a `to_static` function while some graph is being built."""
    builder = current_builder().root()
    if isinstance(builder, Tracer):
        for item in _objects_near(target):
            builder.watch.add(item)
    return rewrite.converted(target) if getattr(builder, "rewrites", True) else target


class Write(NamedTuple):
    target: int  # among the inputs
    new: int  # among the outputs
    history: bool


def _has_new_history(capture: Capture) -> bool:
    node = capture.stand_in._node
    if node is None:
        return not capture.source.is_leaf
    return not node.is_leaf and not isinstance(node, Outside)


class Trace:
    """A graph whose inputs are the tensor arguments and then `captured`, and how to call it."""

    def __init__(self, tracer: Tracer, arguments: list[Capture], result: Any) -> None:
        self.watch = tracer.watch
        self._tracer: Any = tracer
        self._outputs: dict[int, Tensor] = {}
        assigned = [change for change in self.watch.changes() if holds(Value, change[3])]
        # Each tensor that leaves is captured before the inputs are counted.
        map_within(self._note, (Tensor, TensorArray), [result, [x for *_, x in assigned]])
        inputs = [*arguments, *tracer.captures.values()]
        self.captured = [capture.source for capture in tracer.captures.values()]
        self._likeness = list(map(guards.likeness, self.captured))
        places = {id(capture.stand_in): index for index, capture in enumerate(inputs)}
        outputs = [y for key, y in self._outputs.items() if key not in places]
        places.update({id(y): len(inputs) + index for index, y in enumerate(outputs)})

        def slot(y: Any) -> Any:
            if isinstance(y, TensorArray):
                return [] if y.rows is None else Slot(places[id(y.rows)], is_list=True)
            return Slot(places[id(tracer.resolve(y))])

        self.result = map_within(slot, (Tensor, TensorArray), result)
        self.assignments = []
        for container, key, old, new in assigned:
            if isinstance(container, list):
                raise Untraceable("a traced tensor was put into a list that outlives the call")
            self.watch.rebound.add(id(old))
            self.assignments.append((container, key, map_within(slot, Tensor, new)))
        self.writes = []
        for index, capture in enumerate(inputs):
            if capture.written:
                self.writes.append(Write(index, len(outputs), _has_new_history(capture)))
                outputs.append(capture.stand_in)
        self.thawed = [
            index
            for index, c in enumerate(arguments)
            if c.source._node is None and c.stand_in._node is not None and not c.written
        ]
        self._asked = [i for i, c in enumerate(inputs) if c.stand_in._node in tracer.differentiated]
        self.has_ties = bool(self._asked or self.writes)
        self.graph = tracer.graph([capture.var for capture in inputs], outputs)
        del self._tracer, self._outputs

    def _note(self, y: Any) -> None:
        y = y.rows if isinstance(y, TensorArray) else y
        if y is not None:
            y = self._tracer.resolve(y)
            self._outputs[id(y)] = y

    def prepare(self, tensors: list[Tensor]) -> None:
        """Build the backward graph now, while a failure can still fall back to eager mode."""
        inputs = enumerate([*tensors, *self.captured])
        needs = tuple(x._node is not None or index in self.thawed for index, x in inputs)
        if is_recording() and any(needs):
            function.split(self.graph, needs)

    def inputs_for(self, tensors: list[Tensor]) -> list[Tensor] | None:
        """The graph's inputs, or None if the trace no longer holds."""
        successors, captured = self.watch.compare(), self.captured
        if successors is None:
            return None
        if successors:
            captured = [successors.get(id(x), x) for x in captured]
        if list(map(guards.likeness, captured)) != self._likeness:
            return None
        return tensors + captured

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

    def run(self, inputs: list[Tensor]) -> Any:
        for index in self.thawed:
            inputs[index].stop_gradient = False
        given = inputs
        if self.writes and is_recording():  # backward may need the values from before
            given = list(inputs)
            for target, _, _ in self.writes:
                given[target] = wrap(inputs[target]._data.copy("K"), inputs[target]._node)
        outputs = function.call(self.graph, given)
        for target, new, history in self.writes:
            if history:
                overwrite(inputs[target], outputs[new])
            else:
                store(inputs[target], outputs[new]._data)
        tensors = [*inputs, *outputs]
        for container, key, value in self.assignments:
            container[key] = filled(value, tensors)
        return filled(self.result, tensors)


def trace(
    target: Callable[..., Any],
    arguments: tuple[Sequence[Any], dict[str, Any]],
    tensors: Sequence[Tensor],
    strict: bool,
) -> Trace:
    """Trace `target(*args, **kwargs)`, in which `tensors` become the first inputs.

    If Python asks for a tensor's value, the control flow is rewritten and it is traced again.
    """
    try:
        return _attempt(Tracer(False, strict), target, arguments, tensors)
    except ValueUnknown:
        pass
    try:
        return _attempt(Tracer(True, strict), rewrite.converted(target), arguments, tensors)
    except (ValueUnknown, NameError) as error:
        raise Untraceable(explained(error)) from error


def _attempt(
    tracer: Tracer, target: Callable[..., Any], arguments: Any, tensors: Sequence[Tensor]
) -> Trace:
    inputs = [Capture(x, (s := tracer.stand_in_for(x))._data, s) for x in tensors]
    stand_ins = {id(capture.source): capture.stand_in for capture in inputs}
    given = trees.map_leaves(lambda x: stand_ins.get(id(x), x), arguments)
    before = list(map(id, leaves := trees.leaves(given)))
    for item in [*_objects_near(target), *filter(_has_attributes, leaves)]:
        tracer.watch.add(item)
    with tracer.watch.restoring(), within(tracer), recording(is_recording()):
        result = target(*given[0], **given[1])
        for error in filter(_caught_by_user, tracer.refusals):
            raise error
        if list(map(id, trees.leaves(given))) != before:
            raise Untraceable("it changes a list or a dict that it was given")
        made = Trace(tracer, inputs, result)
    if settings.traces.level:
        settings.traces.say(text.listing(made.graph))
    return made


def _caught_by_user(error: Exception) -> bool:
    catcher = error.__traceback__
    return catcher is not None and not catcher.tb_frame.f_code.co_filename.startswith(PACKAGE)


def _has_attributes(item: Any) -> bool:
    return attributes(item) is not None or isinstance(item, Layer)


def _objects_near(target: Any) -> list[Any]:
    """The object of a method, and the Layers that a function names."""
    found = list(filter(_has_attributes, [getattr(target, "__self__", None)]))
    plain = getattr(target, "__func__", target)
    if inspect.isfunction(plain):
        named = [plain.__globals__.get(name) for name in plain.__code__.co_names]
        named += [content(cell) for cell in plain.__closure__ or ()]
        found += [item for item in named if isinstance(item, Layer)]
    return found


def explained(error: BaseException) -> str:
    """The reason, with the user's line that met it."""
    reason = str(error.args[0]) if error.args else type(error).__name__
    if isinstance(error, Untraceable) and error.__cause__ is not None:
        return reason
    if isinstance(error, NameError):
        reason += " (it may lack one shape, dtype or Python value across branches or rounds)"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    users = [frame for frame in frames if not frame.filename.startswith(PACKAGE)]
    return f"{reason}, at {users[-1].filename}:{users[-1].lineno}" if users else reason
