import numpy as np
import pytest
from scipy import special

import oarlock._fused.activations  # noqa: F401
from kernels import FLOATS, draw, needs_native, size
from oarlock._backends import native
from oarlock._core.dispatch import REGISTRY
from oarlock._core.tensor import wrap

pytestmark = [needs_native, pytest.mark.parametrize("dtype", FLOATS)]

# The bound in ulps, and the reference. docs/performance.md quotes the bounds.
FUNCTIONS = {
    "exp": (1.5, np.exp),
    "log": (1.5, np.log),
    "expm1": (2, np.expm1),
    "log1p": (2, np.log1p),
    "sin": (2.5, np.sin),
    "cos": (2.5, np.cos),
    "tanh": (3, np.tanh),
    "erf": (4, lambda x: special.erf(x.astype("float64"))),
    "log2": (2.5, np.log2),
    "log10": (2, np.log10),
    "tan": (4.5, np.tan),
    "asin": (4, np.arcsin),
    "acos": (4, np.arccos),
    "atan": (3, np.arctan),
    "sinh": (3, np.sinh),
    "cosh": (3, np.cosh),
    "asinh": (3, np.arcsinh),
    "acosh": (3, np.arccosh),
    "atanh": (3, np.arctanh),
    "ceil": (0, np.ceil),
    "trunc": (0, np.trunc),
    "round": (0, np.rint),
    "sqrt": (0.501, np.sqrt),
    "floor": (0, np.floor),
    "sign": (0, np.sign),
}
SPECIAL = [0.0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 0.5, 2, 3, -2.5]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_error_in_ulps(dtype, name):
    rng, info, (bound, reference) = np.random.default_rng(0), np.finfo(dtype), FUNCTIONS[name]
    everywhere = np.exp(rng.uniform(np.log(info.smallest_subnormal), np.log(info.max), 20000))
    ranges = [rng.uniform(-end, end, 20000) for end in (1, 4, 110, 750, 1e5)]
    near_zeros = np.arange(2000) * np.pi / 2
    x = np.concatenate([SPECIAL, everywhere, -everywhere, near_zeros, *ranges]).astype(dtype)
    got = native.elementwise(name)(x)
    with np.errstate(all="ignore"):
        exact = reference(x.astype(np.longdouble))
        rounded = exact.astype(dtype)
        finite = np.isfinite(rounded)
        error = np.abs(got - exact)[finite] / np.spacing(np.abs(rounded[finite]))
    np.testing.assert_array_equal(got[~finite], rounded[~finite])
    assert error.max() <= bound
    if name != "sign":
        np.testing.assert_array_equal(np.signbit(got[:2]), np.signbit(rounded[:2]))


def test_gelu_and_its_slope(dtype):
    x = np.concatenate([np.linspace(-14, 14, 200_001), [1e-30, -1e-30, 1e30, -1e30]]).astype(dtype)
    wide, eps = x.astype("float64"), np.finfo(dtype).eps
    exact, got = wide * special.ndtr(wide), native.elementwise("gelu")(x)
    assert (np.abs(got - exact) <= 3 * eps * np.abs(wide)).all()
    np.testing.assert_allclose(got[x > -12], exact[x > -12], rtol=0.04)
    slope = special.ndtr(wide) + wide * np.exp(-(wide**2) / 2) / np.sqrt(2 * np.pi)
    assert np.abs(native.elementwise("gelu_grad")(np.ones_like(x), x) - slope).max() <= 3 * eps


def reference_of(name):
    """The composite, or else the NumPy kernel."""
    kernel, composite = REGISTRY[name].kernel, REGISTRY[name].composite
    if composite is not None:
        return lambda *arrays: composite(*map(wrap, arrays))._data
    return kernel


