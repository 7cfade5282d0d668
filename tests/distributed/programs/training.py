"""Trains in several ways on this rank's share of each batch, and saves the results in a folder."""

import contextlib
import copy
import sys

import numpy as np
import paddle.distributed as dist
from paddle.distributed import fleet
from paddle.distributed.fleet.utils import recompute
from paddle.distributed.fleet.utils.hybrid_parallel_util import fused_allreduce_gradients

import paddle
from paddle import nn

fleet.init(is_collective=True)
paddle.set_default_dtype("float64")
rank, size, folder = dist.get_rank(), dist.get_world_size(), sys.argv[1]
rng = np.random.default_rng(0)
images, labels = rng.normal(size=(3, 8, 2, 5, 5)), rng.integers(0, 3, (3, 8))
TINY = 1e-4  # megabytes: a bucket for nearly every parameter


def share(array):
    return paddle.to_tensor(np.split(array, size)[rank])


def seeded(make):
    paddle.seed(rank)  # only the first rank starts where the single process does
    return make()


def convolutional():
    features = [nn.Conv2D(2, 4, 3), nn.BatchNorm2D(4), nn.ReLU(), nn.Conv2D(4, 4, 3), nn.Flatten()]
    return nn.SyncBatchNorm.convert_sync_batchnorm(nn.Sequential(*features, nn.Linear(4, 3)))


def train(model, backward=None):
    optimizer = paddle.optimizer.Momentum(0.1, parameters=model.parameters(), weight_decay=0.1)
    optimizer = fleet.distributed_optimizer(optimizer)
    for x, y in zip(images, labels, strict=True):
        (backward or plain)(model, share(x), share(y))
        optimizer.step()
        optimizer.clear_grad()
    return {name: x.numpy() for name, x in model.state_dict().items()}


def plain(model, x, y):
    nn.functional.cross_entropy(model(x), y).backward()


def accumulating(model, x, y):
    with model.no_sync():
        plain(model, x * 2, y)
    plain(model, x, y)
    plain(model, -x, y)


def by_hand(model, x, y):
    with model.no_sync():
        plain(model, x, y)
    fused_allreduce_gradients(model.parameters(), None)


class Branching(nn.Layer):
    """Sends the first quarter of a whole batch one way and the rest another; one way is unused."""

    def __init__(self):
        super().__init__()
        self.ways = nn.LayerList([nn.Linear(50, 3) for _ in range(3)])

    def forward(self, x):
        rows = enumerate(x.flatten(1), rank * len(x))
        return paddle.stack([self.ways[int(number >= 2)](row) for number, row in rows])


class Recomputing(nn.Layer):
    """The shared layer gets its gradient in two inner backward passes."""

    def __init__(self):
        super().__init__()
        self.first, self.shared = nn.Linear(50, 3), nn.Linear(3, 3)

    def forward(self, x):
        return recompute(self.shared, recompute(self.shared, self.first(x.flatten(1))).tanh())


def parallel(make):
    return paddle.DataParallel(seeded(make), None, TINY, TINY, find_unused_parameters=True)


def thawed():
    net = seeded(convolutional)
    net[0].weight.stop_gradient = True
    model = paddle.DataParallel(net)
    net[0].weight.stop_gradient = False
    return model


def static(layer):
    return paddle.jit.to_static(layer, full_graph=True)


def uneven_norm():
    """The last rank has most of the batch, and with four ranks two have none."""
    norm = paddle.DataParallel(nn.SyncBatchNorm(5, data_format="NHWC"))
    cuts = {1: [], 2: [1], 4: [0, 1, 1]}[size]
    x = paddle.to_tensor(np.split(images[0], cuts)[rank], stop_gradient=False)
    (norm(x).sin().sum() * size).backward()
    dist.all_gather_object(parts := [], x.grad.numpy() / size)
    layer = norm._layers
    found = {"weight": layer.weight.grad, "mean": layer._mean, "variance": layer._variance}
    return {"x": np.concatenate(parts), **{name: x.numpy() for name, x in found.items()}}


def fitted():
    samples = paddle.io.TensorDataset([images.reshape(24, 2, 5, 5), labels.reshape(24, 1)])
    held_out = paddle.io.Subset(samples, range(11))
    model = paddle.Model(seeded(convolutional))
    optimizer = paddle.optimizer.Momentum(0.1, parameters=model.parameters())
    model.prepare(optimizer, nn.CrossEntropyLoss(), paddle.metric.Accuracy())
    batch = 8 // size
    model.fit(samples, held_out, batch, 2, save_dir=folder, accumulate_grad_batches=2)
    return {
        **{name: x.numpy() for name, x in paddle.load(f"{folder}/final.pdparams").items()},
        **model.evaluate(held_out, batch, verbose=0),
        "outputs": model.predict(held_out, batch, stack_outputs=True, verbose=0)[0],
    }


def check_overlap():
    """Buckets have left when backward reaches the first layer's output."""
    model, started = parallel(convolutional), []
    with contextlib.suppress(AttributeError):
        channel = model._averager.channel
        begin = channel.collective
        channel.collective = lambda *args, **kw: started.append("bucket") or begin(*args, **kw)
    hidden = model._layers[0](share(images[0]))
    hidden.register_hook(lambda _: started.append("first layer"))
    model._layers[1:](hidden).sum().backward()
    assert size == 1 or started.index("first layer") >= 2


check_overlap()
results = {
    "eager": train(parallel(convolutional)),
    "static inside": train(fleet.distributed_model(static(seeded(convolutional)))),
    "static outside": train(static(parallel(convolutional))),
    "accumulating": train(parallel(convolutional), accumulating),
    "by hand": train(parallel(convolutional), by_hand),
    "unused": train(parallel(Branching)),
    "recomputed": train(parallel(Recomputing)),
    "thawed": train(thawed()),
    "copied": train(copy.deepcopy(parallel(convolutional))),
    "uneven norm": uneven_norm(),
    "fit": fitted(),
}
flat = {f"{way}: {name}": x for way, state in results.items() for name, x in state.items()}
np.savez(f"{folder}/{rank}.npz", **flat)
