"""Runs a test's body in an interpreter of its own, where it may crash, fork or set limits."""

import functools
import inspect
import os
import subprocess
import sys
from pathlib import Path

import pytest

_CHILD = """
import ast, runpy, sys
path, name, arguments = sys.argv[1:]
namespace = runpy.run_path(path)
namespace[name].__wrapped__(**ast.literal_eval(arguments))
"""


def isolated(test):
    """The process must end with status 0. Paths arrive as strings."""

    @functools.wraps(test)
    def in_child(**arguments):
        plain = {k: str(v) if isinstance(v, Path) else v for k, v in arguments.items()}
        tests = Path(__file__).parent
        paths = [os.environ.get("PYTHONPATH"), str(tests), str(tests.with_name("tools"))]
        done = subprocess.run(
            [sys.executable, "-c", _CHILD, inspect.getfile(test), test.__name__, repr(plain)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
            capture_output=True,
            text=True,
            timeout=600,  # only ends a hang
        )
        if done.returncode:
            pytest.fail(f"status {done.returncode}\n{done.stderr[-5000:]}", pytrace=False)

    return in_child
