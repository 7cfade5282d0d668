"""The check behind `FLAGS_check_nan_inf` and `amp.debugging`."""

import enum
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from oarlock._core import dtypes
from oarlock._core.errors import NotFinite
from oarlock._core.observing import Event
from oarlock._core.placement import on_host
from oarlock._kernels.arrays import Array

_LARGEST_HALF = 65504


class DebugMode(enum.Enum):
    """Stop at NaN or infinity; or go on and report those, also what float16 cannot hold, or all."""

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


def _has(test: np.ufunc, arrays: list[Array]) -> bool:
    return any(dtypes.is_inexact(x.dtype) and test(x).any() for x in arrays)


def _is_faulty(event: Event) -> bool:
    """An infinity that was asked for, as in a mask, may be passed on. A NaN may not."""
    if not event.inputs:
        return False
    given = [*event.inputs, *(np.array(x) for x in event.attrs.values() if type(x) is float)]
    results = list(event.results)
    return _has(np.isnan, results) or (_has(np.isinf, results) and not _has(np.isinf, given))


@dataclass
class Checker:
    """An observer of ops. Reports go to the standard output, or to a file in `folder`."""

    mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT
    folder: str | None = None
    checked: frozenset[str] = frozenset()
    skipped: frozenset[str] = frozenset()

    def __call__(self, event: Event) -> None:
        # A gradient is listed under the name of its forward op.
        names = {event.op.name, event.line.rpartition(" ")[2]}
        if names & self.skipped or (self.checked and not names & self.checked):
            return
        faulty = _is_faulty(event)
        if faulty or self.mode.value >= DebugMode.CHECK_ALL_FOR_OVERFLOW.value:
            for result in event.results:
                if dtypes.is_inexact(result.dtype):
                    self.judge(event.op.name, summarize(result), event.line, faulty)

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
