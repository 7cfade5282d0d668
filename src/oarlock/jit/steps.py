"""The part of a trace that trains. See Note [Training in a trace]."""

from collections.abc import Callable, Sequence
from typing import Any

from oarlock._autograd import listening
from oarlock._autograd.history import graft
from oarlock._core.tensor import Tensor
from oarlock._graph import training
from oarlock._graph.ir import Graph, Var
from oarlock._graph.training import state_of, tap_of
from oarlock.jit.results import Values
from oarlock.jit.tracer import Tracer


def gradients_left(tracer: Tracer) -> list[Tensor]:
    """What the function has left in the `.grad` of tensors from outside."""
    taps = map(tap_of, tracer.training.opened if tracer.training else ())
    return [tap.grad for tap in taps if tap is not None and tap.grad is not None]


class Step:
    """What a replay needs of each `.grad`, and what it leaves there. A place is an input's."""

    def __init__(self, tracer: Tracer, slot: Callable[[Tensor], Any]) -> None:
        places = {capture.stand_in: at for at, capture in enumerate(tracer.inputs())}
        opened = tracer.training.opened
        self._places, self._states = [places[x] for x in opened], list(opened.values())
        self._held = [at for at, state in enumerate(self._states) if state[0] is not None]
        self._has_backward, self._later = tracer.training.has_backward, tracer.training.later
        self._left = [
            (places[x], None if tap.grad is None else slot(tap.grad), tap.zeroed)
            for x, state in opened.items()
            if (tap := tap_of(x)) is not None
            and (tap.grad is not None or state[:2] != (None, tap.zeroed))
        ]
        self.spent: list[tuple[int, Any]] = []  # the outputs that backward has passed, with the op

    def completed(self, inputs: list[Tensor]) -> list[Tensor] | None:
        """`inputs` with the gradients that they hold, or None if those are not as they were."""
        taps: list[Any] = [tap_of(inputs[at]) for at in self._places]
        if [*map(state_of, taps)] != self._states:
            return None
        if len({*taps, None}) != len(taps) - taps.count(None) + 1:  # two tensors share one
            return None
        if self._has_backward and listening.after_next_backward:
            return None
        return inputs + [taps[at].grad for at in self._held]

    def finish(self, inputs: list[Tensor], outputs: Sequence[Tensor], values: Values) -> None:
        for at, op in self.spent:
            training.spend(outputs[at], op)
        for at, slot, zeroed in self._left:
            tap: Any = tap_of(inputs[at])
            tap.grad, tap.zeroed = slot and slot.take(values), zeroed
        for call in self._later:
            call()


def without_grafts(tracer: Tracer, written: Sequence[Tensor]) -> list[Tensor]:
    """The new values alone, for a graph that no gradient will pass."""
    grafts = {s.outputs[0]: s.inputs[1] for s in tracer.instructions if s.op is graft.op}

    def value(var: Any) -> Var:
        return value(grafts[var]) if var in grafts else var

    return [tracer.value_type(value(x._data)) for x in written]


def cannot_fail_midway(graph: Graph) -> bool:
    """Whether only arithmetic needs what the optimizers give, so that they may work in place."""
    new: set[Var] = set()
    for step in graph.instructions:
        follows = not new.isdisjoint(step.reads())
        if follows and not (step.op.elementwise or step.op is graft.op):
            return False
        if follows or step.op.step:
            new.update(step.outputs)
    return True
