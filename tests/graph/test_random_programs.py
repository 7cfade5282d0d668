"""Graphs and eager mode agree on random programs. $OARLOCK_RANDOM_PROGRAMS sets how many."""

import os
from dataclasses import replace

import numpy as np
import pytest
from graph import random_programs
from helpers import assert_same, leaf, scalar_of, static_graph
from table import all_cases
from test_table import eagerly, tensors

import paddle
from paddle import static

SEEDS = range(int(os.environ.get("OARLOCK_RANDOM_PROGRAMS", 25)))


def observed(function, inputs, grad):
    """The results, and the first and second derivatives of a number made of them."""

    def gradients(value, **options):
        found = grad(value, inputs, **options)
        return [
            paddle.zeros_like(x) if g is None else g for x, g in zip(inputs, found, strict=True)
        ]

    results = function(*inputs)
    plain, first = gradients(scalar_of(results)), gradients(scalar_of(results), create_graph=True)
    return [*results, *plain, *first, *gradients(scalar_of(first))]


def eager_grad(value, inputs, create_graph=False):
    return paddle.grad(value, inputs, None, True, create_graph, allow_unused=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_trace_and_a_program_give_what_eager_mode_gives(seed, tmp_path):
    function = random_programs.load(seed, tmp_path)
    traced = paddle.jit.to_static(function, full_graph=True)
    with static_graph() as executor:
        shapes = {"x": [None, 3], "y": [None, 3], "w": [3, 3]}
        feeds = [static.data(name, shape, "float64") for name, shape in shapes.items()]
        for x in feeds:
            x.stop_gradient = False
        fetches = observed(traced, feeds, lambda y, xs, **_: static.gradients(y, xs))
        program = static.default_main_program()
    rng = np.random.default_rng(seed)
    for rows in (2, 4, 4, 4):
        arrays = [rng.normal(size=(size, 3)) for size in (rows, rows, 3)]
        expected = observed(function, list(map(leaf, arrays)), eager_grad)
        from_trace = observed(traced, list(map(leaf, arrays)), eager_grad)
        fetched = executor.run(program, dict(zip(shapes, arrays, strict=True)), fetches)
        for want, a, b in zip(expected, from_trace, fetched, strict=True):
            assert_same(a, want, atol=1e-8)
            assert_same(b, want, atol=1e-8)
    assert traced.get_traced_count() == 2


@pytest.mark.parametrize("part", range(8))
def test_every_function_of_the_table_gives_the_same_when_traced(part):
    for case in all_cases()[part::8]:
        if case.inputs and case.static:
            traced = replace(case, call=paddle.jit.to_static(case.run, full_graph=True))
            found = []
            for seed in (1, 2):  # the interpreter, then the recording of a plan on other values
                eagerly(traced, tensors(case, case.arrays(seed=seed)))
            for version in (case, traced):
                paddle.seed(0)
                found.append(eagerly(version, tensors(case, case.arrays())))
            for want, got in zip(*found, strict=True):
                np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-7, err_msg=case.id)
