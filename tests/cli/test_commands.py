import os
import re
import subprocess
import sys

import pytest

import paddle
from oarlock._backends.native import loading
from oarlock.cli import main

PROGRAM = """
import multiprocessing, subprocess, sys
import paddle.nn

def report():
    print(paddle.nn.__name__, flush=True)

if __name__ == "__main__":
    report()
    subprocess.run([sys.executable, "-c", "import paddle.nn; print(paddle.nn.__name__)"])
    child = multiprocessing.get_context("spawn").Process(target=report)
    child.start(), child.join()
    print(sys.argv[1:])
    sys.exit(7)
"""


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize("target", [["program.py"], ["-m", "program"]])
def test_run_hides_another_paddle_in_child_processes_too(tmp_path, target):
    (tmp_path / "site/paddle").mkdir(parents=True)
    (tmp_path / "site/paddle/__init__.py").write_text("raise SystemExit('the other one')")
    (tmp_path / "program.py").write_text(PROGRAM)
    paths = os.pathsep.join(filter(None, [str(tmp_path / "site"), os.environ.get("PYTHONPATH")]))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": paths}}
    done = python("-m", "oarlock", "run", *target, "--help", "a b", **options)
    assert done.stdout.splitlines() == [*["oarlock.nn"] * 3, "['--help', 'a b']"], done.stderr
    assert done.returncode == 7


REPORTED = """\
import subprocess, sys
import paddle
x = paddle.ones([3])
for _ in range(2):
    x.argsort(), x.sort()
hasattr(paddle, "fluid")
try:
    paddle.distributed.rpc.rpc_sync()
except NotImplementedError:
    subprocess.run([sys.executable, "-c", "import paddle; paddle.seed(1)"])
x.nothing
"""


def test_run_reports_what_it_met(tmp_path):
    (tmp_path / "a.py").write_text(REPORTED)
    assert python("-m", "oarlock", "run", "--report", "a.py", "x", cwd=tmp_path).returncode == 2
    done = python("-m", "oarlock", "run", "--report", "met.txt", "a.py", cwd=tmp_path)
    assert done.returncode == 1 and "AttributeError" in done.stderr
    _, *lines = (tmp_path / "met.txt").read_text().splitlines()
    assert [line.rpartition(os.sep)[2] for line in lines] == [
        "a.py:5: paddle.argsort differs: equal elements keep their original order",
        "a.py:6: paddle.fluid is missing",
        "a.py:8: paddle.distributed.rpc.rpc_sync is not supported by oarlock yet",
        "<string>:1: paddle.seed differs: a seed gives other random numbers",
        "a.py:11: the run ended with AttributeError: 'Tensor' object has no attribute 'nothing'",
    ]


def test_import_is_silent_and_loads_little():
    done = python(
        "-c", "import sys, numpy; a = {*sys.modules}; import paddle; print({*sys.modules} - a)"
    )
    loaded = eval(done.stdout)
    assert done.stderr == "" and "oarlock.tensor" in loaded
    slow = "PIL hashlib importlib.abc ml_dtypes numpy.random pathlib scipy tqdm"
    assert loaded.isdisjoint([*slow.split(), "oarlock._graph.simplify", "oarlock.nn"])


def test_info(capsys):
    assert main(["info"]) == 0
    rows = dict(re.split(r"  +", line) for line in capsys.readouterr().out.splitlines())
    assert rows["Paddle API"] == "3.3.1" and rows["devices"].startswith("cpu")
    assert loading.INSTRUCTION_SET in rows["instruction set"].lower()
    assert rows["threads"].split()[0] == str(loading.lib.threads())


def inspected(path, capsys):
    assert main(["inspect", str(path)]) == 0
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines() if line]


def test_inspect_a_checkpoint(tmp_path, capsys):
    content = {"model": {"w": paddle.ones([2, 3], "bfloat16")}, "losses": [0.5, 0.25], "epoch": 3}
    content["self"] = content
    paddle.save(content, str(tmp_path / "a.pdparams"))
    lines = inspected(tmp_path / "a.pdparams", capsys)
    assert lines[1:4] == ["model/w bfloat16[2, 3]", "losses [0.5, 0.25]", "epoch 3"]
    assert lines[-1].startswith("tensors: 1, with 6 elements")


def test_inspect_a_model_even_with_an_unknown_op(tmp_path, capsys):
    layer = paddle.nn.Sequential(paddle.nn.Linear(2, 3), paddle.nn.Tanh())
    paddle.jit.save(layer, str(tmp_path / "net"), [paddle.static.InputSpec([None, 2], name="x")])
    program = tmp_path / "net.json"
    program.write_text(program.read_text().replace(".tanh", ".unheard_of"))
    lines = inspected(tmp_path / "net.pdiparams", capsys)
    assert {"input x float32[-1, 2]", "op unheard_of 1"} <= set(lines)
    assert lines[-1].startswith("parameters: 2, with 9 elements")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no file"), (b"", "empty"), (b"<a>", "HTML")]
)
def test_inspect_names_what_is_wrong(tmp_path, capsys, content, cause):
    if content is not None:
        (tmp_path / "a.pdparams").write_bytes(content)
    assert main(["inspect", str(tmp_path / "a.pdparams")]) == 2
    assert re.search(f"a.pdparams.*{cause}|{cause}.*a.pdparams", capsys.readouterr().err)


def test_a_tilde_is_the_home_folder_or_else_part_of_a_name(tmp_path, monkeypatch, capsys):
    (tmp_path / "home").mkdir()
    paddle.save({"at_home": 1}, str(tmp_path / "home/state.pdparams"))
    paddle.save({"here": 1}, str(tmp_path / "~state.pdparams"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    for path, key in ("~/state.pdparams", "at_home"), ("~state.pdparams", "here"):
        assert main(["inspect", path]) == 0
        assert key in capsys.readouterr().out
