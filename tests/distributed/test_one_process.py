import os
import subprocess
import sys
import weakref

import paddle.distributed as dist
import pytest
from paddle.distributed import fleet
from paddle.distributed.fleet.utils import recompute

import paddle
from oarlock._autograd import listening
from oarlock._backends.arrays import owner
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
    if "SLURM_PROCID" in variables:  # tasks that have no MPI are jobs of their own
        assert dist.get_world_size() == 1
        monkeypatch.setenv("PMIX_RANK", "3")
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


def test_a_gradient_that_a_listener_drops_is_freed_before_backward_ends():
    x, w, seen = paddle.ones([2]), paddle.ones([2]), []
    x.stop_gradient = w.stop_gradient = False

    def drop():
        seen.append(weakref.ref(owner(w.grad._data)))
        w.clear_gradient(False)

    listening.listen(w._node.tapped(), drop)
    (early := x * 2).register_hook(lambda _: seen.append(seen[0]()))
    (early * w).sum().backward()
    assert seen[1] is None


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


def test_an_option_of_the_strategy_acts_or_raises():
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = {
        "mp_configs": {"sync_grad": True},
        "order": ["mp", "pp", "dp", "sharding"],
    }
    options = strategy.hybrid_configs["mp_configs"]
    assert (options.sync_grad, options.sync_param, strategy.hybrid_configs["pp_degree"]) == (
        True,
        True,
        1,
    )
    topology = fleet.init(strategy=strategy).get_hybrid_communicate_group().topology()
    assert topology.get_hybrid_group_names()[:3] == ["model", "pipe", "data"]
    with pytest.raises(TypeError, match="no option 'recompte'"):
        strategy.recompte = True
    with pytest.raises(ValueError, match="no option 'tp_degree'"):
        strategy.hybrid_configs = {"tp_degree": 2}
    strategy.gradient_merge = strategy.sharding = True
    with pytest.raises(NotImplementedError, match="gradient_merge, sharding without"):
        fleet.init(strategy=strategy)


@pytest.mark.parametrize(("checkpoints", "runs"), [([], [2, 2]), (["1"], [1, 2])])
def test_a_strategy_recomputes(checkpoints, runs):
    class Counting(nn.Linear):
        calls = 0

        def forward(self, x):
            self.calls += 1
            return super().forward(x)

    (strategy := fleet.DistributedStrategy()).recompute = True
    strategy.recompute_configs = {"checkpoints": checkpoints}
    net = (
        fleet.Fleet()
        .init(strategy=strategy)
        .distributed_model(nn.Sequential(Counting(2, 2), Counting(2, 1)))
    )
    net(paddle.ones([3, 2])).sum().backward()
    assert [layer.calls for layer in net] == runs and net[1].bias.grad.item() == 3


def test_the_grid_of_ranks():
    grid = fleet.CommunicateTopology(["a", "b"], [2, 3])
    assert (grid.get_comm_list("a"), grid.get_axis_list("b", 1)) == (
        [[0, 3], [1, 4], [2, 5]],
        [1, 4],
    )
    assert (grid.get_coord(4), grid.get_rank_from_stage(4, a=0)) == ((1, 1), 1)


@pytest.mark.parametrize(
    ("kinds", "stages", "method", "bounds"),
    [
        ("L" * 10, 4, "uniform", [0, 2, 4, 7, 10]),
        ("RLRLRLLRR", 2, "layer:Linear", [0, 4, 9]),
        ("RLRLRLRR", 3, "layer:lin|other", [0, 2, 4, 8]),
        ("LLLLL", 2, [0, 1], [0, 1, 5]),
    ],
)
def test_stages_begin_where_paddles_do(kinds, stages, method, bounds):
    descs = {"L": fleet.meta_parallel.LayerDesc(nn.Linear, 2, 2), "R": nn.ReLU()}
    layers = [descs[kind] for kind in kinds]
    assert fleet.meta_parallel.SegmentLayers(layers, stages, method).do_segment() == bounds
    with pytest.raises(AssertionError, match="cannot share"):
        fleet.meta_parallel.SegmentLayers(layers, 11, method).do_segment()


def test_meshes_and_placements_are_values():
    mesh = dist.ProcessMesh([[0, 1], [2, 3]], ["x", "y"])
    assert str(mesh[:, 0]) == "shape [2], process_ids [0, 2], dim_names ['x']"
    assert mesh.get_mesh_with_dim("y").process_ids == [0, 2, 1, 3] and mesh["y"] == mesh[0]
    assert len({dist.Shard(0), dist.Shard(0), dist.Shard(1), dist.Replicate(), dist.Partial()}) == 4
    with pytest.raises(NotImplementedError, match="shard_tensor"):
        dist.shard_tensor(paddle.ones([2]), mesh, [dist.Shard(0)])


def test_an_object_comes_back_from_a_padded_tensor():
    from paddle.distributed.communication import serialization_utils as pickles

    data, size = pickles.convert_object_to_tensor({"a": 1})
    assert (data.dtype, data.shape, size.shape) == (paddle.uint8, [size.item()], [])
    assert pickles.convert_tensor_to_object(paddle.concat([data, data]), size) == {"a": 1}
