"""Sparse tensors as objects. The values of their functions are in `tests/table/sparse.py`."""

import copy
import pickle
import tracemalloc

import numpy as np
import pytest
from helpers import assert_same, leaf

import paddle

S, F = paddle.sparse, paddle.sparse.nn.functional
DENSE = np.array([[0, 1.0, 0, 2], [0, 0, -3, 0], [4, 5, 0, 0]])


@pytest.fixture(params=["coo", "csr"])
def x(request):
    dense = paddle.to_tensor(DENSE)
    x = dense.to_sparse_coo(2) if request.param == "coo" else dense.to_sparse_csr()
    x.stop_gradient = False
    return x


def test_parts_of_a_batch_in_both_formats():
    csr = paddle.to_tensor([[[0, 1.0], [0, 0]], [[2, 0], [3, 4]]]).to_sparse_csr()
    assert (csr.crows().tolist(), csr.cols().tolist()) == ([0, 1, 1, 0, 1, 3], [1, 0, 0, 1])
    coo = csr.to_sparse_coo(3)
    assert coo.indices().tolist() == [[0, 1, 1, 1], [0, 0, 1, 1], [1, 0, 0, 1]]
    assert (coo.values().tolist(), coo.nnz(), coo.shape) == ([1, 2, 3, 4], 4, [2, 2, 2])
    assert S.sparse_csr_tensor(csr.crows(), csr.cols(), csr.values()).shape == [2, 2, 2]
    assert isinstance(coo, paddle.Tensor) and coo.is_sparse_coo() and not coo.is_sparse_csr()


def test_a_repeated_place_adds_up():
    x = S.sparse_coo_tensor([[1, 0, 1]], [[1.0], [2.0], [3.0]])
    merged = x.coalesce()
    assert (x.is_coalesced(), merged.is_coalesced()) == (False, True)
    assert (x.sparse_dim(), x.dense_dim(), merged.indices().tolist()) == (1, 1, [[0, 1]])
    assert x.to_dense().tolist() == merged.values().tolist() == [[2], [4]]


def test_the_gradient_has_the_pattern(x):
    x.register_hook(lambda g: S.multiply(g, 10))
    y = S.square(x)
    y.backward(y)
    assert type(x.grad) is type(x)
    assert_same(x.grad.to_dense(), 20 * DENSE**3)
    x.clear_gradient(False)
    assert x.grad is None


def test_grad_takes_and_gives_sparse_tensors(x):
    seed = paddle.to_tensor(np.eye(3, 4, 1)).to_sparse_coo(2)
    (slope,) = paddle.grad(S.pow(x, 3), x, seed, create_graph=True)
    assert_same(slope.to_dense(), 3 * DENSE**2 * np.eye(3, 4, 1))
    assert_same(paddle.grad(slope, x)[0].to_dense(), 6 * DENSE * np.eye(3, 4, 1))


def test_copies_are_apart(x):
    for other in (copy.deepcopy(x), pickle.loads(pickle.dumps(x)), x.clone().detach()):
        with paddle.no_grad():
            other.values().zero_()
        assert not other.to_dense().any()
        assert_same(other.copy_(x).to_dense(), DENSE)


def test_printing():
    assert str(paddle.to_tensor([[0, 1.0], [2, 0]]).to_sparse_coo(2)).splitlines() == [
        "Tensor(shape=[2, 2], dtype=paddle.float32, place=Place(cpu), stop_gradient=True, ",
        "       indices=[[0, 1],",
        "                [1, 0]], ",
        "       values=[1., 2.])",
    ]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda x: paddle.sin(x), "sin: needs a dense tensor"),
        (lambda x: x.numpy(), "needs a dense tensor"),
        (lambda x: S.sin(x.to_dense()), "sin: needs a sparse tensor"),
        (lambda x: S.add(x, S.transpose(x, [1, 0])), "add: needs one shape"),
        (lambda x: S.matmul(x, x), r"matmul: needs shapes \[..., m, k\]"),
        (lambda x: S.reshape(x, [5, 2]), "reshape: "),
        (lambda x: S.sparse_coo_tensor([[0, 4]], [1, 2], [4]), r"at least \[5\]"),
        (lambda x: S.sparse_coo_tensor([[0, -1]], [1, 2], [4]), "must not be negative"),
        (lambda x: S.sparse_coo_tensor([[0, 1]], [1, 2, 3]), "a value for each of 2"),
        (lambda x: S.sparse_csr_tensor([0, 1, 3], [1, 0], [1, 2], [2, 2]), "count 2 elements"),
        (lambda x: S.sparse_csr_tensor([0, 1, 2], [1, 2], [1, 2], [2, 2]), "at least 3 columns"),
    ],
)
def test_mistakes(x, call, message):
    with pytest.raises(ValueError, match=message):
        call(x)


def test_nothing_stored():
    x = S.sparse_coo_tensor([[], []], [], [3, 3])
    for y in (S.matmul(x, x), F.softmax(x), S.subtract(x, x), S.sum(x, 0), x.to_sparse_csr()):
        assert y.nnz() == 0 and not y.to_dense().any()
    cloud = paddle.zeros([1, 3, 3, 3, 2]).to_sparse_coo(4)
    for layer in (S.nn.Conv3D(2, 4, 2), S.nn.SubmConv3D(2, 4, 3), S.nn.MaxPool3D(2)):
        assert layer(cloud).nnz() == 0


def test_memory_follows_the_stored_elements():
    rng, n = np.random.default_rng(0), 10**9
    at = rng.integers(0, 12, (3, 100))
    x = S.sparse_coo_tensor(at[:2] * 10**7, rng.random(100), [n, n], stop_gradient=False)
    cloud = S.sparse_coo_tensor([[0] * 100, *at], np.ones((100, 2), "f"), [1, *[10**6] * 3, 2])
    layers = [S.nn.SubmConv3D(2, 4, 3), S.nn.BatchNorm(4), S.nn.ReLU(), S.nn.Conv3D(4, 2, 3, 2)]
    net = paddle.nn.Sequential(*layers, S.nn.MaxPool3D(2))
    tracemalloc.start()
    try:
        y = S.matmul(F.softmax(x), S.subtract(x, S.transpose(x, [1, 0])))
        S.sum(S.slice(S.reshape(y, [10 * n, -1]), [0], [5], [n]), 1).backward()
        net(cloud).backward()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2**22 and x.grad.nnz() == 100 and layers[0].weight.grad.any()


def test_pca_finds_the_singular_values_of_the_centred_matrix(x):
    u, s, v = S.pca_lowrank(x, q=2)
    assert_same(s, np.linalg.svd(DENSE - DENSE.mean(0))[1][:2])
    assert_same(u * s @ v.T, DENSE - DENSE.mean(0))


def test_a_traced_function_uses_a_matrix_from_outside(x):
    traced = paddle.jit.to_static(lambda h: S.matmul(F.relu(x), h), full_graph=True)
    for width in (2, 3):
        h = leaf(np.ones((4, width)))
        traced(h).sum().backward()
        assert_same(h.grad[:, 0], DENSE.clip(0).sum(0))
    assert_same(x.grad.to_dense(), 5.0 * (DENSE > 0))


def test_masks_of_attention_hide_keys():
    q, v = paddle.zeros([1, 1, 3, 2]), paddle.arange(3.0).reshape([1, 1, 3, 1])
    pattern, padding = paddle.ones([1, 3, 3]).to_sparse_csr(), paddle.to_tensor([[0.0, 1, 1]])
    out = F.attention(q, q, v, pattern, padding, paddle.ones([3, 3]).tril())
    assert out.flatten().tolist() == [0, 1, 1.5]
