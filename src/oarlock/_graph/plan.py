"""A graph specialised to the layouts of its inputs, by watching it run once.

Note [Plans]
An instruction that only launches native kernels or makes views joins a `Segment`, which replays in
one native loop. One that depends on sizes alone is computed once. Any other stays a call to Python
between two segments. If such a call gives another layout than it did, as when a size depends on
data, the rest of the graph is interpreted.
"""

from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._core.watching import is_watched
from oarlock._graph.interpreter import (
    Arrays,
    attrs_of,
    compute,
    driver_of,
    interpret,
    launch,
    schedule,
)
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import is_pure, literal
from oarlock._graph.segment import Segment
from oarlock._graph.simplify.constants import MOST_ELEMENTS


class _Callback:
    """An instruction that runs in Python."""

    def __init__(self, step: Instruction, results: list[Array]) -> None:
        self.steps, self.outputs = [step], step.outputs
        self.layouts = lib.layouts(results)


class Plan:
    """See Note [Plans]. `record` comes first, and gives the outputs of its own run."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.fixed: Arrays = {None: None}  # what depends on sizes alone
        self.stages: list[Segment | _Callback] = []
        self.finished: list[list[Var]] = []  # what nothing needs after each stage
        self.copied: list[int] = []  # the outputs that lie in fixed memory
        self.rests: dict[int, Graph] = {}  # what follows a stage, once that had to be interpreted
        self.whole: Segment | None = None  # the only stage, if it gives the outputs as they are

    def record(self, arrays: Sequence[Array]) -> list[Array]:
        graph = self.graph
        env: Arrays = {None: None, **dict(zip(graph.inputs, arrays, strict=True))}
        segment = Segment(self.fixed)
        for step, finished in schedule(graph).items():
            results = self._settled(step, env, segment) or self._launched(step, env, segment)
            if results is None:
                results = list(compute(step, env))
                # One that needs nothing from the open segment, such as a random key, goes first.
                if step.has_effects() or not segment.made.isdisjoint(step.reads()):
                    self._close(segment, env)
                    segment = Segment(self.fixed)
                self.stages.append(_Callback(step, results))
            env.update(zip(step.outputs, results, strict=True))
            for var in finished:
                del env[var]
        roots = graph.roots()
        self.copied = [at for at, y in enumerate(graph.outputs) if roots.get(y, y) in self.fixed]
        if self.stages or self.copied or not all(map(lib.knows, arrays)):
            self._close(segment, env)
            self._find_finished()
        else:
            for var, array in zip(graph.inputs, arrays, strict=True):
                segment.admit(var, array)
            segment.close(graph.inputs, graph.outputs)
            self.whole = segment
        return self._own([env[var] for var in graph.outputs])

    def _settled(self, step: Instruction, env: Arrays, segment: Segment) -> list[Array] | None:
        """The results of an instruction that depends on sizes alone, if they are worth keeping."""
        if step.op is not ops.size.op and not (self._are_fixed(step.reads()) and is_pure(step)):
            return None
        results = list(lib.lasting(lambda: compute(step, env)))
        free = step.op is literal.op or step.shares() is not None
        if not free and any(y.size > MOST_ELEMENTS for y in results):
            return None
        self.fixed.update(zip(step.outputs, results, strict=True))
        segment.keep(step)
        return results

    def _are_fixed(self, variables: Sequence[Var]) -> bool:
        return all(var in self.fixed for var in variables)

    def _launched(self, step: Instruction, env: Arrays, segment: Segment) -> list[Array] | None:
        """The results of an instruction that the segment can replay."""
        op, attrs = step.op, attrs_of(step, env)
        if not self._are_fixed(step.operands) or not all(lib.knows(env[v]) for v in step.reads()):
            return None
        if (driver := driver_of(step, [env[var] for var in step.inputs])) is None:
            return None
        arrays = [var and segment.admit(var, env[var]) for var in step.inputs]
        journal: list[Any] = []

        def run() -> Any:
            if not op.kernel_checks:
                op.check(arrays, attrs)
            result, journal[:] = lib.journaled(lambda: driver(*arrays, **attrs))
            return result

        try:
            result = launch(step, arrays, run) if is_watched() else run()
        except (ValueError, IndexError, TypeError):  # the ordinary path words it
            return None
        if result is None:  # the driver has declined
            return None
        results = list(result) if step.several else [result]
        return results if segment.add(step, results, journal) else None

    def _close(self, segment: Segment, env: Arrays) -> None:
        made = (var for step in segment.steps for var in step.outputs)
        segment.close(segment.reads(), [v for v in made if v in env and v not in self.fixed])
        if segment.steps:
            self.stages.append(segment)

    def _find_finished(self) -> None:
        # By instructions, since the interpreter must be able to take over after any stage.
        last = {
            var: at
            for at, stage in enumerate(self.stages)
            for step in stage.steps
            for var in (*step.reads(), *step.outputs)
        }
        self.finished, outputs = [[] for _ in self.stages], set(self.graph.outputs)
        held = {*self.graph.inputs, *(var for stage in self.stages for var in stage.outputs)}
        for var, at in last.items():
            if var in held and var not in outputs:
                self.finished[at].append(var)

    def _own(self, outputs: list[Array]) -> list[Array]:
        """The outputs, with copies of those that the plan keeps, since the caller may write."""
        for at in self.copied:
            outputs[at] = outputs[at].copy()
        return outputs

    def run(self, arrays: list[Array]) -> list[Array]:
        if self.whole is not None:
            return self.whole.run(arrays)
        env = self.fixed.copy()
        env.update(zip(self.graph.inputs, arrays, strict=True))
        for at, stage in enumerate(self.stages):
            if isinstance(stage, Segment):
                results = stage.run([env[var] for var in stage.inputs])
            else:
                results = list(compute(stage.steps[0], env))
            env.update(zip(stage.outputs, results, strict=True))
            if isinstance(stage, _Callback) and lib.layouts(results) != stage.layouts:
                return self._own(self._interpret_after(at, env))
            del results
            for var in self.finished[at]:
                del env[var]
        return self._own([env[var] for var in self.graph.outputs])

    def _interpret_after(self, at: int, env: Arrays) -> list[Array]:
        if at not in self.rests:
            steps = [step for stage in self.stages[at + 1 :] for step in stage.steps]
            rest = Graph([], steps, self.graph.outputs)
            rest.inputs = list(rest.reads() - {var for step in steps for var in step.outputs})
            self.rests[at] = rest
        return interpret(self.rests[at], [env[var] for var in self.rests[at].inputs])
