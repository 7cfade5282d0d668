"""Pooling."""

import paddle
from table import Case
from table.convolution import records

SEQUENCES, IMAGES, VOLUMES = ("n", 2, 10), ("n", 2, 6, 7), ("n", 1, 4, 5, 4)
WINDOWS = [
    {"kernel_size": 2},
    {"kernel_size": 3, "stride": 2, "padding": 1, "ceil_mode": True},
    {"kernel_size": 3, "stride": 2, "padding": "SAME"},
]


def unpool(rank, shape, output_size=None, **window):
    def call(x):
        pool = getattr(paddle.nn, f"MaxPool{rank}D")(return_mask=True, **window)
        undo = getattr(paddle.nn, f"MaxUnPool{rank}D")(output_size=output_size, **window)
        return undo(*pool(x))

    return Case(f"nn.MaxUnPool{rank}D", [shape], kwargs=window, call=call)


def layer(name, shape, **options):
    def call(x):
        return getattr(paddle.nn, name)(**options)(x)

    return Case(f"nn.{name}", [shape], kwargs=options, call=call, order=1)


CASES = [
    *records("max_pool1d", [SEQUENCES], *WINDOWS),
    *records(
        "max_pool2d",
        [IMAGES],
        *WINDOWS,
        {"kernel_size": [2, 3], "padding": [1, 0, 0, 1]},
        {"kernel_size": 3, "stride": 2, "padding": 1, "return_mask": True},
        {"kernel_size": 7, "stride": 2},
        {"kernel_size": 2, "data_format": "NHWC"},
    ),
    *records("max_pool3d", [VOLUMES], WINDOWS[1], {"kernel_size": 2, "return_mask": True}),
    *records(
        "avg_pool1d", [SEQUENCES], *WINDOWS, *[{**w, "exclusive": False} for w in WINDOWS[1:]]
    ),
    *records(
        "avg_pool2d",
        [IMAGES],
        *WINDOWS,
        {**WINDOWS[1], "exclusive": False},
        {"kernel_size": 3, "stride": 1, "padding": [2, 0, 0, 1], "exclusive": False},
        {"kernel_size": 2, "padding": 1, "divisor_override": 2},
        {"kernel_size": [1, 2], "stride": 3, "data_format": "NHWC"},
    ),
    *records(
        "avg_pool3d", [VOLUMES], WINDOWS[1], {"kernel_size": 1, "stride": 2, "data_format": "NDHWC"}
    ),
    *records("lp_pool1d", [SEQUENCES], {"norm_type": 2, **WINDOWS[1]}),
    *records(
        "lp_pool2d",
        [(IMAGES, "positive")],
        {"norm_type": 1.5, "kernel_size": 2, "data_format": "NHWC"},
        {"norm_type": float("inf"), "kernel_size": 3},
    ),
    *records("adaptive_avg_pool1d", [SEQUENCES], {"output_size": 3}, {"output_size": 13}),
    *records(
        "adaptive_avg_pool2d",
        [IMAGES],
        {"output_size": 1},
        {"output_size": [4, None]},
        {"output_size": [1, 4], "data_format": "NHWC"},
    ),
    *records("adaptive_avg_pool3d", [VOLUMES], {"output_size": 3}),
    *records("adaptive_max_pool1d", [SEQUENCES], {"output_size": 13}),
    *records(
        "adaptive_max_pool2d",
        [IMAGES],
        {"output_size": 1},
        {"output_size": [4, 3], "return_mask": True},
    ),
    *records("adaptive_max_pool3d", [VOLUMES], {"output_size": [3, 2, None], "return_mask": True}),
    *records(
        "fractional_max_pool2d",
        [IMAGES],
        {"output_size": [4, 5], "random_u": 0.3, "return_mask": True},
        {"output_size": 4, "kernel_size": 2, "random_u": 0.8},
    ),
    *records(
        "fractional_max_pool3d",
        [VOLUMES],
        {"output_size": [3, 2, 2], "random_u": 0.6, "return_mask": True},
    ),
    unpool(1, SEQUENCES, kernel_size=2),
    unpool(2, IMAGES, output_size=[6, 7], kernel_size=3, stride=2, padding=1),
    unpool(3, ("n", 1, 4, 2, 4), kernel_size=2),
    layer("AvgPool1D", SEQUENCES, **WINDOWS[1], exclusive=False),
    layer("AvgPool2D", IMAGES, **WINDOWS[1], divisor_override=2),
    layer("AvgPool3D", VOLUMES, **WINDOWS[1], exclusive=False),
    layer("LPPool1D", SEQUENCES, norm_type=2, kernel_size=3),
    layer("LPPool2D", IMAGES, norm_type=4, **WINDOWS[1]),
    layer("AdaptiveAvgPool1D", SEQUENCES, output_size=4),
    layer("AdaptiveAvgPool2D", IMAGES, output_size=1, data_format="NHWC"),
    layer("AdaptiveAvgPool3D", VOLUMES, output_size=2),
    layer("AdaptiveMaxPool1D", SEQUENCES, output_size=4, return_mask=True),
    layer("AdaptiveMaxPool2D", IMAGES, output_size=2),
    layer("AdaptiveMaxPool3D", VOLUMES, output_size=2),
    layer("FractionalMaxPool2D", IMAGES, output_size=3, kernel_size=3, random_u=0.5),
    layer("FractionalMaxPool3D", VOLUMES, output_size=3, random_u=0.1),
]
