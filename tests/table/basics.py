import numpy as np
import scipy.special

import paddle
from table import Case

ROWS = ("n", 4)
POSITIVE = (ROWS, "positive")

CASES = [
    *(
        Case(name, [ROWS], getattr(np, name), zero_dim=True)
        for name in ["abs", "exp", "square", "sin", "cos", "tanh"]
    ),
    *(Case(name, [POSITIVE], getattr(np, name), zero_dim=True) for name in ("log", "sqrt")),
    *(
        Case(name, [ROWS, (4,)], getattr(np, name), zero_dim=True)
        for name in ["add", "subtract", "multiply", "divide", "maximum", "minimum"]
    ),
    Case("pow", [POSITIVE, (4,)], np.power, zero_dim=True),
    Case("scale", [ROWS], lambda x: 3 * x + 1, {"scale": 3.0, "bias": 1.0}, zero_dim=True),
    Case("clip", [ROWS], lambda x: np.clip(x, -0.5, 1), {"min": -0.5, "max": 1}, zero_dim=True),
    Case("sum", [ROWS], np.sum, zero_dim=True),
    Case("sum", [ROWS], lambda x: x.sum(0, keepdims=True), {"axis": 0, "keepdim": True}),
    Case("mean", [ROWS], np.mean, zero_dim=True, empty=False),
    Case("prod", [ROWS], lambda x: x.prod(0), {"axis": 0}),
    Case("max", [ROWS], lambda x: x.max(-1), {"axis": -1}),
    Case("argmax", [ROWS], lambda x: x.argmax(1), {"axis": 1}, order=0),
    Case("logsumexp", [ROWS], lambda x: scipy.special.logsumexp(x, 1), {"axis": 1}),
    Case("reshape", [ROWS], lambda x: x.reshape(-1, 2), {"shape": [-1, 2]}),
    Case("flatten", [("n", 2, 3)], np.ravel, zero_dim=True),
    Case("transpose", [("n", 2, 4)], lambda x: x.transpose(2, 0, 1), {"perm": [2, 0, 1]}),
    Case("unsqueeze", [ROWS], lambda x: x[None], {"axis": 0}, zero_dim=True),
    Case("expand", [("n", 1)], lambda x: np.tile(x, (2, 1, 3)), {"shape": [2, -1, 3]}),
    Case(
        "concat", [ROWS, (2, 4)], lambda *xs: np.concatenate(xs), call=lambda *xs: paddle.concat(xs)
    ),
    Case(
        "stack",
        [ROWS, ROWS],
        lambda *xs: np.stack(xs, -1),
        call=lambda *xs: paddle.stack(xs, -1),
        zero_dim=True,
    ),
    Case(
        "masked_select",
        [ROWS],
        lambda x: x[x > 0],
        call=lambda x: x.masked_select(x > 0),
        zero_dim=True,
    ),
    Case("matmul", [("n", 2, 3), (3, 4)], np.matmul),
    Case("matmul", [(3,), ("n", 4, 3)], lambda x, y: y @ x, {"transpose_y": True}),
]
