"""What `to_static` returns."""

import contextlib
import functools
import sys
import types
from collections.abc import Callable, Sequence
from typing import Any

from oarlock._core.context import changed, current_builder, is_recording, levels, packer, recording
from oarlock._core.random import default_generator
from oarlock._core.tensor import Tensor
from oarlock._errors import Refused
from oarlock.jit import arguments, programs, rewrite, specs, tracing
from oarlock.jit.arguments import Signature
from oarlock.jit.cache import Cache, Patience
from oarlock.jit.observer import is_observed
from oarlock.jit.settings import settings
from oarlock.jit.trace import Trace
from oarlock.jit.tracer import Tracer, inlined
from oarlock.nn.layer.layers import Layer


class StaticFunction:
    """A function that runs as a graph. `dygraph_function` is the one that was given."""

    def __init__(
        self,
        function: Callable[..., Any],
        input_spec: Sequence[Any] | None,
        full_graph: bool,
        is_property: bool = False,
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self.dygraph_function, self.input_spec = function, input_spec
        self.full_graph, self.is_property = full_graph, is_property
        self._last: Any = None  # the arguments of the newest call of a new kind, described
        self._name = getattr(function, "__qualname__", type(function).__name__)
        self._cache = Cache()
        self._patience = Patience(), Patience()  # without gradients, and with them
        self._reasons: set[str] = set()  # that were given for running eagerly
        self._wants_tensors = False  # in the place of NumPy arrays
        self._training = True
        self._program: programs.TracedProgram | None = None

    def _options(self) -> tuple[Any, ...]:
        return self.input_spec, self.full_graph, self.is_property

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if current_builder() is not None:
            return types.MethodType(self, instance)
        key = f"_static {self._name}"  # the traces hold the instance, so it must hold them
        bound = vars(instance).get(key)
        if bound is None or bound.dygraph_function.__self__ is not instance:
            method = types.MethodType(self.dygraph_function, instance)
            bound = vars(instance)[key] = StaticFunction(method, *self._options())
        return bound

    def __reduce__(self) -> Any:
        """Copies and pickles leave the traces behind."""
        function = self.dygraph_function
        if isinstance(function, types.MethodType):
            members = [
                vars(kind).get(function.__name__) for kind in type(function.__self__).__mro__
            ]
            plain: Any = function.__func__
            plain = next((x for x in members if getattr(x, "dygraph_function", 0) is plain), plain)
            return _bound, (plain, function.__self__, *self._options())
        named: Any = sys.modules.get(self.__module__)
        for part in self._name.split("."):
            named = getattr(named, part, None)
        if named is self:  # as a decorator, it has taken the function's name
            return self._name
        return StaticFunction, (function, *self._options())

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if current_builder() is not None and settings.enabled:
            with changed(inlined=True):
                return inlined(self.dygraph_function)(*args, **kwargs)
        if not settings.enabled or self.is_property or packer() is not None or levels():
            # A graph would bypass the hooks on saved tensors, and the levels of `vmap`.
            return self.dygraph_function(*args, **kwargs)
        if self.full_graph:
            return self._call_whole(args, kwargs)
        if self._wants_tensors:
            args, kwargs = arguments.with_tensors((args, kwargs))
        patience = self._patience[is_recording()]
        if patience.rest > 1 and not patience.has_traces:
            patience.rest -= 1
            return self.dygraph_function(*args, **kwargs)
        return self._call_as_eager(patience, args, kwargs)

    def _find(self, call: Signature) -> tuple[Trace, list[Tensor]] | None:
        kind = self._cache.kinds.get(call.key)
        for trace in kind.traces if kind else ():
            if (inputs := trace.inputs_for(call.tensors, call.numbers)) is not None:
                return trace, inputs
        return None

    def _call_as_eager(self, patience: Patience, args: Any, kwargs: Any) -> Any:
        try:
            call = Signature(args, kwargs)
        except RecursionError:  # an argument holds itself
            call = None
        if call is not None and not is_observed():  # else the outer function is traced with this
            if (found := self._find(call)) is None:
                if not patience.is_resting():
                    return self._rehearse(patience, call, (args, kwargs))
            else:
                drawn = found[0].draws and default_generator.get_state()
                try:
                    outputs = found[0].compute(found[1])
                except Exception as error:  # the function may catch it, or have had effects before
                    self._report(error)
                    if drawn:
                        default_generator.set_state(drawn)
                else:
                    patience.replays += 1
                    return found[0].finish(found[1], outputs, call.numbers)
        return self.dygraph_function(*args, **kwargs)

    def _rehearse(self, patience: Patience, call: Signature, given: tracing.Given) -> Any:
        """See Note [Rehearsals]."""
        patience.attempt()
        kind = self._cache.kind_of(call)
        free = kind.changing(call.numbers) | specs.marked(given) | self._left_open(given)
        free = set() if kind.needs_exact else specs.beyond_one(free, call.numbers)
        tracer = Tracer(given, call.numbers, free, as_eager=True, trains=True)
        rehearsal = tracing.Rehearsal(self.dygraph_function, given, call)
        try:
            result = rehearsal.run()
        except (Refused, TypeError):
            if not call.has_arrays or not rehearsal.left_no_mark():
                raise
            self._wants_tensors = True
            return self(*given[0], **given[1])
        self._last = specs.described(given)
        try:
            rehearsal.check(result)
            try:
                self._cache.add(kind, rehearsal.trace(tracer, result))
            except Exception:
                kind.needs_exact = kind.needs_exact or bool(free)
                raise
            patience.has_traces = True
        except Exception as error:
            self._report(error)
        return result

    def _left_open(self, given: tracing.Given) -> set[int]:
        if self.input_spec is None:
            return set()
        return specs.left_open(self.input_spec, self.dygraph_function, given)

    def _report(self, error: Exception) -> None:
        if settings.traces.level and (reason := tracing.explained(error)) not in self._reasons:
            self._reasons.add(reason)
            settings.traces.say(f"to_static: {self._name} is not replayed: {reason}")

    def _call_whole(self, args: Any, kwargs: Any) -> Any:
        if (call := Signature(args, kwargs)).has_arrays:
            args, kwargs = arguments.with_tensors((args, kwargs))
            call = Signature(args, kwargs)
        trace, inputs = self._find(call) or self._trace_whole(call, (args, kwargs))
        if self._training:
            return trace.finish(inputs, trace.compute(inputs), call.numbers)
        with recording(False):
            return trace.finish(inputs, trace.compute(inputs), call.numbers)

    def _trace_whole(self, call: Signature, given: tracing.Given) -> tuple[Trace, list[Tensor]]:
        """With as many free numbers as the function allows."""
        kind, opened = self._cache.kind_of(call), self._left_open(given)
        changing = kind.changing(call.numbers) | specs.marked(given)
        attempt = functools.partial(tracing.for_call, self.dygraph_function, given, call)
        # A way is which numbers are free, and whether Python gets them as numbers or as tensors.
        ways = [(opened, False)] if opened and changing <= opened else []
        if free := specs.beyond_one(opened | changing, call.numbers):
            ways.append((free, True))
        for way in [] if kind.needs_exact else ways:
            with contextlib.suppress(Exception):  # a plain mistake is raised again below
                made = attempt(*way)
                break
        else:
            made = attempt((), False)
            kind.needs_exact = kind.needs_exact or bool(ways)
        self._cache.add(kind, made[0])
        self._last, self._program = specs.described(given), None
        return made

    def described_arguments(self) -> tracing.Given | None:
        """Those to export for: the `input_spec`, or else those of the newest call of a new kind."""
        if self.input_spec is not None:
            return tuple(self.input_spec), {}
        return self._last and specs.revived(self._last)

    @property
    def main_program(self) -> programs.TracedProgram:
        """The function as a static Program, for its `input_spec` or its latest arguments."""
        if self._program is None:
            self._program = programs.TracedProgram.of(
                self.dygraph_function, self.described_arguments()
            )
        return self._program

    @property
    def inputs(self) -> list[Tensor]:
        """The values that `main_program` is fed."""
        return list(self.main_program.inputs)

    @property
    def outputs(self) -> list[Tensor]:
        """The values of `main_program` that the function returns."""
        return list(self.main_program.outputs)

    @property
    def class_instance(self) -> Any:
        """The object whose method this is, or None."""
        return getattr(self.dygraph_function, "__self__", None)

    def train(self) -> None:
        """Record gradients again after `eval`."""
        self._switch(True)

    def eval(self) -> None:
        """With `full_graph`, record no gradients. A Layer's method has the mode of its Layer."""
        self._switch(False)

    def _switch(self, training: bool) -> None:
        if not isinstance(layer := self.class_instance, Layer):
            self._training = training
        elif layer.training != training:
            mode = "train" if training else "eval"
            raise RuntimeError(f"{mode}: {self._name} is a Layer's method; use Layer.{mode}()")

    @property
    def code(self) -> str:
        """The source with its control flow rewritten."""
        return rewrite.source_of(self.dygraph_function)

    def get_traced_count(self) -> int:
        """How many traces the cache holds."""
        return len(list(self._cache))

    def rollback(self) -> Callable[..., Any]:
        """The eager function. A Layer that `to_static` converted gets it back as `forward`."""
        if getattr(owner := self.class_instance, "__dict__", {}).get("forward") is self:
            owner.forward = self.dygraph_function
        return self.dygraph_function


def _bound(function: Any, instance: Any, *options: Any) -> StaticFunction:
    function = function.dygraph_function if isinstance(function, StaticFunction) else function
    return StaticFunction(types.MethodType(function, instance), *options)
