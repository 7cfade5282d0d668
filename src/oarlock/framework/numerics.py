"""The check behind `FLAGS_check_nan_inf` and `amp.debugging`."""

from __future__ import annotations

import contextlib
import enum
import math
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.placement import copy_into, on_host
from oarlock._core import dtypes
from oarlock._core.context import unseen
from oarlock._core.watching import Event, Work
from oarlock._errors import NotFinite
from oarlock._graph.interpreter import compute, interpret
from oarlock._graph.ir import Graph, Instruction

_LARGEST_HALF = 65504


class DebugMode(enum.Enum):
    """What a check of an op's results does.

    `CHECK_NAN_INF_AND_ABORT` raises at NaN or infinity. The others report and go on:
    `CHECK_NAN_INF` those two, `CHECK_ALL_FOR_OVERFLOW` also what float16 cannot hold, and
    `CHECK_ALL` every result.
    """

    CHECK_NAN_INF_AND_ABORT = 0
    CHECK_NAN_INF = 1
    CHECK_ALL_FOR_OVERFLOW = 2
    CHECK_ALL = 3


class Summary(NamedTuple):
    """Counts, and the extremes of the elements that are not NaN."""

    numel: int
    num_nan: int
    num_inf: int
    num_zero: int
    max: float
    min: float
    mean: float

    def __str__(self) -> str:
        return ", ".join(f"{name}={value:.9g}" for name, value in self._asdict().items())


def summarize(array: Array) -> Summary:
    x = on_host(array)
    x = np.abs(x) if x.dtype.kind == "c" else x.astype("float64")
    numbers = x[~np.isnan(x)]
    with np.errstate(all="ignore"):
        values = (numbers.max(), numbers.min(), x.mean()) if numbers.size else [math.nan] * 3
    counts = x.size - numbers.size, int(np.isinf(x).sum()), int((x == 0).sum())
    return Summary(x.size, *counts, *map(float, values))


def _has(test: np.ufunc, arrays: Iterable[Array]) -> bool:
    return any(dtypes.is_inexact(x.dtype) and test(on_host(x)).any() for x in arrays)


@dataclass
class Checker:
    """A watcher of ops. Reports go to the standard output, or to a file in `folder`."""

    mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
    folder: str | None = None
    checked: frozenset[str] = frozenset()
    skipped: frozenset[str] = frozenset()

    @contextlib.contextmanager
    def __call__(self, event: Event) -> Iterator[None]:
        inputs = [x for x in event.inputs if x is not None]
        # A gradient is listed under the name of its forward op.
        names = {event.name, event.line.rpartition(" ")[2]}
        wanted = not names & self.skipped and (not self.checked or names & self.checked)
        if is_bundle := event.op is not None and event.op.name == "bundle":
            self._check_parts(event.attrs["body"], inputs)
        if event.op is None or is_bundle or not wanted:
            yield
            return
        # An infinity that was asked for, as in a mask, may be passed on. A NaN may not.
        numbers = (np.array(x) for x in event.attrs.values() if type(x) is float)
        passes_infinity = _has(np.isinf, [*inputs, *numbers])
        targets = event.op.written(event.inputs) if event.work is Work.IN_PLACE else []
        before = [x.copy() for x in targets]
        yield
        results = event.results or []
        faulty = _has(np.isnan, results) or (not passes_infinity and _has(np.isinf, results))
        faulty = faulty and bool(inputs)
        try:
            if faulty or self.mode.value >= DebugMode.CHECK_ALL_FOR_OVERFLOW.value:
                for result in results:
                    if dtypes.is_inexact(result.dtype):
                        self.judge(event.name, summarize(result), event.line, faulty)
        except NotFinite:
            for target, old in zip(targets, before, strict=True):
                copy_into(target, old)
            raise

    def _check_parts(self, body: Graph, inputs: list[Array]) -> None:
        """The ops within one kernel show no results, so they are computed again, on the side."""

        def checked(step: Instruction, env: Any) -> Any:
            given = [env[var] for var in step.inputs]
            with self(
                event := Event(Work.LAUNCH, step.op.name, step.op, given, step.attrs, step.line)
            ):
                event.results = results = list(compute(step, env))
            return results

        with unseen():
            interpret(body, inputs, checked)

    def judge(self, name: str, summary: Summary, line: str, faulty: bool = True) -> None:
        faulty = faulty and summary.num_nan + summary.num_inf > 0
        if faulty and self.mode is DebugMode.CHECK_NAN_INF_AND_ABORT:
            raise NotFinite(f"{name}: gave NaN or infinity at {line} ({summary})")
        large = max(summary.max, -summary.min) > _LARGEST_HALF
        overflows = large and self.mode is DebugMode.CHECK_ALL_FOR_OVERFLOW
        if faulty or overflows or self.mode is DebugMode.CHECK_ALL:
            self._report(f"{name}\t{line}\t{summary}")

    def _report(self, text: str) -> None:
        if self.folder is None:
            print(text)
            return
        os.makedirs(self.folder, exist_ok=True)
        with Path(self.folder, f"numerics.{os.getpid()}.log").open("a", encoding="utf-8") as file:
            print(text, file=file)
