"""`oarlock run`: Python, with this engine as `paddle` in it and in every process that it starts."""

import os
import subprocess
import sys
from pathlib import Path

HEADING = "What this run met that oarlock lacks or does differently from Paddle:\n"


def _start_report(path: Path) -> str:
    if path.suffix == ".py":
        raise ValueError(
            f"--report would write over {str(path)!r}; name the report, then the script"
        )
    path.write_text(HEADING, encoding="utf-8")
    return str(path.resolve())


def main(arguments: list[str], report: Path | None = None) -> int:
    folders = [str(Path(__file__).with_name("first_on_path")), os.environ.get("PYTHONPATH")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))}
    if report is not None:
        environment["OARLOCK_REPORT"] = _start_report(report)
    command = [sys.executable, *arguments]
    if os.name == "posix":  # the program takes this process over, with its signals and its status
        os.execve(sys.executable, command, environment)
    return subprocess.call(command, env=environment)
