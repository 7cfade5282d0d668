"""Moving tensors, sharing them, the errors of a GPU, and what `paddle.device` says about one."""

import copy
import pickle
import threading

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same

import paddle

pytestmark = pytest.mark.gpu


def on_gpu(data, **options):
    return paddle.to_tensor(data, place="gpu", **options)


def test_the_current_device():
    assert paddle.set_device("gpu") == paddle.CUDAPlace(0)
    assert (paddle.get_device(), paddle.cuda.current_device()) == ("gpu:0", 0)
    made = [paddle.ones([2]), paddle.to_tensor(1), paddle.arange(3), paddle.nn.Linear(1, 1).weight]
    thread = threading.Thread(target=lambda: made.append(paddle.rand([2])))
    thread.start()
    thread.join()
    assert [(x.device, x.get_device(), x.is_cuda) for x in made] == [("cuda:0", 0, True)] * 5
    assert "place=Place(gpu:0)" in str(made[0]) and "[1., 1.]" in str(made[0])
    assert not paddle.zeros_like(made[0], device="cpu").is_cuda
    with pytest.raises(ValueError, match="gpu:99 needs a GPU, but CuPy finds"):
        paddle.set_device("gpu:99")


def test_gradients_cross_devices():
    x = paddle.to_tensor([[1.0, 2], [3, 4]], stop_gradient=False)
    y = x.tril().cuda()
    assert y.cuda() is y and y.to("gpu:0") is y and x.cpu() is x
    (y.split(2)[1] ** 3).cpu().triu().sum().backward()
    assert x.grad.place.is_cpu_place() and x.grad.tolist() == [[0, 0], [27, 48]]


def test_layer_to_keeps_parameters_and_their_gradients():
    layer = paddle.nn.BatchNorm1D(2)
    weight = layer.weight
    layer(paddle.rand([3, 2])).sum().backward()
    assert layer.to("gpu", "float64") is layer and layer.weight is weight
    assert all(x.is_cuda for x in [*layer.state_dict().values(), weight.grad])
    assert copy.deepcopy(layer).weight.is_cuda and not layer.cpu().weight.is_cuda


def test_values_are_copied_across_devices():
    x, y = on_gpu([1.0, 2]), paddle.zeros([2])
    assert y.copy_(x).tolist() == [1, 2] and not y.is_cuda
    x.set_value(np.array([3, 4], "float32"))
    assert x.is_cuda and np.asarray(x).tolist() == [3, 4] and x.item(1) == 4
    with paddle.device.device_guard("gpu"):
        assert pickle.loads(pickle.dumps(y)).is_cuda
        assert y.fill_(5).tolist() == [5, 5] and not y.is_cuda
    assert pickle.loads(pickle.dumps(x)).tolist() == [3, 4] and copy.deepcopy(x).is_cuda


def test_pinned_memory():
    pinned = paddle.to_tensor([1.0, 2]).pin_memory()
    assert pinned.place == pinned[1:].place == paddle.CUDAPinnedPlace()
    assert paddle.ones([0], pin_memory=True).place.is_cuda_pinned_place()
    assert (pinned + on_gpu([1.0, 1])).tolist() == [2, 3]
    assert pinned.cuda().is_cuda and pinned.cpu().place.is_cpu_place()


def test_memory_is_shared_with_cupy():
    import cupy

    x = on_gpu([1.0, 2, 3])
    cupy.asarray(x)[0] = 7
    cupy.from_dlpack(x)[1] = 8
    array = cupy.asarray(x)
    paddle.from_dlpack(array)[2] = 9
    copied = paddle.to_tensor(array, place="gpu")
    assert x.tolist() == copied.tolist() == [7, 8, 9]
    assert copied.data_ptr() != x.data_ptr() == array.data.ptr
    assert not hasattr(x.cpu(), "__cuda_array_interface__")


