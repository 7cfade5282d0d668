"""Ties, infinities and extremes, where a plain formula goes wrong."""

import numpy as np
import pytest
import scipy.special
from helpers import assert_same, check_derivatives, leaf
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes

import paddle


def gradient(function, *values):
    xs = [leaf(value) for value in values]
    return paddle.grad(function(*xs).sum(), xs)


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("distinct", [5, 10**6])
def test_topk_of_long_rows_is_the_start_of_a_stable_sort(largest, distinct):
    x = np.random.default_rng(0).integers(distinct, size=(300, 3))
    expected = np.argsort(-x if largest else x, 0, kind="stable")[:70]
    assert_same(paddle.topk(paddle.to_tensor(x), 70, 0, largest).indices, expected)


def test_sinc_is_smooth_through_zero():
    check_derivatives(paddle.sinc, [np.array([0, 1e-7, 0.159, 0.16])])


def test_gradients_at_singular_points():
    assert_same(gradient(paddle.prod, [2, 0, 3])[0], [0, 6, 0])
    assert_same(gradient(paddle.std, [2, 2])[0], [0, 0])
    assert_same(gradient(paddle.hypot, 0, 0)[0], 0)
    assert_same(gradient(paddle.logaddexp, [-np.inf, 1], [-np.inf] * 2)[0], [0.5, 1])
    assert_same(gradient(lambda x: paddle.logcumsumexp(x)[-1], [-np.inf, 0, 0])[0], [0, 0.5, 0.5])


def test_gammainc_has_a_gradient_in_its_first_argument_at_every_scale():
    a, x = np.meshgrid([0.01, 1, 30, 2000], [1e-3, 1, 28, 2000, 1e5])
    above, below = (scipy.special.gammainc(a * (1 + step), x) for step in (1e-6, -1e-6))
    assert_same(gradient(paddle.gammainc, a, x)[0], (above - below) / (2e-6 * a), 1e-5, 1e-8)


def test_half_precision_reductions_do_not_overflow():
    x = paddle.to_tensor([300, -300] * 200, "float16")
    assert float(x.std()) == pytest.approx(300.4, abs=0.25)
    assert float(x.abs().nanmean()) == 300


def test_large_integers_stay_exact():
    x = paddle.to_tensor([2**62 + 1])
    for out in (x.scale(1.0), x.floor(), x.round(), x.clip(0), x.divide(1, rounding_mode="trunc")):
        assert out.tolist() == x.tolist()


def test_a_twin_whose_result_is_of_another_kind_changes_the_dtype():
    x = paddle.to_tensor([1, 4])
    assert x.rsqrt_() is x
    assert (x.dtype, x.tolist()) == (paddle.float32, [1, 0.5])


@pytest.mark.parametrize("q", [-0.5, 1.5])
def test_quantile_refuses_a_tensor_q_out_of_range(q):
    with pytest.raises(ValueError):
        paddle.quantile(paddle.arange(4.0), paddle.to_tensor(q))


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=3), st.integers(0, 9))
def test_broadcasting_and_its_gradient(shapes, seed):
    a, b = (np.random.default_rng(seed).normal(size=shape) for shape in shapes.input_shapes)
    assert_same(leaf(a) * leaf(b), a * b)
    owners = np.broadcast_to(np.arange(a.size).reshape(a.shape), shapes.result_shape)
    expected = np.bincount(owners.ravel(), np.broadcast_to(b, owners.shape).ravel(), a.size)
    assert_same(gradient(paddle.multiply, a, b)[0], expected.reshape(a.shape))


@pytest.mark.parametrize("median", [paddle.median, paddle.nanmedian])
def test_a_median_along_a_numpy_axis_comes_with_indices(median):
    values, indices = median(paddle.to_tensor([[1.0, 5, 2], [4, 0, 9]]), np.int64(1), mode="min")
    assert (values.tolist(), indices.tolist()) == ([2, 4], [2, 0])


@pytest.mark.parametrize("kind", [np.int64, paddle.to_tensor])
def test_a_count_or_an_offset_may_be_any_kind_of_integer(kind):
    x = paddle.to_tensor([[1.0, 5, 2], [4, 0, 9]])
    assert [row.tolist() for row in paddle.unstack(x, num=kind(2))] == x.tolist()
    assert paddle.diag(x, kind(1)).tolist() == [5, 9]
    assert paddle.histogram(x, kind(2)).tolist() == [4, 2]
    assert paddle.as_strided(x, [2], [1], kind(4)).tolist() == [5, 2]


@pytest.mark.parametrize("axes", [(), (1,)])
def test_transpose_says_that_axes_are_missing(axes):
    with pytest.raises(TypeError, match="transpose: needs a list of axes, or two to swap"):
        paddle.ones([2, 3]).transpose(*axes)
