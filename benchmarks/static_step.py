"""One training step of an MLP with Adam, as a Program and eagerly, in turn."""

import statistics
import time

import numpy as np

import paddle
from paddle import nn, static


def parts(width):
    hidden = nn.Linear(784, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
    model = nn.Sequential(*hidden, nn.Linear(width, 10))
    return model, paddle.optimizer.Adam(parameters=model.parameters())


def steps(batch, width):
    x, y = np.random.rand(batch, 784).astype("float32"), np.random.randint(0, 10, batch)
    model, optimizer = parts(width)
    inputs, labels = paddle.to_tensor(x), paddle.to_tensor(y)

    def eager():
        loss = nn.functional.cross_entropy(model(inputs), labels)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss.item()

    paddle.enable_static()
    with static.program_guard(main := static.Program(), startup := static.Program()):
        net, adam = parts(width)
        logits = net(static.data("x", [None, 784]))
        loss = nn.functional.cross_entropy(logits, static.data("y", [None], "int64"))
        adam.minimize(loss)
    paddle.disable_static()
    (executor := static.Executor()).run(startup)
    return eager, lambda: executor.run(main, {"x": x, "y": y}, [loss])


def timed(step):
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


for batch, width in ((16, 64), (128, 256), (32, 1024)):
    pair = steps(batch, width)
    rounds = [
        [statistics.median(timed(step) for _ in range(10)) for step in pair] for _ in range(20)
    ]
    eager, program = (1e3 * statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"batch {batch}, width {width}: eager {eager:.3f} ms, Program {program:.3f} ms")