@pytest.mark.parametrize(
    "name", sorted(set(native.lib.LOOPS) - {"copy", *native.LOOPS_WITHOUT_OPS})
)
def test_each_loop_broadcasts_and_agrees_with_numpy(dtype, name):
    rng, arity = np.random.default_rng(1), len(REGISTRY[name].rules)
    cases = [np.meshgrid(*[np.array(SPECIAL, dtype)] * arity)]
    for _ in range(25):
        shape = [size(rng, 45) for _ in range(rng.integers(4))]
        own = ([rng.choice([1, n, n]) for n in shape][rng.integers(2) :] for _ in range(arity))
        cases.append([draw(rng, shape, dtype) for shape in own])
    for arrays in cases:
        arrays = [np.asarray(arrays[0] > 0), *arrays[1:]] if name == "select" else arrays
        with np.errstate(all="ignore"):
            expected = reference_of(name)(*arrays)
        got, limit = native.elementwise(name)(*arrays), 30 * np.finfo(dtype).eps
        assert got.shape == np.shape(expected) and got.dtype.kind == expected.dtype.kind
        np.testing.assert_allclose(got, expected, rtol=limit, atol=limit)


def test_channels_last_is_kept(dtype):
    images = np.ones((2, 5, 4, 3), dtype).transpose(0, 3, 1, 2)
    for other in (np.ones((3, 1, 1), dtype), np.ones(images.shape, dtype)):
        assert native.elementwise("add")(other, images).strides == images.strides


def test_powers_of_positive_numbers_are_rounded_well(dtype):
    x, y = np.random.default_rng(2).uniform([[0], [-12]], [[50], [12]], (2, 9999)).astype(dtype)
    got, exact = native.elementwise("power")(x, y), x.astype(np.longdouble) ** y
    assert (np.abs(got - exact) / np.spacing(got)).max() <= 1


def test_powers_of_negative_numbers_and_of_zero(dtype):
    bases = [-2.5, -1, -0.0, 0.0, 1e-40, 1, 7]
    x, y = np.meshgrid(
        np.array(bases, dtype), np.array([-3, -2, -1.5, 0, 1e-30, 4, 5, 1e30], dtype)
    )
    with np.errstate(all="ignore"):
        expected = x**y
    got = native.elementwise("power")(x, y)
    np.testing.assert_allclose(got, expected, rtol=3e-7)
    assert (np.signbit(got) == np.signbit(expected))[got == got].all()


def test_logarithms_are_exact_at_the_powers_of_their_base(dtype):
    for name, base, powers in ("log2", 2.0, np.arange(-140, 127)), ("log10", 10.0, np.arange(11)):
        assert (native.elementwise(name)((base**powers).astype(dtype)) == powers).all()


def test_lgamma_over_its_whole_range(dtype):
    x = np.concatenate([np.geomspace(1e-42, 1e36, 4000), np.linspace(0.5, 3, 4001)]).astype(dtype)
    exact, limit = special.gammaln(x.astype("float64")), 4 * np.finfo(dtype).eps
    np.testing.assert_allclose(native.elementwise("lgamma")(x), exact, limit, min(limit, 1e-11))


@pytest.mark.parametrize("name", ["floor_divide", "remainder"])
def test_floored_division_is_exact(dtype, name):
    rng = np.random.default_rng(3)
    y = rng.choice([0.1, -0.1, 3, -7, 1e-3, 1e20], 8000).astype(dtype)
    x = (y * rng.integers(-9999, 9999, 8000) + rng.choice([0, 0, 1e-30, 0.3], 8000)).astype(dtype)
    got, expected = native.elementwise(name)(x, y), getattr(np, name)(x, y)
    assert got.tobytes() == expected.tobytes()


def test_erfinv_up_to_its_poles(dtype):
    small = np.geomspace(np.finfo(dtype).eps, 1, 3000)
    x = np.concatenate([small**4, small - 1, np.linspace(-1, 1, 3001)]).astype(dtype)
    exact = special.erfinv(x.astype("float64"))
    np.testing.assert_allclose(native.elementwise("erfinv")(x), exact, 5 * np.finfo(dtype).eps)
