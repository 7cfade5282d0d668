"""Normalisation."""

import numpy as np

import paddle
from table import Case
from table.convolution import records

IMAGES, PIXELS, CHANNELS = ("n", 4, 2, 3), ("n", 2, 3, 4), (4,)
STATISTICS = [np.linspace(-1, 1, 4), np.linspace(0.5, 2, 4)]


def batch_norm(shape, statistics=False, **options):
    """The running `statistics` have no gradient."""

    def call(x, mean, variance, weight, bias):
        mean, variance = mean.clone(), variance.clone()
        y = paddle.nn.functional.batch_norm(x, mean, variance, weight, bias, **options)
        return (y, mean, variance) if statistics else y

    inputs = [shape, *STATISTICS, CHANNELS, CHANNELS]
    return Case(
        "nn.functional.batch_norm", inputs, kwargs=options, call=call, order=0 if statistics else 3
    )


def affine(name, shape, length, **options):
    def call(x, weight, bias):
        return getattr(paddle.nn.functional, name)(x, weight=weight, bias=bias, **options)

    return Case(f"nn.functional.{name}", [shape, (length,), (length,)], kwargs=options, call=call)


def rms_norm(x, weight):
    scale = (np.mean(x**2, axis=(2, 3), keepdims=True) + 0.1) ** -0.5
    return x * scale * weight, scale.ravel()


def spectral_norm(x):
    layer = paddle.nn.SpectralNorm(x.shape, dim=1, power_iters=2, dtype="float64")
    layer.weight_u.set_value(np.array([1.0, -2.0, 0.5]))
    layer.weight_v.set_value(np.ones(4))
    return layer(x), layer.weight_u


CASES = [
    batch_norm(IMAGES),
    batch_norm(IMAGES, statistics=True, training=True, momentum=0.6),
    batch_norm(IMAGES, training=True, momentum=0.75, epsilon=0.125),
    batch_norm(IMAGES, training=True, use_global_stats=True),
    batch_norm(("n", 4), use_global_stats=False, data_format="NC"),
    batch_norm(PIXELS, training=True, data_format="NHWC"),
    affine("layer_norm", IMAGES, 3, normalized_shape=3),
    affine("layer_norm", IMAGES, 6, normalized_shape=[2, 3], epsilon=1e-3),
    *records("layer_norm", [IMAGES], {"normalized_shape": [4, 2, 3]}),
    affine("group_norm", IMAGES, 4, num_groups=2, epsilon=0.125),
    affine("group_norm", PIXELS, 4, num_groups=2, data_format="NHWC"),
    *records("group_norm", [("n", 4, 3)], {"num_groups": 1, "data_format": "NCL"}),
    affine("instance_norm", IMAGES, 4, eps=0.125),
    *records("instance_norm", [("n", 2, 5)], {}),
    *records(
        "local_response_norm",
        [IMAGES],
        {"size": 3},
        {"size": 2, "alpha": 0.5, "beta": 0.6, "k": 2.0},
        {"size": 4, "alpha": 1.0, "data_format": "NHWC"},
    ),
    *records(
        "normalize",
        [("n", 4, 2)],
        {},
        {"p": 1, "axis": -1},
        {"p": 3},
        {"p": float("inf")},
        {"epsilon": 1.5},
    ),
    Case(
        "nn.functional.rms_norm",
        [IMAGES, (2, 3)],
        rms_norm,
        call=lambda x, weight: paddle.nn.functional.rms_norm(x, [2, 3], weight, 0.1),
    ),
    Case("nn.SpectralNorm", [(2, 3, 2)], call=spectral_norm, order=0, static=False),
]
