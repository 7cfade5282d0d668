"""Finding the op that makes a NaN or an infinity, and counting ops by dtype.

Shared arguments:
    debug_mode: Whether to raise at a NaN or an infinity, and what to report if not.
"""

from __future__ import annotations

import collections
import contextlib
import csv
import functools
import io
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from oarlock._core import dtypes, trees
from oarlock._core.context import set_watcher, watchers
from oarlock._core.docstrings import explain as _explain
from oarlock._core.lines import is_in_gradient, user_line
from oarlock._core.tensor import Tensor
from oarlock._core.watching import Event
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats.atomic import atomic_write
from oarlock.amp.casting import op_names
from oarlock.framework.flags import NAN_CHECK
from oarlock.framework.numerics import Checker, DebugMode, Summary, summarize
from oarlock.tensor.construction import to_tensor

__all__ = [
    "DebugMode",
    "TensorCheckerConfig",
    "check_layer_numerics",
    "check_numerics",
    "collect_operator_stats",
    "compare_accuracy",
    "disable_operator_stats_collection",
    "disable_tensor_checker",
    "enable_operator_stats_collection",
    "enable_tensor_checker",
]

_STATS = "operator stats"
_COLUMNS = ("float16", "bfloat16", "float32", "other")
_calls: collections.Counter[tuple[str, str]] = collections.Counter()


class TensorCheckerConfig:
    """What `enable_tensor_checker` checks. Each call of that is a step, counted from 1.

    Args:
        enable: Whether to check at all.
        output_dir: A folder for the reports, with a file for each process. None prints them.
        checked_op_list: The names of the only ops to check. None means all.
        skipped_op_list: The names of ops to pass over.
        debug_step: The first and the last step to check. None means all.
        stack_height_limit: Has no effect, since every report names its line.
    """

    def __init__(
        self,
        enable: bool,
        debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT,
        output_dir: str | None = None,
        checked_op_list: Sequence[str] | None = None,
        skipped_op_list: Sequence[str] | None = None,
        debug_step: Sequence[int] | None = None,
        stack_height_limit: int = 1,
    ) -> None:
        if debug_step is not None and not (len(debug_step) == 2 and debug_step[0] <= debug_step[1]):
            raise InvalidArgument(
                f"TensorCheckerConfig: debug_step must be a first and a last step, got {debug_step}"
            )
        self.enable, self.debug_mode, self.output_dir = enable, DebugMode(debug_mode), output_dir
        self.checked_op_list, self.skipped_op_list = checked_op_list, skipped_op_list
        self.debug_step, self.stack_height_limit = debug_step, stack_height_limit
        self.current_step_id = 0


def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None:
    """Check the results of each op from now on, forward and backward, in every thread.

    `checker_config` says which ops, at which steps, and what to do about a finding.
    """
    config = checker_config
    config.current_step_id += 1
    steps = config.debug_step
    due = steps is None or steps[0] <= config.current_step_id <= steps[1]
    checked, skipped = map(op_names, (config.checked_op_list, config.skipped_op_list))
    checker = Checker(config.debug_mode, config.output_dir, checked, skipped)
    set_watcher(NAN_CHECK, checker if config.enable and due else None)


def disable_tensor_checker() -> None:
    """End the checks, also those that `FLAGS_check_nan_inf` began."""
    set_watcher(NAN_CHECK, None)


def check_numerics(
    tensor: Tensor,
    op_type: str,
    var_name: str,
    debug_mode: DebugMode = DebugMode.CHECK_NAN_INF_AND_ABORT,
) -> tuple[Tensor, Tensor]:
    """Check one tensor for NaN and infinity.

    Args:
        op_type, var_name: A label for the tensor in the error or the report.

    Returns:
        Two tensors of three elements: its counts of NaN, infinity and zero, and its maximum,
        minimum and mean.
    """
    summary = summarize(tensor._array())
    Checker(DebugMode(debug_mode)).judge(f"{op_type} {var_name}", summary, user_line())
    return to_tensor(summary[1:4], "int64"), to_tensor(summary[4:], "float32")


