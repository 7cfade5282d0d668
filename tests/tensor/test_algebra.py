"""Linear algebra and data movement where the ordinary formulas break down, and their refusals."""

import numpy as np
import pytest
import scipy.linalg
from helpers import assert_same, check_derivatives, leaf, static_graph

import paddle
from paddle import linalg


@pytest.mark.parametrize("size", [2, 4, 6])
def test_the_determinant_of_a_singular_matrix_has_a_gradient(size):
    matrix = np.random.default_rng(0).normal(size=(size, size)) / 2
    matrix[0] = 0
    check_derivatives(linalg.det, [matrix], order=3 if size <= 4 else 1)


@pytest.mark.parametrize("p", [0.5, 1, 2, 3, np.inf])
def test_a_norm_at_zero_has_a_zero_gradient(p):
    linalg.norm(x := leaf([0, 0]), p).backward()
    assert_same(x.grad, [0, 0])


def test_the_norm_of_half_precision_does_not_overflow_or_hide_nan():
    assert float(paddle.full([4], 1000, "float16").norm()) == 2000
    assert np.isnan(float(paddle.to_tensor([0, np.nan]).norm()))


@pytest.mark.parametrize("function", [linalg.eigvalsh, linalg.svdvals, lambda x: linalg.svd(x)[1]])
def test_repeated_values_have_a_gradient(function):
    (function(x := leaf(np.eye(3))) ** 2).sum().backward()
    assert_same(x.grad, 2 * np.eye(3))


def test_a_product_with_zeros_among_the_scattered_values():
    index = paddle.to_tensor([0, 0, 0, 1, 1])
    values = np.array([0, 0, 2.0, 0, 3])
    check_derivatives(lambda x, y: x.scatter_reduce(0, index, y, "prod"), [np.ones(3), values])


def test_matrix_exp_of_a_batch_with_very_different_norms():
    batch = np.array([[0, 1], [-1, -0.01]]) * np.array([0, 1e-3, 1, 80])[:, None, None]
    assert_same(linalg.matrix_exp(paddle.to_tensor(batch)), scipy.linalg.expm(batch))


def test_lu_reports_the_first_zero_pivot():
    batch = paddle.to_tensor([[[1.0, 2], [2, 4]], [[0, 1], [0, 2]], [[1, 2], [3, 4]]])
    assert linalg.lu(batch, get_infos=True)[2].tolist() == [2, 1, 0]


def test_lstsq_of_deficient_rank_gives_the_shortest_solution():
    a, b = np.ones((3, 2)), np.arange(3.0)[:, None]
    solution, residuals, rank, _ = linalg.lstsq(leaf(a), leaf(b), driver="gelsd")
    assert_same(solution, [[0.5], [0.5]])
    assert (residuals.shape, int(rank)) == ([0], 1)


def test_the_fused_product_of_small_floats():
    x = paddle.to_tensor([[1.0, -2]]).astype("float8_e4m3fn")
    out = linalg.fp8_fp8_half_gemm_fused(x, x, True, bias=paddle.ones([2]), scale=2, act="relu")
    assert (out.dtype, out.tolist()) == (paddle.float16, [[3, 0], [0, 9]])


def index(*values):
    return paddle.to_tensor(list(values))


MISFITS = {
    "reshape": lambda x: x.reshape([5, -1]),
    "transpose": lambda x: x.transpose([0, 0]),
    "concat": lambda x: paddle.concat([x, x.T]),
    "split": lambda x: x.split([1, 1], 1),
    "expand": lambda x: x.expand([4, 3]),
    "roll": lambda x: x.roll([1, 1], 0),
    "diagonal": lambda x: x.diagonal(0, 1, -1),
    "unfold": lambda x: x.unfold(1, 4, 1),
    "gather": lambda x: x.gather(x),
    "take_along_axis": lambda x: x.take_along_axis(index(0), 0),
    "scatter": lambda x: x.scatter(index(0), x.T),
    "put_along_axis": lambda x: x.put_along_axis(index([0]), 1, 0, "median"),
    "matmul": lambda x: x @ x,
    "einsum sizes": lambda x: paddle.einsum("ij,jk", x, x),
    "einsum labels": lambda x: paddle.einsum("ij->k", x),
    "inv": linalg.inv,
    "solve": lambda x: linalg.solve(x @ x.T, x.T),
    "norm": lambda x: x.norm(3, [0, 1]),
    "fft": lambda x: paddle.fft.fft(x, 0),
    "stft": lambda x: paddle.signal.stft(x, 8),
}


@pytest.mark.parametrize("call", MISFITS.values(), ids=MISFITS)
def test_a_misfit_raises_at_once_in_both_modes(call):
    with pytest.raises(ValueError, match="InvalidArgument"):
        call(paddle.ones([2, 3]))
    with static_graph(), pytest.raises(ValueError, match="InvalidArgument"):
        call(paddle.static.data("x", [2, 3]))


@pytest.mark.parametrize(
    "call",
    [
        linalg.inv,
        linalg.cholesky,
        lambda x: x.gather(index(2)),
        lambda x: x.take(index(-5)),
        lambda x: x.index_add(index(0, 2), 0, x),
        lambda x: x.masked_scatter(x == 0, x[0]),
        lambda x: linalg.lu_unpack(x, index(1, 3)),
        lambda x: index([20]).shard_index(20, 2, 0),
        lambda x: paddle.signal.istft(x.astype("complex64"), 2, 3),
    ],
)
def test_values_that_have_no_answer_raise(call):
    with pytest.raises(ValueError):
        call(paddle.zeros([2, 2]))
