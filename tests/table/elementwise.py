import numpy as np
import scipy.special as sp

import paddle
from table import Case

ROWS = ("n", 4)
POSITIVE, UNIT, PROBABILITY = ((ROWS, domain) for domain in ("positive", "unit", "probability"))
INTS, SMALL = np.array([[12, -18, 0], [7, 5, -64]]), np.array([3, 1, 2])
ODD = np.array([-np.inf, -1.5, -0.0, 0.0, 2.0, np.inf, np.nan])

UNARY = {
    ROWS: {
        "asinh": np.arcsinh, "atan": np.arctan, "ceil": np.ceil, "conj": np.conj, "cosh": np.cosh,
        "deg2rad": np.deg2rad, "erf": sp.erf, "expm1": np.expm1, "floor": np.floor,
        "frac": lambda x: np.modf(x)[0], "frexp": lambda x: [np.float64(y) for y in np.frexp(x)],
        "i0": sp.i0, "i0e": sp.i0e, "i1": sp.i1, "i1e": sp.i1e, "neg": np.negative,
        "positive": np.positive, "rad2deg": np.rad2deg, "reciprocal": np.reciprocal,
        "round": np.round, "sigmoid": sp.expit, "sign": np.sign, "sinc": np.sinc, "sinh": np.sinh,
        "stanh": lambda x: 1.7159 * np.tanh(0.67 * x), "trunc": np.trunc, "angle": np.angle,
        "real": np.real, "imag": np.imag, "clone": np.copy, "assign": np.copy,
    },
    POSITIVE: {
        "digamma": sp.digamma, "lgamma": sp.gammaln, "log10": np.log10, "log1p": np.log1p,
        "log2": np.log2, "rsqrt": lambda x: x**-0.5,
    },
    UNIT: {
        "acos": np.arccos, "asin": np.arcsin, "atanh": np.arctanh, "erfinv": sp.erfinv,
        "tan": np.tan,
    },
    PROBABILITY: {"logit": sp.logit},
    (ROWS, "above_one"): {"acosh": np.arccosh},
}  # fmt: skip
BINARY = {
    "atan2": np.arctan2, "copysign": np.copysign, "floor_divide": np.floor_divide, "fmax": np.fmax,
    "fmin": np.fmin, "heaviside": np.heaviside, "hypot": np.hypot, "ldexp": lambda x, y: x * 2**y,
    "logaddexp": np.logaddexp, "remainder": np.remainder, "true_divide": np.divide,
    "complex": lambda x, y: x + 1j * y, "polar": lambda r, t: r * np.exp(1j * t),
}  # fmt: skip
PREDICATES = {
    "equal": np.equal, "not_equal": np.not_equal, "less_than": np.less, "isclose": np.isclose,
    "less_equal": np.less_equal, "greater_than": np.greater, "greater_equal": np.greater_equal,
    "logical_and": np.logical_and, "logical_or": np.logical_or, "logical_xor": np.logical_xor,
}  # fmt: skip
TESTS = ["isfinite", "isinf", "isnan", "isneginf", "isposinf", "isreal", "signbit", "logical_not"]
ON_INTEGERS = {
    "bitwise_and": np.bitwise_and, "bitwise_or": np.bitwise_or, "bitwise_xor": np.bitwise_xor,
    "bitwise_left_shift": np.left_shift, "bitwise_right_shift": np.right_shift, "gcd": np.gcd,
    "lcm": np.lcm,
}  # fmt: skip
HOLOMORPHIC = {
    "acosh": np.arccosh, "asin": np.arcsin, "asinh": np.arcsinh, "atan": np.arctan, "exp": np.exp,
    "log": np.log, "sqrt": np.sqrt, "tanh": np.tanh, "prod": np.prod, "cumprod": np.cumprod,
}  # fmt: skip
NOT_HOLOMORPHIC = {
    "abs": np.abs, "angle": np.angle, "conj": np.conj, "imag": np.imag, "real": np.real,
    "sgn": lambda z: z / abs(z), "as_real": lambda z: np.stack([z.real, z.imag], -1),
    "view_as_real": lambda z: np.stack([z.real, z.imag], -1),
}  # fmt: skip


def of_complex(name, reference):
    return Case(
        name,
        [ROWS, ROWS],
        lambda x, y: reference(x + 1j * y),
        call=lambda x, y: getattr(paddle, name)(paddle.complex(x, y)),
        label="complex",
    )


CASES = [
    *(
        Case(name, [spec], reference, zero_dim=True)
        for spec, references in UNARY.items()
        for name, reference in references.items()
    ),
    *(Case(name, [ROWS, (4,)], reference, zero_dim=True) for name, reference in BINARY.items()),
    *(
        Case(name, [np.tile(ODD, (7, 1)), ODD[:, None]], reference, order=0)
        for name, reference in PREDICATES.items()
    ),
    *(Case(name, [ODD], getattr(np, name), order=0) for name in TESTS),
    *(Case(name, [INTS, SMALL], reference, order=0) for name, reference in ON_INTEGERS.items()),
    *(of_complex(*pair) for pair in (HOLOMORPHIC | NOT_HOLOMORPHIC).items()),
    *(
        Case(name, [("n", 2)], lambda x: x[:, 0] + 1j * x[:, 1])
        for name in ("as_complex", "view_as_complex")
    ),
    *(
        Case(name, [POSITIVE, ((4,), "positive")], getattr(sp, name), zero_dim=True)
        for name in ("gammainc", "gammaincc")
    ),
    Case("polygamma", [POSITIVE], lambda x: sp.polygamma(2, x), {"n": 2}, zero_dim=True),
    Case("multigammaln", [(ROWS, "above_one")], lambda x: sp.multigammaln(x, 3), {"p": 3}),
    Case("add", [ROWS, (4,)], lambda x, y: x + 3 * y, {"alpha": 3}),
    Case("subtract", [ROWS, (4,)], lambda x, y: x - 3 * y, {"alpha": 3}),
    Case("divide", [ROWS, (4,)], lambda x, y: np.trunc(x / y), {"rounding_mode": "trunc"}),
    Case(
        "divide",
        [INTS, -SMALL * 2],
        lambda x, y: np.int64(x / y),
        {"rounding_mode": "trunc"},
        order=0,
    ),
    Case("round", [ROWS], lambda x: np.round(x, 1), {"decimals": 1}),
    Case("logit", [PROBABILITY], lambda x: sp.logit(x.clip(0.3, 0.7)), {"eps": 0.3}),
    Case("lerp", [ROWS, (4,), ROWS], lambda x, y, w: x + w * (y - x), zero_dim=True),
    Case("clip", [ROWS, (4,)], np.maximum, label="tensor"),
    Case("add_n", [ROWS, ROWS], np.add, call=lambda *xs: paddle.add_n(xs), zero_dim=True),
    Case("increment", [(1,)], lambda x: x + 2, call=lambda x: paddle.increment(x.clone(), 2)),
    Case("nan_to_num", [ODD], np.nan_to_num, order=0),
    Case("nextafter", [ROWS, (4,)], np.nextafter, order=0),
    Case("bitwise_not", [INTS], np.invert, order=0),
    Case("allclose", [ROWS, ROWS], np.allclose, order=0, zero_dim=True),
    Case("equal_all", [ROWS, ROWS], np.array_equal, order=0, zero_dim=True),
    Case("softmax", [ROWS], lambda x: sp.softmax(x, 1)),
    Case(
        "where",
        [ROWS, (4,)],
        lambda x, y: np.where(x > 0, x, y),
        call=lambda x, y: paddle.where(x > 0, x, y),
        zero_dim=True,
    ),
]
