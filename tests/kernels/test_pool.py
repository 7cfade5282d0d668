"""The thread pool under several callers, errors, fork, interrupts and exit."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle.nn.functional as F
import pytest
from isolation import isolated

import paddle
from kernels import needs_native
from oarlock._backends.native import NO_EPILOGUE, lib

pytestmark = needs_native


@pytest.fixture(autouse=True)
def three_threads():
    before = lib.threads()
    lib.set_threads(3)
    yield
    lib.set_threads(before)


def work(x, w):
    """Kernels that are each large enough to wake the workers."""
    y = F.conv2d(x, w, padding=1).tanh().reshape([256, -1])
    return F.softmax(y.t() @ y).sum(0) + y.mean(0)


def operands(seed):
    rng = np.random.default_rng(seed)
    shapes = (4, 16, 32, 32), (16, 16, 3, 3)
    return [paddle.to_tensor(rng.normal(0, 0.2, shape).astype("float32")) for shape in shapes]


def keep_busy(function, count=2):
    """Daemon threads that have begun to call `function` without end."""
    lib.set_threads(3)
    started, arguments = threading.Barrier(count + 1), operands(0)

    def loop():
        function(*arguments)
        started.wait()
        while True:
            function(*arguments)

    for _ in range(count):
        threading.Thread(target=loop, daemon=True).start()
    started.wait()


@pytest.mark.parametrize("compiled", [False, True])
def test_several_callers_get_the_bits_that_one_gets(compiled):
    function = paddle.jit.to_static(work, full_graph=True) if compiled else work
    cases = [operands(seed) for seed in range(4)]
    alone = [function(*case).numpy() for case in cases]
    with ThreadPoolExecutor(4) as callers:
        together = list(callers.map(lambda case: function(*case).numpy(), cases * 3))
    np.testing.assert_array_equal(together, alone * 3)


@pytest.mark.parametrize("count", [2, 7, 40, 10**6])
def test_any_number_of_threads_gives_the_values_of_one(count):
    lib.set_threads(1)
    expected = work(*operands(1)).numpy()
    lib.set_threads(count)
    assert lib.threads() == min(count, 256)
    np.testing.assert_allclose(work(*operands(1)).numpy(), expected, atol=1e-4)


def test_no_result_depends_on_which_thread_takes_a_task():
    arguments, alone = operands(1), []
    assert lib.rehearse(9, lambda: alone.append(work(*arguments).numpy()))
    lib.set_threads(9)
    for _ in range(5):
        np.testing.assert_array_equal(work(*arguments).numpy(), alone[0])


@pytest.mark.parametrize("places", [[0], [2000], [3999], range(4000)])
def test_an_error_in_any_task_reaches_the_caller_and_spares_the_pool(places):
    table, out = np.ones((5, 64), "float32"), np.zeros((4000, 64), "float32")
    indices = np.zeros(4000, "int64")
    indices[places] = 5
    with pytest.raises(IndexError, match="index 5"):
        lib.take_rows(out, table, indices)
    lib.take_rows(out, table, indices - 1)
    assert out.all()


@isolated
def test_a_child_forked_in_the_middle_of_work_computes():
    keep_busy(work)
    arguments = operands(2)
    expected = work(*arguments).numpy()
    for _ in range(5):
        if (pid := os.fork()) == 0:
            try:
                os._exit(0 if np.array_equal(work(*arguments).numpy(), expected) else 1)
            finally:
                os._exit(2)
        assert os.waitpid(pid, 0)[1] == 0


@pytest.mark.parametrize("compiled", [False, True])
@isolated
def test_exit_while_other_threads_are_in_kernels(compiled):
    function = paddle.jit.to_static(work, full_graph=True) if compiled else work
    for _ in range(3):
        function(*operands(0))
    keep_busy(function, count=3)


@isolated
def test_ctrl_c_leaves_the_pool_usable():
    lib.set_threads(3)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    arguments = operands(3)
    expected = work(*arguments).numpy()
    for delay in np.linspace(0, 0.02, 8):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT)).start()
            while True:
                work(*arguments)
        np.testing.assert_array_equal(work(*arguments).numpy(), expected)


@isolated
def test_ctrl_c_ends_a_long_plan_between_two_kernels():
    x, marks = np.zeros((256, 256), "float32"), np.zeros(2, "float32")
    out = np.empty_like(x)
    _, (product, mark) = lib.journaled(
        lambda: (lib.matmul(out, x, x, None, *NO_EPILOGUE), lib.fill(marks, 1))
    )

    def slot(buffer, array):
        return buffer, 0, (array.dtype, array.shape, array.strides)

    multiply = product[0], [slot(0, out), slot(1, x), slot(1, x), *[None] * 6], product[2]
    first, last = [(mark[0], [(2, at, slot(2, marks[:1])[2])], mark[2]) for at in (0, 4)]
    plan = lib.make_plan([], [out, x, marks], [], 0, [first, *[multiply] * 50_000, last], [])
    marks[:] = 0

    def interrupt():
        while not marks[0]:
            pass
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        lib.run_plan(plan, [])
    assert marks.tolist() == [1, 0]
