"""Whatever happens to a save, the old files or the new ones load, and never a mix."""

import errno
import fcntl
import itertools
import os
import pickle
import resource
import signal
import tempfile
import time
import types
from pathlib import Path

import numpy as np
import pytest
from isolation import isolated

import paddle
from oarlock._formats import atomic, drafts
from oarlock.hapi import resuming

WIDTH = 300


def stamped(stamp):
    layer = paddle.nn.Linear(WIDTH, WIDTH)
    for x in layer.parameters():
        x.set_value(paddle.full_like(x, stamp))
    return layer


def stamps(*tensors):
    return {float(value) for x in tensors for value in np.unique(x.numpy())}


def save_program(stamp, path):
    layer = paddle.nn.Sequential(stamped(stamp), paddle.nn.Hardtanh(-1.0, float(stamp)))
    paddle.jit.save(layer, path, [paddle.static.InputSpec([1, WIDTH])])


def load_program(path):
    layer = paddle.jit.load(path)
    return stamps(layer(paddle.ones([1, WIDTH])), *layer.parameters())


def model_and_schedule(stamp):
    model, schedule = paddle.Model(stamped(stamp)), paddle.optimizer.lr.StepDecay(1.0, 1)
    schedule.step(stamp)
    model.prepare(paddle.optimizer.SGD(schedule, parameters=model.parameters()))
    return model, schedule


def load_model(path):
    model, schedule = model_and_schedule(0)
    model.load(path)
    return stamps(*model.parameters()) | {schedule.last_epoch}


def load_state(path):
    return stamps(*paddle.load(path).values())


# How to save a number all over the files, and how to find each number in them.
KINDS = {
    "pickle": (lambda n, path: paddle.save(stamped(n).state_dict(), path), load_state),
    "safetensors": (
        lambda n, path: paddle.save(stamped(n).state_dict(), path, safetensors=True),
        load_state,
    ),
    "program": (save_program, load_program),
    "model": (lambda n, path: model_and_schedule(n)[0].save(path), load_model),
}
each_kind = pytest.mark.parametrize("kind", KINDS)


@isolated
def test_saves_killed_at_random_moments(tmp_path):
    rng = np.random.default_rng(0)
    for number in range(int(os.environ.get("KILLED_SAVES", 8))):
        kind = list(KINDS)[number % len(KINDS)]
        (save, load), path = KINDS[kind], os.path.join(tmp_path, kind)
        start = time.monotonic()
        save(1, path)
        duration = time.monotonic() - start
        if (pid := os.fork()) == 0:
            try:
                for stamp in itertools.count(2):
                    save(stamp, path)
            finally:
                os._exit(1)
        time.sleep(rng.uniform(0, 3 * duration))
        os.kill(pid, signal.SIGKILL)
        assert os.waitpid(pid, 0)[1] == signal.SIGKILL
        assert len(load(path)) == 1


@each_kind
def test_a_stop_before_each_rename(kind, tmp_path, monkeypatch):
    (save, load), path, rename = KINDS[kind], str(tmp_path / "x"), os.replace
    for allowed in itertools.count():
        save(1, path)
        renames = itertools.count()

        def replace(*names, allowed=allowed, renames=renames):
            if next(renames) == allowed:
                raise KeyboardInterrupt
            rename(*names)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", replace)
            try:
                save(2, path)
                break
            except KeyboardInterrupt:
                assert load(path) in ({1}, {2})
    assert allowed and load(path) == {2}


