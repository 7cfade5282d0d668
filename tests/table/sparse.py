"""Sparse tensors. Each record stores its input at a fixed pattern, and makes the result dense."""

import numpy as np

import paddle
from table import Case

S, F = paddle.sparse, paddle.sparse.nn.functional
FORMATS = ("coo", "csr")


def mask(shape, seed=0):
    return np.random.default_rng(seed).random(shape) < 0.55


def stored(x, layout="coo", seed=0, dense_axes=0):
    pattern = mask(x.shape[: x.ndim - dense_axes], seed)
    x = x * paddle.to_tensor(pattern.reshape(*pattern.shape, *[1] * dense_axes)).astype(x.dtype)
    return x.to_sparse_csr() if layout == "csr" else x.to_sparse_coo(x.ndim - dense_axes)


def case(name, inputs, reference, *args, sparse=(0,), layout="coo", dense_axes=0, **kwargs):
    """The inputs at `sparse` are stored. `reference` gets them with zeros in the other places."""

    def call(*xs):
        xs = [stored(x, layout, i, dense_axes) if i in sparse else x for i, x in enumerate(xs)]
        return record.function()(*xs, *args, **kwargs).to_dense()

    def masked(*arrays):
        kept = [mask(a.shape[: a.ndim - dense_axes], i) for i, a in enumerate(arrays)]
        kept = [m.reshape(*m.shape, *[1] * dense_axes) for m in kept]
        return reference(*[a * kept[i] if i in sparse else a for i, a in enumerate(arrays)])

    label = "-".join(map(str, [layout, dense_axes, *sparse, *args])).replace(" ", "")
    record = Case(f"sparse.{name}", inputs, masked, kwargs, call, label=label)
    return record


def softmax(x, axis=-1, kept=None):
    weights = np.exp(x) * (x != 0 if kept is None else kept)
    return weights / np.maximum(weights.sum(axis, keepdims=True), 1e-300)


def attention(q, k, v, pattern):
    return softmax(q @ k.swapaxes(2, 3) / q.shape[3] ** 0.5, kept=pattern[None] != 0) @ v


def windows(x, size, stride=1, padding=0, dilation=1):
    """[batch, *positions, channels, *size]."""
    axes = tuple(range(1, x.ndim - 1))
    x = np.pad(x, [(0, 0), *[(padding, padding)] * len(axes), (0, 0)])
    view = np.lib.stride_tricks.sliding_window_view(x, [dilation * (k - 1) + 1 for k in size], axes)
    steps = [slice(None, None, n) for n in (1, *[stride] * len(axes), 1, *[dilation] * len(axes))]
    return view[tuple(steps)]


def conv(x, weight, bias, **options):
    seen = windows(x, weight.shape[:-2], **options)
    patches = seen.reshape(*seen.shape[: x.ndim - 1], -1)
    out = patches @ np.moveaxis(weight, -2, 0).reshape(-1, len(bias)) + bias
    return out * patches.any(-1, keepdims=True)


def submanifold(x, weight, bias, dilation=1):
    return conv(x, weight, bias, padding=dilation, dilation=dilation) * x.any(-1, keepdims=True)


def max_pool(x):
    seen = windows(x, (2, 2, 2), 2, 1)
    largest = np.where(seen == 0, -np.inf, seen).max((-3, -2, -1))
    return np.where(np.isinf(largest), 0, largest)


UNARY = {
    "abs": np.abs,
    "asin": np.arcsin,
    "asinh": np.arcsinh,
    "atan": np.arctan,
    "atanh": np.arctanh,
    "deg2rad": np.deg2rad,
    "expm1": np.expm1,
    "log1p": np.log1p,
    "neg": np.negative,
    "rad2deg": np.rad2deg,
    "sin": np.sin,
    "sinh": np.sinh,
    "square": np.square,
    "tan": np.tan,
    "tanh": np.tanh,
    "nn.functional.relu": lambda x: x.clip(0),
    "nn.functional.relu6": lambda x: x.clip(0, 6),
    "nn.functional.leaky_relu": lambda x: np.where(x > 0, x, 0.01 * x),
}
M, B = (3, 4), (2, 3, 4)
IMAGE, VOLUME = [(2, 4, 5, 2), (3, 3, 2, 3), (3,)], [(1, 3, 4, 3, 2), (3, 3, 3, 2, 2), (2,)]
INDICES = np.array([[1, 0, 1], [2, 1, 2]])

