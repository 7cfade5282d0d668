"""`python -m paddle.distributed.launch train.py`."""

import argparse
import subprocess
import sys

from oarlock.distributed.group import require_one_process


def launch() -> None:
    """Run the script that the command line names, and exit with its status."""
    parser = argparse.ArgumentParser("python -m paddle.distributed.launch", allow_abbrev=False)
    parser.add_argument("--nproc_per_node", type=int, default=1)
    parser.add_argument("script")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    require_one_process("launch", options.nproc_per_node)
    sys.exit(subprocess.call([sys.executable, options.script, *options.arguments]))
