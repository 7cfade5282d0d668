"""Control groups, a system without POSIX, and the threads of a loader's workers."""

import math
import subprocess
import sys

import pytest

import paddle
from oarlock._backends.native import lib
from oarlock._backends.native.cores import cpu_quota, physical_cores

QUOTA, PERIOD = "cpu.cfs_quota_us", "cpu.cfs_period_us"


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/a/b", {"a/cpu.max": "max 100000", "a/b/cpu.max": "300000 100000"}, 3),
        ("0::/a/b:c", {"a/cpu.max": "50000 100000", "a/b:c/cpu.max": "300000 100000"}, 1),
        ("0::/a", {"a/cpu.max": "max 100000", "b/cpu.max": "100000 100000"}, math.inf),
        ("3:cpuset:/b\n2:cpu,cpuacct:/a\n0::/", {f"cpu/a/{QUOTA}": 40, f"cpu/a/{PERIOD}": 10}, 4),
        ("2:cpu:/docker/abc", {f"cpu/{QUOTA}": 20, f"cpu/{PERIOD}": 10}, 2),
        ("2:cpu:/", {f"cpu/{QUOTA}": -1, f"cpu/{PERIOD}": 10}, math.inf),
        (None, {}, math.inf),
    ],
)
def test_the_strictest_quota_of_the_groups_above_counts(groups, files, expected, tmp_path):
    texts = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (texts | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert cpu_quota(str(tmp_path)) == expected


@pytest.mark.parametrize(
    ("mask", "expected"),
    [(range(7), 4), ([0, 2], 1), ([0, 1], 2), ([2, 3, 4], 3), ([4, 5, 7, 8], 3)],
)
def test_the_hyperthreads_of_a_core_count_once(mask, expected, tmp_path):
    for number, siblings in enumerate(["0,2", "1,3", "0,2", "1,3", "4-5", "4-5", "6"]):
        folder = tmp_path / f"sys/devices/system/cpu/cpu{number}/topology"
        folder.mkdir(parents=True)
        (folder / "thread_siblings_list").write_text(f"{siblings}\n")
    assert physical_cores(mask, str(tmp_path)) == expected


WITHOUT_POSIX = """
import importlib, os, pkgutil, signal, sys
import asyncio, concurrent.futures.process, multiprocessing.connection, platform, subprocess, uuid
import numpy.random, PIL.Image, urllib.request, zoneinfo  # these need the real system

for name in "fcntl grp pwd resource termios".split():
    sys.modules[name] = None
for name in '''chown fchmod fchown fork geteuid getpgid getuid killpg memfd_create mkfifo pathconf
    register_at_fork sched_getaffinity sched_yield setsid statvfs sysconf uname O_CLOEXEC
    O_DIRECTORY O_NOFOLLOW O_NONBLOCK'''.split():
    vars(os).pop(name, None)
for name in "SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGQUIT SIGUSR1".split():
    delattr(signal, name)
sys.platform = "win32"

import paddle

for module in pkgutil.iter_modules(paddle.__path__, "oarlock."):
    if not module.name.startswith("oarlock._"):
        importlib.import_module(module.name)
layer = paddle.nn.Linear(2, 1)
for (x,) in paddle.io.DataLoader(paddle.io.TensorDataset([paddle.ones([4, 2])]), batch_size=2):
    layer(x).sum().backward()
for _ in range(2):
    paddle.save({"g": layer.bias.grad}, "state")
print(paddle.load("state")["g"].tolist())
"""


def test_it_imports_trains_and_saves_without_what_windows_lacks(tmp_path):
    assert (
        subprocess.check_output([sys.executable, "-c", WITHOUT_POSIX], cwd=tmp_path) == b"[4.0]\n"
    )


class Threads(paddle.io.Dataset):
    def __len__(self):
        return 2

    def __getitem__(self, index):
        return lib.threads()


def test_a_loaders_worker_has_one_thread():
    before = lib.threads()
    lib.set_threads(3)
    try:
        assert [int(x) for x in paddle.io.DataLoader(Threads(), num_workers=2)] == [1, 1]
    finally:
        lib.set_threads(before)
