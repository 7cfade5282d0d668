"""Runs a Program: feeds and state in, fetches and new state out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from oarlock._autograd.writes import store
from oarlock._backends import placement, places
from oarlock._backends.arrays import Array
from oarlock._core import dtypes, trees
from oarlock._core.context import using
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock._graph import boundary
from oarlock._graph.ir import Graph, Var
from oarlock._graph.program import Program, default_main_program
from oarlock._graph.scope import Scope, global_scope
from oarlock._graph.values import Value
from oarlock._typing import PlaceLike
from oarlock.static import feeds
from oarlock.static.compiled import CompiledProgram

_MAX_RUNS = 32  # lists of fetches for which a Program keeps its graph


class Executor:
    """Runs Programs.

    Args:
        place: The device to run on; by default the current one.

    Example:
        >>> paddle.enable_static()
        >>> with paddle.static.program_guard(program := paddle.static.Program()):
        ...     y = 2 * paddle.static.data("x", [None])
        >>> paddle.disable_static()
        >>> paddle.static.Executor().run(program, {"x": [1.0, 2.0]}, [y])[0].tolist()
        [2.0, 4.0]
    """

    def __init__(self, place: PlaceLike | None = None) -> None:
        self.place = places.to_place(place)

    def run(
        self,
        program: Program | CompiledProgram | None = None,
        feed: dict[str, Any] | Sequence[dict[str, Any]] | None = None,
        fetch_list: Tensor | str | Sequence[Any] | None = None,
        feed_var_name: str = "feed",
        fetch_var_name: str = "fetch",
        scope: Scope | None = None,
        return_numpy: bool = True,
        use_program_cache: bool = False,
        use_prune: bool = False,
    ) -> list[Any]:
        """Run `program`, by default the main one, with all its updates.

        Args:
            feed: An array or a tensor for each input that is needed, by its name in `static.data`.
                It must have the declared dtype.
            fetch_list: The values to return, or their names.
            feed_var_name, fetch_var_name: Not used. In Paddle it names an inner variable.
            scope: Where the parameters keep their data; by default the global scope.
            return_numpy: False returns tensors in place of NumPy arrays.
            use_program_cache, use_prune: Has no effect: a Program is always compiled once, and
                without what no fetch and no update needs.

        Returns:
            A flat list with the data of each fetch.
        """
        if isinstance(program, CompiledProgram):
            program = program._program
        if not isinstance(program, Program | None):
            raise TypeError(f"Executor.run: needs a Program, got {type(program).__name__}")
        if isinstance(feed, list | tuple) and len(feed) == 1:  # a DataLoader's, for its one place
            (feed,) = feed
        if not isinstance(feed, dict | None):
            raise TypeError(f"Executor.run: feed must be a dict, got {type(feed).__name__}")
        program, scope = program or default_main_program(), scope or global_scope()
        fetches = [] if fetch_list is None else trees.leaves(fetch_list)
        work = _work_for(program, [_fetched(program, fetch) for fetch in fetches])
        arrays = [feeds.fed(name, var, feed or {}) for name, var in work.feeds.items()]
        arrays += [_stored(source, scope) for source in work.reads]
        with using(None), places.placed_on(self.place):
            results = feeds.run(
                work.graph, [*work.feeds], [placement.put(x, self.place) for x in arrays]
            )
        for source, new in zip(work.writes, results[len(fetches) :], strict=True):
            if source._has_data:
                store(source, new)
            else:
                scope.var(source.name).tensor = wrap(new)
        return list(map(_as_numpy if return_numpy else wrap, results[: len(fetches)]))

    def close(self) -> None:
        """An Executor holds nothing that needs closing."""


class _Work(NamedTuple):
    """A Program cut down to some fetches. The graph takes the feeds and then the state."""

    graph: Graph
    feeds: dict[str, Var]
    reads: list[Tensor]
    writes: list[Tensor]


def _work_for(program: Program, fetches: list[Tensor]) -> _Work:
    builder = program.builder
    with using(builder):
        outputs = [builder.resolve(x) for x in fetches]
    key = program.version, *[y._data for y in outputs]
    if (work := program.runs.get(key)) is not None:
        return work
    written = boundary.written(builder)
    graph = builder.graph([], [*outputs, *(capture.stand_in for capture in written)])
    needed = graph.reads() - {var for step in graph.instructions for var in step.outputs}
    read = {name: var for name, var in program.feeds.items() if var in needed}
    state = [capture for capture in builder.captures.values() if capture.var in needed]
    graph.inputs = [*read.values(), *(capture.var for capture in state)]
    if len(graph.inputs) < len(needed):
        raise InvalidArgument(
            "Executor.run: a fetch must be in the Program, got one that was added to its original "
            "after it was cloned"
        )
    graph = graph.unshared()
    numbers = {var: at for at, var in enumerate(graph.inputs)}
    updates = enumerate(written, len(outputs))
    graph.replaces = {at: numbers[c.var] for at, c in updates if c.var in numbers}
    if len(program.runs) >= _MAX_RUNS:
        program.runs.pop(next(iter(program.runs)), None)
    work = _Work(graph, read, [c.source for c in state], [c.source for c in written])
    return program.runs.setdefault(key, work)


def _as_numpy(array: Array) -> np.ndarray:
    return dtypes.bfloat16_as_bits(np.asarray(placement.on_host(array), order="C"))


def _fetched(program: Program, fetch: Any) -> Tensor:
    if not isinstance(fetch, str | Tensor):
        raise TypeError(
            f"Executor.run: a fetch must be a value or a name, got {type(fetch).__name__}"
        )
    return program.var(fetch) if isinstance(fetch, str) else fetch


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
            f"Executor.run: {source.name!r} must be {source._dtype}{list(source._shape)} in the "
            f"scope, got {data.dtype}{list(data.shape)}"
        )
    return data
