"""`oarlock run`: Python, with this engine as `paddle` in it and in every process that it starts."""

import os
import subprocess
import sys
from pathlib import Path


def main(arguments: list[str]) -> int:
    folders = [str(Path(__file__).with_name("first_on_path")), os.environ.get("PYTHONPATH")]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, folders))}
    command = [sys.executable, *arguments]
    if os.name == "posix":  # the program takes this process over, with its signals and its status
        os.execve(sys.executable, command, environment)
    return subprocess.call(command, env=environment)
