import subprocess
import sys

import paddle.distributed as dist
import pytest
from paddle.distributed import fleet
from paddle.distributed.fleet.utils import recompute

import paddle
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
        with pytest.raises(ValueError, match=r"only rank|process"):
            mistake()


def test_data_parallel_has_the_state_of_its_model():
    fleet.init(is_collective=True)
    assert dist.is_initialized()
    dist.destroy_process_group()
    wrapped = paddle.DataParallel(net := nn.Linear(2, 1))
    with wrapped.no_sync():
        wrapped(paddle.ones([3, 2])).sum().backward()
    assert (list(wrapped.state_dict()), net.bias.grad.item()) == (["weight", "bias"], 3)


def test_more_than_one_process_is_refused(monkeypatch):
    (strategy := fleet.DistributedStrategy()).hybrid_configs = {"mp_degree": 2}
    with pytest.raises(NotImplementedError, match="mp_degree"):
        fleet.init(strategy=strategy)
    monkeypatch.setenv("PADDLE_TRAINERS_NUM", "2")
    with pytest.raises(NotImplementedError, match="world size of 1"):
        dist.init_parallel_env()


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