def test_tensors_of_two_devices_are_refused():
    x, y = on_gpu([[1.0, 2]]), paddle.ones([1, 2])
    for mistake in (
        lambda: x + y,
        lambda: paddle.concat([y, x]),
        lambda: paddle.nn.Linear(2, 2)(x),
    ):
        with pytest.raises(ValueError, match=r"needs tensors on one device, got (gpu:0|cpu) and"):
            mistake()
    assert (x * paddle.to_tensor(2.0) + np.ones(2, "float32")).tolist() == [[3, 5]]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda x: x[on_gpu([0, 2])], r"in \[-2, 2\), got 2"),
        (lambda x: x[[0, 0], [1, -4]], r"in \[-3, 3\), got -4"),
        (lambda x: paddle.index_select(x, on_gpu([5]), 1), "got 5"),
        (lambda x: x.index_put([on_gpu([9])], x[0]), "got 9"),
        (lambda x: F.embedding(on_gpu([-1]), x), r"in \[0, 2\), got -1"),
        (lambda x: F.cross_entropy(x, on_gpu([0, 3])), r"class number must be in \[0, 3\), got 3"),
    ],
)
def test_an_index_out_of_range_raises_before_any_value_is_read(mistake, message):
    x = paddle.ones([2, 3], device="gpu")
    for wait in (
        lambda y: y.numpy(),
        lambda y: float(y.sum()),
        lambda y: paddle.cuda.synchronize(),
    ):
        with pytest.raises(IndexError, match=rf"\(OutOfRange\).*{message}"):
            wait(mistake(x))
    assert x.sum().item() == 6


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: on_gpu([4, 5]) % on_gpu([2, 0]), "remainder: an integer divisor"),
        (lambda: on_gpu([4, 5]) // 0, "floor_divide: an integer divisor"),
        (lambda: paddle.multinomial(on_gpu([1.0, np.nan])), "finite and not negative"),
        (lambda: paddle.multinomial(on_gpu([1.0, 0]), 2), "at least 2 weights"),
    ],
)
def test_a_bad_value_raises_before_any_is_read(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake().numpy()


def test_float8_is_refused():
    x = paddle.ones([2]).astype("float8_e4m3fn")
    for make in (
        x.cuda,
        lambda: on_gpu([1.0]).astype("float8_e5m2"),
        lambda: paddle.zeros([2], x.dtype, device="gpu"),
    ):
        with pytest.raises(NotImplementedError, match="a GPU cannot hold float8"):
            make()


def test_a_block_is_not_reused_while_another_stream_may_read_it(counts):
    first, second = paddle.device.Stream(), paddle.device.Stream()
    with paddle.device.stream_guard(first):
        x = paddle.ones([2**16])
    with paddle.device.stream_guard(second):
        total = x.sum()
    second._stream.done, before = False, paddle.cuda.memory_allocated()
    del x
    paddle.cuda.empty_cache()
    assert paddle.cuda.memory_allocated() == before
    second._stream.done = True
    paddle.cuda.synchronize()
    assert paddle.cuda.memory_allocated() == before - 2**18 and total.item() == 2**16


def test_a_singular_matrix_raises():
    with pytest.raises(ValueError, match="inverse"):
        paddle.linalg.inv(on_gpu([[1.0, 2], [2, 4]]))


def test_a_full_card():
    import cupy

    x, pool = paddle.ones([2**10, 1], device="gpu"), cupy.get_default_memory_pool()
    paddle.cuda.empty_cache()
    pool.set_limit(size=pool.total_bytes() + 2**20)
    try:
        with pytest.raises(MemoryError, match=r"\(ResourceExhausted\) add: gpu:0 is full"):
            x + x.T
        with pytest.raises(MemoryError, match="gpu:0 is full"):
            paddle.ones([2**20]).cuda()
    finally:
        pool.set_limit(size=0)
    assert (x + x.T).shape == [2**10, 2**10]


def test_memory_figures(capsys):
    cuda = paddle.device.cuda
    paddle.cuda.reset_peak_memory_stats()
    before = cuda.memory_allocated()
    x = paddle.zeros([2**18], device="gpu")
    assert cuda.memory_allocated("gpu:0") == before + 2**20 <= cuda.memory_reserved(0)
    del x
    assert cuda.memory_allocated() == before and cuda.max_memory_allocated() == before + 2**20
    assert paddle.base.core.device_memory_stat_peak_value("Allocated", 0) == before + 2**20
    assert cuda.vmm_compact() >= 2**20 and cuda.max_memory_reserved() > cuda.memory_reserved()
    cuda.reset_max_memory_allocated()
    assert cuda.max_memory_allocated() == before
    free, total = paddle.cuda.mem_get_info()
    assert 0 < free <= total == cuda.get_device_properties().total_memory
    assert cuda.get_device_name() and cuda.get_device_capability() >= (6, 0)
    cuda.memory_summary()
    assert "MiB" in capsys.readouterr().out


def test_streams_and_events():
    default, side = paddle.device.current_stream(), paddle.device.Stream(priority=1)
    start, end = (paddle.device.Event(enable_timing=True) for _ in range(2))
    with paddle.device.stream_guard(side):
        assert paddle.cuda.current_stream() == side != default
        start.record()
        x = paddle.ones([3]) * 2
        side.record_event(end)
    default.wait_stream(side)
    assert paddle.cuda.current_stream() == default and x.is_cuda and x.sum().item() == 6
    assert start.elapsed_time(end) >= 0 and end.query() and side.query()
    assert paddle.cuda.get_stream_from_external(side.cuda_stream) == side
    assert not paddle.device.is_current_stream_capturing()
    with pytest.raises(ValueError, match="enable_timing"):
        side.record_event().elapsed_time(end)


def test_a_second_card():
    if paddle.cuda.device_count() < 2:
        pytest.skip("needs two cards")
    x = on_gpu([1.0, 2], stop_gradient=False)
    y = F.softmax(x.cuda(1) * 2)
    y[0].backward()
    assert (y.get_device(), x.grad.get_device()) == (1, 0)
    assert_same(x.grad, np.array([2, -2]) * np.prod(y.numpy()), rtol=1e-5)
    with pytest.raises(ValueError, match="got gpu:0 and gpu:1"):
        x + y


def test_half_precision_is_supported_however_the_gpu_is_named():
    devices = paddle.CUDAPlace(0), "gpu:0", "cuda:0", paddle.CPUPlace(), "cpu"
    assert list(map(paddle.amp.is_float16_supported, devices)) == [True] * 3 + [False] * 2
