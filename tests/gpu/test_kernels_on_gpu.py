"""Our CUDA kernels at sizes beyond one block, in each precision, and where CuPy's own differ."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same

import paddle
from oarlock import _ops as ops
from oarlock._core.dispatch import REGISTRY

pytestmark = pytest.mark.gpu
LABELS = np.array([3, -100, 699, 0, 17])
FUNCTIONS = {
    "softmax": (lambda x: F.softmax(x, 1), [(2, 300, 2)]),
    "log_softmax": (F.log_softmax, [(5, 2100)]),
    "cross_entropy": (lambda x: F.cross_entropy(x, paddle.to_tensor(LABELS)), [(5, 700)]),
    "layer_norm": (lambda x, w, b: F.layer_norm(x, [300], w, b), [(2, 3, 300), (300,), (300,)]),
    "group_norm": (
        lambda x, w, b: F.group_norm(x, 2, weight=w, bias=b),
        [(2, 6, 9, 9), (6,), (6,)],
    ),
    "batch_norm": (
        lambda x: F.batch_norm(x, paddle.zeros([5]), paddle.ones([5]), training=True),
        [(4, 5, 9, 9)],
    ),
    "conv": (
        lambda x, w, b: F.conv2d(x, w, b, (2, 1), (1, 2), (1, 2), 2),
        [(3, 4, 11, 9), (6, 2, 3, 2), (6,)],
    ),
    "max_pool": (lambda x: F.max_pool2d(x, 3, 2, 1), [(2, 3, 13, 13)]),
    "depthwise": (
        lambda x, w: F.conv2d(x, w, None, (2, 1), (1, 2), (1, 2), 4),
        [(3, 4, 11, 9), (4, 1, 3, 2)],
    ),
    "avg_pool": (lambda x: F.avg_pool3d(x, 3, 2, 1, True), [(2, 3, 4, 7, 6)]),
    "batches": (lambda x, y: x.mT @ y[:, ::-1, :, ::2], [(2, 1, 9, 7), (2, 3, 9, 10)]),
    "attention": (
        lambda q, k, v: F.scaled_dot_product_attention(q, k, v, is_causal=True),
        [(2, 40, 2, 8)] * 3,
    ),
    "matmul": (paddle.matmul, [(2, 7, 9), (9, 5)]),
    "embedding": (lambda w: F.embedding(paddle.to_tensor([[1, 4, 1], [0, 1, 4]]), w), [(5, 130)]),
    "strided": (lambda x, y: F.gelu(x.transpose([2, 0, 1])[::-2]) * y, [(9, 8, 31), (9, 1)]),
}


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16"])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_precisions(name, dtype):
    function, shapes = FUNCTIONS[name]

    def results(device, computed_in):
        paddle.set_device(device)
        rng = np.random.default_rng(0)
        xs = [paddle.to_tensor(rng.normal(size=s), dtype).astype(computed_in) for s in shapes]
        for x in xs:
            x.stop_gradient = False
        y = function(*xs)
        seed = paddle.to_tensor(rng.normal(size=y.shape), dtype).astype(computed_in)
        return [y, *paddle.grad(y, xs, seed)]

    tolerance = {"float32": 1e-5, "float16": 4e-3, "bfloat16": 3e-2}[dtype]
    for got, wanted in zip(results("gpu", dtype), results("cpu", "float32"), strict=True):
        assert (got.dtype, got.is_cuda) == (getattr(paddle, dtype), True)
        assert_same(got.astype("float32"), wanted, 0, tolerance * float(wanted.abs().max()))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_remainders_and_quotients_are_exact(dtype):
    values = np.array([1e8, 3, 5, 1, 0.1, -0.1, -7.5, 0.0, -0.0, np.inf, -np.inf, np.nan], dtype)
    many_axes = np.full((2,) * 9, 1e8, dtype), np.full((2, 1) * 4 + (2,), 3, dtype)
    for x, y in [(values, values[:, None]), many_axes]:
        a, b = (paddle.to_tensor(each, place="gpu") for each in (x, y))
        with np.errstate(all="ignore"):
            np.testing.assert_array_equal((a % b).numpy(), x % y)
            np.testing.assert_array_equal((a // b).numpy(), x // y)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_nextafter_reaches_denormals(dtype):
    tiny = np.finfo(dtype).smallest_subnormal
    x = np.array([0.0, -0.0, tiny, -tiny, 2 * tiny, 1, -1, np.inf, -np.inf, np.nan], dtype)
    got = REGISTRY["nextafter"].call(
        *[paddle.to_tensor(each, place="gpu") for each in (x, x[:, None])]
    )
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(got.numpy(), np.nextafter(x, x[:, None]))


def test_bfloat16_stays_so_where_cupy_would_widen_it():
    paddle.set_device("gpu")
    x, g = (paddle.ones([1, 1, n, n], "bfloat16").requires_grad_() for n in (4, 2))
    (slope,) = paddle.grad(F.max_pool2d(x, 2), x, g, create_graph=True)
    assert paddle.grad(slope, g)[0].dtype == paddle.where(x > 0, x, 0).dtype == paddle.bfloat16


def test_searches_of_many_rows():
    edges = np.sort(np.random.default_rng(0).integers(0, 5, (40, 9)), 1).astype("float32")
    edges[:, -1] = np.nan
    values = np.tile(np.float32([-1, 0, 2, 2.5, 9, np.nan]), (40, 1))
    for right in (False, True):
        got, wanted = (
            paddle.searchsorted(
                *[paddle.to_tensor(x, place=p) for x in (edges, values)], right=right
            )
            for p in ("gpu", "cpu")
        )
        assert_same(got, wanted)


def test_draws_without_replacement():
    paddle.set_device("gpu")
    drawn = paddle.multinomial(paddle.to_tensor([3.0, 0, 1]).tile([4000, 1]), 2).numpy()
    assert (np.sort(drawn) == [0, 2]).all() and abs((drawn[:, 0] == 0).mean() - 0.75) < 0.03


def test_the_table_names_ops_and_has_every_native_loop():
    paddle.CUDAPlace(0)
    for module in ("nn", "optimizer", "static", "linalg", "distributed"):  # they declare ops
        getattr(paddle, module)
    from oarlock._backends.cuda import backend, elementwise
    from oarlock._backends.native import LOOPS_WITHOUT_OPS, lib

    cuda = paddle.CUDAPlace(0)._backend()
    named = {*cuda.drivers, *cuda.in_place, *backend.THROUGH_HOST}
    assert named - REGISTRY.keys() == set()
    assert lib.LOOPS.keys() - elementwise.LOOPS == LOOPS_WITHOUT_OPS


def test_loops_at_special_values():
    paddle.CUDAPlace(0)
    from oarlock._backends.cuda import elementwise

    values = np.array([0.0, -0.0, 1, -1, 3, -3, 2.5, 50, -50, np.nan])
    for name in sorted(set(elementwise.LOOPS) - {"copy", "select"}):
        op = REGISTRY[name]
        arrays = [values, values[:, None], values[:, None, None]][: len(op.rules)]
        got, wanted = (
            op.call(*[paddle.to_tensor(a, place=p) for a in arrays]) for p in ("gpu", "cpu")
        )
        np.testing.assert_allclose(got.numpy(), wanted.numpy(), 1e-9, 1e-12, err_msg=name)


@pytest.mark.parametrize("dtype", ["bool", "int8", "int32", "float16", "float64", "complex128"])
def test_repeated_indices(dtype):
    rng = np.random.default_rng(0)
    index, values = rng.integers(-7, 7, 600), rng.integers(-2, 3, (600, 3)).astype(dtype)
    last, total = np.zeros((7, 3), dtype), np.zeros((7, 3), dtype)
    last[index] = values
    np.add.at(total, index, values)
    paddle.set_device("gpu")
    x, index, values = paddle.zeros([7, 3], dtype), *map(paddle.to_tensor, (index, values))
    x[index] = values
    assert_same(x, last)
    assert_same(x[index], last[index.numpy()])
    assert_same(ops.scatter_add(values, index, shape=(7, 3)), total)


def test_writes_that_overlap_or_go_through_a_strided_view():
    x = paddle.arange(1000.0, device="gpu")
    x[1:] = x[:-1]
    assert x.tolist() == [0, *range(999)]
    weight = paddle.to_tensor(2.0, place="gpu", stop_gradient=False)
    y = (x * weight).sum()
    x.as_strided([2, 2], [3, 1])[:, 0] = -1
    assert x[:5].tolist() == [-1, 0, 1, -1, 3]
    with pytest.raises(RuntimeError, match="tensor_version"):
        y.backward()


def test_philox_gives_its_published_answer():
    paddle.set_device("gpu")
    value = ops.uniform(ops.constant([0, 0], "int64"), shape=(), dtype=np.dtype("float64"))
    assert float(value) == (0x6627E8D5E169C58D >> 11) / 2**53


@pytest.mark.parametrize(
    ("draw", "mean", "variance"),
    [
        (lambda n: paddle.rand([n]), 1 / 2, 1 / 12),
        (lambda n: paddle.rand([n], "float16"), 1 / 2, 1 / 12),
        (lambda n: paddle.randn([n]), 0, 1),
        (lambda n: paddle.randint(-3, 4, [n]), 0, 4),
        (lambda n: paddle.randperm(n) / n, 1 / 2, 1 / 12),
        (lambda n: paddle.bernoulli(paddle.full([n], 0.25)), 1 / 4, 3 / 16),
        (lambda n: paddle.zeros([n]).geometric_(0.5), 2, 2),
        (lambda n: paddle.poisson(paddle.full([n], 3.0)), 3, 3),
        (lambda n: paddle.standard_gamma(paddle.full([n], 2.0)), 2, 2),
        (lambda n: paddle.binomial(paddle.full([n], 8), paddle.full([n], 0.5)), 4, 2),
        (lambda n: paddle.multinomial(paddle.to_tensor([1.0, 0, 1]), n, True), 1, 1),
    ],
)
def test_random_numbers(draw, mean, variance):
    paddle.set_device("gpu")
    paddle.seed(5)
    state = paddle.get_cuda_rng_state()
    first, second = draw(20000), draw(20000)
    paddle.set_cuda_rng_state(state)
    assert first.is_cuda and draw(20000).equal_all(first) and not second.equal_all(first)
    values = first.numpy().astype("float64")
    assert abs(values.mean() - mean) < 0.04 * variance**0.5
    assert abs(values.var() / variance - 1) < 0.08


def test_dropout_draws_the_mask_of_the_cpu():
    def dropped(place):
        paddle.seed(-7)
        return F.dropout(paddle.ones([30, 40], device=place), 0.3)

    assert_same(dropped("gpu"), dropped("cpu"))
