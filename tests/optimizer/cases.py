"""Runs of optimizers and schedulers, written against Paddle's API alone. See `recording.py`."""

import functools

import numpy as np
from paddle.optimizer import lr
from paddle.regularizer import L1Decay, L2Decay

import paddle

SHAPES, STEPS = [(2, 2), (2,), ()], 8


def case(optimizer, attrs=({}, {}, {}), groups=None, **options):
    """`attrs` are set on the three parameters; `groups` holds the first, and the other two."""
    return optimizer, attrs, groups, options


def optimizer_cases():
    nn = paddle.nn
    own = (
        {"regularizer": L1Decay(0.3)},
        {"optimize_attr": {"learning_rate": 0.5}},
        {"regularizer": L2Decay(0.2)},
    )
    unclipped = ({}, {"need_clip": False}, {})
    plain = [
        "SGD",
        "Momentum",
        "Adam",
        "AdamW",
        "Adamax",
        "Adagrad",
        "Adadelta",
        "RMSProp",
        "Lamb",
        "NAdam",
        "RAdam",
        "ASGD",
    ]
    cases = {"Rprop": case("Rprop")}
    for name in plain:
        decay = {} if name == "Lamb" else {"weight_decay": 0.1}
        cases[name] = case(name)
        cases[f"{name} own attributes"] = case(name, own, **decay)
        cases[f"{name} groups"] = case(name, groups=({"learning_rate": 0.5, **decay}, {}))
    betas = {"beta1": 0.7, "beta2": 0.8, "epsilon": 0.01}
    for name in ("Adam", "AdamW", "Adamax", "Lamb", "NAdam", "RAdam"):
        cases[f"{name} betas"] = case(name, **betas)
    return cases | {
        "SGD L1": case("SGD", weight_decay=L1Decay(0.2)),
        "SGD scheduled": case("SGD", learning_rate=lr.StepDecay(0.1, 2, 0.5)),
        "SGD by value": case("SGD", unclipped, grad_clip=nn.ClipGradByValue(0.5, -0.2)),
        "SGD by norm": case("SGD", unclipped, grad_clip=nn.ClipGradByNorm(1.0)),
        "SGD global norm": case(
            "SGD", unclipped, grad_clip=nn.ClipGradByGlobalNorm(2.0), weight_decay=0.1
        ),
        "SGD groups clipped": case("SGD", groups=({}, {}), grad_clip=nn.ClipGradByGlobalNorm(0.5)),
        "SGD group's clip": case("SGD", groups=({"grad_clip": nn.ClipGradByValue(0.1)}, {})),
        "SGD groups over attributes": case(
            "SGD", own, ({}, {"weight_decay": 0.4}), weight_decay=0.1
        ),
        "Momentum nesterov": case("Momentum", momentum=0.5, use_nesterov=True),
        "Momentum group options": case(
            "Momentum", groups=({"momentum": 0.2, "use_nesterov": True}, {}), weight_decay=0.1
        ),
        "Adam amsgrad": case("Adam", amsgrad=True, beta2=0.5),
        "Adam group options": case("Adam", groups=(betas, {})),
        "AdamW amsgrad": case("AdamW", amsgrad=True, beta2=0.5, weight_decay=0.3),
        "AdamW scheduled": case("AdamW", learning_rate=lr.ExponentialDecay(0.1, 0.7)),
        "AdamW chosen decay": case(
            "AdamW", weight_decay=0.5, apply_decay_param_fun=lambda name: name != "p1"
        ),
        "Adagrad options": case("Adagrad", epsilon=0.1, initial_accumulator_value=0.5),
        "Adadelta options": case("Adadelta", epsilon=0.1, rho=0.5),
        "RMSProp options": case("RMSProp", rho=0.8, epsilon=0.1, momentum=0.5, centered=True),
        "Lamb excluded": case("Lamb", exclude_from_weight_decay_fn=lambda x: x.name == "p0"),
        "Lamb always": case("Lamb", lamb_weight_decay=0.0, always_adapt=True),
        "NAdam decay": case("NAdam", momentum_decay=0.5),
        "ASGD window": case("ASGD", batch_num=3),
        "Rprop options": case("Rprop", learning_rate_range=(0.04, 0.15), etas=(0.3, 1.4)),
    }


