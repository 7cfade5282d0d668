# DeepXDE, unmodified, on its Paddle backend: Poisson 2-D, Burgers (Adam, then L-BFGS), an Euler
# beam (4th derivative) and an inverse problem with a trainable 0-D variable.
import os

os.environ["DDE_BACKEND"] = "paddle"
os.environ["MPLBACKEND"] = "Agg"

import deepxde as dde
import numpy as np
from seeded import report, seed_weights

jacobian, hessian, sin = dde.grad.jacobian, dde.grad.hessian, dde.backend.sin
rng = np.random.RandomState(0)


def points(low, high, count):
    return rng.uniform(low, high, (count, len(low))).astype("float32")


def fixed(x, value):
    return dde.icbc.PointSetBC(x, np.broadcast_to(value, (len(x), 1)).astype("float32"))


def solve(geometry, pde, conditions, inside, iterations, **options):
    data = dde.data.PDE(geometry, pde, conditions, anchors=inside)
    model = dde.Model(
        data, seed_weights(dde.nn.FNN([inside.shape[1], 20, 20, 1], "tanh", "Glorot normal"))
    )
    model.compile("adam", lr=0.003, **options)
    history, _ = model.train(iterations=iterations, display_every=iterations // 4, verbose=0)
    return model, np.sum(history.loss_train, axis=1)


def poisson(x, u):
    return (
        hessian(u, x, i=0, j=0)
        + hessian(u, x, i=1, j=1)
        + sin(np.pi * x[:, :1]) * sin(np.pi * x[:, 1:])
    )


square = dde.geometry.Rectangle([0, 0], [1, 1])
edge = np.array(
    [p for t in np.linspace(0.1, 0.9, 5) for p in ([t, 0], [t, 1], [0, t], [1, t])], "float32"
)
walls = dde.icbc.DirichletBC(square, lambda x: 0, lambda x, on_boundary: on_boundary)
model, poisson_losses = solve(
    square, poisson, [walls], np.vstack([points([0, 0], [1, 1], 200), edge]), 100
)
poisson_u = model.predict(points([0, 0], [1, 1], 4))


def burgers(x, u):
    return jacobian(u, x, j=1) + u * jacobian(u, x, j=0) - 0.01 / np.pi * hessian(u, x, i=0, j=0)


start, sides = points([-1, 0], [1, 0], 40), np.vstack([points([s, 0], [s, 1], 10) for s in (-1, 1)])
conditions = [fixed(start, -np.sin(np.pi * start[:, :1])), fixed(sides, 0)]
model, burgers_losses = solve(
    dde.geometry.Rectangle([-1, 0], [1, 1]), burgers, conditions, points([-1, 0], [1, 1], 300), 100
)
residual = model.predict(points([-1, 0], [1, 1], 4), operator=burgers)
dde.optimizers.set_LBFGS_options(maxiter=10)
dde.optimizers.LBFGS_options.update(
    iter_per_step=10, fun_per_step=25
)  # a long run would be chaotic
model.compile("L-BFGS")
history, _ = model.train(verbose=0)
burgers_lbfgs = np.sum(history.loss_train[-1])

line = dde.geometry.Interval(0, 1)
free_end = dde.icbc.OperatorBC(line, lambda x, u, _: hessian(u, x), lambda x, on: on and x[0] > 0.5)
clamped = dde.icbc.NeumannBC(line, lambda x: 0, lambda x, on: on and x[0] < 0.5)
grid = np.linspace(0, 1, 24, dtype="float32")[:, None]
_, beam_losses = solve(
    line,
    lambda x, u: hessian(hessian(u, x), x) + 1,
    [free_end, clamped, fixed(grid[:1], 0)],
    grid,
    40,
)

rate = dde.Variable(1.0)
_, inverse_losses = solve(
    line,
    lambda x, u: jacobian(u, x) + rate * u,
    [fixed(grid, np.exp(-2 * grid))],
    grid,
    100,
    external_trainable_variables=rate,
)
report(
    poisson_losses=poisson_losses,
    poisson_u=poisson_u,
    burgers_losses=burgers_losses,
    burgers_residual=residual,
    burgers_lbfgs=burgers_lbfgs,
    beam_losses=beam_losses,
    inverse_losses=inverse_losses,
    inverse_rate=float(rate),
)
