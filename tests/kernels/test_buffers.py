"""The buffer cache: reuse, its bounds, and memory that cannot be had."""

import os
import resource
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
        ones = paddle.ones([1, 2, 3, 3])
        paddle.nn.functional.conv2d(ones, ones, padding=20_000, stride=20_000)
    assert float((paddle.ones([300, 300]) @ paddle.ones([300, 300])).mean()) == 300
