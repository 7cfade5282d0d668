"""Solve Poisson's equation in ten dimensions with a network, by the forward Laplacian.

On the cube [-1, 1]^10, the answer is the mean of cos(x_i). Its Laplacian and its faces are given.
"""

import paddle
from paddle import func, nn

DIMENSIONS, POINTS, STEPS = 10, 128, 2000

paddle.seed(0)
net = nn.Sequential(
    nn.Linear(DIMENSIONS, 48), nn.GELU(), nn.Linear(48, 48), nn.GELU(), nn.Linear(48, 1)
)
rate = paddle.optimizer.lr.CosineAnnealingDecay(0.01, STEPS)
optimizer = paddle.optimizer.Adam(rate, parameters=net.parameters())


def answer(x):
    return x.cos().mean(-1, keepdim=True)


def points(count):
    return paddle.uniform([count, DIMENSIONS], min=-1, max=1)


@paddle.jit.to_static(full_graph=True)
def loss_of(inside):
    on_faces = inside / inside.abs().max(-1, keepdim=True)
    equation = func.vmap(func.laplacian(net))(inside) + answer(inside)
    return equation.square().mean() + 30 * (net(on_faces) - answer(on_faces)).square().mean()


for _ in range(STEPS):
    loss_of(points(POINTS)).backward()
    optimizer.step()
    optimizer.clear_grad()
    rate.step()

x = points(4096)
error = (net(x) - answer(x)).square().mean().sqrt()
print(f"error, as a share of the spread: {float(error / answer(x).std()):.4f}")
