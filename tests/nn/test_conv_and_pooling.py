"""What the table cannot say about convolution and pooling: layers, unknown sizes, bad input."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf, scalar_of, static_graph

import paddle
from paddle import nn


def random(*shape):
    return np.random.default_rng(0).normal(size=shape)


def ones(*shape):
    return paddle.ones(list(shape))


def test_conv_layer_state():
    layer = nn.Conv2D(64, 32, 3, 2, 1, groups=4)
    assert layer.weight.shape == [32, 16, 3, 3]
    assert layer.weight.numpy().std() == pytest.approx((2 / (64 * 9)) ** 0.5, rel=0.1)
    assert layer.weight._data.transpose(2, 3, 1, 0).flags.c_contiguous
    assert_same(layer.bias, np.zeros(32))
    assert (
        repr(layer) == "Conv2D(64, 32, kernel_size=[3, 3], stride=[2, 2], padding=1, groups=4, "
        "data_format=NCHW)"
    )
    assert nn.Conv1D(2, 2, 1, bias=False).bias is nn.Conv1D(2, 2, 1, bias_attr=False).bias is None


def test_conv_layer_follows_options_changed_later():
    layer = nn.Conv2D(1, 1, 3, stride=2)
    assert layer(ones(1, 1, 7, 7)).shape == [1, 1, 3, 3]
    layer._stride[0], layer._padding = 1, (1, 0)
    assert layer(ones(1, 1, 7, 7)).shape == [1, 1, 7, 3]


def test_output_size_of_a_call_overrides_output_padding():
    layer = nn.Conv1DTranspose(1, 1, 3, stride=3, output_padding=1)
    assert layer(ones(1, 1, 2)).shape == [1, 1, 7]
    assert layer(ones(1, 1, 2), output_size=paddle.to_tensor([8])).shape == [1, 1, 8]


@pytest.mark.parametrize(
    ("padding", "sides"), [([1, 0, 0, 2], [(1, 0), (0, 2)]), ("same", [(1, 1), (0, 1)])]
)
def test_padding_mode_takes_any_spelling_of_padding(padding, sides):
    layer = nn.Conv2D(1, 2, [3, 2], padding=padding, padding_mode="reflect", dtype="float64")
    x = random(1, 1, 4, 5)
    padded = np.pad(x, [(0, 0), (0, 0), *sides], "reflect")
    assert_same(layer(leaf(x)), F.conv2d(leaf(padded), layer.weight))


@pytest.mark.parametrize(
    "function",
    [
        lambda x: F.conv2d(x, paddle.ones([2, 2, 3, 3], "float64"), stride=2, padding="SAME"),
        lambda x: F.conv2d_transpose(x, paddle.ones([2, 1, 3, 3], "float64"), None, 2, "SAME"),
        lambda x: F.max_pool2d(x, 3, 2, ceil_mode=True),
        lambda x: F.avg_pool2d(x, 3, 2, "SAME"),
        lambda x: F.adaptive_avg_pool2d(x, 1),
        lambda x: F.adaptive_avg_pool2d(x, [3, None]),
        lambda x: F.adaptive_max_pool2d(x, 3),
        lambda x: F.fractional_max_pool2d(x, 3, random_u=0.4),
        lambda x: F.max_unpool2d(*F.max_pool2d(x, 1, return_mask=True), 2),
        lambda x: F.group_norm(x, 2),
        lambda x: F.local_response_norm(x, 2, alpha=1.0),
    ],
)
def test_a_program_takes_images_of_any_size(function):
    feeds = [random(2, 2, 6, 7), random(1, 2, 5, 4)]
    with static_graph() as executor:
        x = paddle.static.data("x", [None, 2, None, None], "float64")
        x.stop_gradient = False
        y = function(x)
        fetches = [y, *paddle.static.gradients(scalar_of([y]), [x])]
        results = [executor.run(feed={"x": feed}, fetch_list=fetches) for feed in feeds]
    for feed, (value, grad) in zip(feeds, results, strict=True):
        x = leaf(feed)
        assert_same(value, function(x))
        assert_same(grad, paddle.grad(scalar_of([function(x)]), x)[0])


def test_a_window_wholly_in_the_padding():
    x = leaf([[[1, 2, 3, 4, 5]]])
    assert_same(F.avg_pool1d(x, 2, 2, 1, ceil_mode=True), [[[1, 2.5, 4.5, 0]]])
    assert_same(F.max_pool1d(x, 2, 2, 1, ceil_mode=True), [[[1, 3, 5, -np.inf]]])


def test_the_first_of_equal_maxima_wins():
    _, places = F.adaptive_max_pool2d(leaf([[[[0, 1], [1, 1]]]]), 1, return_mask=True)
    assert places.item() == 1


def test_lp_pool_has_a_gradient_at_zero():
    x = leaf([[[0, 0, 3, 4]]])
    assert_same(paddle.grad(F.lp_pool1d(x, 2, 2), x)[0], [[[0, 0, 0.6, 0.8]]])


def test_fractional_pooling_follows_the_seed():
    x = leaf(random(1, 1, 23, 23))

    def draws():
        paddle.seed(3)
        return [F.fractional_max_pool2d(x, 9).numpy().tobytes() for _ in range(8)]

    assert draws() == draws()
    assert len(set(draws())) > 1


@pytest.mark.parametrize("pool", [nn.AvgPool2D(2), nn.AdaptiveAvgPool2D(3)])
def test_averaging_keeps_channels_last_memory(pool):
    y = pool(leaf(random(2, 6, 6, 4)).transpose([0, 3, 1, 2]))
    assert y._data.transpose(0, 2, 3, 1).flags.c_contiguous


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: F.conv2d(x[0], x), "conv2d: needs a 4-D input"),
        (lambda x: F.conv2d(x, ones(1, 3, 1, 1)), "must have 3 channels"),
        (lambda x: F.conv2d(x, x, padding=[1, 2, 3]), "padding must be"),
        (lambda x: F.conv2d(x, x, padding="full"), "padding must be"),
        (lambda x: F.conv2d(x, x, padding=-1), "must not be negative"),
        (lambda x: F.conv2d(x, x, padding=[[0, 0], [1, 1], [0, 0], [0, 0]]), "only spatial axes"),
        (lambda x: F.conv2d(x, x, stride=0, padding="SAME"), "must be positive"),
        (lambda x: F.conv2d(x, x, stride=1.5), "stride must be integers"),
        (lambda x: F.conv2d(x, x, data_format="NCL"), "NCHW or NHWC"),
        (lambda x: F.conv2d_transpose(x, x), "must have 1 channels"),
        (lambda x: F.conv2d_transpose(x, ones(2, 1, 1, 1), output_padding=1), "than the stride"),
        (lambda x: F.conv2d_transpose(x, ones(2, 1, 1, 1), ones(2)), "bias must have shape"),
        (lambda x: nn.Conv2D(4, 6, 3, groups=4), "groups must divide"),
        (lambda x: nn.Conv2D(4, 6, 3, padding_mode="wrap"), "padding_mode"),
        (lambda x: F.max_pool2d(x, 7, 1), "must fit"),
        (lambda x: F.avg_pool2d(x, [2, 2, 2]), "kernel_size must be"),
        (lambda x: F.avg_pool2d(x, 2, padding="VALID", ceil_mode=True), "ceil_mode"),
        (lambda x: F.adaptive_avg_pool2d(x, 0), "positive size"),
        (lambda x: F.fractional_max_pool2d(x, 5), "must fit"),
        (lambda x: F.fractional_max_pool2d(x, 2, random_u=1.5), "random_u"),
        (lambda x: F.max_unpool2d(x, -x.astype("int32"), 2), "index|indices"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call(ones(1, 2, 4, 4))
