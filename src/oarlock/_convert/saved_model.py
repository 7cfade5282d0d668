"""A saved model that is loaded, and the graphs that are built of it."""

import io
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.native.weights import Weight
from oarlock._convert import model_files
from oarlock._convert.model_files import naming
from oarlock._convert.reading.guesses import Guesses, WrongGuess
from oarlock._convert.reading.reader import Reader, with_history
from oarlock._core import dtypes
from oarlock._core.context import recording, using
from oarlock._core.lines import blamed_on, user_line
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats.programs import SavedProgram, Type
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph
from oarlock._graph.rewriting import stored
from oarlock._graph.simplify import integers
from oarlock._graph.values import Traced


def lengths_of(feed: str) -> str:
    """The name of the feed that stands for another one's LoD, in a model that needs it."""
    return f"{feed}@LENGTHS"


class Served(NamedTuple):
    """In what precisions a model that is only run may compute."""

    int8: bool = False  # the layers that it has quantized
    bfloat16: bool = False  # products and convolutions


Fixed = bool | Served


class Built(NamedTuple):
    """A model's graph, for some shapes of its feeds.

    It takes the feeds and then the parameters, and gives the fetches and then the `updates`.
    That of a `fixed` model takes only the feeds, and gives the fetches and then a LoD for each
    name in `cut`, as the lengths of its sequences.
    """

    graph: Graph
    updates: list[str]  # the parameters that get a new value, such as batch norm's statistics
    cut: list[str]  # the fetches that have a LoD
    cut_like: dict[str, str]  # the fetches that only pass on the LoD of a feed, if it has one
    guessed: bool  # see Note [Guessed ranks]


