import numpy as np
from paddle.vision import ops

import paddle
from paddle import distribution as D
from table import Case

BOXES, COUNTS = np.array([[0.3, 0.6, 3.2, 2.9], [1.0, 0.0, 4.0, 4.0]]), np.array([1, 1], "int32")
POSITIVE = (("n", 2), "positive")

CASES = [
    *(
        Case(
            f"vision.ops.{name}",
            [(2, 4, 4, 5), BOXES, COUNTS],
            kwargs={"output_size": 2},
            empty=False,
        )
        for name in ("roi_align", "roi_pool", "psroi_pool")
    ),
    Case(
        "vision.ops.deform_conv2d", [("n", 2, 3, 4), (("n", 8, 2, 3), "probability"), (3, 2, 2, 2)]
    ),
    Case(
        "vision.ops.box_coder",
        [BOXES, (2, 4), ("n", 2, 4)],
        kwargs={"code_type": "decode_center_size"},
    ),
    Case(
        "vision.ops.yolo_box",
        [(2, 7, "n", 2)],
        call=lambda x: ops.yolo_box(x, paddle.full([2, 2], 50), [4, 5], 2, 0.5, 8),
    ),
    *(
        Case(
            f"distribution.{kind.__name__}",
            [POSITIVE, POSITIVE],
            call=lambda a, b, kind=kind: [
                kind(a, b).log_prob(a / 3),
                kind(a, b).entropy(),
                D.kl_divergence(kind(a, b), kind(2 * a + b, a)),
            ],
        )
        for kind in (D.Normal, D.Laplace, D.Gamma, D.Beta)
    ),
]