def initial_values():
    return [
        np.random.RandomState(i).normal(size=shape).astype("float32")
        for i, shape in enumerate(SHAPES)
    ]


def targets(step):
    return [
        np.random.RandomState(10 + step).normal(size=shape).astype("float32") for shape in SHAPES
    ]


def loss_of(params, goals):
    a, b, c = (((x - goal) * (x - goal)).sum() for x, goal in zip(params, goals, strict=True))
    return a + b + c


def parameter(value, name):
    x = paddle.base.framework.EagerParamBase(list(value.shape), value.dtype.name, name=name)
    x.set_value(value)
    return x


def build(name, params):
    optimizer, attrs, groups, options = optimizer_cases()[name]
    for x, own in zip(params, attrs, strict=True):
        for key, value in own.items():
            setattr(x, key, value)
    if groups:
        params = [{"params": params[:1], **groups[0]}, {"params": params[1:], **groups[1]}]
    return getattr(paddle.optimizer, optimizer)(
        parameters=params, **{"learning_rate": 0.1, **options}
    )


def advance(optimizer):
    if isinstance(optimizer._learning_rate, lr.LRScheduler):
        optimizer._learning_rate.step()


def train(optimizer, params, steps):
    for step in steps:
        loss_of(params, map(paddle.to_tensor, targets(step))).backward()
        optimizer.step()
        optimizer.clear_grad()
        advance(optimizer)


def flat(arrays):
    return [float(f"{x:.7g}") for array in arrays for x in np.ravel(array)]


def run_optimizer(name):
    """The final weights, and the first parameter's state."""
    params = [parameter(value, f"p{i}") for i, value in enumerate(initial_values())]
    optimizer = build(name, params)
    train(optimizer, params, range(STEPS))
    state = {
        key: flat([x.numpy()]) for key, x in optimizer.state_dict().items() if key.startswith("p0")
    }
    return {"weights": flat(x.numpy() for x in params), **state}


LBFGS_CASES = {
    "fixed step": {"learning_rate": 0.3, "max_iter": 4},
    "short history": {"learning_rate": 0.3, "max_iter": 4, "history_size": 2},
    "wolfe": {"max_iter": 5, "line_search_fn": "strong_wolfe"},
    "wolfe from afar": {
        "learning_rate": 30.0,
        "max_iter": 4,
        "max_eval": 50,
        "line_search_fn": "strong_wolfe",
    },
    "wolfe from near": {
        "learning_rate": 0.001,
        "max_iter": 3,
        "max_eval": 50,
        "line_search_fn": "strong_wolfe",
    },
}


def rosenbrock(options):
    x, y = parameter(np.array([-1.2, 0.5]), "x"), parameter(np.array([1.0, -0.3]), "y")
    optimizer = paddle.optimizer.LBFGS(parameters=[x, y], **options)

    def closure():
        optimizer.clear_grad()
        loss = (10 * (y - x * x) ** 2 + (1 - x) ** 2).sum()
        loss.backward()
        return loss

    return optimizer, closure, [x, y]


def run_lbfgs(name):
    optimizer, closure, params = rosenbrock(LBFGS_CASES[name])
    losses = [float(optimizer.step(closure)) for _ in range(3)]
    state = optimizer.state_dict()["state"]
    return flat([losses, *(x.numpy() for x in params), state["n_iter"], state["func_evals"]])