class SavedModel:
    """With `fixed`, the parameters are constants of its graphs, and those have no gradients.

    If it is `Served`, the graphs are only run, and `arrays` holds the weights as `Weight`s.
    """

    def __init__(
        self, program: SavedProgram, arrays: dict[str, Any], name: str, fixed: Fixed = False
    ) -> None:
        if isinstance(fixed, Served):
            arrays = {k: Weight(x, fixed.bfloat16) if x.ndim > 1 else x for k, x in arrays.items()}
        self.program, self.arrays, self.name, self.fixed = program, arrays, name, bool(fixed)
        self._in_integers = isinstance(fixed, Served) and fixed.int8
        self.feeds: dict[str, Type] = {n: program.types[v] for n, v in program.feeds.items()}
        self.fetches = [name for name, _ in program.fetches]
        self._built: dict[Any, Built] = {}
        self._reversed: frozenset[int] = frozenset()  # the guesses that the last run reversed
        self.built()

    @classmethod
    def load(cls, path: Any, parameters: Any = None, fixed: Fixed = False) -> "SavedModel":
        path = model_files.find_program(os.fsdecode(path))
        with naming(path), open(path, "rb") as file:
            program = model_files.parse_program(file.read())
        arrays = model_files.load_parameters(program, path, parameters and os.fsdecode(parameters))
        return cls(program, arrays, path, fixed)

    @classmethod
    def load_named(cls, path: Any, program: Any, parameters: Any) -> "SavedModel":
        """`program` and `parameters`, unless None, are files in the folder `path`."""
        own = os.path.join(path, program) if program else path
        return cls.load(own, parameters and os.path.join(path, parameters))

    @classmethod
    def from_bytes(cls, text: bytes, parameters: bytes, fixed: Fixed = False) -> "SavedModel":
        with naming("<buffer>"):
            program = model_files.parse_program(text)
            arrays = model_files.parse_parameters(program.parameter_types(), io.BytesIO(parameters))
        return cls(program, arrays, "<buffer>", fixed)

    def frozen(self) -> set[str]:
        """The names of the parameters that take no gradient."""
        return model_files.frozen_parameters(self.program, self.name)

    def shapes_for(self, inputs: Sequence[Any], caller: str) -> tuple[tuple[int, ...], ...]:
        """The shapes of the feeds. As in Paddle, a size that was saved as fixed may differ too."""
        if len(inputs) != len(self.feeds):
            raise InvalidArgument(f"{caller}: needs {list(self.feeds)}, got {len(inputs)} inputs")
        shapes = []
        for (name, kind), x in zip(self.feeds.items(), inputs, strict=True):
            if x.dtype != kind.dtype or len(x.shape) != len(kind.shape):
                got = Type(x.dtype, x.shape)
                raise InvalidArgument(f"{caller}: the input {name!r} must be {kind}, got {got}")
            shapes.append(
                tuple(n if n == m else -1 for m, n in zip(x.shape, kind.shape, strict=True))
            )
        return tuple(shapes)

    def built(self, shapes: Any = None, training: bool = False, reversed_: Any = None) -> Built:
        """The graph for those shapes of the feeds, by default the saved ones. It is built once."""
        own = shapes or tuple(kind.shape for kind in self.feeds.values())
        key = own[: len(self.program.feeds)], training, reversed_
        if key not in self._built:
            builder = Builder(value_type=Traced)
            builder.fold_budget = 2**24  # a few bytes of a file can name a constant of any size
            line = blamed_on(user_line())  # found once, and not for each op
            with naming(self.name), using(builder), recording(not self.fixed), line:
                self._built.setdefault(key, self._build(builder, *key))
        return self._built[key]

    def attempt(
        self, run: Callable[[Graph], Any], shapes: Any, training: bool
    ) -> tuple[Built, Any]:
        """The graph that fits, and what `run` gives for it. See Note [Guessed ranks]."""
        if not (built := self.built(shapes, training)).guessed:
            return built, run(built.graph)
        tried, reversed_ = set(), self._reversed
        while reversed_ not in tried:
            tried.add(reversed_)
            try:
                built = self.built(shapes, training, reversed_)
                found, self._reversed = run(built.graph), reversed_
                return built, found
            except WrongGuess as error:  # the guesses after it are then other ones
                wrong = int(error.args[0].partition(" ")[0])
                reversed_ = frozenset(n for n in reversed_ ^ {wrong} if n <= wrong)
        raise Unsupported(f"{self.name!r}: the rank of a squeeze changes from round to round")

    def _build(self, builder: Builder, shapes: Any, training: bool, reversed_: Any) -> Built:
        def new_input(shape: Sequence[int], dtype: np.dtype) -> Any:
            sizes = [None if size < 0 else size for size in shape]
            return with_history(builder.input(sizes, dtype)._data, builder)

        program = self.program
        inputs = list(map(new_input, shapes, (kind.dtype for kind in self.feeds.values())))
        values = dict(zip(program.feeds.values(), inputs, strict=True))
        # Each feed that may have a LoD gets one more input for it, the lengths of its sequences.
        lengths = {v: new_input([-1], dtypes.INT64) for v in values if v not in program.uncut}
        cuts = {lengths_of(n): lengths[v]._data for n, v in program.feeds.items() if v in lengths}
        state = {}
        for name, value in program.parameters.items():
            if self.fixed:
                array = self.arrays[name]
                held = isinstance(array, Weight)
                values[value] = stored(weight=array) if held else ops.from_array(value=array)
            else:
                kind = self.arrays.get(name, program.types[value])
                values[value] = state[name] = new_input(kind.shape, kind.dtype)
        variables = {name: x._data for name, x in state.items()}
        feeds, guesses = [x._data for x in inputs], Guesses(reversed_)
        results = Reader(program, training, self.fixed, guesses, lengths).results(values)

        # Such an input becomes a feed of the model only if an op has read it. The rest are idle.
        read = {var for step in builder.instructions for var in step.reads()}
        idle = {
            cuts[own]: name
            for name in program.feeds
            if (own := lengths_of(name)) in cuts and cuts[own] not in read and own not in self.feeds
        }
        cuts = {name: var for name, var in cuts.items() if var not in idle}
        self.feeds |= dict.fromkeys(cuts, Type(dtypes.INT64, (-1,)))

        # The reader has added the LoD of every value to `lengths`, and so those of the fetches.
        found = {n: lengths[v] for n, v in program.fetches if lengths.get(v) is not None}
        cut = {name: n for name, n in found.items() if self.fixed and n._data not in idle}
        cut_like = {name: idle[n._data] for name, n in found.items() if n._data in idle}
        state = {name: values[program.parameters[name]] for name in state}
        updates = {name: x for name, x in state.items() if x._data is not variables[name]}
        graph = builder.graph(
            [*feeds, *cuts.values(), *variables.values()],
            [*results, *updates.values(), *cut.values()],
        )
        graph = integers.lower(graph) if self._in_integers else graph
        return Built(graph, list(updates), list(cut), cut_like, guesses.count > 0)
