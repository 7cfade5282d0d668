import subprocess
import sys
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[1] / "tools/check-engine"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("from oarlock._core.context import context as state", "reads the context"),
        ("from oarlock._core import context", "reads the context"),
        ("x._data, y = 1, 2", "assigns _data"),
        ("def f(x):\n    x._node = None", "assigns _node"),
        ("def f():\n    from oarlock._core import inner", "import each other"),
        ("from oarlock._core.context import building\nx = y._data", ""),
    ],
)
def test_what_is_refused_outside_the_engine(tmp_path, source, complaint):
    (core := tmp_path / "oarlock/_core").mkdir(parents=True)
    (core / "inner.py").write_text("import oarlock.outer\nx._data = None")
    (core.parent / "outer.py").write_text(source)
    done = subprocess.run([sys.executable, TOOL, core.parent], capture_output=True, text=True)
    assert complaint in done.stderr and done.returncode == bool(complaint)
