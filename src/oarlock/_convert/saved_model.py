"""A saved model: finding its files, checking them against each other, and making its graph."""

import contextlib
import io
import os
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.native.weights import Weight
from oarlock._convert.reading.guesses import Guesses, WrongGuess
from oarlock._convert.reading.reader import Reader, with_history
from oarlock._convert.reading.table import check_supported
from oarlock._core import dtypes
from oarlock._core.context import recording, using
from oarlock._core.lines import blamed_on, user_line
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats import checkpoints, pairs, pdmodel, pir, records
from oarlock._formats.checkpoints import OTHER_FILES
from oarlock._formats.files import BadFile, Source
from oarlock._formats.programs import SavedProgram, Type
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph
from oarlock._graph.rewriting import stored
from oarlock._graph.simplify import integers
from oarlock._graph.values import Traced
from oarlock.framework.io import MissingFile

_SUFFIXES = ".json", ".pdmodel"
_IN_FOLDERS = (
    "inference.json inference.pdmodel model.json model.pdmodel __model__.json __model__ model"
)


@contextlib.contextmanager
def naming(name: str) -> Iterator[None]:
    """Adds the file's name to what is found wrong with it."""
    try:
        yield
    except (BadFile, Unsupported) as error:
        raise type(error)(f"cannot load {name!r}: {error.args[0]}") from error.__cause__


def find_program(path: str) -> str:
    """The program file for its own name, its name without a suffix, or its folder."""
    stem, suffix = os.path.splitext(path)
    choices = [path, *(stem + end for end in _SUFFIXES)] if suffix in _SUFFIXES else []
    choices += [path + end for end in _SUFFIXES]
    choices += [path, *(os.path.join(path, name) for name in _IN_FOLDERS.split())]
    if found := next(filter(os.path.isfile, choices), None):
        return found
    raise MissingFile(f"there is no saved model at {path!r}: it needs a .json or a .pdmodel file")


def _find_parameters(program: str) -> str:
    stem, folder = os.path.splitext(program)[0], os.path.dirname(program)
    old = [] if program.endswith(_SUFFIXES) else ["__params__", "params"]
    choices = [f"{stem}.pdiparams", *(os.path.join(folder, name) for name in old)]
    return next(filter(os.path.exists, choices), choices[0])


def parse_program(data: bytes) -> SavedProgram:
    """Either format, told from the bytes."""
    if not data:
        raise BadFile("it is empty")
    if pir.matches(data):
        program = pir.read(data)
    elif kind := next((kind for start, kind in OTHER_FILES.items() if data.startswith(start)), ""):
        raise BadFile(f"it is not a program but {kind}")
    else:
        program = pir.read(data) if b'"base_code"' in data else pdmodel.read(data)
    check_supported(program)
    for name, value in (program.feeds | program.parameters).items():
        if not isinstance(program.types.get(value), Type):
            raise BadFile(f"{name} is no dense tensor of a type that oarlock has")
    if not program.fetches:
        raise BadFile("it returns nothing, so it is damaged or was not saved for inference")
    return program


def _read_record(name: str, kind: Any, source: Source) -> np.ndarray:
    if not source.remaining:
        raise BadFile(f"it ends before {name}, so it is cut short or belongs to another program")
    array = records.read(source)
    if array.dtype == np.int8 and kind.dtype == np.float32:  # Paddle declares levels as floats
        array = array.astype(kind.dtype)
    if not _fits(array.shape, kind.shape) or array.dtype != kind.dtype:
        raise BadFile(
            f"it belongs to another program: {name} must be {Type(kind.dtype, kind.shape)}, "
            f"got {Type(array.dtype, array.shape)}"
        )
    return array


def _fits(shape: Sequence[Any], declared: Sequence[int]) -> bool:
    pairs = zip(shape, declared, strict=False)
    return len(shape) == len(declared) and all(n in (-1, m) for m, n in pairs)


def parse_parameters(kinds: dict[str, Any], file: IO[bytes]) -> dict[str, np.ndarray]:
    source = Source(file)
    head = source.peek(32)
    for start, kind in {**OTHER_FILES, b"\x80": "a checkpoint; read it with paddle.load"}.items():
        if head.startswith(start):
            raise BadFile(f"it is not the parameters of a program but {kind}")
    found = {name: _read_record(name, kinds[name], source) for name in sorted(kinds)}
    if source.remaining:
        raise BadFile(f"it belongs to another program: it has more than {len(found)} parameters")
    return {name: found[name] for name in kinds}


