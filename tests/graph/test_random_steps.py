"""Random training steps, with random doings between them. $OARLOCK_RANDOM_PROGRAMS: how many."""

import os
import random

import numpy as np
from paddle.jit import to_static

import paddle

COUNT = int(os.environ.get("OARLOCK_RANDOM_PROGRAMS", 25))
START = """
import paddle
paddle.seed(0)
first, second = paddle.nn.Linear(2, 2), paddle.nn.Linear(2, 1)
w, out = first.weight, []
rate = paddle.optimizer.lr.StepDecay(0.1, 2, 0.7)
one = paddle.optimizer.Momentum(rate, parameters=[*first.parameters(), second.bias])
two = paddle.optimizer.Adam(0.05, epsilon=0.1, parameters=second.parameters())
"""
STATEMENTS = [
    "(loss := second(first(x).tanh()).mean()).backward(); out.append(loss)",
    "first(x).sin().sum().backward()",
    "second(x * paddle.rand([2])).backward(x[:, :1].detach())",
    "(w + 1).sum().backward()",
    "one.step()",
    "two.step()",
    "one.clear_grad()",
    "two.clear_grad(False)",
    "w.clear_gradient(False)",
    "rate.step()",
    "out.append(w.grad)",
    "out.append(x.grad)",
    "out.append(w.detach())",
    "out.append(first(x))",
    "x.stop_gradient = False",
    "w.grad = x[:2].detach() * 2",
    "first.bias.grad = None",
    "second.weight.grad is None or second.weight.grad.scale_(0.5)",
    "out.append(paddle.nn.utils.clip_grad_norm_(first.parameters(), 0.5))",
    "w.set_value(w.detach() * 0.9)",
]


def history(seed, convert):
    draw, world, seen, kept = random.Random(seed), {"__name__": "world"}, [], []
    body = "\n    ".join(
        ["out = []", *draw.choices(STATEMENTS, k=draw.randint(2, 6)), "return out"]
    )
    exec(compile(f"{START}\ndef step(x):\n    {body}", "world.py", "exec"), world)
    step, between = convert(world["step"]), draw.choices(STATEMENTS, k=2)
    parameters = [*world["first"].parameters(), *world["second"].parameters()]
    for call in range(12):
        world["x"] = x = paddle.randn([3, 2])
        kept = [*kept[-8:], *step(x)]  # what was returned may share memory that changes later
        seen += [y if y is None else (y.stop_gradient, y.numpy().copy()) for y in [*kept, x.grad]]
        seen += [(None, p.numpy().copy()) for p in parameters]
        exec(between[call > 8], world)
    return seen + [p.grad if p.grad is None else (None, p.grad.numpy()) for p in parameters]


def test_no_caller_can_tell_them_from_eager_mode(replays):
    for seed in range(COUNT):
        pairs = zip(history(seed, to_static), history(seed, lambda step: step), strict=True)
        for got, expected in pairs:
            assert (got and got[0]) == (expected and expected[0]) and type(got) is type(expected), (
                seed
            )
            if got is not None:
                np.testing.assert_allclose(got[1], expected[1], 1e-3, 1e-4, err_msg=str(seed))
    assert len(replays) > 3 * COUNT
