"""The state of the normalisation layers, their modes, and bad input."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf, static_graph

import paddle
from paddle import nn

X = np.random.default_rng(0).normal(2, 3, size=(5, 4, 3, 2)).astype("float32")
BATCH = (0, 2, 3)


def standardized(x, axes):
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + 1e-5)


def assert_close(got, expected):
    assert_same(got, expected, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize(
    ("make", "state", "expected"),
    [
        (lambda: nn.BatchNorm2D(4), "weight bias _mean _variance", standardized(X, BATCH)),
        (
            lambda: nn.BatchNorm2D(2, weight_attr=False, bias_attr=False, data_format="NHWC"),
            "_mean _variance",
            standardized(X, (0, 1, 2)),
        ),
        (
            lambda: nn.BatchNorm(4, act="relu"),
            "weight bias _mean _variance",
            standardized(X, BATCH).clip(0),
        ),
        (lambda: nn.LayerNorm([3, 2]), "weight bias", standardized(X, (2, 3))),
        (lambda: nn.LayerNorm(2, bias=False), "weight", standardized(X, 3)),
        (lambda: nn.LayerNorm(2, elementwise_affine=False), "", standardized(X, 3)),
        (lambda: nn.GroupNorm(1, 4, weight_attr=False), "bias", standardized(X, (1, 2, 3))),
        (lambda: nn.GroupNorm(4, 4, affine=False), "", standardized(X, (2, 3))),
        (lambda: nn.InstanceNorm2D(4), "scale bias", standardized(X, (2, 3))),
        (lambda: nn.InstanceNorm2D(2, data_format="NHWC"), "scale bias", standardized(X, (1, 2))),
        (lambda: nn.LocalResponseNorm(1, 2.0, 1.0, 3.0), "", X / (3 + 2 * X**2)),
    ],
)
def test_a_new_layer(make, state, expected):
    layer = make()
    assert list(layer.state_dict()) == state.split()
    assert_close(layer(paddle.to_tensor(X)), expected)


def test_statistics_move_in_training_only():
    layer, x = nn.BatchNorm2D(4), leaf(X, "float32")
    (layer(x) + layer(x)).sum().backward()
    mean, variance = 0.19 * X.mean(BATCH), 0.81 + 0.19 * X.var(BATCH)
    layer(x[:0])
    layer.eval()
    y = layer(x)
    assert_close(y, (X - mean[:, None, None]) / np.sqrt(variance[:, None, None] + 1e-5))
    assert_close(layer._mean, mean)
    assert_close(layer._variance, variance)
    assert layer._mean.stop_gradient
    assert_close(layer.bias.grad, np.full(4, 60))


def test_statistics_move_in_a_program_but_not_in_its_test_clone():
    with static_graph() as executor:
        layer = nn.BatchNorm2D(4)
        y = layer(paddle.static.data("x", [None, 4, 3, 2], "float32"))
        test = paddle.static.default_main_program().clone(for_test=True)
        executor.run(paddle.static.default_startup_program())
        (trained,) = executor.run(feed={"x": X}, fetch_list=[y])
        tested = [executor.run(test, feed={"x": X}, fetch_list=[y])[0] for _ in range(2)]
    mean, variance = 0.1 * X.mean(BATCH, keepdims=True), 0.9 + 0.1 * X.var(BATCH, keepdims=True)
    assert_close(trained, standardized(X, BATCH))
    for result in tested:
        assert_close(result, (X - mean) / np.sqrt(variance + 1e-5))


def test_conversion_to_sync_batch_norm_shares_the_state():
    model = nn.Sequential(nn.Sequential(nn.BatchNorm2D(4, momentum=0.5)), nn.MaxPool2D(1))
    before = dict(model.named_parameters())
    model = nn.SyncBatchNorm.convert_sync_batchnorm(model)
    assert type(model[0][0]) is nn.SyncBatchNorm
    assert [(k, id(v)) for k, v in model.named_parameters()] == [
        (k, id(v)) for k, v in before.items()
    ]
    assert_close(model(paddle.to_tensor(X)), standardized(X, BATCH))
    assert_close(before["0.0._mean"], 0.5 * X.mean(BATCH))


def test_one_value_per_channel_gives_the_bias():
    assert_same(nn.BatchNorm1D(2)(leaf([[3, 4]], "float32")), np.zeros((1, 2)))


def test_instance_norm_on_given_statistics():
    y = F.instance_norm(leaf([[[1, 5]]]), leaf([1]), leaf([4]), use_input_stats=False, eps=0)
    assert_same(y, [[[0, 2]]])


@pytest.mark.parametrize(
    "function",
    [
        lambda x: F.layer_norm(x, 2),
        lambda x: F.group_norm(x, 2),
        lambda x: F.rms_norm(x, 2)[0],
        lambda x: nn.BatchNorm2D(4)(x),
        F.normalize,
    ],
)
def test_half_precision_does_not_overflow(function):
    x = paddle.to_tensor((300 * X).astype("float16"))
    y = function(x)
    assert y.dtype == paddle.float16
    assert_same(y, function(x.astype("float32")), rtol=2e-3, atol=2e-3)


def test_normalize_at_zero():
    x = leaf([[0, 0]])
    assert_same(paddle.grad(F.normalize(x, epsilon=0.5), x)[0], [[2, 2]])


def test_spectral_norm_has_the_gradient_of_the_largest_singular_value():
    weight = X[0, :, :, 0].astype("float64")
    u, s, vt = np.linalg.svd(weight)
    x = leaf(weight)
    y = nn.SpectralNorm([4, 3], power_iters=100)(x)
    assert_close(y, weight / s[0])
    expected = 1 / s[0] - weight.sum() / s[0] ** 2 * np.outer(u[:, 0], vt[0])
    assert_close(paddle.grad(y, x)[0], expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: nn.BatchNorm2D(1)(x), "must have 4 elements"),
        (lambda x: nn.BatchNorm1D(4)(x), "2-D or 3-D"),
        (lambda x: nn.BatchNorm3D(4, data_format="CHW"), "data_format"),
        (lambda x: nn.BatchNorm(4, act="rleu"), "activation"),
        (lambda x: nn.InstanceNorm3D(4)(x), "5-D"),
        (lambda x: nn.InstanceNorm1D(4)(x), "3-D"),
        (lambda x: nn.LayerNorm(3)(x), "must end with"),
        (lambda x: nn.GroupNorm(3, 4)(x), "divisor of 4"),
        (lambda x: nn.SpectralNorm([4, 3])(x), "needs a weight of shape"),
        (lambda x: F.instance_norm(x, use_input_stats=False), "needs running_mean"),
        (lambda x: F.normalize(x, axis=4), "axis"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call(paddle.to_tensor(X))
