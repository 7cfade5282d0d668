"""Convolution and its transpose."""

import paddle
from table import Case

SEQUENCES, IMAGES, VOLUMES = ("n", 4, 7), ("n", 4, 5, 6), ("n", 2, 3, 4, 3)


def records(name, inputs, *options):
    return [Case(f"nn.functional.{name}", inputs, kwargs=kwargs) for kwargs in options]


def layer(name, inputs, **options):
    """A layer from 4 channels to 2, with a fixed weight."""

    def call(x):
        made = getattr(paddle.nn, name)(4, 2, 3, **options)
        made.to(dtype="float64")
        steps = paddle.arange(8 * 3 ** (x.ndim - 2), dtype="float64")
        made.weight.set_value(paddle.sin(steps).reshape(made.weight.shape))
        return made(x)

    return Case(f"nn.{name}", inputs, kwargs=options, call=call, static=False, empty=False)


CASES = [
    *records(
        "conv1d",
        [SEQUENCES, (2, 4, 3), (2,)],
        {},
        {"padding": [2, 0], "dilation": 2},
        {"padding": "same", "stride": 2},
    ),
    *records("conv1d", [("n", 7, 4), (2, 2, 2)], {"groups": 2, "data_format": "NLC"}),
    *records(
        "conv2d",
        [IMAGES, (2, 4, 3, 2), (2,)],
        {},
        {"stride": [2, 1], "padding": [1, 2]},
        {"padding": [0, 1, 2, 0], "dilation": (2, 1)},
        {"padding": [[0, 0], [0, 0], [1, 0], [0, 2]]},
        {"padding": "SAME", "stride": 2},
        {"padding": "SAME", "dilation": 2},
        {"padding": "valid"},
    ),
    *records("conv2d", [IMAGES, (8, 1, 3, 3)], {"groups": 4, "stride": 2}),
    *records(
        "conv2d",
        [("n", 5, 6, 4), (2, 4, 3, 2), (2,)],
        {"padding": [[0, 0], [1, 0], [0, 2], [0, 0]], "data_format": "NHWC"},
    ),
    *records(
        "conv3d", [VOLUMES, (2, 2, 2, 3, 2), (2,)], {}, {"padding": [1, 0, 0, 1, 2, 0], "stride": 2}
    ),
    *records(
        "conv3d",
        [("n", 3, 4, 3, 2), (2, 1, 2, 3, 2)],
        {"groups": 2, "padding": "SAME", "data_format": "NDHWC"},
    ),
    *records(
        "conv1d_transpose",
        [SEQUENCES, (4, 2, 3), (2,)],
        {},
        {"stride": 2, "padding": "SAME"},
        {"stride": 3, "output_size": 23},
        {"stride": 2, "padding": [2, 0], "dilation": 2},
    ),
    *records(
        "conv2d_transpose",
        [("n", 4, 3, 2), (4, 1, 3, 2), (2,)],
        {"groups": 2, "stride": 2, "padding": 1, "output_padding": 1},
        {"groups": 2, "stride": [3, 1], "output_size": [11, 4], "dilation": [1, 2]},
        {"groups": 2, "stride": 2, "padding": "SAME"},
    ),
    *records(
        "conv2d_transpose",
        [("n", 3, 2, 4), (4, 2, 2, 2), (2,)],
        {"stride": 2, "padding": [1, 0, 0, 1], "data_format": "NHWC"},
    ),
    *records(
        "conv3d_transpose",
        [("n", 2, 2, 2, 2), (2, 1, 2, 3, 2), (1,)],
        {"stride": 2, "padding": [0, 1, 0], "output_padding": [1, 0, 1]},
    ),
    layer("Conv1D", [SEQUENCES], padding=2, padding_mode="circular"),
    layer("Conv2D", [IMAGES], padding=1, padding_mode="reflect", stride=2),
    layer("Conv2D", [("n", 3, 3, 4)], padding=1, padding_mode="replicate", data_format="NHWC"),
    layer("Conv3D", [("n", 4, 2, 2, 2)], padding=1, padding_mode="replicate"),
    layer("Conv1DTranspose", [SEQUENCES], stride=2, dilation=2),
    layer("Conv2DTranspose", [("n", 4, 2, 2)], stride=2, output_padding=1),
    layer("Conv3DTranspose", [("n", 4, 2, 2, 2)], padding=1),
]
