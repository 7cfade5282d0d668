"""CPU time of a training step: eager, with a traced forward pass, and traced as a whole.

Run it with OMP_NUM_THREADS=1. The step has AdamW, clipping by the global norm and a schedule.
"""

import statistics
import time

from paddle.jit import to_static

import paddle
from paddle import nn


def mlp(width, depth):
    hidden = [x for _ in range(depth) for x in (nn.Linear(width, width), nn.ReLU())]
    return nn.Sequential(*hidden, nn.Linear(width, 10))


def encoder():
    layers = nn.TransformerEncoder(nn.TransformerEncoderLayer(64, 4, 256), 2)
    return nn.Sequential(layers, nn.Flatten(), nn.Linear(32 * 64, 10))


WORKLOADS = {
    "small MLP": (lambda: mlp(64, 2), [16, 64]),
    "deep MLP": (lambda: mlp(64, 20), [16, 64]),
    "wide MLP": (lambda: mlp(512, 2), [128, 512]),
    "LeNet": (paddle.vision.models.LeNet, [64, 1, 28, 28]),
    "encoder": (encoder, [8, 32, 64]),
    "ResNet-18": (lambda: paddle.vision.models.resnet18(num_classes=10), [8, 3, 32, 32]),
}


def step_of(make, shape, traced):
    net = to_static(make()) if traced == "forward" else make()
    rate, clip = paddle.optimizer.lr.CosineAnnealingDecay(1e-4, 1000), nn.ClipGradByGlobalNorm(1)
    optimizer = paddle.optimizer.AdamW(rate, parameters=net.parameters(), grad_clip=clip)
    inputs, labels = paddle.randn(shape), paddle.randint(0, 10, shape[:1])

    def step(x, y):
        loss = nn.functional.cross_entropy(net(x), y)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        rate.step()
        return loss

    run = to_static(step) if traced == "whole" else step
    return lambda: run(inputs, labels)


def seconds(step, calls=5):
    start = time.process_time()
    for _ in range(calls):
        step()
    return (time.process_time() - start) / calls


if __name__ == "__main__":
    for name, workload in WORKLOADS.items():
        steps = [step_of(*workload, traced) for traced in ("nothing", "forward", "whole")]
        rounds = [[seconds(step) for step in steps] for _ in range(12)][2:]
        eager, forward, whole = (1e3 * statistics.median(x) for x in zip(*rounds, strict=True))
        print(f"{name}: eager {eager:.3f} ms, forward traced {forward:.3f}, whole step {whole:.3f}")