def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates `func`, a layer's `forward`, to raise if NaN or infinity enters or leaves."""

    def check(layer: Any, role: str, values: Any) -> None:
        for x in trees.leaves(values):
            if isinstance(x, Tensor) and dtypes.is_inexact(x._dtype):
                check_numerics(x, type(layer).__name__, role)

    @functools.wraps(func)
    def checked(self: Any, *args: Any, **kwargs: Any) -> Any:
        check(self, "input", (args, kwargs))
        check(self, "output", out := func(self, *args, **kwargs))
        return out

    return checked


@contextlib.contextmanager
def _count(event: Event) -> Iterator[None]:
    yield
    if event.op is not None and event.results is not None:
        name = event.results[0].dtype.name if event.results else "other"
        _calls[event.name, name if name in _COLUMNS else "other"] += 1


def enable_operator_stats_collection() -> None:
    """Begin to count each op's calls by the dtype of its result."""
    _calls.clear()
    set_watcher(_STATS, _count)


def disable_operator_stats_collection() -> None:
    """End the count, and print it."""
    if _STATS not in watchers:
        return
    set_watcher(_STATS, None)
    print(f"{'op':<32}", *(f"{column:>9}" for column in _COLUMNS))
    for name in sorted({name for name, _ in _calls}):
        print(f"{name:<32}", *(f"{_calls[name, column]:>9}" for column in _COLUMNS))


@contextlib.contextmanager
def collect_operator_stats() -> Iterator[None]:
    """Count the ops of a block, and print the counts."""
    enable_operator_stats_collection()
    try:
        yield
    finally:
        disable_operator_stats_collection()


def _reports(folder: str) -> dict[tuple[str, str, int], dict[str, str]]:
    """The figures of each report, by its op, its line, and how often those have come before."""
    if not os.path.isdir(folder):
        raise InvalidArgument(f"compare_accuracy: needs a checker's output_dir, got {folder!r}")
    found, seen = {}, collections.Counter[tuple[str, str]]()
    for path in sorted(Path(folder).glob("numerics.*.log")):
        for text in path.read_text(encoding="utf-8").splitlines():
            name, line, figures = text.split("\t")
            seen[name, line] += 1
            found[name, line, seen[name, line]] = dict(x.split("=") for x in figures.split(", "))
    return found


def compare_accuracy(
    dump_path: str,
    another_dump_path: str,
    output_filename: str,
    loss_scale: float = 1,
    dump_all_tensors: bool = False,
) -> None:
    """Write the reports of two runs side by side as CSV, with a row for each call of an op.

    Args:
        dump_path: The `output_dir` of the first run's checker.
        another_dump_path: That of the second run.
        output_filename: The file to write. The name of an Excel file raises.
        loss_scale: What the second run's gradients are divided by.
        dump_all_tensors: Must be False.
    """
    if dump_all_tensors:
        raise Unsupported("compare_accuracy: dump_all_tensors must be False, got True")
    if os.fspath(output_filename).endswith((".xls", ".xlsx")):
        raise Unsupported(f"compare_accuracy: writes CSV, got the name {output_filename!r}")
    first, second = _reports(dump_path), _reports(another_dump_path)
    for (_, line, _), figures in second.items():
        for name in ("max", "min", "mean") if is_in_gradient(line) else ():
            figures[name] = f"{float(figures[name]) / loss_scale:.9g}"
    names, text = Summary._fields, io.StringIO()
    table = csv.writer(text)
    table.writerow(["op", "line", "call", *(f"{name}_{run}" for run in (1, 2) for name in names)])
    for key in first | second:
        table.writerow([*key, *(run.get(key, {}).get(n) for run in (first, second) for n in names)])
    with atomic_write(output_filename) as file:
        file.write(text.getvalue().encode())


_explain(globals())
