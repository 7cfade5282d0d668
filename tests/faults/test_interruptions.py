"""After Ctrl-C at any moment, the modes are as they were and the next attempt is right."""

import gc
import itertools
import sys

import numpy as np
import pytest
from helpers import assert_same, leaf

import paddle
from oarlock._core.context import changed, context

# Python cannot guard the entry of `__exit__`, and passes on nothing that a finalizer raises.
UNGUARDED = "__exit__", "__del__", "<lambda>", "<genexpr>"


def cube(x):
    return (x * x * x).sum()


def backward():
    (x := leaf([2])).register_hook(lambda g: g)
    cube(x).backward()
    return x.grad


def second_derivative():
    x = leaf([2])
    return paddle.grad(paddle.grad(cube(x), x, create_graph=True), x)[0]


def without_gradients():
    with paddle.no_grad(), paddle.enable_grad(), paddle.set_grad_enabled(False):
        return paddle.no_grad()(lambda: leaf([6]) * 2)()


def through_a_view():
    x = leaf([2])
    (y := x * 1)[:1].multiply_(x * x)
    return paddle.grad(y, x)[0]


def step():
    x = leaf([24])
    optimizer = paddle.optimizer.Momentum(12, parameters=[x])
    x.backward()
    optimizer.step()
    return x


class Cube(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x**3

    @staticmethod
    def backward(ctx, g):
        return 3 * g * ctx.saved_tensor()[0] ** 2


def custom():
    x = leaf([2])
    with paddle.autograd.saved_tensors_hooks(lambda x: x, lambda x: x):
        return paddle.grad(Cube.apply(x), x)[0]


def compiled(function):
    for _ in range(3):  # traced and interpreted, recorded as a plan, and replayed
        function(x := leaf([2])).backward()
    return x.grad


def attempt(function, calls):
    """Interrupts at the start of Python call number `calls`. Returns whether it came to that."""
    counter = itertools.count()

    def trace(frame, event, argument):
        code = frame.f_code
        guardable = code.co_name not in UNGUARDED and "weakref" not in code.co_filename
        if guardable and next(counter) == calls:
            raise KeyboardInterrupt

    previous = sys.gettrace()
    try:
        sys.settrace(trace)
        function()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(previous)
    assert next(counter) <= calls, "the interrupt was swallowed"
    return False


@pytest.fixture(autouse=True)
def no_collections():
    gc.disable()
    yield
    gc.enable()
    changed(builder=None, pack=None, grad_enabled=True).swap()


def assert_usable(function):
    assert paddle.is_grad_enabled() and paddle.in_dynamic_mode() and context.plain
    assert_same(function(), [12])


@pytest.mark.parametrize(
    "function", [backward, second_derivative, without_gradients, through_a_view, step, custom]
)
def test_eager_work(function):
    function()
    for calls in itertools.count():
        if not attempt(function, calls):
            break
        assert_usable(function)
    assert calls > 10


@pytest.mark.parametrize("full_graph", [False, True])
def test_tracing_and_planning(full_graph):
    compiled(paddle.jit.to_static(cube, full_graph=full_graph))
    for calls in itertools.count(0, 47):
        function = paddle.jit.to_static(cube, full_graph=full_graph)
        if not attempt(lambda f=function: compiled(f), calls):
            break
        assert_usable(lambda f=function: compiled(f))
    assert calls > 500


def test_building_and_running_a_program():
    def build_and_run():
        with paddle.static.program_guard(paddle.static.Program()):
            x = paddle.static.data("x", [1], "float64")
            x.stop_gradient = False
            y = paddle.static.nn.cond(x > 0, lambda: cube(x), lambda: x.sum())
            fetches = paddle.static.gradients(y, x)
            return paddle.static.Executor().run(feed={"x": np.array([2.0])}, fetch_list=fetches)[0]

    paddle.enable_static()
    try:
        before = paddle.static.default_main_program(), context.builder
        build_and_run()
        for calls in itertools.count(0, 101):
            if not attempt(build_and_run, calls):
                break
            assert (paddle.static.default_main_program(), context.builder) == before
            assert_same(build_and_run(), [12])
    finally:
        paddle.disable_static()
    assert_usable(backward)
