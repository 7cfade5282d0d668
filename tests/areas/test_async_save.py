"""Saving in the background."""

import io
import subprocess
import sys
import threading

import pytest
from helpers import assert_same

import paddle


class Slow(io.BytesIO):
    """Holds up the writer, and so all later saves, until it is released."""

    def __init__(self):
        super().__init__()
        self.released = threading.Event()

    def write(self, data):
        assert self.released.wait(60)
        return super().write(data)


def test_the_values_are_those_at_the_call_and_the_last_save_stays(tmp_path, monkeypatch):
    x, slow = paddle.zeros([3]), Slow()
    monkeypatch.chdir(tmp_path)
    paddle.async_save({"x": x}, slow)
    for _ in range(3):
        paddle.async_save({"x": x.add_(paddle.ones([3]))}, "new/x.pdparams")
    x.zero_()
    monkeypatch.undo()
    assert not (tmp_path / "new").exists()
    slow.released.set()
    paddle.clear_async_save_task_queue()
    assert_same(paddle.load(tmp_path / "new/x.pdparams")["x"], [3, 3, 3])
    assert_same(paddle.load(io.BytesIO(slow.getvalue()))["x"], [0, 0, 0])


def test_a_failure_is_raised_once_and_loses_no_other_save(tmp_path):
    (tmp_path / "file").touch()
    paddle.async_save({}, tmp_path / "file" / "below")
    with pytest.raises(OSError, match="file"):
        paddle.async_save({"step": 1}, tmp_path / "good", sync_other_task=True)
    paddle.clear_async_save_task_queue()
    assert paddle.load(tmp_path / "good") == {"step": 1}


def test_a_program_ends_only_when_all_is_written(tmp_path):
    program = "import paddle; paddle.async_save({'x': paddle.ones([2**20])}, 'x')"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert paddle.load(tmp_path / "x")["x"].sum() == 2**20
