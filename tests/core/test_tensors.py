"""Making tensors, naming them, and sharing their memory."""

import copy
import pickle

import numpy as np
import pytest
from helpers import assert_same, leaf
from paddle.base import core, framework

import paddle


@pytest.mark.parametrize(
    ("data", "dtype", "shape"),
    [
        (2.5, "float32", []),
        ([[1, 2]], "int64", [1, 2]),
        ([True], "bool", [1]),
        (1j, "complex64", []),
        (np.float64(1), "float64", []),
        (np.zeros((0, 2), ">i2"), "int16", [0, 2]),
        ([paddle.ones([2]), paddle.ones([2])], "float32", [2, 2]),
    ],
)
def test_to_tensor_infers_dtype_and_shape(data, dtype, shape):
    x = paddle.to_tensor(data)
    assert (x.dtype, x.shape, x.stop_gradient) == (getattr(paddle, dtype), shape, True)


@pytest.mark.parametrize("data", [None, "text", [[1], [1, 2]], [object()]])
def test_to_tensor_refuses_what_is_no_array_of_numbers(data):
    with pytest.raises(ValueError, match="to_tensor"):
        paddle.to_tensor(data)


def test_to_tensor_and_numpy_copy():
    array = np.ones(2)
    x = paddle.to_tensor(array)
    array[0] = x.numpy()[1] = 5
    assert_same(x, [1, 1])


def test_the_constructors_of_pytorch():
    x = paddle.tensor([1, 2], dtype="float64", device="cpu", requires_grad=True)
    assert (x.dtype, x.requires_grad, x.is_leaf) == (paddle.float64, True, True)
    array = np.zeros(2)
    paddle.asarray(array)[0] = 1
    paddle.asarray(array, copy=False)[1] = 2
    assert array.tolist() == [0, 2]
    with pytest.raises(ValueError, match="needs a copy"):
        paddle.asarray(array, dtype="int32", copy=False)


def test_the_class_takes_a_description_an_array_or_a_tensor():
    kinds = core.VarDesc.VarType
    described = paddle.Tensor(kinds.FP64, [2, 3], "table", kinds.DENSE_TENSOR, True)
    assert (described.shape, described.dtype) == ([2, 3], paddle.float64)
    assert (described.name, described.persistable) == ("table", True)
    assert paddle.Tensor().shape == [0]
    array = np.ones(3, "int32")
    borrowed = paddle.Tensor(value=array, zero_copy=True)
    second = paddle.Tensor(borrowed, name="second")
    array[0] = 7
    assert (second.tolist(), second.name) == ([7, 1, 1], "second")


def test_parameters_check_their_description():
    with pytest.raises(ValueError, match="shape"):
        framework.EagerParamBase([2, -1], "float32")
    parameter = framework.EagerParamBase([2], "float32", trainable=False)
    assert parameter.stop_gradient and parameter.persistable
    assert str(parameter).startswith("Parameter containing:\nTensor(shape=[2]")


def test_names_are_distinct_stable_and_can_be_set():
    x, y = paddle.ones([1]), paddle.ones([1])
    first = x.name
    assert y.name != first == x.name
    x.name = "bias"
    assert x.name == "bias"


def test_shape_and_size_have_both_spellings():
    x = paddle.ones([2, 3], "int16")
    assert x.shape == [2, 3] and x.shape == (2, 3)
    assert (x.size, x.size(-1), x.dim(), x.itemsize, x.element_size()) == (6, 3, 2, 2, 2)
    assert paddle.is_tensor(x) and not paddle.is_tensor(x.numpy())


def test_zero_dim_acts_as_a_number():
    x = paddle.to_tensor(2)
    assert ("abc"[x], float(x), f"{x:03d}", x.tolist(), x.numpy().shape) == ("c", 2, "002", 2, ())
    with pytest.raises(TypeError):
        len(x)
    with pytest.raises(ValueError, match="one element"):
        bool(paddle.ones([2]))


def test_to_returns_the_tensor_itself_unless_something_changes():
    x = leaf([1, 2], "float32")
    assert x.to("cpu") is x.to(paddle.CPUPlace(), "float32") is x.cpu() is x
    assert x.to(copy=True).data_ptr() != x.data_ptr()
    assert x.to(paddle.ones([1], "int8")).dtype == paddle.int8
    x.to(x.device, paddle.float64, non_blocking=True).sum().backward()
    assert x.grad.dtype == paddle.float32
    with pytest.raises(ValueError, match="device"):
        x.to("npu:0")


