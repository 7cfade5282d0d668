"""Runs a driver stage by stage, so that one failure does not hide the others.

Each stage prints one line to stderr, and a failed stage's value is its error. Arguments choose
stages: `picodet`, `'*.train'`. VERBOSE=1 shows the libraries' logs and the tracebacks. KEEP=FOLDER
keeps the work there: run `NAME.export` with one framework and `NAME.predict` with the other to swap
exports.
"""

import fnmatch
import json
import logging
import os
import signal
import sys
import tempfile
import traceback
from pathlib import Path

import paddle

VERBOSE = bool(os.environ.get("VERBOSE"))
_scratch = tempfile.TemporaryDirectory()
WORK = Path(os.environ.get("KEEP") or _scratch.name).resolve()
WORK.mkdir(parents=True, exist_ok=True)
results = {}


def _attempt(function, arguments):
    signal.alarm(240)
    logging.disable(logging.NOTSET if VERBOSE else logging.WARNING)
    os.dup2(2 if VERBOSE else os.open(os.devnull, os.O_WRONLY), 1)
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        if VERBOSE:
            traceback.print_exc()
        return f"{type(error).__name__}: {' '.join(str(error).split())[-300:]}"


def stage(name, function, *arguments):
    """Run `function` in a forked process, as a user's next command would be, and keep its value."""
    if not any(fnmatch.fnmatch(name, f"{pattern}*") for pattern in sys.argv[1:] or [""]):
        return
    answer = WORK / "answer.json"
    answer.unlink(missing_ok=True)
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        try:
            answer.write_text(
                json.dumps(_attempt(function, arguments), default=lambda value: value.tolist())
            )
            sys.stdout.flush()
        finally:
            os._exit(0)
    _, status, used = os.wait4(child, 0)
    results[name] = (
        json.loads(answer.read_text()) if answer.exists() else f"no answer; exit status {status}"
    )
    seconds = used.ru_utime + used.ru_stime
    verdict = results[name] if isinstance(results[name], str) else "ran"
    print(
        f"  {name:32} {seconds:5.1f} s  {verdict}",
        file=sys.stderr,
        flush=True,
    )


def predict(prefix, feeds):
    """Run an export with paddle.inference. `feeds` is a list, or a dict with spare names."""
    program = next(p for p in (f"{prefix}.json", f"{prefix}.pdmodel") if os.path.exists(p))
    config = paddle.inference.Config(program, f"{prefix}.pdiparams")
    config.disable_glog_info()
    config.disable_mkldnn()
    predictor = paddle.inference.create_predictor(config)
    for at, name in enumerate(predictor.get_input_names()):
        predictor.get_input_handle(name).copy_from_cpu(
            feeds[name if isinstance(feeds, dict) else at]
        )
    predictor.run()
    return [
        predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()
    ]


def digest(array, count=6):
    """The shape, the mean magnitude and a few elements of an array."""
    flat = array.astype("float64").ravel()
    some = [flat[(flat.size - 1) * at // (count - 1)] for at in range(count)] if flat.size else []
    return dict(
        shape=list(array.shape),
        size=float(abs(flat).sum() / max(flat.size, 1)),
        some=[float(x) for x in some],
    )
