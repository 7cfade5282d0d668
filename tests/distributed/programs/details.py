"""Two ranks check what the losses of `hybrid.py` do not show."""

import copy
import sys
import weakref
from pathlib import Path
from unittest import mock

import numpy as np
import paddle.distributed as dist
import pytest
from paddle.distributed import fleet
from paddle.distributed.fleet import meta_parallel as parallel
from paddle.distributed.fleet.utils import mix_precision_utils as mixed
from paddle.distributed.sharding import group_sharded_parallel, save_group_sharded_model

import paddle
from oarlock._backends.arrays import owner
from oarlock.distributed.flex_checkpoint import files
from paddle import nn

FOLDER, rank = Path(sys.argv[1]), dist.get_rank()
paddle.set_default_dtype("float64")


def close(got, expected):
    assert got.keys() == expected.keys()
    for key, x in expected.items():
        np.testing.assert_allclose(got[key], x, 1e-7, 1e-9, err_msg=key)


class Varied(nn.Layer):
    def __init__(self):
        super().__init__()
        self.conv, self.rnn, self.frozen = nn.Conv2D(3, 5, 3), nn.LSTM(5, 3), nn.Linear(3, 3)
        self.frozen.weight.stop_gradient = True
        self.listed = nn.ParameterList([self.create_parameter([3, 3])])
        self.sometimes, self.never = nn.Linear(3, 1), nn.Linear(3, 1)

    def forward(self, x, more):
        y = self.frozen(self.rnn(self.conv(x).flatten(2).transpose([0, 2, 1]))[0])
        y = y @ next(iter(self.listed))
        return y.square().mean() + (self.sometimes(y).mean() if more else 0)


def optimizer_of(model):
    first, *others = model.parameters()
    groups = [{"params": [first], "learning_rate": 0.5}, {"params": others}]
    return paddle.optimizer.Adam(0.01, parameters=groups, grad_clip=nn.ClipGradByGlobalNorm(0.01))


def by_order(optimizer, model):
    """Its state, without the generated names."""
    names = {x.name: key for key, x in model.state_dict().items()}
    return {
        key.replace(name, names[name]): x
        for key, x in optimizer.items()
        for name in names
        if key.startswith(f"{name}_")
    }


for level in ("os", "os_g", "p_g_os"):
    paddle.seed(0)
    plain, images = Varied(), paddle.randn([4, 2, 2, 3, 4, 4])
    inner = copy.deepcopy(plain)
    reference, optimizer = optimizer_of(plain), optimizer_of(inner)
    for number, pair in enumerate(images):
        (sum(plain(x, more) for more, x in enumerate(pair)) / 2).backward()
        reference.step()
        reference.clear_grad()
        if number == 0:  # state from before the sharding
            (sum(inner(x, more) for more, x in enumerate(pair)) / 2).backward()
            optimizer.step()
            optimizer.clear_grad(False)
            model, optimizer, _ = group_sharded_parallel(inner, optimizer, level, segment_size=9)
            continue
        model(pair[rank], rank).backward()
        dist.all_reduce(holders := paddle.to_tensor(int(inner.conv.bias.grad is not None)))
        assert holders == (2 if level == "os" else 1)
        if number == 1 and level == "p_g_os":
            assert inner.conv.weight.shape == [68 - rank]
            model.get_all_parameters()
            assert inner.conv.weight.shape == [5, 3, 3, 3]
        optimizer.step()
        optimizer.clear_grad()
        if number == 2:
            save_group_sharded_model(model, FOLDER / level, optimizer)
            weights, state = (
                paddle.load(str(FOLDER / level / f"model.{x}")) for x in ("pdmodel", "pdopt")
            )
            close(by_order(state, inner), by_order(reference.state_dict(), plain))
            for x in (*inner.parameters(), *optimizer.state_dict().values()):
                x.detach().zero_()
            model.set_state_dict(weights)
            optimizer.set_state_dict(state)
    close(model.state_dict(), plain.state_dict())


# In stage 3 the tape keeps no whole weight, nor a view of one, and second derivatives work.
class Transposing(nn.Linear):
    def forward(self, x):
        self.whole = weakref.ref(owner(self.weight._data))
        return (x @ self.weight.T).tanh()


with paddle.LazyGuard():
    inner = Transposing(4, 4)
model, optimizer, _ = group_sharded_parallel(inner, optimizer_of(inner), "p_g_os", segment_size=9)
weight, x = model.state_dict()["weight"], paddle.to_tensor([[1.0, 2, 3, 4]], stop_gradient=False)
y = model(x)
assert inner.whole() is None and weight.abs().sum() > 0
weight.stop_gradient = False
for result in (y, (x @ weight.T).tanh()):
    paddle.grad(result, x, create_graph=True)[0].square().sum().backward()