def test_copy_takes_values_but_neither_memory_nor_history():
    source, target = leaf([1, 2]), paddle.zeros([3], "float64")
    target.copy_(source, False)
    source.detach().zero_()
    assert_same(target, [1, 2])
    assert target.stop_gradient


def test_set_value_keeps_the_tensor_and_refuses_another_shape_or_dtype():
    x = leaf([1, 2])
    view = x.detach()
    x.set_value(np.array([3.0, 4.0]))
    for wrong in (np.zeros(3), np.zeros(2, "float32")):
        with pytest.raises(AssertionError, match="set_value"):
            x.set_value(wrong)
    assert_same(view, [3, 4])
    assert x.is_leaf and not x.stop_gradient


def test_detach_and_data_share_memory_without_history():
    y = leaf([1, 2]) * 2
    for plain in (y.detach(), y.data):
        assert plain.stop_gradient and plain.grad_fn is None and plain.data_ptr() == y.data_ptr()
    assert y.detach_() is y and y.is_leaf


def test_assigning_data_keeps_a_leaf_trainable():
    x = leaf([1, 2])
    x.data = paddle.ones([3])
    (x * x).sum().backward()
    assert_same(x.grad, [2, 2, 2])


def test_a_shared_buffer_shows_writes_and_outlives_a_clear():
    x, y = paddle.ones([2]), paddle.Tensor()
    assert not y._is_initialized()
    x._share_buffer_to(y)
    x.fill_(3)
    assert y._is_shared_buffer_with(x) and not y._is_shared_buffer_with(x.clone())
    x._clear()
    assert not x._is_initialized()
    assert_same(y, [3, 3])


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("data", [2.5, [[1, 2], [3, 4]], np.zeros((0, 2))])
def test_a_duplicate_is_a_leaf_of_its_own(duplicate, data):
    x = leaf(data).T * 1
    twin = duplicate(x)
    assert twin.is_leaf and not twin.stop_gradient
    twin.detach().add_(paddle.ones_like(twin))
    assert_same(twin, x + 1)


def test_apply_needs_a_tensor_without_gradient():
    x = paddle.ones([2])
    assert x.apply_(lambda y: y * 3) is x
    assert_same(x.apply(lambda y: y + 1), [4, 4])
    with pytest.raises(RuntimeError, match="stop_gradient"):
        leaf([1]).apply(abs)


def test_a_vocabulary_comes_back():
    x = paddle.Tensor()
    with pytest.raises(ValueError, match="set_vocab"):
        x.get_map_tensor()
    x.value().set_vocab({"oar": 1})
    assert x.get_map_tensor() == {"oar": 1}


@pytest.mark.parametrize(
    "share",
    [
        paddle.from_dlpack,
        lambda x: paddle.from_dlpack(paddle.to_dlpack(x)),
        lambda x: paddle.from_numpy(np.from_dlpack(x)),
    ],
)
@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.3.0", reason="imports are read-only")
def test_dlpack_shares_memory(share):
    x = paddle.arange(6.0).reshape([2, 3])
    other = share(x.T)
    other[0, 1] = -1
    assert_same(x, [[0, 1, 2], [-1, 4, 5]])


def test_dlpack_copies_on_request_and_for_read_only_memory():
    array = np.ones(2)
    paddle.from_dlpack(array, copy=True).zero_()
    array.flags.writeable = False
    paddle.from_dlpack(array).zero_()
    assert array.all()
    with pytest.raises(BufferError):
        paddle.from_dlpack(array, copy=False)
    with pytest.raises(BufferError):
        np.from_dlpack(leaf([1]))


def test_a_mapped_file_is_read_and_never_written(tmp_path):
    np.arange(6, dtype="int32").tofile(path := tmp_path / "numbers")
    x = paddle.MmapStorage(path, 24).get_slice(paddle.int32, 1, 4)
    assert x.tolist() == [1, 2, 3]
    x.zero_()
    assert np.fromfile(path, "int32").tolist() == list(range(6))
    with pytest.raises(ValueError, match="24 bytes"):
        paddle.MmapStorage(path, 25)
