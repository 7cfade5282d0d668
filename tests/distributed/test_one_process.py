import os
import subprocess
import sys

import paddle.distributed as dist
import pytest
from paddle.distributed import fleet
from paddle.distributed.fleet.utils import recompute

import paddle
from oarlock._autograd import listening
from paddle import nn


def test_collectives_copy():
    x, gathered, out = paddle.to_tensor([1.0, 2.0]), [], paddle.zeros([2])
    assert (dist.get_rank(), dist.get_world_size(), dist.ParallelEnv().nranks) == (0, 1, 1)
    dist.all_reduce(x, dist.ReduceOp.MAX, sync_op=False).wait()
    dist.all_gather(gathered, x)
    dist.stream.reduce_scatter(out, [x * 2])
    x.zero_()
    assert ([part.tolist() for part in gathered], out.tolist()) == ([[1, 2]], [2, 4])
    for mistake in (
        lambda: dist.broadcast(x, 1),
        lambda: dist.send(x),
        lambda: dist.scatter(x, [x, x]),
    ):
        with pytest.raises(ValueError, match=r"ranks \[0\]|process"):
            mistake()


def test_data_parallel_has_the_state_of_its_model():
    fleet.init(is_collective=True)
    assert dist.is_initialized()
    dist.destroy_process_group()
    wrapped = paddle.DataParallel(net := nn.Linear(2, 1))
    with wrapped.no_sync():
        wrapped(paddle.ones([3, 2])).sum().backward()
    assert (list(wrapped.state_dict()), net.bias.grad.item()) == (["weight", "bias"], 3)


@pytest.mark.parametrize("degree", ["mp_degree", "pp_degree", "sharding_degree"])
def test_the_degrees_must_fit_the_job(degree):
    (strategy := fleet.DistributedStrategy()).hybrid_configs = {degree: 2}
    with pytest.raises(ValueError, match="must multiply to the world size 1"):
        fleet.init(strategy=strategy)


def test_only_several_processes_need_mpi():
    program = """
import os, sys
sys.modules["mpi4py"] = None
import paddle.distributed as dist, paddle
dist.init_parallel_env()
dist.all_gather([], paddle.DataParallel(paddle.nn.SyncBatchNorm(2))(paddle.ones([3, 2])))
print("alone")
dist.spawn(print, nprocs=2)
"""
    hint = "pip install 'oarlock[mpi]'"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "alone\n" and hint in done.stderr
    env = os.environ | {"PMI_RANK": "0", "PMI_SIZE": "2"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=env)
    assert done.stdout == "" and hint in done.stderr


@pytest.mark.parametrize(
    "variables",
    [
        "OMPI_COMM_WORLD_RANK OMPI_COMM_WORLD_SIZE OMPI_COMM_WORLD_LOCAL_RANK",
        "SLURM_PROCID SLURM_STEP_NUM_TASKS SLURM_LOCALID",
        "PMI_RANK PMI_SIZE SLURM_LOCALID",
    ],
)
def test_other_launchers_are_understood(variables, monkeypatch):
    for name, value in zip(variables.split(), "341", strict=True):
        monkeypatch.setenv(name, value)
    assert (dist.get_rank(), dist.get_world_size(), fleet.local_rank()) == (3, 4, 1)
    assert list(paddle.io.DistributedBatchSampler(range(8), 2)) == [[6, 7]]


def test_a_listener_hears_of_a_whole_gradient_before_backward_ends():
    x, w, events = paddle.ones([]), paddle.full([], 3.0), []
    x.stop_gradient = w.stop_gradient = False
    listening.listen(w._node.tapped(), lambda: events.append(w.grad.item()))
    (early := x * 2).register_hook(lambda _: events.append("early"))
    (y := (early * w) * w).backward(retain_graph=True)
    assert events == [12, "early"]
    assert paddle.grad(y, w)[0].item() == 12


def test_recompute_gives_the_same_gradients():
    net, calls = nn.Sequential(nn.Linear(4, 4), nn.Dropout(), nn.Tanh()), []
    net.register_forward_pre_hook(lambda *_: calls.append(1))

    def gradients(call):
        paddle.seed(0)
        net.clear_gradients()
        x = paddle.to_tensor([[1.0] * 4] * 3, stop_gradient=False)
        call(net, x * 2).sum().backward()
        return x.grad.tolist(), net[0].weight.grad.tolist(), paddle.rand([]).item()

    assert gradients(recompute) == gradients(lambda layer, x: layer(x))
    assert len(calls) == 3


def test_a_named_stream_leaves_the_default_one_alone():
    paddle.seed(5)
    expected = [paddle.rand([]).item() for _ in range(2)]
    (tracker := fleet.meta_parallel.RNGStatesTracker()).add("local", 5)
    paddle.seed(5)
    for number in expected:
        with tracker.rng_state("local"):
            assert paddle.rand([]).item() == number
        assert paddle.rand([]).item() == number


def test_launch(tmp_path):
    (script := tmp_path / "train.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3)")
    command = [sys.executable, "-m", "paddle.distributed.launch", script, "--epochs", "2"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (3, "['--epochs', '2']\n")
