"""The launcher's options, in jobs of one rank."""

import os
import subprocess
import sys

import pytest

from oarlock.distributed import mpi
from oarlock.distributed.launch import job, options, starter


def launch(*command):
    command = [sys.executable, "-m", "paddle.distributed.launch", *command]
    return subprocess.run(command, capture_output=True, text=True)


def parsed(line, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(sys, "argv", ["launch", *line.split(), __file__, "--rank", "9"])
    return options.parse()


def test_a_script_gets_its_arguments_and_gives_its_status(tmp_path):
    (script := tmp_path / "train.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    done = launch(script, "--epochs", "2")
    assert (done.returncode, done.stdout) == (3, "['--epochs', '2']\n")


def test_a_shell_script_starts_again_after_it_fails(tmp_path):
    (script := tmp_path / "run.sh").write_text(
        'echo "$PADDLE_NNODES $PADDLE_LOCAL_SIZE $1"; exit 4'
    )
    (log := tmp_path / "workerlog.0").write_text("old")
    restarts = "--elastic_level=1", "--max_restart=1"
    assert (
        launch(*restarts, "--log_overwrite=True", "--log_dir", tmp_path, script, "a b").returncode
        == 4
    )
    assert log.read_text() == "1 1 a b\n" * 2


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--gpus 0,1,2 --job_id one --log_level INFO", (3, 1, None)),
        ("--master 127.0.0.1:80 --nnodes 1:1 --rank 0 --run_mode collective", (1, 1, None)),
        ("--master http://a:80 --nnodes 2 --devices 0,1 --nproc_per_node 4", (4, 2, ("a", 80))),
        ("--ips a,b --rank 1 --start_port 90", (1, 2, ("a", 90))),
        ("--ips a,b", (1, 2, None)),
    ],
)
def test_paddles_command_lines(line, expected, monkeypatch):
    given = parsed(line, monkeypatch)
    assert (given.nproc_per_node, given.nnodes, given.master) == expected


def test_options_come_from_variables_too(monkeypatch):
    for name, value in {"NNODES": "3", "MASTER": "a:1", "NPROC_PER_NODE": "2"}.items():
        monkeypatch.setenv(f"PADDLE_{name}", value)
    given = parsed("--nproc_per_node 5", monkeypatch)
    assert (given.nproc_per_node, given.nnodes, given.master) == (5, 3, ("a", 1))


@pytest.mark.parametrize(
    "line",
    [
        "--server_num 2",
        "--run_mode ps",
        "--nnodes 2:4",
        "--nnodes 2",
        "--master etcd://a:1",
        "--xpus 0",
        "--rank 1",
        "--elastic_level 2",
    ],
)
def test_what_cannot_work_is_refused_by_name(line, monkeypatch, capsys):
    with pytest.raises(SystemExit):
        parsed(line, monkeypatch)
    assert line.split()[0] in capsys.readouterr().err.splitlines()[-1]


def test_the_gpus_of_a_host_are_shared_out(monkeypatch):
    monkeypatch.setattr(job.gpus, "count", lambda: 2)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,6")
    assert [job.Ranks([], 2, given)._gpus() for given in ([], ["6", "4"])] == [
        ["0", "1"],
        ["1", "0"],
    ]


def test_open_mpi_binds_no_rank_and_passes_the_variables_on():
    command = " ".join(starter.Starter(["mpiexec"], "open", False).options(["a", "b"], 2, ["PATH"]))
    assert command.startswith("mpiexec -n 4 -host a:2,b:2") and command.endswith(
        "--bind-to none -x PATH"
    )


def test_every_group_has_a_timeout(monkeypatch):
    assert mpi.default_timeout() == 1800
    monkeypatch.setenv("OARLOCK_DISTRIBUTED_TIMEOUT", "soon")
    with pytest.raises(ValueError, match="must be a number of seconds"):
        mpi.default_timeout()
