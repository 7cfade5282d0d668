"""Jobs of real processes. The programs that they run are in `programs/`."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import numpy as np
import pytest

import paddle

pytest.importorskip("mpi4py")

PROGRAMS = Path(__file__).parent / "programs"
EXAMPLE = Path(__file__).parents[2] / "examples" / "data_parallel.py"
ENV = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"}


def launch(count, *command):
    return [
        sys.executable,
        "-m",
        "paddle.distributed.launch",
        f"--nproc_per_node={count}",
        *command,
    ]


def mpiexec(count, *command):
    program = shutil.which("mpiexec", path=sysconfig.get_path("scripts")) or "mpiexec"
    return [program, "-n", str(count), sys.executable, *command]


def run(command, succeeds=True):
    done = subprocess.run(command, env=ENV, capture_output=True, text=True, timeout=300)
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done


def test_collectives_under_plain_mpiexec():
    from oarlock._backends.native.loading import usable_cores

    output = run(mpiexec(3, PROGRAMS / "collectives.py")).stdout
    for rank in range(3):
        assert f"rank {rank} is done, with {max(1, usable_cores() // 3)} threads" in output


def trained(count, folder):
    done = run(launch(count, "--log_dir", folder, PROGRAMS / "training.py", folder))
    assert done.stdout.count("Epoch 2/2") == 1
    logs = [(folder / f"workerlog.{rank}").read_text() for rank in range(count)]
    assert ["Epoch 2/2" in log for log in logs] == [rank == 0 for rank in range(count)]
    return [dict(np.load(folder / f"{rank}.npz")) for rank in range(count)]


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    return trained(1, tmp_path_factory.mktemp("alone"))[0]


@pytest.mark.parametrize("count", [2, 4])
def test_ranks_train_like_one_process_on_the_joined_batch(count, alone, tmp_path):
    first, *others = trained(count, tmp_path)
    assert first.keys() == alone.keys()
    for name, expected in alone.items():
        np.testing.assert_allclose(first[name], expected, rtol=1e-9, atol=1e-11, err_msg=name)
        for other in others:
            np.testing.assert_array_equal(other[name], first[name], err_msg=name)


def test_each_kind_trains_like_one_process_and_resumes_on_fewer_ranks(tmp_path):
    """Given no kinds, the program tries all that fit the job, which takes a minute."""
    jobs = [
        (4, "tensor_pipeline tensor_stage_3", 0),
        (2, "fleet_sharding gathered sequence", 2),
        (1, "", 5),
    ]
    for count, kinds, resumed in jobs:
        output = run(
            launch(count, PROGRAMS / "hybrid.py", tmp_path, "float64", *kinds.split())
        ).stdout
        assert (output.count("trained"), output.count("resumed")) == (len(kinds.split()), resumed)


def test_sharding_and_pipelines_in_detail(tmp_path):
    assert run(launch(2, PROGRAMS / "details.py", tmp_path)).stdout.count("done") == 2


def test_hosts_that_each_run_the_launcher_make_one_job(tmp_path):
    (script := tmp_path / "job.py").write_text("""
import os, sys, paddle.distributed as dist
names = "PADDLE_NNODES PADDLE_LOCAL_SIZE PADDLE_LOCAL_RANK FLAGS_selected_gpus".split()
dist.all_gather_object(seen := [], sys.argv[1] + "".join(map(os.environ.get, names)))
if dist.get_rank() == 0:
    print(*seen)
dist.barrier()
sys.exit(7 * (dist.get_rank() == 2))
""")
    with socket.create_server(("127.0.0.1", 0)) as free:
        hosts = [f"--master=127.0.0.1:{free.getsockname()[1]}", "--nnodes=2"]
    second = launch(2, *hosts, "--rank=1", "--gpus=4,5", script, "b")
    with subprocess.Popen(second, env=ENV) as other:
        first = run(launch(1, *hosts, "--gpus=3", script, "a"), succeeds=False)
    assert (first.returncode, other.returncode) == (7, 7)
    assert first.stdout.startswith("a2103 b2204 b2215\n")


def test_a_killed_job_resumes_to_the_same_result(tmp_path):
    whole, resumed = (
        [EXAMPLE, "--epochs", "3", "--checkpoint", tmp_path / name] for name in ("whole", "resumed")
    )
    assert float(run(launch(2, *whole)).stdout.split("test accuracy: ")[1]) > 0.9
    killed = run(launch(2, PROGRAMS / "killed.py", *resumed), succeeds=False)
    assert killed.returncode == 128 + signal.SIGKILL
    assert "rank 1 on" in killed.stderr and "was killed by signal 9" in killed.stderr
    assert run(launch(2, *resumed)).stdout.startswith("epoch 2:")
    expected, got = (paddle.load(str(command[-1]))["model"] for command in (whole, resumed))
    for name, x in expected.items():
        np.testing.assert_array_equal(got[name].numpy(), x.numpy())


def is_running(pid):
    listed = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return listed.stdout.strip()[:1] not in ("", "Z")


def check_all_end(folder, since):
    pids = [path.stem for path in folder.glob("*.pid")]
    assert len(pids) == 2
    while any(map(is_running, pids)) and time.time() < since + 10:
        time.sleep(0.05)
    assert time.time() < since + 10


@pytest.mark.parametrize(
    ("start", "way", "status", "words"),
    [
        (launch, "early", 1, "the mistake of rank 1"),
        (launch, "exits", 7, "exited with status 7"),
        (mpiexec, "early", 9, "the mistake of rank 1"),
        (mpiexec, "raises", 1, "the mistake of rank 1"),
        (mpiexec, "leaves", 1, "barrier: rank 1 has exited without taking part"),
        (lambda _, *command: [sys.executable, *command], "spawned", 1, "spawn: the job failed"),
    ],
)
def test_a_failing_rank_ends_the_job(start, way, status, words, tmp_path):
    logs = ["--log_dir", tmp_path] if start is launch else []
    done = run(start(2, *logs, PROGRAMS / "failing.py", way, tmp_path), succeeds=False)
    assert done.returncode == status and words in done.stderr, done.stderr
    check_all_end(tmp_path, (tmp_path / "failed").stat().st_mtime)


@pytest.mark.skipif(sys.platform != "linux", reason="needs the parent-death signal")
def test_a_killed_launcher_leaves_no_rank(tmp_path):
    with subprocess.Popen(launch(2, PROGRAMS / "failing.py", "never", tmp_path)) as launcher:
        while len(list(tmp_path.glob("*.pid"))) < 2 and launcher.poll() is None:
            time.sleep(0.05)
        launcher.kill()
    check_all_end(tmp_path, time.time())