def _load_parameters(program: SavedProgram, path: str, given: str | None) -> dict[str, np.ndarray]:
    if not (kinds := program.parameter_types()):
        return {}
    chosen = given or _find_parameters(path)
    apart = {name: os.path.join(os.path.dirname(path), name) for name in program.parameters}
    plain_names = all(os.path.basename(name) == name for name in apart)
    if not os.path.exists(chosen) and plain_names and all(map(os.path.isfile, apart.values())):
        found = {}
        for name, own in apart.items():  # the oldest models have a file for each parameter
            with naming(own), open(own, "rb") as file:
                found[name] = _read_record(name, kinds[name], Source(file))
        return found
    try:
        with naming(chosen), pairs.open_data(chosen, program.checksum, repr(path)) as file:
            if program.legacy:
                _check_not_replaced(path, file)
            return parse_parameters(kinds, file)
    except (FileNotFoundError, IsADirectoryError):
        raise MissingFile(f"there is no file {chosen!r} with the parameters of {path!r}") from None


def _check_not_replaced(path: str, parameters: IO[bytes]) -> None:
    """Saving over a model of Paddle 2 leaves its `.pdmodel` beside the new parameters."""
    newer, checksum = f"{os.path.splitext(path)[0]}.json", None
    with contextlib.suppress(OSError, BadFile), open(newer, "rb") as file:
        checksum = pir.read(file.read()).checksum
    if checksum and checksum == pairs.checksum_of(parameters):
        raise BadFile(f"it was saved together with {newer!r}, and not with {path!r}")


def lengths_of(feed: str) -> str:
    """The name of the feed that stands for another one's LoD, in a model that needs it."""
    return f"{feed}@LENGTHS"


class Served(NamedTuple):
    """In what precisions a model that is only run may compute."""

    int8: bool = False  # the layers that it has quantized
    bfloat16: bool = False  # products and convolutions


Fixed = bool | Served


class Built(NamedTuple):
    """The graph takes feeds and then parameters. It gives fetches and then the `updates`.

    That of a `fixed` model ends instead with the lengths of the sequences of the fetches in `cut`.
    """

    graph: Graph
    updates: list[str]
    cut: list[str]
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
        path = find_program(os.fsdecode(path))
        with naming(path), open(path, "rb") as file:
            program = parse_program(file.read())
        arrays = _load_parameters(program, path, parameters and os.fsdecode(parameters))
        return cls(program, arrays, path, fixed)

    @classmethod
    def load_named(cls, path: Any, program: Any, parameters: Any) -> "SavedModel":
        """`program` and `parameters`, unless None, are files in the folder `path`."""
        own = os.path.join(path, program) if program else path
        return cls.load(own, parameters and os.path.join(path, parameters))

    @classmethod
    def from_bytes(cls, text: bytes, parameters: bytes, fixed: Fixed = False) -> "SavedModel":
        with naming("<buffer>"):
            program = parse_program(text)
            arrays = parse_parameters(program.parameter_types(), io.BytesIO(parameters))
        return cls(program, arrays, "<buffer>", fixed)

    def frozen(self) -> set[str]:
        """The parameters that take no gradient. Paddle 2 tells in a file apart, if at all."""
        kinds = self.program.parameter_types()
        found = {name for name, kind in kinds.items() if not dtypes.is_inexact(kind.dtype)}
        if not self.program.legacy:
            return found | self.program.frozen
        steps = [op for op in self.program.body.walk() if op.name.endswith("batch_norm")]
        found |= {name for op in steps for name in op.inputs["Mean"] + op.inputs["Variance"]}
        if os.path.isfile(path := f"{os.path.splitext(self.name)[0]}.pdiparams.info"):
            with naming(path), open(path, "rb") as file:
                info = checkpoints.read(Source(file))
            entries = info.items() if checkpoints.is_mapping(info) else ()
            found |= {
                n for n, entry in entries if type(entry) is dict and entry.get("stop_gradient")
            }
        return found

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
        lengths = {v: new_input([-1], dtypes.INT64) for v in values if v not in program.uncut}
        cuts = {lengths_of(n): lengths[v]._data for n, v in program.feeds.items() if v in lengths}
        state = {}
        for name, value in program.parameters.items():
            if self.fixed:
                held = isinstance(array := self.arrays[name], Weight)
                values[value] = stored(weight=array) if held else ops.from_array(value=array)
            else:
                kind = self.arrays.get(name, program.types[value])
                values[value] = state[name] = new_input(kind.shape, kind.dtype)
        variables = {name: x._data for name, x in state.items()}
        feeds, guesses = [x._data for x in inputs], Guesses(reversed_)
        results = Reader(program, training, self.fixed, guesses, lengths).results(values)

        read = {var for step in builder.instructions for var in step.reads()}
        idle = {
            cuts[own]: name
            for name in program.feeds
            if (own := lengths_of(name)) in cuts and cuts[own] not in read and own not in self.feeds
        }
        cuts = {name: var for name, var in cuts.items() if var not in idle}
        self.feeds |= dict.fromkeys(cuts, Type(dtypes.INT64, (-1,)))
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
