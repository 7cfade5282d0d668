"""Each kind of parallelism that fits the job trains like one process, and resumes from any other.

    hybrid.py FOLDER DTYPE [KIND...]

Every rank also trains the plain model by itself, and compares. The job saves each kind after 10 of
its 20 steps, and resumes from what jobs of more ranks have left in FOLDER.
"""

import itertools
import sys
from pathlib import Path

import numpy as np
import paddle.distributed as dist
from paddle.distributed import fleet
from paddle.distributed.fleet import meta_parallel as parallel
from paddle.distributed.fleet.utils import recompute
from paddle.distributed.fleet.utils import sequence_parallel_utils as sequence
from paddle.distributed.sharding import group_sharded_parallel

import paddle
from paddle import nn

FOLDER, DTYPE = Path(sys.argv[1]), sys.argv[2]
TOLERANCE = 1e-4 if DTYPE == "float32" else 1e-6  # a pipeline's loss is float32
VOCABULARY, WIDTH, HIDDEN, BATCH, BLOCKS = 20, 7, 12, 16, 3
SIZE = dist.get_world_size()
paddle.set_default_dtype(DTYPE)


class Block(nn.Layer):
    def __init__(self, kind):
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        if kind == "plain":
            self.up, self.down = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, WIDTH)
        elif kind == "sequence":
            self.up = sequence.ColumnSequenceParallelLinear(WIDTH, HIDDEN, None, True, False)
            self.down = sequence.RowSequenceParallelLinear(HIDDEN, WIDTH, input_is_parallel=True)
            for x in self.norm.parameters():
                sequence.mark_as_sequence_parallel_parameter(x)
        else:
            self.up = parallel.ColumnParallelLinear(WIDTH, HIDDEN, None, True, kind == "gathered")
            self.down = parallel.RowParallelLinear(HIDDEN, WIDTH, None, True, kind != "gathered")

    def forward(self, x):
        return x + self.down(self.up(self.norm(x)).tanh())


def head(embedding, x):
    if isinstance(embedding, parallel.VocabParallelEmbedding):
        x = dist.collective._c_identity(x, embedding.model_parallel_group)
    return paddle.matmul(x, embedding.weight, transpose_y=True)


def loss_of(kind):
    if kind == "plain":
        return lambda x, y: nn.functional.cross_entropy(x, y, reduction="none").mean()
    return lambda x, y: parallel.ParallelCrossEntropy()(x, y).mean()


def embedding_of(kind):
    return nn.Embedding if kind == "plain" else parallel.VocabParallelEmbedding


class Model(nn.Layer):
    def __init__(self, kind):
        super().__init__()
        self.kind, self.embedding = kind, embedding_of(kind)(VOCABULARY, WIDTH)
        self.blocks = nn.LayerList([Block(kind) for _ in range(BLOCKS)])

    def forward(self, ids):
        x = self.embedding(ids)
        x = sequence.ScatterOp.apply(x) if self.kind == "sequence" else x
        x = self.blocks[2](recompute(self.blocks[1], self.blocks[0](x)))
        x = sequence.GatherOp.apply(x) if self.kind == "sequence" else x
        return head(self.embedding, x)


def pipeline(kind):
    def tied(function):
        return parallel.SharedLayerDesc(
            "tied", embedding_of(kind), function, "weight", VOCABULARY, WIDTH
        )

    blocks = [parallel.LayerDesc(Block, kind) for _ in range(BLOCKS)]
    with_extras = [lambda x: (x, None, x > 0), lambda xs: xs[0].scale_(1.0)]
    layers = [tied(None), blocks[0], *with_extras, *blocks[1:], tied(head)]
    topology = fleet.get_hybrid_communicate_group().topology()
    return parallel.PipelineLayer(layers, None, topology, loss_of(kind))


def shards(model):
    """Under the keys of the plain model."""
    names = {"shared_layers.tied": "embedding", "1": "blocks.0", "4": "blocks.1", "5": "blocks.2"}
    state = model.sharded_state_dict()
    for old, new in names.items():
        for key in [key for key in state if key.startswith(f"{old}.")]:
            state[new + key.removeprefix(old)] = state.pop(key)
    return state


def adamw(model):
    decayed = {x.name for x in model.parameters() if x.ndim > 1}
    return paddle.optimizer.AdamW(
        0.02,
        parameters=model.parameters(),
        weight_decay=0.1,
        apply_decay_param_fun=decayed.__contains__,
        grad_clip=nn.ClipGradByGlobalNorm(0.5),
    )


def batch(step, place=0, copies=1):
    ids, labels = np.random.RandomState(step % 3).randint(0, VOCABULARY, (2, BATCH, 3))
    labels[:, 0] = -100
    return [paddle.to_tensor(np.split(x, copies)[place]) for x in (ids, labels)]