np.testing.assert_allclose(inner.weight.grad, weight.grad.flatten().chunk(2)[rank])
with pytest.raises(NotImplementedError, match="Lamb needs tensors"):
    group_sharded_parallel(
        net := nn.Linear(4, 4),
        paddle.optimizer.Lamb(parameters=net.parameters()),
        "p_g_os",
        segment_size=9,
    )

# `main_grad` adds up in float32, over ranks too.
net = nn.Sequential(*[nn.Linear(2, 2, bias_attr=False) for _ in range(3)]).astype("bfloat16")
mixed.MixPrecisionLayer(net, "bfloat16")
stepping = mixed.MixPrecisionOptimizer(paddle.optimizer.SGD(1.0, net.parameters()))
_, stepping, _ = group_sharded_parallel(net, stepping, "os_g", buffer_max_size=1)
for scale in (256, 1):
    (net[0].weight.sum() * scale * (1 + rank) + net[1].weight.sum() * 0).backward()
assert net[0].weight.grad is None
assert net[0].weight.main_grad is None if rank else net[0].weight.main_grad[0, 0].item() == 385.5
stepping.step()
assert net[0].weight.astype("float32").mean().item() == pytest.approx(-385.5, 0.01)

# An overflow on one rank skips the step on all.
with mock.patch("oarlock.amp.casting.has_half_precision", lambda: True):
    scaler = fleet.distributed_scaler(paddle.amp.GradScaler())
inner.weight.grad = paddle.full([8], np.inf if rank else 1.0)
scaler.minimize(optimizer)
close({"weight": model.state_dict()["weight"]}, {"weight": weight})

# A save that fails on one rank raises on all, and leaves the older checkpoint.
shard = dist.shard_weight("w", paddle.full([2], rank), 0, dist.get_group())
dist.save_state_dict({"w": shard}, FOLDER / "ranks")
shard.local_tensor += 5
failing = mock.patch.object(
    files, "write", mock.Mock(side_effect=OSError("no room")) if rank else files.write
)
with failing, pytest.raises((OSError, RuntimeError), match="no room"):
    dist.save_state_dict({"w": shard}, FOLDER / "ranks")
assert dist.load_merged_state_dict(FOLDER / "ranks")["w"].tolist() == [0, 0, 1, 1]

# The ranks draw alike, but for their parts of a weight and in the tracker's stream.
(strategy := fleet.DistributedStrategy()).hybrid_configs = {"mp_degree": 2}
paddle.seed(rank)
fleet.init(strategy=strategy)
layer = parallel.ColumnParallelLinear(2, 4)
with parallel.get_rng_state_tracker().rng_state():
    own = paddle.rand([]).item()
dist.all_gather_object(drawn := [], (paddle.rand([]).item(), own, layer.weight.sum().item()))
assert [a == b for a, b in zip(*drawn, strict=True)] == [True, False, False]
with pytest.raises(AssertionError, match="out_features must be divisible by the 2 ranks"):
    parallel.ColumnParallelLinear(2, 3)
with pytest.raises(IndexError, match=r"ids in \[0, 4\)"):
    parallel.VocabParallelEmbedding(4, 2)(paddle.to_tensor([4]))

# A fused weight is cut so that each rank has its share of both halves.
dist.save_state_dict(
    {"gate": paddle.full([2, 2], 1.0), "up": paddle.full([2, 2], 2.0)}, FOLDER / "fused"
)
fusing = {"aoa_statements": ["gate, up -> weight, fused_ffn"]}
dist.load_state_dict(layer.sharded_state_dict(), FOLDER / "fused", aoa_config=fusing)
assert layer.weight.tolist() == [[1, 2], [1, 2]]


# One forward, one backward, on micro-batches of any shapes.
def noting(x):
    events.append("F")
    x.register_hook(lambda _: events.append("B"))
    return x


strategy.hybrid_configs, events = {"mp_degree": 1, "pp_degree": 2}, []
strategy.pipeline_configs = {"accumulate_steps": 4}
fleet.init(strategy=strategy)
layers = [parallel.LayerDesc(nn.Linear, 2, 2), noting] * 2
model = fleet.distributed_model(parallel.PipelineLayer(layers, 2, loss_fn=lambda y, _: y.sum()))
model.forward_backward_pipeline((paddle.ones([n, 2]), None) for n in range(1, 5))
assert "".join(events) == ["FFBFBFBB", "FBFBFBFB"][rank]
assert list(model._layers.state_dict()) == [f"{2 * rank}.weight", f"{2 * rank}.bias"]
with pytest.raises(AssertionError, match="must be 4 micro-batches"):
    model.forward_backward_pipeline([paddle.ones([5, 2])] * 2)
print("done")
