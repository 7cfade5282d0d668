"""Losses."""

import numpy as np

import paddle
from table.activations import record

ROWS, SCORES = ("n", 4), (3, 4)
CLASSES, SIGNS = np.array([1, 3, 0]), np.array([1.0, -1.0, 1.0])
WEIGHT = np.array([0.5, 1.0, 2.0, 1.5])
SOFT = np.array([[0.1, 0.2, 0.3, 0.4], [1, 0, 0, 0], [0, 0.5, 0.5, 0]])
BITS = (SOFT > 0.25) * 1.0
MAP = np.array([[0, 3], [2, 2], [1, 3]])
TEXTS = np.array([[1, 1, 2], [3, 2, 0], [2, 0, 0]], "int32")
STEPS, LENGTHS = np.array([5, 3, 4]), np.array([3, 2, 1])


def losses(name, inputs, *options, label="", **rest):
    """Unreduced, with the default reduction, and with each of `options`."""
    every = [{"reduction": "none"}, {}, *options]
    return [
        record(name, inputs, kwargs, label=label, empty=bool(kwargs == every[0]), **rest)
        for kwargs in every
    ]


def with_keyword(name, inputs, keyword, **kwargs):
    """The last input goes by name."""

    def call(*xs):
        return getattr(paddle.nn.functional, name)(*xs[:-1], **{keyword: xs[-1]}, **kwargs)

    return record(name, inputs, kwargs, call=call, label=keyword, empty=False)


def adaptive(x, label, head, bias, *tails):
    return paddle.nn.functional.adaptive_log_softmax_with_loss(
        x, label, head, [tails[:2], tails[2:]], [1, 3, 4], bias
    )


SUM = {"reduction": "sum"}
CTC = [(5, 3, 4), TEXTS, STEPS, LENGTHS]
RNNT = [(3, 5, 4, 4), TEXTS, STEPS.astype("int32"), LENGTHS.astype("int32")]

