"""Activations, and the small functions of `nn.functional`."""

import numpy as np

import paddle
from table import Case

ROWS, IMAGES = ("n", 4), ("n", 4, 2, 2)
IDS = np.array([[0, 3, 3], [1, 4, 0]])


def record(name, inputs=(ROWS,), kwargs=None, **options):
    return Case(f"nn.functional.{name}", list(inputs), kwargs=kwargs or {}, **options)


def elementwise(name, **kwargs):
    """Over a range that reaches beyond the kinks."""

    def call(x):
        return getattr(paddle.nn.functional, name)(x * 5, **kwargs)

    return record(name, [("n", 6)], kwargs, call=call, zero_dim=True)


PLAIN = (
    "celu elu gelu hardshrink hardsigmoid hardswish hardtanh leaky_relu log_sigmoid mish relu "
    "relu6 selu sigmoid silu softplus softshrink softsign swish tanh tanhshrink thresholded_relu"
)

CASES = [
    *map(elementwise, PLAIN.split()),
    elementwise("celu", alpha=0.4),
    elementwise("elu", alpha=0.4),
    elementwise("gelu", approximate=True),
    elementwise("hardshrink", threshold=3.0),
    elementwise("hardsigmoid", slope=0.2, offset=0.4),
    elementwise("hardtanh", min=-2.0, max=3.0),
    elementwise("leaky_relu", negative_slope=0.3),
    elementwise("rrelu", lower=0.1, upper=0.3, training=False),
    elementwise("selu", scale=1.5, alpha=0.7),
    elementwise("softplus", beta=2.0, threshold=4.0),
    elementwise("softshrink", threshold=3.0),
    elementwise("thresholded_relu", threshold=3.0, value=0.5),
    record("softmax", zero_dim=True),
    record("softmax", [IMAGES], {"axis": 1}),
    record("log_softmax", zero_dim=True),
    record("log_softmax", [IMAGES], {"axis": -2}),
    record("glu"),
    record("glu", [IMAGES], {"axis": 1}),
    record("swiglu"),
    record("swiglu", [ROWS, ROWS], label="two"),
    record("maxout", [IMAGES], {"groups": 2}),
    record("maxout", [IMAGES], {"groups": 2, "axis": -1}),
    record("prelu", [IMAGES, (4,)]),
    record("prelu", [IMAGES, (1,)], label="shared"),
    record("prelu", [IMAGES, (2,)], {"data_format": "NHWC"}),
    record("linear", [ROWS, (4, 2), (2,)]),
    record("linear", [IMAGES, (2, 3)], label="batched"),
    record("linear", [(4,), (4, 3), (3,)], label="vector"),
    record("bilinear", [ROWS, ("n", 2), (3, 4, 2), (1, 3)]),
    record("embedding", [IDS, (5, 2)]),
    record("embedding", [IDS, (5, 2)], {"padding_idx": -2}),
    record("embedding", [IDS, (5, 2)], {"scale_grad_by_freq": True}, order=0),
    record("one_hot", [IDS], {"num_classes": 6}, order=0),
    record("one_hot", [IDS], order=0),
    record("sequence_mask", [IDS], order=0),
    record("sequence_mask", [IDS], {"maxlen": 3, "dtype": "float32"}, order=0),
    record(
        "gather_tree", [IDS.reshape(3, 1, 2), np.array([[[0, 1]], [[1, 1]], [[1, 0]]])], order=0
    ),
    record("label_smooth", kwargs={"epsilon": 0.2}),
    record("label_smooth", [ROWS, np.full((1, 4), 0.25)], label="prior"),
    record("dropout", kwargs={"p": 0.3, "training": False, "mode": "downscale_in_infer"}),
    record("cosine_similarity", [ROWS, ROWS]),
    record("cosine_similarity", [IMAGES, (1, 4, 2, 2)], {"axis": -1}),
    record("pairwise_distance", [ROWS, ROWS]),
    record("pairwise_distance", [ROWS, ROWS], {"p": 3.0, "epsilon": 0.1, "keepdim": True}),
    record("scaled_dot_product_attention", [("n", 3, 2, 2), *[("n", 4, 2, 2)] * 2], label="cross"),
    record("scaled_dot_product_attention", [*[("n", 3, 2, 2)] * 3, (2, 3, 3)], {"scale": 2.0}),
    record("scaled_dot_product_attention", [*[(3, 2, 2)] * 3, np.tri(3) > 0], label="bool mask"),
    record(
        "scaled_dot_product_attention",
        [("n", 2, 4, 2), *[("n", 3, 2, 2)] * 2],
        {"is_causal": True},
        label="grouped",
    ),
    record(
        "flash_attention.flash_attention",
        [("n", 3, 2, 2)] * 3,
        call=lambda *qkv: paddle.nn.functional.flash_attention.flash_attention(*qkv, causal=True)[
            0
        ],
    ),
    Case("compat.nn.functional.linear", [ROWS, (2, 4), (2,)]),
    Case("compat.nn.functional.softmax", [IMAGES]),
    Case("compat.nn.functional.softmax", [(2, "n", 3)], label="3-D"),
    Case("compat.nn.functional.pad", [ROWS], kwargs={"pad": [1, 2, 0, 1], "value": 2.0}),
    Case("compat.nn.functional.pad", [ROWS], kwargs={"pad": [1, 2], "mode": "reflect"}),
    Case("compat.nn.functional.unfold", [IMAGES], kwargs={"kernel_size": 2, "padding": (1, 0)}),
    Case("compat.nn.functional.scaled_dot_product_attention", [("n", 2, 3, 2)] * 3),
]
