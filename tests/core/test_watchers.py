"""Watching a program does not change it."""

import contextlib

import numpy as np
import pytest
from helpers import leaf, scalar_of
from paddle.amp.debugging import DebugMode, TensorCheckerConfig, enable_tensor_checker
from table import all_cases

import paddle
from oarlock._backends.native import lib

CASES = all_cases()


def profiled():
    return paddle.profiler.Profiler(on_trace_ready=lambda _: None)


@contextlib.contextmanager
def checked(mode=DebugMode.CHECK_NAN_INF):
    enable_tensor_checker(TensorCheckerConfig(True, mode))
    try:
        yield
    finally:
        paddle.amp.debugging.disable_tensor_checker()


def hooked():
    return paddle.autograd.saved_tensors_hooks(lambda x: x, lambda x: x)


NESTINGS = [[profiled], [checked], [profiled, checked], [checked, profiled]]


def outcome(work, blocks=()):
    """The results or the error, and each kernel that was launched with its shapes and numbers."""

    def attempt():
        paddle.seed(0)
        try:
            return [(y.dtype, y.shape, y.numpy().tobytes()) for y in work() if y is not None]
        except Exception as error:
            return type(error), str(error)

    with contextlib.ExitStack() as stack:
        for block in (paddle.utils.unique_name.guard, *blocks):
            stack.enter_context(block())
        found, journal = lib.journaled(attempt) if lib.LOOPS else (attempt(), [])
    launches = [entry for entry in journal if type(entry) is tuple]
    return found, [(kernel, [*map(np.shape, xs)], str(ns)) for kernel, xs, ns in launches]


@pytest.mark.parametrize("case", CASES, ids=[case.id for case in CASES])
def test_each_record_gives_the_same_results_errors_and_launches(case):
    def work(arrays):
        wrt = case.differentiable() if case.order else ()
        xs = [paddle.to_tensor(a, stop_gradient=i not in wrt) for i, a in enumerate(arrays)]
        outputs = case.run(*xs)
        if wrt:
            scalar_of(outputs).backward()
        return [*outputs, *(x.grad for x in xs)]

    good = case.arrays()
    misshapen = [np.resize(a, (7, 1, 2, 5, 1, 2)) for a in good[:1]] + good[1:]
    for arrays in (good, misshapen):
        expected = outcome(lambda arrays=arrays: work(arrays))
        for blocks in NESTINGS:
            assert outcome(lambda arrays=arrays: work(arrays), blocks) == expected


@pytest.mark.parametrize("blocks", NESTINGS)
def test_writes_in_place_and_checks_of_arguments(blocks):
    def training():
        x = paddle.ones([4, 3]).requires_grad_()
        optimizer = paddle.optimizer.AdamW(parameters=[x])
        for _ in range(2):
            sum(row.exp() for row in x).sum().backward()
            optimizer.step()
        return [x]

    for work in (training, lambda: paddle.distribution.Bernoulli(1.5)):
        assert outcome(work, blocks) == outcome(work)


@pytest.mark.parametrize("outer", [profiled, hooked])
def test_the_nan_check_is_heard_within_any_block(outer):
    with outer(), checked(DebugMode.CHECK_NAN_INF_AND_ABORT):  # noqa: SIM117
        with pytest.raises(RuntimeError, match="log: gave NaN"):
            leaf([-1]).log()


def test_a_nan_that_a_fused_kernel_hides_is_found_in_its_plan():
    traced = paddle.jit.to_static(lambda x: paddle.where(x > 0, x.log(), x), full_graph=True)
    x = paddle.to_tensor([-1.0, 1])
    assert [traced(x).tolist() for _ in range(3)] == [[-1, 0]] * 3
    with checked(DebugMode.CHECK_NAN_INF_AND_ABORT):
        assert traced(x.abs()).tolist() == [0, 0]
        with pytest.raises(RuntimeError, match=r"log: gave NaN .*test_watchers.py"):
            traced(x)
    assert traced.get_traced_count() == 1
