"""Runs a Program: feeds and state in, fetches and new state out."""

from typing import Any

import numpy as np

from oarlock._core import places, trees
from oarlock._core.errors import InvalidArgument
from oarlock._core.sizes import differ, known
from oarlock._core.state import using
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph import execute
from oarlock._graph.ir import Var
from oarlock._graph.program import Program, default_main_program
from oarlock._graph.scope import Scope, global_scope
from oarlock._graph.values import Value
from oarlock._kernels.arrays import Array


class Executor:
    """Runs Programs."""

    def __init__(self, place: Any = None) -> None:
        self.place = places.to_place(place)

    def run(
        self,
        program: Program | None = None,
        feed: dict[str, Any] | None = None,
        fetch_list: Any = None,
        feed_var_name: str = "feed",
        fetch_var_name: str = "fetch",
        scope: Scope | None = None,
        return_numpy: bool = True,
        use_program_cache: bool = False,
        use_prune: bool = False,
    ) -> list[Any]:
        """Run `program` with all its updates, and return the fetched values or names.

        What no fetch and no update needs is always left out, so `use_prune` and
        `use_program_cache`, which only tune speed, have no effect.
        """
        program, scope = program or default_main_program(), scope or global_scope()
        fetches = [] if fetch_list is None else trees.leaves(fetch_list)
        builder = program.builder
        outputs = [builder.resolve(_fetched(program, fetch)) for fetch in fetches]
        written = [capture for capture in builder.captures.values() if capture.written]
        graph = builder.graph([], [*outputs, *(capture.stand_in for capture in written)])
        needed = {*graph.outputs, *(var for step in graph.instructions for var in step.reads())}
        inputs = {
            var: _fed(name, var, feed or {}) for name, var in program.feeds.items() if var in needed
        }
        for source, var, _ in builder.captures.values():
            if var in needed:
                inputs[var] = _stored(source, scope)
        graph.inputs = list(inputs)
        with using(None):
            results = [wrap(y.copy("K")) for y in execute.run(graph, list(inputs.values()))]
            for capture, new in zip(written, results[len(outputs) :], strict=True):
                if isinstance(capture.source, Value):
                    scope.var(capture.source.name).tensor = new
                else:
                    capture.source._store(new)
            return [y.numpy() if return_numpy else y for y in results[: len(outputs)]]

    def close(self) -> None:
        """An Executor holds nothing that needs closing."""


def _fetched(program: Program, fetch: Any) -> Tensor:
    if not isinstance(fetch, str | Tensor):
        raise TypeError(
            f"Executor.run: a fetch must be a value or a name, got {type(fetch).__name__}"
        )
    return program.var(fetch) if isinstance(fetch, str) else fetch


def _fed(name: str, var: Var, feed: dict[str, Any]) -> Array:
    if name not in feed:
        raise InvalidArgument(f"Executor.run: needs a feed for {name!r}, got {list(feed)}")
    value = feed[name]
    array = value._data if isinstance(value, Tensor) else np.asarray(value)
    if array.dtype == np.uint16 and var.dtype.name == "bfloat16":
        array = array.view(var.dtype)
    elif not hasattr(value, "dtype"):  # Python numbers have no type of their own
        array = array.astype(var.dtype, casting="same_kind")
    if array.dtype != var.dtype or differ(array.shape, var.shape):
        shape = [size if known(size) else -1 for size in var.shape]
        raise InvalidArgument(
            f"Executor.run: the feed {name!r} must be {var.dtype}{shape}, got {array.dtype}{list(array.shape)}"
        )
    return array


def _stored(source: Tensor, scope: Scope) -> Array:
    if not isinstance(source, Value):
        return source._data
    variable = scope.find_var(source.name)
    if variable is None:
        raise InvalidArgument(
            f"Executor.run: {source.name!r} has no value; run the startup Program first"
        )
    data = variable.tensor._data
    if (data.shape, data.dtype) != (source._shape, source._dtype):
        raise InvalidArgument(
            f"Executor.run: {source.name!r} must be {source._dtype}{list(source._shape)} in the scope, "
            f"got {data.dtype}{list(data.shape)}"
        )
    return data
