"""Records of what saved models hold and the op table lacks: box selection, samplers, loops."""

import numpy as np
from paddle.nn import functional as F
from paddle.vision import ops
from paddle.vision.ops.selection import multiclass_nms
from table import Case

import paddle

CORNERS, SIDES, CHANCES = (("n", 12, 2), "positive"), (("n", 12, 2), "above_one"), "probability"
ANCHORS = np.random.default_rng(0).uniform(0, 9, (2, 3, 2, 2, 2)).cumsum(3).reshape(2, 3, 2, 4)


def boxes(corners, sides):
    return paddle.concat([corners, corners + sides], -1) * 4


def detections(name, function, **options):
    def call(corners, sides, scores):
        return function(boxes(corners, sides), scores, **options)

    return Case(
        name, [CORNERS, SIDES, (("n", 3, 12), CHANCES)], None, options, call, 0, empty=False
    )


def by_class(corners, scores, **options):
    return multiclass_nms(corners, scores, None, 0.3, 8, 10, **options)


def by_matrix(corners, scores, **options):
    return ops.matrix_nms(corners, scores, 0.3, 0.25, 8, 10, return_index=True, **options)


def proposals(scores, deltas, anchors, **options):
    sizes = paddle.full_like(scores[:, 0, 0, :2], 14)
    given = scores, deltas, sizes, anchors, paddle.ones_like(anchors)
    return ops.generate_proposals(*given, 10, 4, 0.4, return_rois_num=True, **options)


def kept_and_pooled(corners, sides, scores, image):
    """A detector's second stage, on as many boxes as the first keeps."""
    found = boxes(corners, sides)
    kept = found[ops.nms(found, 0.4, scores)]
    counts = paddle.shape(kept)[:1].astype("int32")
    return (
        kept,
        ops.roi_align(image, kept, counts, 2, 0.25),
        ops.roi_pool(image, kept, counts, 2, 0.25),
    )


def by_level(corners, sides):
    levels, order, _ = ops.distribute_fpn_proposals(boxes(corners, sides), 2, 3, 3, 7)
    return *levels, order


def upsampled(x, weight):
    options = {}, {"padding": 1}, {"padding": 1, "output_padding": 1}, {"padding": [1, 0, 0, 1]}
    return [F.conv2d_transpose(x, weight, stride=2, **own) for own in options]


def two_loops(x):
    for step in (paddle.sin, paddle.tanh):
        count = paddle.zeros([], "int64")
        x = paddle.static.nn.while_loop(
            lambda i, y: i < 3, lambda i, y, step=step: [i + 1, step(y) * 1.5], [count, x]
        )[1]
    return x


def branching(x):
    return paddle.static.nn.cond(x.sum() > 0, lambda: x * x, lambda: x.exp())


ROWS = [(("n", 2), "positive"), (("n", 2), "above_one")]
CASES = [
    detections("multiclass_nms", by_class, nms_threshold=0.4),
    detections("multiclass_nms", by_class, normalized=False, background_label=-1),
    detections("multiclass_nms", by_class, nms_threshold=0.7, nms_eta=0.8),
    detections("matrix_nms", by_matrix),
    detections("matrix_nms", by_matrix, use_gaussian=True, normalized=False),
    *(
        Case(
            "generate_proposals",
            [(("n", 2, 2, 3), CHANCES), (("n", 8, 2, 3), "unit"), ANCHORS],
            call=lambda *xs, offset=offset: proposals(*xs, pixel_offset=offset),
            order=0,
            empty=False,
            label=str(offset),
        )
        for offset in (False, True)
    ),
    Case("nms", [*ROWS, (("n",), CHANCES), (1, 2, 5, 5)], call=kept_and_pooled, order=0),
    Case("distribute_fpn_proposals", ROWS, call=by_level, order=0),
    Case("pad", [("n", 2, 3)], call=lambda x: F.pad(x, [1, 0], "reflect", data_format="NCL")),
    Case("while_loop", [("n", 2)], call=two_loops),
    # Paddle's `if` gives an empty result the wrong shape, in its own files too.
    Case("cond", [("n", 2)], call=branching, empty=False),
    Case(
        "interpolate",
        [(1, 1, "n", "n")],
        call=lambda x: [F.interpolate(x, None, scale, "bilinear") for scale in (1.1, 1.4)],
        empty=False,
    ),
    Case("conv2d_transpose", [(1, 2, "n", "n"), (2, 3, 4, 3)], call=upsampled, empty=False),
]

# Each takes a matrix of ones, and gives numbers of this mean and this variance.
SAMPLERS = {
    "bernoulli": (lambda x: paddle.bernoulli(x * 0.3), 0.3, 0.21),
    "binomial": (lambda x: paddle.binomial(x * 10, x * 0.3), 3, 2.1),
    "multinomial": (lambda x: paddle.multinomial(x[:, :2].cumsum(1), 9, True), 2 / 3, 2 / 9),
    "multinomial_once": (lambda x: paddle.multinomial(x.reshape([-1, 2]).cumsum(1)), 2 / 3, 2 / 9),
    "normal": (lambda x: paddle.randn(x.shape) - paddle.randn(x.shape), 0, 2),
    "poisson": (lambda x: paddle.poisson(x * 4), 4, 4),
    "randint": (lambda x: paddle.randint(2, 6, x.shape), 3.5, 1.25),
    "standard_gamma": (lambda x: paddle.standard_gamma(x * 2.5), 2.5, 2.5),
    "uniform": (lambda x: paddle.uniform(x.shape, min=1, max=4), 2.5, 0.75),
}
