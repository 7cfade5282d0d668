"""Two training steps of physics-informed networks, in Taylor mode and by JAX's best ways.

    python taylor.py --ours VENV/bin/python --peers VENV/bin/python [--rounds N]

`laplacian` is an SGD step on Poisson's equation in ten dimensions, and `fourth_order` one on
u'''' = -1. Every way gets the same weights and points, and its first loss is checked.
"""

import argparse
import json
import math
import statistics
import subprocess
import time
from itertools import pairwise

import numpy as np

WIDTHS = {"laplacian": [10, 64, 64, 64, 1], "fourth_order": [1, 64, 64, 64, 1]}
POINTS, RATE = 256, 1e-7
OURS, PEERS = ("eager", "to_static"), ("jax.jvp", "jax.jet")


def network(tanh, weights, x):
    for weight, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        x = tanh(x @ weight + bias)
    return x @ weights[-2] + weights[-1]


def with_paddle(name, way, weights, x):
    import paddle
    from paddle import func

    weights = [paddle.nn.Parameter(paddle.to_tensor(w)) for w in weights]
    x, optimizer = paddle.to_tensor(x), paddle.optimizer.SGD(RATE, parameters=weights)

    def u(x):
        return network(paddle.tanh, weights, x)

    def loss_of(x):
        if name == "laplacian":
            residual = func.vmap(func.laplacian(u))(x)
        else:
            residual = func.jet(u, (x,), ([paddle.ones_like(x)],), order=4)[1][-1]
        return (residual + 1).square().mean()

    run = paddle.jit.to_static(loss_of, full_graph=True) if way == "to_static" else loss_of

    def step():
        loss = run(x)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss.item()

    return step


def with_jax(name, way, weights, x):
    import jax
    import jax.numpy as jnp
    from jax.experimental.jet import jet

    def derivative(weights, x, v, order):
        def u(x):
            return network(jnp.tanh, weights, x)

        if way == "jax.jet":
            return jet(u, (x,), ([v] + [jnp.zeros_like(v)] * (order - 1),))[1][-1]
        for _ in range(order):
            u = lambda x, inner=u: jax.jvp(inner, (x,), (v,))[1]  # noqa: E731
        return u(x)

    def loss_of(weights, x):
        if name == "laplacian":
            along = jax.vmap(lambda axis: derivative(weights, x, axis + jnp.zeros_like(x), 2))
            residual = along(jnp.eye(x.shape[1])).sum(0)
        else:
            residual = derivative(weights, x, jnp.ones_like(x), 4)
        return ((residual + 1) ** 2).mean()

    @jax.jit
    def update(weights, x):
        loss, grads = jax.value_and_grad(loss_of)(weights, x)
        return loss, [w - RATE * g for w, g in zip(weights, grads, strict=True)]

    weights, x = [*map(jnp.asarray, weights)], jnp.asarray(x)

    def step():
        nonlocal weights
        loss, weights = update(weights, x)
        return loss.item()

    return step


def build(name, way):
    rng = np.random.default_rng(0)

    def floats(*shape):
        return rng.standard_normal(shape, "float32")

    pairs = pairwise(WIDTHS[name])
    weights = [w for i, o in pairs for w in (floats(i, o) / i**0.5, 0.1 * floats(o))]
    framework = with_paddle if way in OURS else with_jax
    return framework(name, way, weights, floats(POINTS, WIDTHS[name][0]))


def measure(name, way):
    step = build(name, way)
    loss, times = step(), []
    while len(times) < 10 or sum(times[5:]) < 1.5:
        start = time.perf_counter()
        step()
        times.append(time.perf_counter() - start)
    return loss, statistics.median(times[5:]) * 1e3


def compare(args):
    for name in WIDTHS:
        best, losses = dict.fromkeys((*OURS, *PEERS), math.inf), []
        for way in [*best] * args.rounds:
            command = [args.ours if way in OURS else args.peers, __file__, "--one", name, way]
            loss, ms = json.loads(subprocess.check_output(command))
            best[way] = min(best[way], ms)
            losses.append(loss)
        np.testing.assert_allclose(losses, losses[0], rtol=1e-4)
        speed_up = min(map(best.get, PEERS)) / best["to_static"]
        times = ", ".join(f"{way} {ms:.2f} ms" for way, ms in best.items())
        print(f"{name}: {times}; to_static is {speed_up:.2f} times as fast as the better of JAX")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ours")
    parser.add_argument("--peers")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--one", nargs=2, help="time one workload in one way, in this process")
    args = parser.parse_args()
    print(json.dumps(measure(*args.one))) if args.one else compare(args)


if __name__ == "__main__":
    main()
