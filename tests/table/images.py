"""Padding, resizing, warping and rearranging."""

import itertools

import numpy as np

from table.activations import record
from table.convolution import records

SEQUENCES, IMAGES, VOLUMES = ("n", 2, 5), ("n", 2, 4, 5), ("n", 2, 3, 2, 3)
MODES = "constant", "reflect", "replicate", "circular"
RESIZES = [
    {"size": [7, 3]},
    {"size": [1, 9]},
    {"scale_factor": 2},
    {"scale_factor": [1.7, 0.7]},
    {"scale_factor": [1.7, 0.7], "recompute_scale_factor": True},
    {"size": [3, 7], "data_format": "NHWC"},
]
SAMPLINGS = [
    {"mode": mode, "padding_mode": padding, "align_corners": corners}
    for mode, padding, corners in itertools.product(
        ("bilinear", "nearest"), ("zeros", "border", "reflection"), (True, False)
    )
]
TIES = np.array([-1.25, -0.75, -0.25, 0.25, 0.75, 1.25, 3.5, -4.5]).reshape(1, 1, 4, 2)

CASES = [
    *records("pad", [SEQUENCES], *({"pad": [2, 1], "mode": mode} for mode in MODES)),
    *records("pad", [VOLUMES], *({"pad": [2, 1, 0, 1, 1, 0], "mode": mode} for mode in MODES)),
    *records(
        "pad",
        [IMAGES],
        *({"pad": [1, 3, 1, 0], "mode": mode, "data_format": "NHWC"} for mode in MODES),
        {"pad": [1, 2], "value": 0.5},
        {"pad": [1, -2, -1, 1]},
        {"pad": [7, 0, 0, 9], "mode": "circular"},
        {"pad": [0, 0, 1, 0, 0, 2, 1, 1]},
        {"pad": [0, 1, 1, 0, 0, 2, 0, 0], "pad_from_left_axis": False},
    ),
    *records("zeropad2d", [IMAGES], {"padding": [1, 0, 2, 1]}),
    *records(
        "interpolate",
        [IMAGES],
        *({"mode": mode, **how} for mode in ("nearest", "bilinear", "bicubic") for how in RESIZES),
        *(
            {"mode": mode, "align_corners": True, **how}
            for mode in ("bilinear", "bicubic")
            for how in RESIZES[:4]
        ),
        *({"mode": "bilinear", "align_mode": 1, **how} for how in RESIZES[:4]),
        *(
            {"mode": mode, "antialias": True, **how}
            for mode in ("bilinear", "bicubic")
            for how in (
                {"size": [3, 2]},
                {"scale_factor": [1.7, 0.5]},
                {"size": [3, 2], "align_corners": True},
                {"size": [1, 3]},
            )
        ),
        {"mode": "area", "size": [3, 2]},
        {"mode": "area", "scale_factor": 0.5},
    ),
    *records(
        "interpolate",
        [SEQUENCES],
        *({"mode": mode, "size": [8]} for mode in ("nearest", "linear", "area")),
    ),
    *records(
        "interpolate", [SEQUENCES], {"mode": "linear", "scale_factor": 1.5, "data_format": "NWC"}
    ),
    *records(
        "interpolate",
        [VOLUMES],
        {"scale_factor": 1.5},
        {"mode": "trilinear", "size": [2, 5, 4]},
        {"mode": "trilinear", "size": [2, 5, 4], "align_corners": True, "data_format": "NDHWC"},
    ),
    *records("upsample", [IMAGES], {"mode": "bilinear", "scale_factor": 2}),
    *records("grid_sample", [IMAGES, ("n", 2, 3, 2)], *SAMPLINGS),
    *records(
        "grid_sample",
        [VOLUMES, ("n", 2, 1, 2, 3)],
        {},
        {"padding_mode": "reflection", "align_corners": False},
    ),
    *(record("grid_sample", [(1, 2, 5, 5), TIES], kwargs, label="ties") for kwargs in SAMPLINGS),
    *records(
        "affine_grid",
        [(2, 2, 3)],
        {"out_shape": [2, 1, 3, 4]},
        {"out_shape": [2, 1, 1, 4], "align_corners": False},
    ),
    *records("affine_grid", [(2, 3, 4)], {"out_shape": [2, 1, 2, 3, 4]}),
    *records(
        "unfold",
        [IMAGES],
        {"kernel_sizes": 2},
        {"kernel_sizes": [3, 2], "strides": [2, 1], "paddings": [1, 0], "dilations": [1, 2]},
        {"kernel_sizes": 3, "paddings": [1, 0, 2, 1]},
    ),
    *records(
        "fold",
        [("n", 8, 6)],
        {"output_sizes": [3, 4], "kernel_sizes": 2},
        {
            "output_sizes": [3, 5],
            "kernel_sizes": 2,
            "strides": 2,
            "paddings": [1, 1],
            "dilations": [2, 2],
        },
    ),
    *records("pixel_shuffle", [("n", 8, 2, 4)], {"upscale_factor": 2}),
    *records("pixel_shuffle", [("n", 2, 3, 8)], {"upscale_factor": 2, "data_format": "NHWC"}),
    *records(
        "pixel_unshuffle",
        [("n", 2, 4, 2)],
        {"downscale_factor": 2},
        {"downscale_factor": 2, "data_format": "NHWC"},
    ),
    *records(
        "channel_shuffle", [("n", 6, 2, 6)], {"groups": 2}, {"groups": 3, "data_format": "NHWC"}
    ),
    *records(
        "temporal_shift",
        [("n", 5, 2, 4)],
        {"seg_num": 3, "shift_ratio": 0.3},
        {"seg_num": 3, "data_format": "NHWC"},
    ),
]
