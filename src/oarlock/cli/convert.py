"""`oarlock convert`: a saved model in another format."""

import os
import sys
import warnings
from pathlib import Path

from oarlock import _ops as ops
from oarlock._convert.saved_model import Built, SavedModel, lengths_of
from oarlock._convert.writing import files, onnx_file
from oarlock._convert.writing.writer import Model
from oarlock._core.tensor import wrap
from oarlock._graph.ir import Graph
from oarlock.cli import inputs, models

_CALLER = "convert"


def for_writing(saved: SavedModel, built: Built) -> Model:
    """What a Predictor runs, but with its constants as the parameters that they were."""
    graph, cut = built.graph, built.cut
    if built.guessed:
        warnings.warn(
            "the model squeezes a free axis, which the new file takes to be 1 just if it is named; "
            "if it is not so, fix the size with --shape",
            stacklevel=1,
        )
    names = {id(array): name for name, array in saved.arrays.items()}
    variables = {
        names[id(step.attrs["value"])]: step.outputs[0]
        for step in graph.instructions
        if step.op is ops.from_array.op and id(step.attrs["value"]) in names
    }
    state, frozen = {name: wrap(saved.arrays[name]) for name in variables}, saved.frozen()
    for name, x in state.items():
        x.stop_gradient = name in frozen
    outputs = [
        *graph.outputs[: len(saved.fetches)],
        *graph.outputs[len(graph.outputs) - len(cut) :],
    ]
    graph = Graph([*graph.inputs, *variables.values()], graph.instructions, outputs).pruned()
    return Model(graph, list(saved.feeds), state, [*saved.fetches, *map(lengths_of, cut)])


def check_target(source: Path, target: Path, opset: int | None) -> None:
    if target.suffix not in (".onnx", ".json", ".pdmodel"):
        raise ValueError(f"OUT must end in .onnx, .json or .pdmodel, got {str(target)!r}")
    if target.suffix == ".onnx":
        return
    if opset is not None:
        raise ValueError("--opset is only for .onnx")
    own, new = (os.path.realpath(path.with_suffix(".pdiparams")) for path in (source, target))
    if own == new:
        raise ValueError(f"{str(target)!r} would replace the parameters of {str(source)!r}")


def main(model: Path, target: Path, opset: int | None, shapes: list[str]) -> int:
    source = models.program_file(model) or model
    check_target(source, target, opset)
    saved = SavedModel.load(source, fixed=True)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        made = for_writing(saved, saved.built(inputs.shapes_of(saved, shapes)))
        if target.suffix == ".onnx":
            chosen = onnx_file.DEFAULT_OPSET if opset is None else opset
            onnx_file.save(made, str(target), chosen, _CALLER)
        else:
            files.save(made, str(target.with_suffix("")), _CALLER, target.suffix == ".pdmodel")
    for note in notes:
        print(f"oarlock: {note.message}", file=sys.stderr)
    print(f"{target}: takes {', '.join(made.feeds)}; gives {', '.join(made.fetch_names())}")
    return 0
