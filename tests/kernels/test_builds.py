import os
import subprocess
import sys
from pathlib import Path

import pytest

from kernels import needs_native
from oarlock._backends.native import INSTRUCTION_SET, lib

OTHERS = [] if INSTRUCTION_SET == "numpy" else set(lib.instruction_sets()) - {INSTRUCTION_SET}


def python(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize("name", sorted(OTHERS))
def test_the_other_builds_pass_too(name):
    tests = [Path(__file__).parent, f"--ignore={__file__}", "-p", "no:cacheprovider"]
    done = python("-m", "pytest", "-qx", *tests, OARLOCK_ISA=name, OMP_NUM_THREADS="3")
    assert done.returncode == 0, done.stdout[-3000:]


@needs_native
def test_an_unknown_build_is_refused():
    assert "OARLOCK_ISA must be one of" in python("-c", "import paddle", OARLOCK_ISA="mmx").stderr


WITHOUT_KERNELS = """
import sys
sys.modules["oarlock._backends.native._baseline"] = None
import paddle
print("imported", file=sys.stderr)
x = paddle.to_tensor([[2.0]])
print((x @ x + x).item())
"""


def test_without_kernels_it_runs_and_says_so_once_at_first_use():
    done = python("-c", WITHOUT_KERNELS, OARLOCK_ISA="", OARLOCK_REQUIRE_NATIVE="0")
    assert done.stdout == "6.0\n"
    assert done.stderr.startswith("imported") and done.stderr.count("without its C++ kernels") == 1


def test_missing_kernels_are_an_error_where_they_are_required():
    done = python("-c", WITHOUT_KERNELS, OARLOCK_ISA="", OARLOCK_REQUIRE_NATIVE="1")
    assert "ImportError" in done.stderr
