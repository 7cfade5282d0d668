"""`oarlock quantize`: an int8 model from a saved one, and from samples of its inputs."""

import collections
import math
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from oarlock import inference
from oarlock._backends.native import lib
from oarlock._convert.quantizing import layers as tried
from oarlock._convert.quantizing.layers import Layer, Sample
from oarlock._convert.saved_model import SavedModel
from oarlock._convert.writing import files
from oarlock._errors import Tagged, Unsupported
from oarlock._fused.quantization import dequantize, fake_quantize, quantize
from oarlock._graph import execute
from oarlock.cli import convert, inputs, models

_CALLER = "quantize"
_ROUNDING = quantize.op, dequantize.op, fake_quantize.op
_MOST_TIMED = 4  # samples
_TIMINGS = 4  # of each


def _sample(saved: SavedModel, path: Path) -> Sample:
    """Floats may have another precision than the model's, and integers another width."""
    given, names = inputs.arrays_in(path, saved.feeds)
    if set(names) != saved.feeds.keys():
        raise ValueError(f"{path} must hold the inputs {list(saved.feeds)}; it has {names}")
    arrays = []
    for name, kind in saved.feeds.items():
        x = given[name]
        if x.dtype.kind.replace("u", "i") == kind.dtype.kind.replace("u", "i"):
            with np.errstate(over="ignore"):
                x = x.astype(kind.dtype, copy=False)
        if not x.size or (x.dtype.kind == "f" and not np.isfinite(x).all()):
            raise ValueError(f"{path}: {name!r} {'has NaN or infinity' if x.size else 'is empty'}")
        arrays.append(x)
    shapes = saved.shapes_for(arrays, str(path))
    try:
        saved.attempt(lambda graph: execute.run(graph, arrays), shapes, False)
    except Tagged as error:
        raise ValueError(f"{path}: the model cannot run on it: {error.args[0]}") from None
    return arrays


def _target(source: Path, output: Path, legacy: bool) -> Path:
    """The program's file: in the format of the source, unless `output` names the other."""
    if output.is_dir():
        raise ValueError(f"--output needs a prefix such as {output / 'model'}, not a folder")
    named = output.suffix in (".json", ".pdmodel")
    target = output if named else Path(f"{output}.{'pdmodel' if legacy else 'json'}")
    convert.check_target(source, target, None)
    return target


def _served(
    path: Path, samples: Sequence[Sample], int8: bool
) -> tuple[float, float, list[np.ndarray]]:
    """Its megabytes, the milliseconds of a call, and its results."""
    config = inference.Config()
    config.set_prog_file(str(path))
    if int8:
        config.enable_mkldnn_int8()
    predictor = inference.create_predictor(config)
    results = [y.numpy() for sample in samples for y in predictor.run(sample)]
    least = [math.inf] * len(samples[:_MOST_TIMED])
    for _ in range(_TIMINGS):
        for at, sample in enumerate(samples[:_MOST_TIMED]):
            start = time.perf_counter()
            predictor.run(sample)
            least[at] = min(least[at], time.perf_counter() - start)
    size = sum(math.prod(x.shape) * x.dtype.itemsize for x in predictor._model.arrays.values())
    return (size + path.stat().st_size) / 1e6, 1e3 * sum(least) / len(least), results


def _print_layers(layers: Sequence[Layer]) -> None:
    print(f"{'layer':>5}  {'weight':<28}{'float32 ms':>11}{'int8 ms':>9}{'error':>9}  kept in")
    for at, layer in enumerate(layers):
        weight = f"{layer.step.op.name} {'x'.join(map(str, layer.step.reads()[1].shape))}"
        times = f"{layer.float_time * 1e3:11.3f}{layer.integer_time * 1e3:9.3f}"
        verdict = "int8" if layer.verdict == "int8" else f"float32: {layer.verdict}"
        print(f"{at:5}  {weight:<28}{times}{layer.error:9.2%}  {verdict}")
    counts = collections.Counter(layer.verdict for layer in layers)
    left = "".join(f", {n} {why}" for why, n in counts.items() if why != "int8")
    print(f"\n{counts['int8']} of {len(layers)} layers in int8{left}")


def _print_comparison(source: Path, target: Path, samples: Sequence[Sample]) -> None:
    before, after = _served(source, samples, int8=False), _served(target, samples, int8=True)
    print(f"{'':8}{'size':>11}{'time':>12}{'error':>9}")
    for name, (size, took, results) in ("before", before), ("after", after):
        error = tried.relative_error(results, before[2])
        unknown = "  unknown: the results' shapes differ, or have NaN"
        shown = f"{error:9.2%}" if error < math.inf else unknown
        print(f"{name:8}{size:8.2f} MB{took:9.2f} ms{shown}")


def main(
    model: Path, output: Path, paths: list[Path], tolerance: float | None, for_size: bool
) -> int:
    if tolerance is not None and not tolerance >= 0:
        raise ValueError(f"--tolerance must be a number that is not negative, got {tolerance}")
    if not lib.LOOPS:
        raise Unsupported("quantize needs oarlock's C++ kernels, and they are not in use")
    source = models.require_program(model)
    saved = SavedModel.load(source, fixed=True)
    target = _target(source, output, saved.program.legacy)
    if any(step.op in _ROUNDING for step in saved.built().graph.instructions):
        raise ValueError(f"{source} is quantized already; serve it with enable_mkldnn_int8()")
    if saved.feeds.keys() != saved.program.feeds.keys():
        raise Unsupported(f"{source} takes sequences with a LoD, which a sample cannot hold")
    samples = [_sample(saved, path) for path in paths]
    sizes = zip(*(saved.shapes_for(sample, _CALLER) for sample in samples), strict=True)
    shapes = tuple(tuple(map(min, zip(*each, strict=True))) for each in sizes)  # -1 if any differs
    built, _ = saved.attempt(lambda graph: execute.run(graph, samples[0]), shapes, False)
    if not (layers := tried.measured(built.graph, samples)):
        raise ValueError(f"{source} has no product or convolution with a float32 weight")
    tried.choose(layers, tolerance, for_size)
    _print_layers(layers)
    made = convert.for_writing(saved, built._replace(graph=tried.quantized(built.graph, layers)))
    files.save(made, str(target.with_suffix("")), _CALLER, target.suffix == ".pdmodel")
    _print_comparison(source, target, samples)
    print(f"{target}: serve it with Config.enable_mkldnn_int8()")
    return 0
