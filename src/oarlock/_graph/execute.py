"""Runs a graph: on arrays, or as ops that are called anew."""

import collections
from collections.abc import Sequence
from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.base import Backend
from oarlock._backends.native import lib
from oarlock._backends.native.backend import HOST
from oarlock._backends.placement import leading_place
from oarlock._backends.places import CPU, current, placed_on
from oarlock._core import tape
from oarlock._core.context import changed, current_builder, levels, resolve
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._graph.interpreter import interpret, interpret_in_arena
from oarlock._graph.ir import Graph, Var, substitute
from oarlock._graph.plan import Plan
from oarlock._graph.simplify import simplified
from oarlock._graph.simplify.weights import is_served
from oarlock._graph.specialise import sized, specialised

MOST_PLANS = 64  # for one graph; a plan keeps no arena between runs
_FEW_SIZES = 2


def run(graph: Graph, arrays: Sequence[Array]) -> list[Array]:
    """The outputs for these inputs. Every graph runs through here.

    Inputs stay as they are, but for those that `graph.replaces` gives up. Otherwise only an output
    that a view op makes can share memory with an input or with another output, and `Graph.unshared`
    rules that out too. Callers keep their Graph, since plans are cached on it.
    """
    layouts = lib.layouts(arrays := list(arrays))  # None where the native kernels cannot serve
    runner = graph.cache.get(HOST)
    if arrays and runner and (plan := runner.plans.get(layouts)) and plan.whole:
        return plan.whole.run(arrays)
    if layouts is not None and current.place is CPU:
        return (runner or _Runner(graph, HOST)).run(graph, arrays, layouts)
    with placed_on(place := leading_place(arrays)):
        runner = graph.cache.get(place._backend()) or _Runner(graph, place._backend())
        return runner.run(graph, arrays, layouts if place is CPU else None)


class _Runner:
    """Interprets a graph, and makes a plan for input layouts that it meets a second time."""

    def __init__(self, graph: Graph, backend: Backend) -> None:
        with placed_on(CPU):  # constants are folded on the host, for any device
            self.simplified = simplified(graph, backend)
            self.for_any_size = specialised(self.simplified, graph, backend)
        # The layouts of the latest interpreted runs. Readers copy it, since other threads append.
        self.met: collections.deque[Any] = collections.deque(maxlen=2 * MOST_PLANS)
        self.plans: dict[Any, Plan] = {}
        self.serves = is_served(self.simplified)
        graph.cache[backend] = self

    def _sightings_for_a_plan(self) -> int:
        """How often layouts must have been met before they get a plan.

        One that pushes out another takes more, or layouts that come in turn would only make plans.
        So does one for a served model whose sizes vary, which runs almost as fast without.
        """
        varied = self.serves and len({*tuple(self.met)}) > _FEW_SIZES
        return 8 if varied or len(self.plans) >= MOST_PLANS else 1

    def run(self, graph: Graph, arrays: list[Array], layouts: bytes | None) -> list[Array]:
        if (plan := self.plans.get(layouts)) is not None:
            return plan.run(arrays)
        wanted = self._sightings_for_a_plan()
        if layouts is None or tuple(self.met).count(layouts) < wanted:
            self.met.append(layouts)
            return (interpret_in_arena if self.serves else interpret)(self.for_any_size, arrays)
        if all(known(*var.shape) for var in graph.inputs):
            plan = Plan(self.for_any_size)
        else:
            plan = Plan(specialised(sized(self.simplified, arrays), graph, HOST))
        if self.serves:
            outputs = lib.in_arena(lambda: [y.copy("K") for y in plan.record(arrays)])
        else:
            outputs = plan.record(arrays)
            lib.drop_idle_buffers()  # the plan has an arena in their place
        if len(self.plans) >= MOST_PLANS:
            self.met.clear()
        # A new dict, since other threads may be reading this one.
        self.plans = dict([*self.plans.items(), (layouts, plan)][-MOST_PLANS:])
        return outputs


def replay(graph: Graph, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
    """Call the graph's ops anew, so that they reach the tape or the graph now being built."""
    builder = current_builder()
    env: dict[Any, Tensor] = {}

    def bind(variables: Sequence[Var], values: Sequence[Tensor]) -> None:
        for var, x in zip(variables, values, strict=True):
            env[var] = _hooked(x, var.hooks) if var.hooks and x._node is not None else x

    lifting = levels()
    with changed(transforms=lifting, pack=None):  # not amp, whose casts are in the graph already
        bind(graph.inputs, [resolve(x) for x in inputs])
        for step in graph.instructions:
            values = tuple(
                None if var is None else env[var] if tracked else env[var]._alias()
                for var, tracked in zip(step.inputs, step.tracked, strict=True)
            )
            attrs = step.attrs
            if step.operands:
                attrs = substitute(attrs, Var, lambda var: env[var]._number())
            if builder is None or lifting:
                result = step.op.apply(values, attrs)
            else:
                with changed(caller=step.caller):
                    result = builder.apply(step.op, values, attrs, step.line)
            bind(step.outputs, result if step.several else [result])
    outputs = enumerate(map(env.__getitem__, graph.outputs))
    return tuple(y._alias() if index in graph.constant else y for index, y in outputs)


def _hooked(x: Tensor, hooks: dict[int, Any]) -> Tensor:
    """`x` with a node of its own, which has the hooks that were put on it when it was traced."""
    x = tape.continued(x)
    x._node.tapped().hooks.update(hooks)
    if not x._has_data and not x._level:
        x._data.hooks = x._node.tap.hooks
    return x