SCHEDULERS = {
    "noam": lambda: lr.NoamDecay(16, 4, 2.0),
    "piecewise": lambda: lr.PiecewiseDecay([2, 5], [0.3, 0.2, 0.1]),
    "natural": lambda: lr.NaturalExpDecay(0.5, 0.2),
    "inverse": lambda: lr.InverseTimeDecay(0.5, 0.2),
    "exponential": lambda: lr.ExponentialDecay(0.5, 0.8, last_epoch=3),
    "polynomial": lambda: lr.PolynomialDecay(0.5, 6, 0.01, 2.0),
    "polynomial cycle": lambda: lr.PolynomialDecay(0.5, 4, cycle=True),
    "warmup": lambda: lr.LinearWarmup(0.4, 4, 0.1, 0.5),
    "warmup cosine": lambda: lr.LinearWarmup(lr.CosineAnnealingDecay(0.5, 6), 3, 0, 0.5),
    "multistep": lambda: lr.MultiStepDecay(0.5, [2, 3, 8], 0.5),
    "step": lambda: lr.StepDecay(0.5, 3, 0.5),
    "lambda": lambda: lr.LambdaDecay(0.5, lambda epoch: 0.9**epoch),
    "multiplicative": lambda: lr.MultiplicativeDecay(0.5, lambda epoch: 1 - 1 / (epoch + 2)),
    "cosine": lambda: lr.CosineAnnealingDecay(0.5, 5, 0.1),
    "restarts": lambda: lr.CosineAnnealingWarmRestarts(0.5, 4),
    "restarts growing": lambda: lr.CosineAnnealingWarmRestarts(0.5, 2, 2, 0.1),
    "linear": lambda: lr.LinearLR(0.5, 6, 0.2, 0.9),
    "one cycle": lambda: lr.OneCycleLR(0.5, 13),
    "one cycle of three": lambda: lr.OneCycleLR(0.5, 14, 10.0, 0.01, 0.25, "linear", True),
    "cyclic": lambda: lr.CyclicLR(0.1, 0.5, 2, 3),
    "cyclic halving": lambda: lr.CyclicLR(0.1, 0.5, 2, mode="triangular2"),
    "cyclic fading": lambda: lr.CyclicLR(0.1, 0.5, 2, mode="exp_range", exp_gamma=0.9),
    "cyclic scaled": lambda: lr.CyclicLR(0.1, 0.5, 2, scale_fn=lambda cycle: 1 / cycle),
    "plateau": lambda: lr.ReduceOnPlateau(0.5, factor=0.5, patience=1, cooldown=1, min_lr=0.1),
    "plateau max": lambda: lr.ReduceOnPlateau(0.5, "max", 0.5, 0, 0.6, "abs"),
}
METRICS = [3.0, 2.0, 2.5, 2.0, 3.5, 1.0, 4.5, 1.0, 1.5, 1.0, 2.0, 2.0, 2.0]


def rates(scheduler, metrics):
    found = []
    for metric in metrics:
        found.append(scheduler())
        scheduler.step(*[metric][: isinstance(scheduler, lr.ReduceOnPlateau)])
    return found


def run_scheduler(name):
    scheduler = SCHEDULERS[name]()
    return {"rates": flat([rates(scheduler, METRICS)]), "keys": sorted(scheduler.state_dict())}


def run_average(kind):
    """The parameters after each step, and what `apply` makes of them."""
    params = [parameter(x, f"p{i}") for i, x in enumerate(initial_values())]
    optimizer, found = paddle.optimizer.SGD(0.1, params), []
    if kind == "LookAhead":
        optimizer = paddle.incubate.LookAhead(optimizer, 0.3, 3)
    average = paddle.incubate.ModelAverage(0.5, params, 2, 3)
    for step in range(STEPS):
        loss_of(params, map(paddle.to_tensor, targets(step))).backward()
        optimizer.step()
        average.step()
        optimizer.clear_grad()
        with average.apply():
            found += [x.numpy() for x in params]
        found += [x.numpy() for x in params]
    return flat(found)


AVERAGES = ["LookAhead", "ModelAverage"]

RUNS = {
    name: functools.partial(run, name)
    for run, names in [
        (run_optimizer, optimizer_cases()),
        (run_lbfgs, LBFGS_CASES),
        (run_scheduler, SCHEDULERS),
        (run_average, AVERAGES),
    ]
    for name in names
}
