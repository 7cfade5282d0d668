"""Kernels of ordering, indexing, integers and random numbers give just what NumPy's do."""

import numpy as np
import pytest

import paddle
from kernels import needs_native, scattered, size
from oarlock._backends.native import integer_loops, lib
from oarlock._backends.native.backend import HOST
from oarlock._backends.numpy.backend import Numpy
from oarlock._backends.windows import Window
from oarlock._core.dispatch import REGISTRY

pytestmark = needs_native
NUMBERS = ["float32", "float64", "int32", "int64"]
ALL = [*NUMBERS, "float16", "uint8", "bool"]
SPECIAL = [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0]


@pytest.fixture(autouse=True, params=[1, 3])
def threads(request):
    before = lib.set_own_threads(request.param)
    yield
    lib.set_own_threads(before)


def values(rng, shape, dtype):
    """In any layout: with many ties or few, and at times with the extremes of the type."""
    x = np.array(rng.integers(-(span := rng.choice([3, 200, 2**20])), span, shape))
    with np.errstate(all="ignore"):
        x = np.array(x > 0 if dtype == "bool" else x / 8 if "float" in dtype else x).astype(dtype)
    if dtype != "bool" and rng.integers(2):
        odd = SPECIAL if "float" in dtype else [np.iinfo(dtype).min, np.iinfo(dtype).max]
        chosen = rng.random(shape) < rng.choice([0.01, 0.3])
        x = np.where(chosen, rng.choice(np.array(odd, dtype), shape), x)
    return scattered(rng, x)


