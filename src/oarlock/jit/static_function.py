"""What `to_static` returns: a function with a bounded cache of traces."""

import functools
import inspect
import sys
import threading
import types
import warnings
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any

from oarlock._core import trees
from oarlock._core.context import current_builder, packer
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.values import Untraceable
from oarlock.jit import guards, rewrite
from oarlock.jit.settings import settings
from oarlock.jit.trace import Trace, explained, inlined, trace
from oarlock.static.input_spec import InputSpec

MAX_SIGNATURES = 32  # kinds of arguments that are remembered
MAX_VARIANTS = 4  # traces for one kind of arguments, which differ in the state of the layers


class StaticFunction:
    """A function that runs as a graph. `dygraph_function` is the one that was given."""

    def __init__(
        self, function: Callable[..., Any], input_spec: Sequence[Any] | None, full_graph: bool
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self.dygraph_function, self.input_spec, self.full_graph = function, input_spec, full_graph
        self.last_arguments: Any = None  # of the newest trace, with an InputSpec for each tensor
        self._name = getattr(function, "__qualname__", type(function).__name__)
        self._traces: OrderedDict[Any, list[Trace]] = OrderedDict()  # [] runs eagerly
        self._lock, self._warned = threading.RLock(), False

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if current_builder() is not None:
            return types.MethodType(self, instance)
        key = f"_static {self._name}"  # the traces hold the instance, so it must hold them
        bound = vars(instance).get(key)
        if bound is None or bound.dygraph_function.__self__ is not instance:
            method = types.MethodType(self.dygraph_function, instance)
            bound = vars(instance)[key] = StaticFunction(method, self.input_spec, self.full_graph)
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
            return _bound, (plain, function.__self__, self.input_spec, self.full_graph)
        named: Any = sys.modules.get(self.__module__)
        for part in self._name.split("."):
            named = getattr(named, part, None)
        if named is self:  # as a decorator, it has taken the function's name
            return self._name
        return StaticFunction, (function, self.input_spec, self.full_graph)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not settings.enabled:
            return self.dygraph_function(*args, **kwargs)
        if current_builder() is not None:
            return inlined(self.dygraph_function)(*args, **kwargs)
        if packer() is not None:  # a graph saves arrays, which the hooks would never see
            return self.dygraph_function(*args, **kwargs)
        tensors: list[Tensor] = []
        key = guards.signature(args, kwargs, tensors)
        traces = self._traces.get(key)
        for known in traces or ():
            if (inputs := known.inputs_for(tensors)) is not None:
                try:
                    if known.has_ties:
                        known.check_ties(inputs)
                except Untraceable as error:
                    return self._run_eagerly(error, args, kwargs)
                return known.run(inputs)
        if traces == []:
            return self.dygraph_function(*args, **kwargs)
        self._check_spec(args, kwargs)
        try:
            made = self._trace(key, args, kwargs, tensors)
        except Exception as error:
            failure = error
        else:
            with made.watch.restoring():
                return made.run([*tensors, *made.captured])
        result = self._run_eagerly(failure, args, kwargs)
        if key not in self._traces:
            self._remember(key, [])
        return result

    def _trace(self, key: Any, args: Any, kwargs: Any, tensors: list[Tensor]) -> Trace:
        arguments = guards.with_tensors((args, kwargs), tensors)
        made = trace(self.dygraph_function, arguments, tensors, self.full_graph)
        with made.watch.restoring():
            made.prepare(tensors)
            self._remember(key, [made, *self._traces.get(key, [])][:MAX_VARIANTS])
            made.check_ties([*tensors, *made.captured])
        self.last_arguments = trees.map_leaves(_described, arguments)
        return made

    def _remember(self, key: Any, traces: list[Trace]) -> None:
        with self._lock:
            self._traces.pop(key, None)
            self._traces[key] = traces
            if len(self._traces) > MAX_SIGNATURES:
                self._traces.popitem(last=False)

    def _run_eagerly(self, error: Exception, args: Any, kwargs: Any) -> Any:
        if self.full_graph:
            raise error
        result = self.dygraph_function(*args, **kwargs)  # a plain mistake raises here, as ever
        if not self._warned:
            self._warned = True
            warnings.warn(f"to_static: {self._name} runs eagerly: {explained(error)}", stacklevel=3)
        return result

    def _check_spec(self, args: Any, kwargs: Any) -> None:
        if self.input_spec is None:
            return
        given = inspect.signature(self.dygraph_function).bind(*args, **kwargs).args
        for spec, x in _pairs(self.input_spec, given):
            shape = list(x.shape)
            pairs = zip(spec.shape, shape, strict=False)
            if len(shape) != len(spec.shape) or any(m not in (-1, n) for m, n in pairs):
                raise InvalidArgument(
                    f"to_static: {self._name} needs shape {list(spec.shape)} by its input_spec, "
                    f"got {shape}"
                )

    @property
    def code(self) -> str:
        """The source with its control flow rewritten."""
        return rewrite.source_of(self.dygraph_function)

    def get_traced_count(self) -> int:
        """How many traces the cache holds."""
        return sum(map(len, self._traces.values()))

    def rollback(self) -> Callable[..., Any]:
        """The eager function. A Layer that `to_static` converted gets it back as `forward`."""
        owner = getattr(self.dygraph_function, "__self__", None)
        if getattr(owner, "__dict__", {}).get("forward") is self:
            owner.forward = self.dygraph_function  # type: ignore[union-attr]
        return self.dygraph_function


def _bound(function: Any, instance: Any, input_spec: Any, full_graph: bool) -> StaticFunction:
    function = function.dygraph_function if isinstance(function, StaticFunction) else function
    return StaticFunction(types.MethodType(function, instance), input_spec, full_graph)


def _described(x: Any) -> Any:
    return InputSpec(x._shape, x._dtype) if isinstance(x, Tensor) else x


def _pairs(specs: Any, values: Any) -> list[tuple[InputSpec, Any]]:
    """Each InputSpec with the tensor or array at its place."""
    if isinstance(specs, dict) and isinstance(values, dict):
        return [pair for key in specs.keys() & values for pair in _pairs(specs[key], values[key])]
    if isinstance(specs, list | tuple) and isinstance(values, list | tuple):
        return [pair for both in zip(specs, values, strict=False) for pair in _pairs(*both)]
    return [(specs, values)] if isinstance(specs, InputSpec) and hasattr(values, "shape") else []
