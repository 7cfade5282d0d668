"""Imports each module of a library, and tries each of its model families, with this Python.

    python run.py LIBRARY FOLDER [PATTERN ...]

FOLDER gets a result for each, which a later run keeps unless a PATTERN names it. Run the original,
then oarlock, then the original again: it exports only where its eager outputs do not settle it.
`compare.py FOLDER` gives the counts. VERBOSE=1 shows the libraries' logs.
"""

import collections
import fnmatch
import importlib
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "drivers"))

import compare
import numpy as np
import trial

import paddle

SIDE = "ours" if paddle.__name__ == "oarlock" else "original"
SECONDS = int(os.environ.get("SWEEP_SECONDS", 60))  # of processor time, for a family


def refuse_the_outside(event, arguments):
    """The libraries download weights, report their use and call pip, some of them at import."""
    if event in ("socket.getaddrinfo", "socket.connect", "subprocess.Popen", "os.system"):
        raise PermissionError(f"the sweep allows no {event}")


def error_text():
    return traceback.format_exc()[-3000:]


def imports(library):
    found = {}
    for package in library.PACKAGES:
        root = Path(importlib.import_module(package).__path__[0])
        for file in sorted(root.rglob("*.py")):
            parts = [package, *file.relative_to(root).with_suffix("").parts]
            if all(map(str.isidentifier, parts)) and parts[-1] not in ("__main__", "setup"):
                name = ".".join(parts).removesuffix(".__init__")
                try:
                    importlib.import_module(name)
                    found[name] = True
                except (Exception, SystemExit):
                    found[name] = error_text()[-700:]
    yield "modules", found


def wait_unless_stuck(child):
    """The original's loader can wait for ever, so a child that uses no time is ended."""
    ticks = collections.deque(maxlen=150)
    while not (ended := os.wait4(child, os.WNOHANG))[0]:
        ticks.append(Path(f"/proc/{child}/stat").read_text().split()[13:15])
        if len(ticks) == ticks.maxlen and ticks[0] == ticks[-1]:
            os.kill(child, signal.SIGKILL)
        time.sleep(0.1)
    return ended[1:]


def record(stages, path, last):
    """Run a family in a process and a folder of its own, and keep each stage as it ends."""
    with tempfile.TemporaryDirectory() as scratch:
        if (child := os.fork()) == 0:
            os.chdir(scratch)
            random.seed(0)
            np.random.seed(0)
            signal.setitimer(signal.ITIMER_PROF, SECONDS * (5 if path.stem == "imports" else 1))
            found = {}
            path.write_text("{}")
            try:
                for stage, value in stages():
                    found[stage] = value
                    path.write_text(json.dumps(found))
                    if stage == last:
                        break
            except BaseException:
                path.write_text(json.dumps({**found, "error": error_text()}))
            os._exit(0)
        status, used = wait_unless_stuck(child)
    ended = {"error": f"ended by signal {status & 127}"} if status else {}
    seconds = round(used.ru_utime + used.ru_stime, 1)
    path.write_text(json.dumps({**compare.read(path), **ended, "seconds": seconds}))


def main(name, folder, *patterns):
    folder = Path(folder).resolve() / name
    (folder / SIDE).mkdir(parents=True, exist_ok=True)
    sys.argv[1:] = []
    os.environ.update(HOME=str(folder / "home"), HF_HUB_OFFLINE="1", MPLBACKEND="Agg")
    sys.addaudithook(refuse_the_outside)
    trial.draw_from_numpy()
    trial.break_ties_alike()
    library = importlib.import_module(f"libraries.{name}")
    if not os.environ.get("VERBOSE"):
        for stream in 1, 2:
            os.dup2(os.open(folder / f"{SIDE}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
    for family, stages in {"imports": lambda: imports(library), **library.families()}.items():
        original, ours = (compare.read(folder / side / f"{family}.json") for side in compare.SIDES)
        exports = SIDE == "ours" or compare.needs_export(original, ours)
        if patterns:
            wanted = any(fnmatch.fnmatch(family, pattern) for pattern in patterns)
        elif SIDE == "ours":
            wanted = "seconds" not in ours and (family == "imports" or compare.works(original))
        else:
            wanted = "seconds" not in original or exports
        if wanted:
            record(stages, folder / SIDE / f"{family}.json", None if exports else "infer")


if __name__ == "__main__":
    main(*sys.argv[1:])
