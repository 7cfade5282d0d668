"""Optimizers and schedulers against the values that Paddle gave."""

import pickle

import numpy as np
import pytest
from helpers import static_graph
from optimizer import cases
from recording import recorded

import paddle
from oarlock._graph.program import create_persistent

RECORDED = recorded(cases)
OPTIMIZERS = list(cases.optimizer_cases())


def assert_close(got, expected, name=""):
    np.testing.assert_allclose(got, expected, rtol=1e-4, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_weights_and_state(name):
    got = cases.run_optimizer(name)
    assert got.keys() == RECORDED[name].keys()
    for key, expected in RECORDED[name].items():
        assert_close(got[key], expected, key)


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_minimize_in_a_program(name):
    with static_graph() as executor:
        params = [
            create_persistent(f"p{i}", x.shape, x.dtype, lambda p, x=x: p.set_value(x), {})
            for i, x in enumerate(cases.initial_values())
        ]
        goals = [paddle.static.data(f"goal{i}", shape) for i, shape in enumerate(cases.SHAPES)]
        optimizer = cases.build(name, params)
        optimizer.minimize(cases.loss_of(params, goals))
        executor.run(paddle.static.default_startup_program())
        for step in range(cases.STEPS):
            feed = {f"goal{i}": x for i, x in enumerate(cases.targets(step))}
            weights = executor.run(feed=feed, fetch_list=params)
            cases.advance(optimizer)
    assert_close(cases.flat(weights), RECORDED[name]["weights"])


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_resumes_halfway(name):
    params = [cases.parameter(x, f"p{i}") for i, x in enumerate(cases.initial_values())]
    optimizer = cases.build(name, params)
    cases.train(optimizer, params, range(3))
    params = [cases.parameter(x.numpy(), x.name) for x in params]
    resumed = cases.build(name, params)
    resumed.set_state_dict(optimizer.state_dict())
    cases.train(resumed, params, range(3, cases.STEPS))
    assert_close(cases.flat(x.numpy() for x in params), RECORDED[name]["weights"])


@pytest.mark.parametrize("name", [*cases.LBFGS_CASES, *cases.AVERAGES])
def test_lbfgs_and_averages(name):
    assert_close(cases.RUNS[name](), RECORDED[name])


@pytest.mark.parametrize("name", cases.SCHEDULERS)
def test_scheduler(name):
    got = cases.run_scheduler(name)
    np.testing.assert_allclose(got["rates"], RECORDED[name]["rates"], rtol=1e-6, atol=1e-12)
    assert got["keys"] == RECORDED[name]["keys"]


@pytest.mark.parametrize("name", cases.SCHEDULERS)
def test_scheduler_resumes(name):
    first, second = cases.SCHEDULERS[name](), cases.SCHEDULERS[name]()
    cases.rates(first, cases.METRICS[:5])
    second.set_state_dict(pickle.loads(pickle.dumps(first.state_dict())))
    assert_close(cases.rates(second, cases.METRICS[5:]), RECORDED[name]["rates"][5:])
