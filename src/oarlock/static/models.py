"""Programs for inference, to and from files and bytes.

Shared arguments:
    feed_vars: The values from `static.data` that are the model's inputs, in order.
    fetch_vars: The values that are its results.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from oarlock._convert import model_files
from oarlock._convert.saved_model import SavedModel
from oarlock._convert.writing import files
from oarlock._convert.writing.writer import Model
from oarlock._core.context import recording, using
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats.atomic import atomic_write
from oarlock._graph import boundary, execute
from oarlock._graph.ir import Graph, Var, sizes_of
from oarlock._graph.program import Program, default_main_program, for_inference
from oarlock._graph.scope import global_scope, stored
from oarlock._graph.values import StaticParameter, Value
from oarlock._typing import PathLike, Tensors
from oarlock.static.executor import Executor

_NO_EFFECT = "clip_extra", "legacy_format", "skip_prune_program"


class LoadedProgram(Program):
    """A Program that knows the saved model which it was made from."""

    def __init__(self, model: SavedModel) -> None:
        super().__init__()
        self.model = model


def _values(given: Any, role: str, caller: str) -> list[Value]:
    values = list(given) if isinstance(given, list | tuple) else [given]
    if not values or not all(isinstance(x, Value) for x in values):
        raise InvalidArgument(f"{caller}: {role} must be values of a Program, got {given!r}")
    return values


def _cut(
    feed_vars: Any, fetch_vars: Any, options: dict[str, Any], caller: str
) -> tuple[Graph, list[str], list[Tensor]]:
    """What the fetches need, in inference mode: the graph, its feeds and its state."""
    program = options.pop("program", None) or default_main_program()
    if others := [name for name in options if name not in _NO_EFFECT]:
        raise Unsupported(f"{caller}: lacks the options {others}")
    if not isinstance(program, Program):
        raise TypeError(f"{caller}: needs a Program, got {type(program).__name__}")
    feeds = _values(feed_vars, "feed_vars", caller)
    fetches = _values(fetch_vars, "fetch_vars", caller)
    builder = program.builder
    with using(builder):
        outputs = [builder.resolve(y)._data for y in fetches]
    inputs = [program.feeds.get(x.name, x._data) for x in feeds]
    graph = Graph(inputs, list(map(for_inference, builder.instructions)), outputs)
    graph = graph.pruned(keep_effects=False)
    computed = {var for step in graph.instructions for var in step.outputs}
    needed = graph.reads() - computed - set(inputs)
    state = [capture for capture in builder.captures.values() if capture.var in needed]
    if len(state) < len(needed):
        lacking = [name for name, var in program.feeds.items() if var in needed]
        raise InvalidArgument(f"{caller}: the fetches need feeds that are not given: {lacking}")
    graph.inputs = [*inputs, *(capture.var for capture in state)]
    return graph, [x.name for x in feeds], [capture.source for capture in state]


def _model(feed_vars: Any, fetch_vars: Any, options: dict[str, Any], caller: str) -> Model:
    graph, feeds, state = _cut(feed_vars, fetch_vars, options, caller)
    return Model(graph, feeds, {x.name: stored(x) for x in state})


def fill(
    program: Program, graph: Graph, feeds: Sequence[str], state: Iterable[Tensor]
) -> tuple[list[Tensor], list[Tensor]]:
    """Add the graph to an empty Program, and return the values of its feeds and its results."""
    inputs: list[Tensor] = []
    for name, var in zip(feeds, graph.inputs, strict=False):
        inputs.append(x := program.builder.input(sizes_of(var), var.dtype))
        x.name, program.feeds[name] = name, x._data
    with using(program.builder), recording(True):
        return inputs, list(execute.replay(graph, [*inputs, *state]))


def as_program(model: SavedModel, state: Sequence[Tensor] | None = None) -> tuple[Program, Any]:
    """The Program and its fetches. Without `state`, its parameters are read from the scope."""
    program, graph = LoadedProgram(model), model.built().graph
    if state is None:
        variables = graph.inputs[len(model.feeds) :]
        state = [StaticParameter(Var(var.shape, var.dtype, None)) for var in variables]
        frozen = model.frozen()
        for x, name in zip(state, model.program.parameters, strict=True):
            x._configure(name, trainable=name not in frozen)
    _, fetches = fill(program, graph, list(model.feeds), state)
    for name, y in zip(model.fetches, fetches, strict=True):
        y.name = name
    return program, fetches


def _put_in_scope(arrays: dict[str, np.ndarray]) -> None:
    for name, array in arrays.items():
        global_scope().var(name).tensor = wrap(array)


def save_inference_model(
    path_prefix: PathLike,
    feed_vars: Tensors,
    fetch_vars: Tensors,
    executor: Executor | None,
    **kwargs: Any,
) -> None:
    """Write the part of a Program from feeds to fetches, in inference mode.

    Args:
        path_prefix: The path of the two files, without their suffixes `.json` and `.pdiparams`.
        kwargs: `program` is the Program, by default the main one. `clip_extra`, `legacy_format` and
            `skip_prune_program` have no effect.
    """
    caller = "save_inference_model"
    prefix = files.checked_prefix(path_prefix, caller)
    files.save(_model(feed_vars, fetch_vars, kwargs, caller), prefix, caller)


def load_inference_model(
    path_prefix: PathLike | None, executor: Executor | None, **kwargs: Any
) -> list[Any]:
    """Read a saved model as a Program, and put its parameters in the global scope.

    Args:
        path_prefix: The path of its files without their suffixes, or their folder.
        kwargs: `model_filename` and `params_filename` name the files in the folder `path_prefix`.
            If that is None, they are the files' bytes.

    Returns:
        `[program, names of the feeds, fetches]`, as `Executor.run` takes them.

    Example:
        >>> paddle.jit.save(paddle.nn.ReLU(), "relu", [paddle.static.InputSpec([None], name="x")])
        >>> executor = paddle.static.Executor()
        >>> program, names, fetches = paddle.static.load_inference_model("relu", executor)
        >>> names, executor.run(program, {"x": [-1.0, 2.0]}, fetches)[0].tolist()
        (['x'], [0.0, 2.0])
    """
    text, parameters = kwargs.pop("model_filename", None), kwargs.pop("params_filename", None)
    if kwargs:
        raise InvalidArgument(f"load_inference_model: lacks the options {list(kwargs)}")
    if path_prefix is not None:
        model = SavedModel.load_named(path_prefix, text, parameters)
    elif isinstance(text, bytes):
        model = SavedModel.from_bytes(text, parameters or b"")
    else:
        raise InvalidArgument("load_inference_model: needs a path, or bytes as model_filename")
    program, fetches = as_program(model)
    _put_in_scope(model.arrays)
    return [program, list(model.program.feeds), fetches]


def normalize_program(
    program: Program, feed_vars: Tensors, fetch_vars: Tensors, **kwargs: Any
) -> Program:
    """A copy of `program` for inference, with only what takes the feeds to the fetches."""
    if not isinstance(program, Program):
        raise TypeError(f"normalize_program: needs a Program, got {type(program).__name__}")
    graph, feeds, _ = _cut(
        feed_vars, fetch_vars, kwargs | {"program": program}, "normalize_program"
    )
    cut = program.clone(for_test=True)
    cut.builder.instructions = graph.instructions
    cut.feeds = dict(zip(feeds, graph.inputs, strict=False))
    cut.drop_updates()
    return cut


def serialize_program(feed_vars: Tensors, fetch_vars: Tensors, **kwargs: Any) -> bytes:
    """What `save_inference_model` puts in the `.json` file."""
    graph, feeds, state = _cut(feed_vars, fetch_vars, kwargs, "serialize_program")
    return files.program_bytes(Model(graph, feeds, {x.name: x for x in state}), "serialize_program")


def serialize_whole(program: Program) -> bytes:
    """For `paddle.save`. The fetches are the results that nothing in the Program reads."""
    builder = program.builder
    if boundary.written(builder):
        raise Unsupported("save: a Program that updates its state is saved by save_inference_model")
    read = {var for step in builder.instructions for var in step.reads()}
    ends = [
        step.outputs[0]
        for step in builder.instructions
        if step.outputs and read.isdisjoint(step.outputs)
    ]
    feeds = [program.var(name) for name in program.feeds]
    return serialize_program(feeds, list(map(Value, ends)), program=program)


def serialize_persistables(
    feed_vars: Tensors, fetch_vars: Tensors, executor: Executor | None, **kwargs: Any
) -> bytes:
    """What `save_inference_model` puts in the `.pdiparams` file."""
    caller = "serialize_persistables"
    return files.parameter_bytes(_model(feed_vars, fetch_vars, kwargs, caller), caller)


def deserialize_program(data: bytes) -> Program:
    """The Program in `data`, the bytes of a `.json` or `.pdmodel` file."""
    with model_files.naming("<buffer>"):
        program = model_files.parse_program(data)
    return as_program(SavedModel(program, {}, "<buffer>"))[0]


def deserialize_persistables(program: Program, data: bytes, executor: Executor | None) -> None:
    """Give the parameters of `program` their values, in the global scope.

    Args:
        data: The bytes of a `.pdiparams` file.
    """
    if not isinstance(program, Program):
        raise TypeError(f"deserialize_persistables: needs a Program, got {type(program).__name__}")
    if isinstance(program, LoadedProgram):
        kinds = program.model.program.parameter_types()
    else:
        kinds = {name: x._data for name, x in program.persistables().items()}
    with model_files.naming("<buffer>"):
        _put_in_scope(model_files.parse_parameters(kinds, io.BytesIO(data)))


def save_to_file(path: PathLike, content: bytes) -> None:
    """Write the bytes `content` to the file `path`, whole or not at all."""
    if not isinstance(content, bytes):
        raise InvalidArgument(f"save_to_file: needs bytes, got {type(content).__name__}")
    with atomic_write(os.fspath(path)) as file:
        file.write(content)


def load_from_file(path: PathLike) -> bytes:
    """The bytes of the file `path`."""
    with open(os.fspath(path), "rb") as file:
        return file.read()
