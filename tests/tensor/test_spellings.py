"""PyTorch's spellings, `out=` and `paddle.compat`."""

import pickle

import numpy as np
import pytest
from helpers import assert_same, leaf, static_graph

import paddle


def test_aliases_reach_functions_methods_and_twins():
    x = paddle.to_tensor([[1.0, 5.0], [3.0, 2.0]])
    assert_same(paddle.sum(input=x, dim=1), [6, 5])
    assert_same(x.argmax(dim=0), [1, 0])
    assert x.add_(other=x, alpha=2) is x
    assert_same(x, [[3, 15], [9, 6]])


def test_a_parameter_with_its_alias_is_refused():
    with pytest.raises(ValueError, match="either axis or its alias dim"):
        paddle.ones([2]).sum(axis=0, dim=0)


@pytest.mark.parametrize("name", ["max", "min", "sort", "unique"])
def test_a_function_that_means_something_else_in_pytorch_points_to_compat(name):
    with pytest.raises(TypeError, match=f"paddle.compat.{name}"):
        getattr(paddle.ones([2]), name)(dim=0)


@pytest.mark.parametrize("keyword", ["dimm", "requires_grad", "dim"])
def test_a_keyword_that_means_nothing_here_is_refused(keyword):
    with pytest.raises(TypeError, match=keyword):
        paddle.sin(paddle.ones([2]), **{keyword: 1})


def test_factories():
    x = paddle.zeros(2, np.int64(3), dtype="float64", requires_grad=True, device="cpu")
    assert (x.shape, x.dtype, x.stop_gradient) == ([2, 3], paddle.float64, False)
    assert (x.new_ones(4, 1).shape, x.new_ones([1]).dtype) == ([4, 1], paddle.float64)
    with pytest.raises(ValueError, match="gpu"):
        paddle.ones([1], device="gpu")
    assert isinstance(paddle.LongTensor([1.5]), paddle.LongTensor)
    assert not isinstance(paddle.FloatTensor(2, 3), paddle.LongTensor)


@pytest.mark.parametrize("shape", [[2], [5, 1]])
@pytest.mark.parametrize("requires_grad", [False, True])
def test_out_takes_the_value_and_the_history(shape, requires_grad):
    x, out = leaf([0, 1]), paddle.zeros(shape, "float64", requires_grad=requires_grad)
    assert paddle.exp(x, out=out) is out
    out.sum().backward()
    assert_same(out, np.exp([0, 1]))
    assert_same(x.grad, np.exp([0, 1]))


def test_out_may_be_a_view_an_input_or_a_tuple():
    rows, x = paddle.zeros([2, 2]), paddle.to_tensor([1.0, 2.0])
    paddle.add(x, x, out=rows[1])
    paddle.multiply(x, x, out=x)
    assert_same(rows, [[0, 0], [2, 4]])
    values, indices = paddle.empty([0]), paddle.empty([0])
    paddle.topk(x, 1, out=(values, indices))
    assert (values.tolist(), indices.tolist()) == ([4], [1])


def test_out_in_a_program():
    with static_graph() as executor:
        out = paddle.zeros([1])
        paddle.neg(paddle.static.data("x", [None]), out=out)
        assert_same(executor.run(feed={"x": np.float32([1, 2])}, fetch_list=[out])[0], [-1, -2])


def test_assign_leaves_a_parameter_a_leaf():
    weight = paddle.create_parameter([2], "float64")
    paddle.assign(leaf([1, 2]) * 2, weight)
    assert weight.is_leaf and not weight.stop_gradient
    assert_same(weight, [2, 4])


def test_what_is_no_tensor_is_named():
    with pytest.raises(ValueError, match="mean: needs a tensor, got list"):
        paddle.mean([1.0])


@pytest.mark.parametrize("name", ["sin", "sin_", "sum", "zeros", "mul", "bitwise_or_", "clip_"])
def test_functions_can_be_pickled(name):
    assert pickle.loads(pickle.dumps(getattr(paddle, name))) is getattr(paddle, name)


def imported_by(module):
    namespace = {"__name__": module}
    try:
        exec("import torch.nn as nn", namespace)
    except ImportError:
        return None
    return namespace["nn"]


def test_enable_compat():
    try:
        paddle.enable_compat(scope="inside", blocked_modules="inside.blocked")
        assert imported_by("inside.part") is paddle.nn
        assert paddle.nn not in (imported_by("inside.blocked"), imported_by("insider"))
    finally:
        paddle.disable_compat()
    assert imported_by("inside") is not paddle.nn
