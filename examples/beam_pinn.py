"""Solve a fourth-order differential equation with a network: derivatives of any order at work.

A beam on two supports bends as u'''' = sin x, with u = u'' = 0 at 0 and pi. The answer is sin x.
"""

import math

import paddle
from paddle import nn

paddle.seed(0)
net = nn.Sequential(nn.Linear(1, 16), nn.Tanh(), nn.Linear(16, 1))
x = paddle.linspace(0, math.pi, 24).unsqueeze(1)
x.stop_gradient = False
optimizer = paddle.optimizer.LBFGS(
    max_iter=100, line_search_fn="strong_wolfe", parameters=net.parameters()
)


def deflection():
    return net(x - math.pi / 2)


def residual():
    u = [deflection()]
    for _ in range(4):
        u += paddle.grad(u[-1], x, create_graph=True)
    supports = paddle.concat([u[0][[0, -1]], u[2][[0, -1]]])
    loss = (u[4] - x.sin()).square().mean() + supports.square().mean()
    optimizer.clear_grad()
    loss.backward()
    return loss


optimizer.step(residual)
print(f"largest error: {float((deflection() - x.sin()).abs().max()):.4f}")
