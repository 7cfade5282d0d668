# PaddleScience's Solver, unmodified: Laplace (Adam, then L-BFGS), an Euler beam and a plate (4th
# derivatives), cavity flow with GradNorm and NTK weights, a DeepONet, an FNO, a separable PINN
# (forward mode), export and prediction.
import os
import tempfile

os.environ["MPLBACKEND"] = "Agg"

import numpy as np
import ppsci
from paddle.static import InputSpec
from ppsci.autodiff import hessian, jacobian
from seeded import report, seed_weights

import paddle

folder = tempfile.TemporaryDirectory()
MSE = ppsci.loss.MSELoss


def floats(*shape, seed=0):
    return np.random.RandomState(seed).uniform(0, 1, shape).astype("float32")


def mlp(inputs, outputs, **options):
    np.random.seed(0)  # the geometries draw their points from NumPy
    return seed_weights(ppsci.arch.MLP(tuple(inputs), tuple(outputs), 3, 20, **options))


def batches(size):
    return {"dataset": "IterableNamedArrayDataset", "iters_per_epoch": 1, "batch_size": size}


def inside(equation, geometry, size):
    labels = dict.fromkeys(equation.equations, 0)
    return ppsci.constraint.InteriorConstraint(
        equation.equations, labels, geometry, batches(size), MSE(), name="inside"
    )


def edge(expressions, labels, geometry, size, **options):
    return ppsci.constraint.BoundaryConstraint(
        expressions, labels, geometry, batches(size), MSE(), name="edge", **options
    )


def supervised(inputs, labels):
    dataset = {"name": "NamedArrayDataset", "input": inputs, "label": labels}
    sampler = {"name": "BatchSampler", "shuffle": False, "drop_last": False}
    expressions = {key: lambda out, key=key: out[key] for key in labels}
    return ppsci.constraint.SupervisedConstraint(
        {"dataset": dataset, "batch_size": 8, "sampler": sampler, "num_workers": 0},
        MSE(),
        expressions,
    )


def solve(model, constraints, steps, optimizer=None, **options):
    optimizer = optimizer or ppsci.optimizer.Adam(0.003)(model)
    named = {c.name: c for c in constraints}
    solver = ppsci.solver.Solver(
        model,
        named,
        folder.name,
        optimizer,
        epochs=1,
        iters_per_epoch=steps,
        device="cpu",
        log_freq=1000,
        **options,
    )
    solver.train()
    return solver


def predicted(solver, keys):
    return solver.predict(
        {key: floats(4, 1, seed=i) for i, key in enumerate(keys)}, return_numpy=True
    )


square = ppsci.geometry.Rectangle((0, 0), (1, 1))


def laplace_problem():
    model = mlp("xy", "u")
    walls = edge(
        {"u": lambda out: out["u"]},
        {"u": lambda at: np.cos(at["x"]) * np.cosh(at["y"])},
        square,
        40,
    )
    return model, [inside(ppsci.equation.Laplace(2), square, 200), walls]


def laplace():
    model, constraints = laplace_problem()
    solver = solve(model, constraints, 50)
    return predicted(solver, "xy")


def laplace_lbfgs():
    model, constraints = laplace_problem()
    solve(model, constraints, 20)
    solver = solve(model, constraints, 2, ppsci.optimizer.LBFGS(max_iter=3)(model))
    return predicted(solver, "xy")


def beam():
    model, line = mlp("x", "u"), ppsci.geometry.Interval(0, 1)
    ends = {
        "u0": lambda d: d["u"][0:1],
        "u1": lambda d: jacobian(d["u"], d["x"])[1:2],
        "u2": lambda d: hessian(d["u"], d["x"])[2:3],
        "u3": lambda d: jacobian(hessian(d["u"], d["x"]), d["x"])[3:4],
    }
    constraints = [
        inside(ppsci.equation.Biharmonic(1, -1.0, 1.0), line, 50),
        edge(ends, dict.fromkeys(ends, 0), line, 4, evenly=True),
    ]
    solver = solve(model, constraints, 20)
    return predicted(solver, "x")


def plate():
    model = mlp("xy", "u", weight_norm=True)
    constraints = [
        inside(ppsci.equation.Biharmonic(2, 1.0, 1.0), square, 50),
        edge({"u": lambda d: d["u"]}, {"u": 0}, square, 20),
    ]
    solver = solve(model, constraints, 10)
    return predicted(solver, "xy")


def cavity(weighting=ppsci.loss.mtl.GradNorm):
    model = mlp("xy", "uvp", activation="silu")
    lid = edge(
        {"u": lambda d: d["u"], "v": lambda d: d["v"]},
        {"u": lambda at: 1.0 * (at["y"] > 0.99).astype("float32"), "v": 0},
        square,
        40,
    )
    weighting = weighting(model, 5, update_freq=4)
    solver = solve(
        model,
        [inside(ppsci.equation.NavierStokes(0.01, 1.0, 2, False), square, 100), lid],
        10,
        loss_aggregator=weighting,
    )
    return predicted(solver, "xy")


def cavity_ntk():
    return cavity(ppsci.loss.mtl.NTK)


def deeponet():
    model = seed_weights(ppsci.arch.DeepONet("u", "y", "G", 10, 16, 1, 1, 16, 16))
    inputs = {"u": floats(32, 10), "y": floats(32, 1)}
    solver = solve(
        model, [supervised(inputs, {"G": inputs["u"].mean(1, keepdims=True) * inputs["y"]})], 12
    )
    return solver.predict(inputs, batch_size=16, return_numpy=True)["G"][:4]


def fno():
    model = seed_weights(
        ppsci.arch.TFNO2dNet(
            ("x",),
            ("y",),
            4,
            4,
            8,
            in_channels=1,
            lifting_channels=8,
            projection_channels=8,
            n_layers=2,
        )
    )
    x = floats(16, 1, 8, 8)
    solver = solve(model, [supervised({"x": x}, {"y": x.cumsum(-1) / 8})], 6)
    return solver.predict({"x": x}, return_numpy=True)["y"][0, 0, 0]


def separable():
    model = seed_weights(ppsci.arch.SPINN(("x", "y", "z"), ("u",), 4, 2, 8))
    equation = ppsci.equation.Helmholtz(3, 1.0, model)
    data = {
        key: paddle.to_tensor(floats(5, 1, seed=i), stop_gradient=False)
        for i, key in enumerate("xyz")
    }
    loss = equation.equations["helmholtz"]({**data, **model(data)}).square().mean()
    loss.backward()
    return float(loss), [float(p.grad.abs().sum()) for p in model.parameters()[:4]]


def exported():
    solver = solve(*laplace_problem(), 5)
    path = os.path.join(folder.name, "export", "laplace")
    solver.export([{key: InputSpec([None, 1], "float32", name=key) for key in "xy"}], path)
    predictor = paddle.inference.create_predictor(
        paddle.inference.Config(path + ".json", path + ".pdiparams")
    )
    for i, key in enumerate("xy"):
        predictor.get_input_handle(key).copy_from_cpu(floats(4, 1, seed=i))
    predictor.run()
    return predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()


PARTS = [
    laplace,
    laplace_lbfgs,
    beam,
    plate,
    cavity,
    cavity_ntk,
    deeponet,
    fno,
    separable,
    exported,
]
if __name__ == "__main__":
    report(**{part.__name__: part() for part in PARTS})
