import numpy as np

import paddle
from table import Case

ROWS = ("n", 4)


def made(name, reference, *args, **kwargs):
    """A function of numbers alone."""
    label = ",".join(map(str, args)).replace(" ", "")

    def call():
        return getattr(paddle, name)(*args, **kwargs)

    return Case(name, [], lambda: reference, kwargs, call, order=0, label=label)


def sized(name, reference, call):
    """A function of the batch size, which in a Program is a tensor."""
    return Case(
        name,
        [ROWS],
        lambda x: reference(len(x)),
        call=lambda x: call(paddle.shape(x)[0]),
        order=0,
        label="sized",
    )


CASES = [
    made("arange", np.arange(9, 2, -3), 9, 2, -3),
    made("arange", np.arange(0, 1, 0.3), 0, 1, 0.3, dtype="float64"),
    made("range", np.float32([1, 3, 5]), 1, 5, 2),
    made("logspace", np.logspace(0, 3, 5, base=2), 0, 3, 5, 2, dtype="float64"),
    made("tril_indices", np.stack(np.tril_indices(3, -1, 4)), 3, 4, -1),
    made("triu_indices", np.stack(np.triu_indices(3)), 3),
    sized("arange", np.arange, paddle.arange),
    sized("arange", lambda n: np.arange(0, n, 0.4), lambda n: paddle.arange(0, n, 0.4, "float64")),
    sized(
        "linspace", lambda n: np.linspace(1, 2, n), lambda n: paddle.linspace(1, 2, n, "float64")
    ),
    sized("eye", lambda n: np.eye(n, 2, dtype="float32"), lambda n: paddle.eye(n, 2)),
    sized("zeros", lambda n: np.zeros((n, 2), "float32"), lambda n: paddle.zeros([n, 2])),
    sized("ones", lambda n: np.ones((n, 2), "float32"), lambda n: paddle.ones(n, 2)),
    sized("full", lambda n: np.full(2, n), lambda n: paddle.full([2], n, "int64")),
    Case("zeros_like", [ROWS], np.zeros_like, order=0, zero_dim=True),
    Case("ones_like", [ROWS], np.ones_like, order=0, zero_dim=True),
    Case("full_like", [ROWS], lambda x: np.full_like(x, 2), {"fill_value": 2}, order=0),
    Case("tril", [("n", 2, 3)], lambda x: np.tril(x, 1), {"diagonal": 1}),
    Case("triu", [ROWS], np.triu),
    Case("diag", [ROWS], lambda x: np.diag(x, -1), {"offset": -1}),
    Case(
        "diag",
        [("n",)],
        lambda x: np.diag(x - 7, 1) + 7,
        {"offset": 1, "padding_value": 7},
    ),
    Case("diagflat", [("n", 2)], lambda x: np.diagflat(x, -1), {"offset": -1}, zero_dim=True),
    Case(
        "diag_embed",
        [ROWS],
        lambda x: np.einsum("ni,ij->jni", x, np.eye(4)),
        {"dim1": 2, "dim2": 0},
    ),
    Case("vander", [("n",)], lambda x: np.vander(x, 4), {"n": 4}),
    Case("meshgrid", [("n",), (2,), (4,)], np.meshgrid, {"indexing": "xy"}, zero_dim=True),
]