@each_kind
def test_a_full_disk(kind, tmp_path):
    (save, load), path = KINDS[kind], str(tmp_path / "x")
    save(1, path)
    before, limits = sorted(os.listdir(tmp_path)), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            save(2, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert load(path) == {1} and sorted(os.listdir(tmp_path)) == before


@each_kind
def test_data_is_synced_before_its_rename_and_the_folder_after(kind, tmp_path, monkeypatch):
    events, rename = [], os.replace

    def replace(source, target):
        assert os.stat(source).st_ino in events
        rename(source, target)
        events.append("renamed")

    monkeypatch.setattr(os, "fsync", lambda file: events.append(os.fstat(file).st_ino))
    monkeypatch.setattr(os, "replace", replace)
    KINDS[kind][0](1, str(tmp_path / "x"))
    assert events[-2:] == ["renamed", tmp_path.stat().st_ino]


@each_kind
def test_links_and_permissions_outlast_a_save(kind, tmp_path):
    (save, load), path = KINDS[kind], str(tmp_path / "links" / "x")
    save(1, str(tmp_path / "files" / "x"))
    saved = list((tmp_path / "files").iterdir())
    (tmp_path / "links").mkdir()
    for file in saved:
        file.chmod(0o640)
        (tmp_path / "links" / file.name).symlink_to(Path("..", "files", file.name))
    save(2, path)
    assert all(link.is_symlink() for link in (tmp_path / "links").iterdir())
    assert load(path) == load(str(tmp_path / "files" / "x")) == {2}
    assert {file.stat().st_mode & 0o777 for file in saved} == {0o640}


def test_a_save_without_optimizer_state_does_not_resume_from_the_older_one(tmp_path):
    path = str(tmp_path / "x")
    model_and_schedule(1)[0].save(path)
    older = (tmp_path / "x.pdopt").read_bytes()
    for stamp in (2, 3):
        paddle.Model(stamped(stamp)).save(path)
        with pytest.warns(UserWarning, match=r"x\.pdopt.*earlier save"):
            assert load_model(path) == {stamp, 0}
    assert (tmp_path / "x.pdopt").read_bytes() == older
    assert load_state(f"{path}.pdparams") == {3}


def test_optimizer_state_that_is_saved_by_hand_is_resumed_from(tmp_path):
    path, (model, _) = str(tmp_path / "x"), model_and_schedule(2)
    model_and_schedule(1)[0].save(path)
    paddle.Model(stamped(2)).save(path)
    paddle.save(model._optimizer.state_dict(), f"{path}.pdopt")
    assert load_model(path) == {2}
    paddle.save(model.network.state_dict(), f"{path}.pdparams")  # with no mark, as from Paddle
    assert load_model(path) == {2}


def test_a_save_in_the_middle_of_a_load(tmp_path, monkeypatch):
    path, load = str(tmp_path / "x"), resuming.load

    def load_and_be_overtaken(file):
        monkeypatch.undo()
        parameters = load(file)
        model_and_schedule(2)[0].save(path)
        return parameters

    model_and_schedule(1)[0].save(path)
    monkeypatch.setattr(resuming, "load", load_and_be_overtaken)
    with pytest.raises(ValueError, match="not saved together"):
        load_model(path)


def killed_while_saving(save, path):
    if (pid := os.fork()) == 0:
        os.fsync = lambda _: os._exit(0)
        save(9, path)
        os._exit(1)
    assert os.waitpid(pid, 0)[1] == 0


@each_kind
def test_a_save_clears_what_killed_saves_of_its_path_left(kind, tmp_path):
    (save, load), path = KINDS[kind], str(tmp_path / "x")
    save(1, path)
    killed_while_saving(save, str(tmp_path / "other"))
    before = sorted(os.listdir(tmp_path))
    killed_while_saving(save, path)
    assert len(os.listdir(tmp_path)) > len(before)
    save(2, path)
    assert sorted(os.listdir(tmp_path)) == before and load(path) == {2}


def test_a_save_leaves_the_drafts_of_live_saves_and_other_hosts(tmp_path, monkeypatch):
    path = tmp_path / "x"
    with monkeypatch.context() as patch:
        patch.setattr("platform.node", lambda: "another")
        killed_while_saving(paddle.save, path)
    (foreign,) = tmp_path.iterdir()
    with atomic.atomic_write(path) as file:
        paddle.save(1, path)
        paddle.save(2, file)
    assert paddle.load(path) == 2 and foreign.exists()
    os.utime(foreign, (0, 0))
    paddle.save(3, path)
    assert os.listdir(tmp_path) == ["x"]


def test_filling_a_folder_lists_no_more_for_each_save_as_it_grows(tmp_path, monkeypatch):
    seen, listdir = [], os.listdir
    monkeypatch.setattr(drafts, "ENTRIES_PER_SAVE", 10)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(os, "listdir", lambda x: seen.extend(names := listdir(x)) or names)
    for number in range(300):
        paddle.save(number, tmp_path / str(number))
    assert 300 < len(seen) < 300 * 12


@each_kind
def test_the_longest_name(kind, tmp_path):
    (save, load), suffix = KINDS[kind], {"program": ".pdiparams", "model": ".pdparams"}
    path = str(tmp_path / ("é" * 100).ljust(155 - len(suffix.get(kind, "")), "x"))
    save(1, path)
    save(2, path)
    assert load(path) == {2}


@each_kind
@isolated
def test_writable_files_in_a_folder_that_is_not(kind):
    save, load = KINDS[kind]
    with tempfile.TemporaryDirectory() as folder:  # which another user can reach
        save(1, path := os.path.join(folder, "x"))
        assert load(path) == {1}
        for file in Path(folder).iterdir():
            file.chmod(0o666)
        os.chmod(folder, 0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)
        try:
            save(2, path)
            assert load(path) == {2}
            with pytest.raises(PermissionError, match="absent"):
                save(3, os.path.join(folder, "absent"))
        finally:
            os.seteuid(user)


def test_a_file_that_is_a_mount_point_is_written_in_place(tmp_path, monkeypatch):
    def busy(*_):
        raise OSError(errno.EBUSY, "busy")

    paddle.save([0] * 1000, path := tmp_path / "x")
    monkeypatch.setattr(os, "replace", busy)
    for content in (1, [2] * 5000):
        paddle.save(content, path)
        assert pickle.dumps(content, 4) == path.read_bytes() and os.listdir(tmp_path) == ["x"]


@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(supported, tmp_path, monkeypatch):
    calls = []

    def control(descriptor, command):
        if not supported:
            raise OSError(errno.ENOTSUP, "not supported")
        calls.append(command)

    monkeypatch.setattr(atomic, "sys", types.SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", "full", raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: calls.append("plain"))
    paddle.save(1, tmp_path / "x")
    assert calls == ["full" if supported else "plain"] * 2