def shapes(rng):
    yield from [(70_001,), (2, 40_000), (1100, 70), (70, 1100), (1,), (1, 1)]
    for _ in range(14):
        yield tuple(size(rng, 130 // rank) for rank in range(1, rng.integers(2, 5)))


def agree(name, *arrays, rtol=0, served=True, **attrs):
    op, driver = REGISTRY[name], HOST.drivers.find(name, arrays)
    got, expected = driver(*arrays, **attrs), op.compute(arrays, attrs, Numpy())
    assert got is not None or not served
    got = op.compute(arrays, attrs) if got is None else got
    several = type(expected) is tuple
    for ours, theirs in zip(got, expected, strict=True) if several else [(got, expected)]:
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        if rtol and ours.dtype.kind == "f":
            np.testing.assert_allclose(ours, theirs, rtol, rtol)
        else:
            np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("dtype", ALL)
def test_sorting_and_choosing(dtype):
    rng = np.random.default_rng(0)
    for shape in shapes(rng):
        x, axis, down = values(rng, shape, dtype), int(rng.integers(len(shape))), rng.random() < 0.5
        agree("argsort", x, axis=axis, descending=down)
        agree("argtopk", x, k=size(rng, shape[axis]), axis=axis, largest=down)
        agree("groups", x.ravel(), consecutive=down)
        agree("nonzero", x, served=dtype != "float16")
        for leading in (), shape[:-1]:
            edges = np.sort(values(rng, (*leading, size(rng, 40)), dtype))
            agree("searchsorted", edges, x, right=down)


def test_choosing_from_a_line_that_only_gets_better():
    agree("argtopk", np.arange(70_000, dtype="float32"), k=9, axis=0, largest=True)


@pytest.mark.parametrize("dtype", NUMBERS)
def test_reductions_and_running_values(dtype):
    rng = np.random.default_rng(1)
    for shape in shapes(rng):
        x, axis, flag = values(rng, shape, dtype), int(rng.integers(len(shape))), rng.random() < 0.5
        axes = tuple(np.flatnonzero(rng.integers(2, size=len(shape))).tolist())
        for name in "argmax", "argmin":
            agree(name, x, axis=axis, keepdim=flag)
        agree("running_argmax", x, axis=axis, largest=flag)
        for name in ("max", "min", "sum", "prod")[: 2 if "float" in dtype else 4]:
            agree(name, x, axes=axes, keepdim=flag)
        if "float" in dtype:
            rtol, x = 3e-3 if dtype == "float32" else 1e-10, np.array(1 + np.tanh(x) / 999)
            agree("prod", x, axes=axes, rtol=rtol)
            agree("recurrence", scattered(rng, x / 2), x, axis=axis, rtol=rtol)
            agree("logcumsumexp", values(rng, shape, dtype), axis=axis, rtol=rtol)
        for name in "cumsum", "cumprod":
            agree(name, scattered(rng, x), axis=axis, rtol=3e-3 if dtype == "float32" else 1e-10)


def indices_into(rng, shape):
    common = [size(rng, 20) for _ in range(rng.integers(3))]
    if np.prod(shape) > 50_000:
        common = [40, 1000 if len(shape) == 1 else 1] if rng.integers(2) else [2000]
    count = 1 if common == [2000] and shape[-1] < 2000 else rng.integers(1, len(shape) + 1)
    count = len(shape) if shape[-1] > 2000 else count
    own = [[rng.choice([1, n, n]) for n in common][rng.integers(2) :] for _ in range(count)]
    kind = rng.choice(["int64", "int32"])
    return [
        scattered(rng, np.array(rng.integers(-n, n, s), kind))
        for n, s in zip(shape, own, strict=False)
    ]


@pytest.mark.parametrize("dtype", ALL)
def test_gathers_and_scatters(dtype):
    rng = np.random.default_rng(2)
    for shape in [*shapes(rng), *shapes(rng)]:
        x, indices = values(rng, shape, dtype), indices_into(rng, shape)
        agree("gather", x, *indices)
        axis = int(rng.integers(len(shape)))
        agree("take", x, rng.integers(shape[axis], size=size(rng, 30)), axis=axis)
        taken = x[(*indices, ...)].shape
        new = values(
            rng,
            [taken, taken, (), taken[-1:], (*taken[:-1], 1)[: len(taken)]][rng.integers(5)],
            dtype,
        )
        agree("scatter", x, new, *indices)
        if dtype in NUMBERS:
            agree("scatter_add", new, *indices, shape=shape)
            agree("scatter_extreme", x, new, *indices, largest=rng.random() < 0.5)
            agree("added_at", x, new, *indices, rtol=1e-3)
        expected = REGISTRY["scatter"].kernel(x, new, *indices)
        assert HOST.write_scatter(x, new, *indices)
        np.testing.assert_array_equal(x, expected)


def test_threads_share_a_scatter_along_an_axis():
    rng = np.random.default_rng(3)
    new, places = rng.random((300, 400), "float32"), rng.integers(50, size=(300, 400))
    agree("scatter_add", new, np.arange(300)[:, None], places, shape=(300, 50))
    agree("scatter", np.zeros((300, 50), "float32"), new, np.arange(300)[:, None], places)


@pytest.mark.parametrize("bad", [5, -6, 2**40, -(2**63)])
def test_an_index_out_of_range_raises_and_writes_nothing(bad):
    x, index = paddle.ones([5, 5]), paddle.to_tensor([0, 1, bad])
    for call in (
        lambda: x[index],
        lambda: x[:, index],
        lambda: x.take_along_axis(index[None], 1),
        lambda: x.index_add(index, 1, paddle.ones([5, 3])),
        lambda: x.__setitem__(index, 7),
    ):
        with pytest.raises(IndexError, match="out of bounds"):
            call()
    assert (x == 1).all()


@pytest.mark.parametrize("name", integer_loops.DRIVERS)
def test_elementwise_integers(name):
    rng, arity = np.random.default_rng(4), len(REGISTRY[name].rules)
    for shape in [(), (0, 3), *shapes(rng)]:
        logical = name in ("bitwise_not", "bitwise_and", "bitwise_xor", "less", "maximum", "select")
        dtype = rng.choice(integer_loops.DTYPES[: 3 + logical])
        own = ([rng.choice([1, n, n, n]) for n in shape][rng.integers(2) :] for _ in range(arity))
        arrays = [values(rng, each, dtype) for each in own]
        if name == "select":
            arrays[0] = np.asarray(arrays[0] > 0)
        if name in ("floor_divide", "remainder"):
            arrays[1][arrays[1] == 0] = 1 if dtype == "uint8" else -1
        agree(name, *arrays)


@pytest.mark.parametrize(
    "source", ["float32", "float64", "int32", "int64", "uint8", "int8", "bool"]
)
def test_casts(source):
    rng = np.random.default_rng(5)
    for shape in shapes(rng):
        x, target = values(rng, shape, source), np.dtype(rng.choice([*NUMBERS, "bool"]))
        if x.dtype.kind == "f" and target.kind == "i":  # others are not defined
            x[~np.isfinite(x)] = -2.75
        agree("convert", x, dtype=target)


def test_margins_and_patches():
    rng = np.random.default_rng(6)
    for dtype in ALL * 3:
        x = values(rng, [size(rng, 9) + 2 for _ in range(4)], dtype)
        margins = tuple(tuple(rng.integers(n, size=2).tolist()) for n in x.shape)
        for mode, known_as in ("reflect", "reflect"), ("replicate", "edge"), ("circular", "wrap"):
            got = HOST.drivers.find("continued", [x])(x, margins=margins, mode=mode)
            np.testing.assert_array_equal(got, np.pad(x, margins, known_as))
        agree("rolled", x, steps=tuple((int(rng.integers(4)), n) for n in (-1, 2, 11)))
        pad = (int(rng.integers(3)),) * 2
        agree("patches", x, size=(2, 3), window=Window((1, 2), (1, 1), pad, pad))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_maxima_of_boxes(dtype):
    rng = np.random.default_rng(7)
    for rank in (1, 2, 3) * 6:
        spatial = [size(rng, 12) + 2 for _ in range(rank)]
        x = values(rng, (size(rng, 3), size(rng, 40), *spatial), dtype)
        agree("adaptive_max_pool", x, size=tuple(size(rng, 15) for _ in spatial))
        fewer, u = tuple(size(rng, n - 2) for n in spatial), np.array(0.3, "float32")
        agree("fractional_max_pool", x, u, size=fewer, widths=(int(rng.integers(3)),) * rank)


@pytest.mark.parametrize("count", [2048, 70_001, 1_000_003])
def test_a_seed_gives_the_same_numbers_as_on_numpy(count):
    key, single, double = np.array([count, 7]), np.dtype("float32"), np.dtype("float64")
    agree("uniform", key, shape=(count,), dtype=single)
    agree("uniform", key, shape=(count, 1), dtype=double)
    agree("normal", key, shape=(count,), dtype=single, rtol=1e-6)
    agree("random_integers", key, shape=(count,), low=-5, high=995)
    agree("random_integers", key, shape=(count,), low=0, high=3 * 2**30)
    agree("permutation", key, count=count)


def test_a_plan_calls_the_drivers_that_read_elements():
    def found(x):
        return paddle.nonzero(x > 0), paddle.unique(x.floor()), paddle.randn([4096])

    traced, draws = paddle.jit.to_static(found, full_graph=True), set()
    paddle.seed(0)
    for _ in range(4):
        got, expected = traced(x := paddle.randn([99]) * 9), found(x)
        assert [y.tolist() for y in got[:2]] == [y.tolist() for y in expected[:2]]
        draws.add(got[2][0].item())
    assert len(draws) == 4


@pytest.mark.parametrize("shape", [(0,), (0, 3), (3, 0)])
def test_no_elements(shape):
    x, nowhere = np.zeros(shape, "float32"), np.zeros(0, "int64")
    for name in "argsort", "cumprod", "logcumsumexp":
        agree(name, x, axis=0, served=False)
    agree("nonzero", x, served=False)
    agree("searchsorted", np.zeros(0, "float32"), x, right=True, served=False)
    for table in x, np.ones((2, 2), "float32"):
        agree("gather", table, nowhere, served=False)
        agree("scatter", table, np.ones((), "float32"), nowhere, served=False)
        agree("scatter_add", np.ones((), "float32"), nowhere, shape=table.shape, served=False)


def test_no_axes():
    x = np.array(-2, "int64")
    for name in "sum", "max", "prod":
        agree(name, x, axes=())
    agree("searchsorted", np.array([-3, -2, 0]), x, right=True)
    agree("gather", np.arange(5), x)
    agree("convert", x, dtype=np.dtype(bool))
