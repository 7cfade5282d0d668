"""`oarlock bench`: times a saved model, and shows the time by kernel."""

import contextlib
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from oarlock import inference
from oarlock._core.context import set_watcher
from oarlock._core.watching import Event, Work
from oarlock.cli import inputs, models

_WARM_UPS = 3  # the first call prepares the weights, and the second makes the plan
_SHOWN = 15


def _inputs(
    predictor: inference.Predictor, file: Path | None, shapes: list[str]
) -> list[np.ndarray]:
    model = predictor._model
    if file is not None:
        given, names = inputs.arrays_in(file, model.feeds)
        if missing := [name for name in model.feeds if name not in given]:
            raise ValueError(f"{file} must hold {missing} too; it has {names}")
        return [given[name] for name in model.feeds]
    rng, arrays = np.random.default_rng(0), []
    for (name, kind), shape in zip(
        model.feeds.items(), inputs.shapes_of(model, shapes), strict=True
    ):
        if -1 in shape[1:]:
            example = ",".join("N" if size < 0 else str(size) for size in shape)
            raise ValueError(f"{name} has free sizes; give --shape {name}={example}, or --inputs")
        # Integers are indices or lengths, for which 1 is the likeliest to be valid.
        sizes = [abs(size) for size in shape]
        values = rng.random(sizes) if kind.dtype.kind not in "biu" else np.ones(sizes)
        arrays.append(values.astype(kind.dtype))
    return arrays


class _Kernels(defaultdict[str, list[float]]):
    """A watcher that keeps the time of each launch, by name.

    A launch that holds others, as a loop does, is charged only for what they leave of its time.
    """

    total = 0.0  # of all launches so far

    @contextlib.contextmanager
    def __call__(self, event: Event) -> Iterator[None]:
        before, start = self.total, time.perf_counter()
        yield
        if event.work is Work.LAUNCH:
            took = time.perf_counter() - start
            self[event.name].append(took - (self.total - before))
            self.total = before + took


def main(
    path: Path, file: Path | None, shapes: list[str], seconds: float, threads: int | None
) -> int:
    config = inference.Config()
    config.set_prog_file(str(models.require_program(path)))
    if threads is not None:
        config.set_cpu_math_library_num_threads(threads)
    start = time.perf_counter()
    predictor = inference.create_predictor(config)
    loading, times = time.perf_counter() - start, list[float]()
    arrays = _inputs(predictor, file, shapes)
    while len(times) < 2 * _WARM_UPS or sum(times[_WARM_UPS:]) < seconds:
        start = time.perf_counter()
        predictor.run(arrays)
        times.append(time.perf_counter() - start)
    kernels = _Kernels(list)
    set_watcher("bench", kernels)
    try:
        predictor.run(arrays)
    finally:
        set_watcher("bench", None)

    for name, x in zip(predictor.get_input_names(), arrays, strict=False):
        print(f"input       {name}: {x.dtype}{list(x.shape)}")
    steady = times[_WARM_UPS:]
    print(f"loading     {loading * 1e3:.1f} ms\nfirst call  {times[0] * 1e3:.1f} ms")
    print(
        f"a call      {statistics.median(steady) * 1e3:.2f} ms "
        f"(the median of {len(steady)}, from {min(steady) * 1e3:.2f} to {max(steady) * 1e3:.2f})"
    )
    rows = sorted(kernels.items(), key=lambda row: -sum(row[1]))
    if rest := [took for _, each in rows[_SHOWN:] for took in each]:
        rows[_SHOWN:] = [(f"{len(rows) - _SHOWN} others", rest)]
    print(f"\n{'ms':>8} {'share':>6} {'calls':>6}  kernel, in one call that is watched")
    for name, each in rows:
        print(f"{sum(each) * 1e3:8.2f} {sum(each) / kernels.total:6.0%} {len(each):6}  {name}")
    return 0
