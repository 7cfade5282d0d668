"""Train 101 million parameters in each kind of parallelism, and print the table of memory and
traffic in docs/distributed.md.

    python benchmarks/parallel.py [--ranks 4] [KIND...]

It needs Linux and MPICH. The ranks talk by TCP, and the traffic is read from the loopback's
counter, so nothing else should use that: `unshare -n sh -c "ip link set lo up; ..."` sees to it.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import paddle.distributed as dist
from paddle.distributed import fleet
from paddle.distributed.fleet import meta_parallel as parallel
from paddle.distributed.sharding import group_sharded_parallel

import paddle
from paddle import nn

WIDTH, HEAD, BLOCKS, BATCH, LENGTH, STEPS = 1024, 64, 8, 4, 64, 3
# Each kind's axis, and its level of sharding.
KINDS = {
    "One process": ("dp", None),
    "Data": ("dp", None),
    "Stage 1": ("sharding", "os"),
    "Stage 2": ("sharding", "os_g"),
    "Stage 3": ("sharding", "p_g_os"),
    "Tensor": ("mp", None),
    "Pipeline": ("pp", None),
}
BY_TCP = {"MPIR_CVAR_NOLOCAL": "1", "MPIR_CVAR_CH4_NETMOD": "ofi", "FI_PROVIDER": "tcp"}


class Block(nn.Layer):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.qkv, self.up = (
            parallel.ColumnParallelLinear(WIDTH, n * WIDTH, has_bias=True, gather_output=False)
            for n in (3, 4)
        )
        self.out, self.down = (
            parallel.RowParallelLinear(n * WIDTH, WIDTH, input_is_parallel=True) for n in (1, 4)
        )

    def forward(self, x):
        q, k, v = self.qkv(self.first(x)).reshape([0, 0, -1, 3, HEAD]).unbind(3)
        x = x + self.out(nn.functional.scaled_dot_product_attention(q, k, v).flatten(2))
        return x + self.down(nn.functional.gelu(self.up(self.second(x))))


def bytes_sent():
    dist.barrier()
    lines = map(str.split, Path("/proc/net/dev").read_text().replace(":", " ").splitlines())
    return next(int(words[9]) for words in lines if words[0] == "lo")


def work(kind):
    (axis, level), count = KINDS[kind], dist.get_world_size()
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = {f"{axis}_degree": count}
    strategy.pipeline_configs = {"accumulate_steps": BATCH}
    topology = fleet.init(strategy=strategy).get_hybrid_communicate_group().topology()
    blocks = [parallel.LayerDesc(Block)] * BLOCKS
    model = parallel.PipelineLayer(blocks, topology=topology, loss_fn=nn.MSELoss())
    clip = nn.ClipGradByGlobalNorm(1.0)
    optimizer = paddle.optimizer.AdamW(1e-4, parameters=model.parameters(), grad_clip=clip)
    if level:
        model, optimizer, _ = group_sharded_parallel(model, optimizer, level)
    else:
        model, optimizer = fleet.distributed_model(model), fleet.distributed_optimizer(optimizer)
    x = paddle.randn([BATCH // count if axis in ("dp", "sharding") else BATCH, LENGTH, WIDTH])
    before = bytes_sent()
    for _ in range(STEPS):
        if axis == "pp":
            model.train_batch([x, x], optimizer)
        else:
            nn.functional.mse_loss(model(x), x).backward()
            optimizer.step()
            optimizer.clear_grad()
    sent = (bytes_sent() - before) / STEPS / count if count > 1 else 0
    dist.all_gather_object(peaks := [], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024)
    if dist.get_rank() == 0:
        print(json.dumps([max(peaks), sent]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS)[1:])
    parser.add_argument("--ranks", type=int, choices=[2, 4], default=4)
    parser.add_argument("--worker", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        return work(args.worker)
    print("| Kind | Peak memory of a rank | Of one process's | A rank sends, each step |")
    print("|---|---|---|---|")
    peaks = []
    for kind in ["One process", *args.kinds]:
        launch = [
            "-m",
            "paddle.distributed.launch",
            f"--nproc_per_node={args.ranks if peaks else 1}",
        ]
        output = subprocess.check_output(
            [sys.executable, *launch, __file__, "--worker", kind],
            env=os.environ | BY_TCP | {"OMP_NUM_THREADS": "1"},
        )
        peak, sent = json.loads(output.splitlines()[-1])
        peaks.append(peak)
        print(
            f"| {kind} | {peak / 1e6:,.0f} MB | {peak / peaks[0]:.2f} | {sent / 1e6:,.1f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
