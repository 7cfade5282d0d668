import codecs
import json
import textwrap
from pathlib import Path

import pytest

import paddle
from oarlock.cli import main

SCRIPT = "import paddle  # 模型\n\npaddle.nn.Linear(1, 1)\npaddle.nn.Nothing()\n"
FINDING = "a.py:4: paddle.nn.Nothing is missing"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes files, and gives the status, the findings and the complaints."""
    monkeypatch.chdir(tmp_path)

    def run(files, *paths, ranked=False):
        for name, content in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["check", *(paths or ["."]), *([] if ranked else ["--all"])])
        out, err = capsys.readouterr()
        return status, [x for x in out.splitlines()[:-1] if ranked or x[-1] != ":"], err

    return run


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "paddle.prose"}, *code]})


@pytest.mark.parametrize(
    ("code", "finding"),
    [
        ("import paddle.fluid.layers as L", "paddle.fluid is missing"),
        ("from paddle.nn import Linear, Nothing", "paddle.nn.Nothing is missing"),
        ("import paddle as pd; pd.nothing.more()", "paddle.nothing is missing"),
        ("import paddle.nn.functional as F; F.nothing", "paddle.nn.functional.nothing is missing"),
        ("from paddle import nn; L = nn.Layer; L.nothing", "paddle.nn.Layer.nothing is missing"),
        ("import paddle.nn.Linear", "paddle.nn.Linear is missing"),
        ("from paddle.distributed.rpc import *", "paddle.distributed.rpc.* is not built"),
        (
            "import paddle; paddle.distributed.rpc.rpc_sync(1, 2)",
            "paddle.distributed.rpc.rpc_sync is not built",
        ),
        ("import paddle; getattr(paddle, 'nothing')", "paddle.nothing is missing"),
        (
            "import paddle; paddle.ones([1]).set_string_list()",
            "paddle.Tensor.set_string_list is missing",
        ),
        ("import importlib; importlib.import_module('paddle.no')", "paddle.no is missing"),
        ("f = lambda: nn.Nothing; from paddle import nn; f()", "paddle.nn.Nothing is missing"),
        ("from paddle import nn; [nn for nn in ()]; nn.No", "paddle.nn.No is missing"),
    ],
)
def test_what_it_finds_fails_when_it_runs(check, code, finding):
    assert check({"a.py": code})[:2] == (1, [f"a.py:1: {finding}"])
    if "*" not in code:
        with pytest.raises((AttributeError, ImportError, NotImplementedError)):
            exec(code, {})


def test_what_is_not_paddles_or_is_there_passes(check):
    code = """
        import paddle.vision.transforms.functional_pil
        from paddle import nn
        from paddle.nn.layer.norm import LayerNorm
        from . import paddle as local
        local.nothing, paddle.ones([1]).shape, paddle.float32.name, "paddle.nothing"
        paddle.added = paddle.Tensor.added = 1
        paddle.added, paddle.Tensor.added, getattr(paddle, "nothing", None)
        def f(nn):
            return nn.Nothing
        def g():
            from torch import nn
            return nn.Module
    """
    assert check({"a.py": textwrap.dedent(code)}) == (0, [], "")


def test_branches(check):
    code = """\
        try:
            from paddle import nn, nothing
        except ImportError:
            nn = None
        class Net:
            nn = 1
            def forward(self):
                return nn.Nothing
    """
    assert check({"a.py": textwrap.dedent(code)})[1] == [
        "a.py:8: paddle.nn.Nothing is missing",
        "a.py:2: paddle.nothing is missing (guarded by try or if)",
    ]


def test_what_matters_comes_first(check):
    code = """\
        import paddle
        from paddle.distributed.rpc import rpc_async, rpc_sync
        def unused(x: rpc_async):
            paddle.dead()
        def _helper():
            rpc_sync(), paddle.second
            rpc_sync()
        class Net:
            def forward(self, x):
                if isinstance(x, rpc_async):
                    paddle.third()
                _helper()
            def _unused(self):
                paddle.dead()
            @paddle.jit.to_static(paddle.first)
            def rate(self): ...
        paddle.nn.Linear(1, 1, colour=3), paddle.sum(input=1, dim=0)
    """
    files = {"lib/a.py": textwrap.dedent(code), "lib/__init__.py": "from .a import Net"}
    assert check(files, ranked=True)[1] == [
        "These stop a file from being imported, run or loaded:",
        "lib/a.py:15: paddle.first is missing",
        "lib/a.py:17: paddle.nn.Linear has no argument `colour`",
        "Entry points reach these:",
        "lib/a.py:6: paddle.distributed.rpc.rpc_sync is not built (and 1 more use)",
        "lib/a.py:6: paddle.second is missing",
        "Entry points reach these under an `if`:",
        "lib/a.py:11: paddle.third is missing",
        "Guarded, never called or out of reach: 6 uses; --all lists them",
    ]
    assert len(check({})[1]) == 12


@pytest.mark.parametrize(
    "content",
    [
        SCRIPT,
        codecs.BOM_UTF8 + SCRIPT.encode(),
        SCRIPT.encode("utf-16"),
        SCRIPT.replace("\n", "\r\n"),
        SCRIPT.replace("\n", "\r"),
        ("# coding: gbk\n" + SCRIPT.replace("\n\n", "; '模型'\n")).encode("gbk"),
    ],
    ids=["plain", "mark", "utf-16", "crlf", "cr", "declared"],
)
def test_however_a_script_is_saved(check, content):
    assert check({"a.py": content}) == (1, [FINDING], "")


def test_bad_files_are_reported_and_skipped(check):
    files = {"a.py": SCRIPT, "b.py": "\nprint 'a'", "c.py": b"\0", "d.ipynb": "{", "e.ipynb": "[]"}
    status, findings, complaints = check(files)
    assert (status, findings) == (1, [FINDING])
    assert [line.split(": ")[0] for line in complaints.splitlines()] == list(files)[1:]
    assert "b.py: skipped: it does not parse (line 2" in complaints
    assert check({}, "b.py")[0] == check({}, "a.py", "absent.py")[0] == 2


def test_hidden_folders_and_environments_are_left_out(check):
    files = {"a.py": SCRIPT, ".git/a.py": SCRIPT, "env/a.py": SCRIPT, "env/pyvenv.cfg": ""}
    assert check(files | {"settings.json": "{}"}) == (1, [FINDING], "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook(check, encoding):
    cells = [
        "!pip install \\\n  paddle.no\n%pwd\nimport paddle as pd\nfiles = !ls\npd.sin?",
        "%%bash\npd.shell",
        "%%time\nx = (3\n  %pd.first)\nif x:\n    %time y = pd.second()",
        "def broken(:",
        "pip install oarlock",
    ]
    status, findings, complaints = check({"n.ipynb": notebook(*cells).encode(encoding)})
    assert (status, findings) == (
        1,
        ["n.ipynb:cell 4:3: paddle.first is missing", "n.ipynb:cell 4:5: paddle.second is missing"],
    )
    assert [line.split(": ")[0] for line in complaints.splitlines()] == ["n.ipynb:cell 5"]


def test_a_saved_model(check):
    layer = paddle.nn.Sequential(paddle.nn.Linear(2, 3), paddle.nn.Tanh())
    paddle.jit.save(layer, "net/model", [paddle.static.InputSpec([None, 2])])
    for path in ("net", "net/model", "net/model.json", "net/model.pdiparams"):
        assert check({}, path) == (0, [], "")
    text = Path("net/model.json").read_text()
    status, findings, _ = check({"other.json": text.replace(".tanh", ".unheard_of")})
    assert (status, findings) == (1, ["other.json: it uses ops that oarlock lacks: unheard_of"])
    status, _, complaints = check({"net/model.json": text[:-40]}, "net")
    assert status == 2 and "model.json: skipped" in complaints
