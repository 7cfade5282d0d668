"""No caller can tell a shortcut from the call that it stands for."""

import gc
import sys
import threading
import weakref

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import shortcuts_after
from kernels import needs_native

import paddle

pytestmark = needs_native
OFTEN = 8


def python_calls(function):
    calls = []
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    gc.disable()
    try:
        function()
    finally:
        sys.setprofile(None)
        gc.enable()
    return calls


def often(function):
    return [function() for _ in range(OFTEN)][-1]


@pytest.mark.parametrize(
    "call",
    [
        lambda x: paddle.concat([x, x], axis=-1),
        lambda x: x.astype("bfloat16"),
        lambda x: F.softmax(x, dim=0),
        lambda x: x.mean(1, keepdim=True),
        lambda x: paddle.zeros([2, 3]),
    ],
)
def test_a_call_that_comes_often_runs_only_its_wrapper(call):
    x = paddle.ones([2, 3])
    often(lambda: call(x))
    assert python_calls(lambda: call(x))[2:] == ["call"]


def test_the_key_tells_apart_what_only_compares_equal():
    x = paddle.to_tensor([1, 2], "int32")
    for number, dtype in [(1, paddle.int32), (1.0, paddle.float32), (True, paddle.int32)]:
        assert often(lambda number=number: paddle.add(x, number)).dtype == dtype
    for zero in (0.0, -0.0):
        assert np.signbit(often(lambda zero=zero: paddle.full([1], zero)).item()) == np.signbit(
            zero
        )


def test_one_tensor_twice_is_not_two_tensors():
    x, y = paddle.ones([2]), paddle.zeros([2])
    assert often(lambda: paddle.concat([x, x])).tolist() == [1, 1, 1, 1]
    assert often(lambda: paddle.concat([x, y])).tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("share", [lambda x: (x, x.detach()), lambda x: (x[:1], x[1:])])
def test_tensors_that_shared_memory_need_not_go_on_doing_so(share):
    a, b = share(paddle.ones([2, 3]))
    often(lambda: paddle.matmul(a, b, transpose_y=True))
    c, d = share(paddle.ones([2, 3]))[0], share(paddle.full([2, 3], 2.0))[1]
    assert set(paddle.matmul(c, d, transpose_y=True).numpy().flat) == {6}


def test_a_list_that_its_owner_changes_later():
    x, axes = paddle.ones([2, 3, 4]), [2, 0, 1]
    x.stop_gradient = False
    often(lambda: paddle.transpose(x, axes))
    axes[:] = [0, 1, 2]
    (paddle.transpose(x, [2, 0, 1]) * paddle.ones([4, 2, 3])).sum().backward()
    assert x.grad.shape == [2, 3, 4]


def test_values_that_python_reads_are_read_at_each_call():
    x = paddle.arange(6.0)
    for turn in range(3 * OFTEN):
        n = 1 + turn % 3
        size = paddle.to_tensor(n)
        assert x.reshape([size, -1]).shape == [n, 6 // n]
        assert x[:size].shape == [n] and x[size].item() == n
        assert x[x < size].shape == [n] and paddle.unique(x % n).shape == [n]
        assert paddle.masked_select(x, x < size).mean().item() == (n - 1) / 2


def test_errors_come_as_ever():
    table, ids = paddle.ones([3, 2]), paddle.to_tensor([1])
    with shortcuts_after(0), pytest.raises(Exception) as expected:
        F.embedding(ids + 5, table)
    often(lambda: F.embedding(ids, table))
    with pytest.raises(expected.type) as found:
        F.embedding(ids + 5, table)
    assert str(found.value) == str(expected.value)


def test_random_numbers_are_the_same_and_new():
    def draws():
        paddle.seed(1)
        return [F.dropout(paddle.rand([16])).tolist() for _ in range(OFTEN)]

    with shortcuts_after(0):
        expected = draws()
    assert draws() == expected and expected[-1] != expected[-2]


def test_writes_happen_once_for_each_call():
    x, out = paddle.zeros([2]), paddle.zeros([2])
    norm = paddle.nn.BatchNorm1D(1, momentum=0.5)
    often(lambda: paddle.add(x.add_(paddle.ones([2])), x, out=out))
    often(lambda: norm(paddle.ones([2, 1])))
    assert (x.tolist(), out.tolist()) == ([OFTEN] * 2, [2 * OFTEN] * 2)
    assert norm._mean.item() == 1 - 0.5**OFTEN


def test_views_stay_views_and_copies_stay_copies():
    for _ in range(OFTEN):
        x = paddle.zeros([2, 3])
        row, flat, turned = x[1], x.reshape([6]), x.T.reshape([6])
        x.add_(paddle.ones([]))
        assert (row.sum().item(), flat.sum().item(), turned.sum().item()) == (3, 6, 0)
        image = F.conv2d(paddle.ones([1, 1, 2, 2]), paddle.ones([2, 1, 1, 1]))
        image.reshape([8])[7] = 5
        assert image[0, 1, 1, 1].item() == 5


def test_settings_and_modes_apply():
    x = paddle.ones([2, 2])
    often(lambda: (paddle.ones([2]), paddle.matmul(x, x)))
    paddle.set_default_dtype("float64")
    try:
        assert paddle.ones([2]).dtype == paddle.float64
    finally:
        paddle.set_default_dtype("float32")
    x.stop_gradient = False
    assert not often(lambda: paddle.matmul(x, x)).stop_gradient
    with paddle.no_grad():
        assert paddle.matmul(x, x).stop_gradient
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        with pytest.raises(Exception, match="matmul"):
            paddle.matmul(*[paddle.to_tensor([[1e30] * 2] * 2, stop_gradient=False)] * 2)
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})


def test_no_tensor_is_kept_alive():
    for _ in range(OFTEN):
        x = paddle.ones([4, 4])
        y = F.softmax(x.reshape([16]))
        refs = [weakref.ref(each) for each in (x, x._data, y, y._data)]
        del x, y
        assert [ref() for ref in refs] == [None] * 4


def test_threads_may_learn_and_forget_at_once():
    def work(number):
        x = paddle.full([100, 100], float(number))
        for turn in range(1500):
            if paddle.concat([x, x])[turn // 6 % 200, turn // 12 % 100].item() != number:
                wrong.append(number)
            if turn % 300 == number:
                paddle.set_default_dtype("float32")

    wrong, threads = [], [threading.Thread(target=work, args=(n,)) for n in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not wrong