def accumulate(model, loss_fn, optimizer, data):
    """Two backward passes to a step."""
    halves = zip(*(x.chunk(2) for x in data), strict=True)
    losses = [loss_fn(model(x), y) for x, y in halves]
    for loss in losses:
        (loss / len(losses)).backward()
    optimizer.step()
    optimizer.clear_grad()
    return sum(losses).detach() / len(losses)


paddle.seed(0)
plain = Model("plain")
dist.save_state_dict(plain.state_dict(), FOLDER / "start")
optimizer = adamw(plain)
EXPECTED = [accumulate(plain, loss_of("plain"), optimizer, batch(n)).item() for n in range(20)]
assert EXPECTED[-1] < 0.9 * EXPECTED[1]


def train(name, kind="plain", level=None, resume=None, **degrees):
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = {f"{axis}_degree": n for axis, n in degrees.items()}
    hcg = fleet.init(strategy=strategy).get_hybrid_communicate_group()
    copies = hcg.create_fuse_group(["data", "sharding"])[1]
    strategy.pipeline_configs = {
        "accumulate_steps": 4,
        "micro_batch_size": BATCH // copies.nranks // 4,
    }
    is_pipeline = hcg.get_pipe_parallel_world_size() > 1
    inner = pipeline(kind) if is_pipeline else Model(kind)
    if copies.rank == 0:  # the others get it from this one
        dist.load_state_dict(shards(inner), FOLDER / "start")
    sequence.register_sequence_parallel_allreduce_hooks(inner, 2, False)
    if level:
        groups = {
            "group": hcg.get_sharding_parallel_group(),
            "dp_group": hcg.get_data_parallel_group(),
        }
        model, optimizer, _ = group_sharded_parallel(
            inner, adamw(inner), level, buffer_max_size=100, segment_size=40, **groups
        )
    else:
        model, optimizer = fleet.distributed_model(inner), fleet.distributed_optimizer(adamw(inner))

    def step(number):
        data = batch(number, copies.rank, copies.nranks)
        loss = (
            model.train_batch(data, optimizer)
            if is_pipeline
            else accumulate(model, loss_of(kind), optimizer, data)
        )
        dist.all_reduce(loss, dist.ReduceOp.AVG, copies)
        return loss.item()

    def state():
        return {"model": shards(inner), "optimizer": optimizer.sharded_state_dict(shards(inner))}

    if resume:
        step(0)  # which makes the optimizer's state
        dist.load_state_dict(state(), resume)
    else:
        np.testing.assert_allclose([*map(step, range(10))], EXPECTED[:10], TOLERANCE, err_msg=name)
        dist.save_state_dict(state(), FOLDER / f"{SIZE}-{name}")
    np.testing.assert_allclose([*map(step, range(10, 20))], EXPECTED[10:], TOLERANCE, err_msg=name)
    whole = dict(dist.flex_checkpoint.full_param(shards(inner)))
    assert whole.keys() == plain.state_dict().keys()
    for key, x in plain.state_dict().items():
        np.testing.assert_allclose(whole[key], x, TOLERANCE, TOLERANCE, err_msg=f"{name}: {key}")
    if is_pipeline:
        data = batch(0, copies.rank, copies.nranks)
        expected = loss_of("plain")(plain(data[0]), data[1])
        np.testing.assert_allclose(
            model.eval_batch(data, compute_loss=True), expected, 10 * TOLERANCE
        )
    if dist.get_rank() == 0:
        print("resumed" if resume else "trained", name)


KINDS = {
    "fleet_sharding": {"sharding": SIZE},
    **{kind: {"mp": SIZE, "kind": kind} for kind in ("gathered", "sequence")},
    **{level: {"sharding": SIZE, "level": level} for level in ("os", "os_g", "p_g_os")},
    "tensor": {"mp": SIZE, "kind": "tensor"},
    "pipeline": {"pp": SIZE},
}
MIXES = {
    "tensor_pipeline": {"mp": 2, "pp": 2, "kind": "tensor"},
    "sharding_pipeline": {"sharding": 2, "pp": 2},
    "data_sequence": {"mp": 2, "kind": "sequence"},
    "data_stage_2": {"sharding": 2, "level": "os_g"},
    "tensor_stage_3": {"mp": 2, "sharding": 2, "kind": "tensor", "level": "p_g_os"},
}
FITTING = KINDS | MIXES if SIZE == 4 else KINDS if SIZE > 1 else {}
for name in sys.argv[3:] or FITTING:
    train(name, **FITTING[name])
for path, name in zip(sorted(FOLDER.glob(f"[{SIZE + 1}-9]-*")), itertools.cycle(reversed(KINDS))):
    train(f"{path.name} as {name}", resume=path, **KINDS[name])