CASES = [
    *losses("cross_entropy", [SCORES, CLASSES], SUM, {"ignore_index": 3}, {"label_smoothing": 0.2}),
    *losses(
        "cross_entropy", [SCORES, CLASSES[:, None], WEIGHT], {"ignore_index": 3}, label="weight"
    ),
    *losses("cross_entropy", [(3, 2, 4), MAP], label="sequences"),
    record("cross_entropy", [(3, 4, 2), MAP], {"axis": 1}),
    record("cross_entropy", [(3, 4, 2), MAP[:, None], WEIGHT], {"axis": 1, "reduction": "none"}),
    record("cross_entropy", [(SCORES, "probability"), CLASSES], {"use_softmax": False}),
    record("cross_entropy", [SCORES, SOFT], {"soft_label": True, "reduction": "none"}),
    record("cross_entropy", [SCORES, SOFT], {"soft_label": True, "label_smoothing": 0.1}),
    record("cross_entropy", [SCORES, SOFT, WEIGHT], {"soft_label": True}),
    record("softmax_with_cross_entropy", [SCORES, CLASSES[:, None]], {"ignore_index": 3}),
    record("softmax_with_cross_entropy", [SCORES, SOFT], {"soft_label": True}),
    *losses("nll_loss", [SCORES, CLASSES], SUM, {"ignore_index": 3}),
    *losses("nll_loss", [(3, 4, 2), MAP, WEIGHT], label="weight"),
    record("square_error_cost", [ROWS, ROWS], zero_dim=True),
    *losses("mse_loss", [ROWS, ROWS], SUM, zero_dim=True),
    *losses("l1_loss", [ROWS, (4,)], SUM, zero_dim=True),
    *losses("smooth_l1_loss", [ROWS, ROWS], {"delta": 0.5}, {"delta": 0.5, "is_huber": False}),
    *losses("binary_cross_entropy", [(SCORES, "probability"), SOFT], SUM),
    record("binary_cross_entropy", [(SCORES, "probability"), SOFT, WEIGHT], label="weight"),
    *losses("binary_cross_entropy_with_logits", [SCORES, SOFT], SUM),
    record("binary_cross_entropy_with_logits", [SCORES, SOFT, WEIGHT], label="weight"),
    with_keyword("binary_cross_entropy_with_logits", [SCORES, BITS, WEIGHT], "pos_weight"),
    *losses("sigmoid_focal_loss", [SCORES, BITS], {"alpha": 0.4, "gamma": 1.5}),
    record("sigmoid_focal_loss", [SCORES, BITS, np.array([3.0])], label="normalizer"),
    record("log_loss", [((3, 1), "probability"), BITS[:, :1]], {"epsilon": 0.01}),
    *losses("kl_div", [SCORES, SOFT], {"reduction": "batchmean"}, {"log_target": True}),
    *losses("soft_margin_loss", [(3,), SIGNS], SUM),
    *losses("multi_label_soft_margin_loss", [SCORES, BITS, WEIGHT], SUM),
    *losses(
        "poisson_nll_loss", [(SCORES, "positive"), SOFT * 5], {"log_input": False, "full": True}
    ),
    *losses("gaussian_nll_loss", [ROWS, ROWS, (ROWS, "positive")], {"full": True}),
    record("gaussian_nll_loss", [SCORES, SCORES, ((3,), "positive")], label="by row"),
    record("dice_loss", [((3, 2, 4), "probability"), MAP[..., None]]),
    *losses("margin_ranking_loss", [(3,), (3,), SIGNS], {"margin": 0.8}),
    *losses("hinge_embedding_loss", [SCORES, BITS * 2 - 1], {"margin": 0.5}),
    *losses("cosine_embedding_loss", [SCORES, SCORES, SIGNS], {"margin": -0.9}),
    *losses("triplet_margin_loss", [ROWS] * 3, {"margin": 2.0, "p": 1, "swap": True}),
    *losses("triplet_margin_with_distance_loss", [ROWS] * 3, {"margin": 2.0, "swap": True}),
    *losses("multi_margin_loss", [SCORES, CLASSES], {"p": 2, "margin": 0.5}),
    with_keyword("multi_margin_loss", [SCORES, CLASSES, WEIGHT], "weight"),
    *losses(
        "multi_label_margin_loss", [SCORES, np.array([[3, 0, -1, 1], [-1] * 4, [2, 1, 0, -1]])]
    ),
    record("npair_loss", [SCORES, SCORES, SIGNS], {"l2_reg": 0.1}),
    record(
        "hsigmoid_loss",
        [SCORES, CLASSES[:, None], (4, 4), (4, 1)],
        call=lambda x, y, w, b: paddle.nn.functional.hsigmoid_loss(x, y, 5, w, b),
    ),
    record(
        "hsigmoid_loss",
        [
            SCORES,
            CLASSES[:, None],
            (4, 4),
            np.array([[0, 2], [1, -1], [0, 3]]),
            np.array([[1, 0], [1, -1], [0, 1]]),
        ],
        call=lambda x, y, w, *path: paddle.nn.functional.hsigmoid_loss(x, y, 4, w, None, *path),
        label="own tree",
    ),
    record(
        "adaptive_log_softmax_with_loss",
        [SCORES, np.array([2, 3, 0]), (4, 3), (3,), (4, 2), (2, 2), (4, 1), (1, 1)],
        call=adaptive,
    ),
    *losses("ctc_loss", CTC, SUM),
    record("ctc_loss", [(5, 3, 5), *CTC[1:]], {"blank": 4}),
    record("ctc_loss", [*CTC[:2], np.array([3, 2, 1]), LENGTHS], label="too short"),
    record("ctc_loss", [*CTC[:3], np.array([0, 2, 1])], SUM, label="no label"),
    record(
        "ctc_loss",
        [("n", 3, 4), TEXTS, STEPS.clip(0, 3), LENGTHS - 1],
        label="any time",
        empty=False,
        kwargs=SUM,
    ),
    record("rnnt_loss", RNNT, {"fastemit_lambda": 0.0, "reduction": "none"}),
    record("rnnt_loss", RNNT, {"fastemit_lambda": 0.0}),
]

# Their gradients are on purpose not the derivatives of their values.
BENT = [
    record("ctc_loss", CTC, {"norm_by_times": True}),
    record("rnnt_loss", RNNT, {"fastemit_lambda": 0.5}),
    record("embedding", [MAP, (5, 2)], {"scale_grad_by_freq": True}, label="bent"),
]