CASES = [
    *[case(name, [(M, "unit")], function) for name, function in UNARY.items()],
    case("sqrt", [(M, "positive")], np.sqrt, layout="csr"),
    case("pow", [M], lambda x: x**3, 3),
    case("cast", [M], lambda x: x, "int32", "float64"),
    case("coalesce", [M], lambda x: x),
    case("divide", [M], lambda x: x / 4, 4),
    case("multiply", [M], lambda x: x * 4, 4),
    case("sum", [B], lambda x: x.sum((0, 2)), [0, 2]),
    case("sum", [B], lambda x: x.sum((0, 2), keepdims=True), [0, 2], dense_axes=1, keepdim=True),
    case("sum", [B], lambda x: x.sum().reshape(1)),
    case("sum", [M], lambda x: x.sum(1, keepdims=True), -1, layout="csr"),
    case(
        "transpose", [(2, 3, 2, 4)], lambda x: x.transpose(1, 0, 3, 2), [1, 0, 3, 2], dense_axes=2
    ),
    case("slice", [B], lambda x: x[:, :2, 1:], [1, 2], [0, 1], [2, 9], dense_axes=1),
    case("nn.functional.softmax", [B], lambda x: softmax(x, 0), 0, dense_axes=1),
    case("nn.functional.softmax", [B], softmax, dense_axes=1),
    case("nn.functional.attention", [*[(1, 2, 3, 2)] * 3, (2, 3, 3)], attention, sparse=(3,)),
    case("nn.functional.conv2d", IMAGE, conv, dense_axes=1),
    case(
        "nn.functional.conv3d",
        VOLUME,
        lambda *xs: conv(*xs, stride=2, padding=2, dilation=2),
        *(2, 2, 2),
        dense_axes=1,
    ),
    case(
        "nn.functional.subm_conv2d", IMAGE, lambda *xs: submanifold(*xs, 2), 1, 0, 2, dense_axes=1
    ),
    case("nn.functional.subm_conv3d", VOLUME, submanifold, dense_axes=1),
    case("nn.functional.max_pool3d", VOLUME[:1], max_pool, 2, 2, 1, dense_axes=1),
    Case(
        "sparse.isnan",
        [np.array([0, np.nan, 1])],
        np.isnan,
        call=lambda x: S.isnan(x.to_sparse_coo(1)).to_dense(),
        order=0,
    ),
    Case(
        "sparse.divide",
        [M, M],
        np.divide,
        call=lambda x, y: S.divide(x.to_sparse_csr(), y.to_sparse_csr()).to_dense(),
    ),
    Case(
        "sparse.sparse_coo_tensor",
        [INDICES, (3,)],
        lambda _, v: np.array([[0, v[1], 0], [0, 0, v[0] + v[2]]]),
        call=lambda at, v: S.sparse_coo_tensor(at, v, [2, 3], stop_gradient=False).to_dense(),
    ),
    Case(
        "sparse.sparse_csr_tensor",
        [np.array([0, 1, 3]), np.array([1, 0, 2]), (3,)],
        lambda _, __, v: np.array([[0, v[0], 0], [v[1], 0, v[2]]]),
        call=lambda *parts: S.sparse_csr_tensor(*parts, [2, 3], stop_gradient=False).to_dense(),
    ),
]
for layout in FORMATS:
    both = {"sparse": (0, 1), "layout": layout}
    CASES += [
        case("add", [B, B], np.add, **both),
        case("subtract", [M, M], np.subtract, **both),
        case("multiply", [M, M], np.multiply, **both),
        case("matmul", [B, (2, 4, 3)], np.matmul, **both),
        case("matmul", [B, (2, 4, 3)], np.matmul, layout=layout),
        case("mv", [M, (4,)], np.matmul, layout=layout),
        case("addmm", [(3, 2), M, (4, 2)], lambda b, x, y: b + x @ y, sparse=(1,), layout=layout),
        case(
            "addmm",
            [(3, 2), M, (4, 2)],
            lambda b, x, y: 2 * b + 3 * x @ y,
            *(2, 3),
            sparse=(0, 1, 2),
            layout=layout,
        ),
        case(
            "masked_matmul",
            [B, (2, 4, 3), (2, 3, 3)],
            lambda x, y, m: x @ y * (m != 0),
            sparse=(2,),
            layout=layout,
        ),
        case("mask_as", [M, M], lambda x, m: x * (m != 0), sparse=(1,), layout=layout),
        case("transpose", [B], lambda x: x.transpose(2, 0, 1), [2, 0, 1], layout=layout),
        case("reshape", [B], lambda x: x.reshape(2, -1), [0, -1], layout=layout),
        case("slice", [B], lambda x: x[1:, :, -3:-1], [0, 2], [1, -3], [5, -1], layout=layout),
        case("nn.functional.softmax", [B], softmax, layout=layout),
    ]
