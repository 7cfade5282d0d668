"""The buffer cache: reuse, its bounds, and memory that cannot be had."""

import os
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from isolation import isolated

import paddle
from kernels import needs_native
from oarlock._backends.arrays import run_kernel
from oarlock._backends.native import lib

pytestmark = needs_native
FLOAT = np.dtype("float32")


@pytest.fixture(autouse=True)
def empty_cache():
    lib.drop_idle_buffers()


def test_a_buffer_is_reused_once_its_last_view_has_gone():
    first = lib.empty((100_000,), FLOAT)
    address, view = first.ctypes.data, first[5:]
    del first
    assert address % 64 == 0 and lib.idle_bytes() == 0
    del view
    assert lib.idle_bytes() == 400_000
    assert lib.empty((90_000,), FLOAT).ctypes.data == address


def test_numpy_gets_zeros_from_a_dirty_buffer_and_keeps_data_when_it_resizes():
    def kernel():
        np.full(50_000, 7.0)
        assert not np.zeros(45_000).any()
        x = np.arange(40_000.0)
        for size in (200_000, 30_000, 10):
            x.resize(size, refcheck=False)
            np.testing.assert_array_equal(x[:30_000], np.arange(min(size, 30_000)))

    run_kernel(kernel, (), {})


def test_changing_sizes_leave_a_bounded_amount_idle():
    for size in np.random.default_rng(0).uniform(13, 23, 400):
        lib.empty((int(2**size),), FLOAT)
        assert lib.idle_bytes() < 100 << 20


def test_a_buffer_that_nobody_wants_goes_back_to_the_system():
    lib.empty((2**20,), FLOAT)
    for _ in range(20_001):
        lib.empty((5000,), FLOAT)
    assert lib.idle_bytes() == 20_000


def test_a_search_among_ten_times_the_idle_buffers_takes_few_more_steps():
    def steps(count):
        lib.drop_idle_buffers()
        held = [lib.empty((4100 + number % 100,), FLOAT) for number in range(count)]
        del held
        before = lib.buffer_comparisons()
        held = [lib.empty((size,), FLOAT) for size in [9000, 4150] * 10]
        assert lib.idle_bytes() > 16_000 * (count - len(held))
        return lib.buffer_comparisons() - before

    assert 0 < steps(2000) < 2 * steps(200)


def test_idle_buffers_go_back_by_themselves_also_in_a_forked_child():
    def all_go_back():
        lib.empty((2**25,), FLOAT)
        assert lib.idle_bytes() >= 2**27
        deadline = time.monotonic() + 60
        while lib.idle_bytes() and time.monotonic() < deadline:
            time.sleep(0.05)
        return not lib.idle_bytes()

    lib.empty((2**25,), FLOAT)
    if (pid := os.fork()) == 0:
        try:
            os._exit(0 if all_go_back() else 1)
        finally:
            os._exit(2)
    assert all_go_back() and os.waitpid(pid, 0)[1] == 0


@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="sanitizers keep what is freed")
@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="needs Linux")
@pytest.mark.parametrize("size", [1000, 50_000, 2**22])
def test_empty_cache_returns_the_pages_of_dropped_tensors(size):
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()

    held = [paddle.ones([size]) for _ in range(2**24 // size)]
    above, before = paddle.ones([size]), resident()  # it pins the top of the heap
    del held
    paddle.device.empty_cache()
    assert before - resident() > 56 << 20 and above.all()


def test_the_scratch_memory_of_a_kernel_goes_to_the_cache():
    x = paddle.ones([1, 8, 500, 500])
    y = paddle.nn.functional.conv2d(x, paddle.ones([1, 8, 3, 3]), padding=1)
    assert lib.give_back_memory() >= 2 * 8_000_000  # a channels-last copy, and a padded one
    assert float(y.max()) == 72 and lib.idle_bytes() == 0


def test_threads_without_the_gil_share_the_cache():
    def work(seed):
        x, weight = paddle.full([1, 8, 300, 300 + seed], seed), paddle.ones([1, 8, 3, 3])
        y = paddle.nn.functional.conv2d(x, weight, padding=1)  # whose scratch comes from it
        lib.give_back_memory()
        return float(y.max())

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(12))) == [72 * seed for seed in range(12)]


@pytest.mark.parametrize(
    "shape", [(2**45,), (2**62,), (4, 2**62), (2**32, 2**32), (2**16,) * 8, (2**64,), (3, -1)]
)
def test_impossible_sizes_are_refused(shape):
    with pytest.raises((MemoryError, ValueError, OverflowError)):
        lib.empty(shape, FLOAT)


@pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="sanitizers map terabytes")
@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="needs Linux")
@isolated
def test_running_out_of_memory_is_an_error_and_idle_buffers_make_room():
    lib.set_threads(1)
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + (400 << 20), resource.RLIM_INFINITY))
    held = []
    with pytest.raises(MemoryError):
        for _ in range(100):
            held.append(lib.empty((5 << 20,), FLOAT))
    lib.set_threads(8)  # with no room for their stacks
    assert float(paddle.ones([200_000]).sum()) == 200_000
    held.clear()
    assert lib.empty((70 << 20,), FLOAT).size
    with pytest.raises(MemoryError):  # the padded image is scratch memory
        ones = paddle.ones([1, 2000, 3, 3])
        paddle.nn.functional.conv2d(ones, ones, padding=500)
    assert float((paddle.ones([300, 300]) @ paddle.ones([300, 300])).mean()) == 300


def test_an_initializer_keeps_none_of_its_scratch():
    paddle.nn.Embedding(4096, 1024)
    assert lib.idle_bytes() <= 4 << 20
