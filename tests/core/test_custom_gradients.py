"""PyLayer, hooks on saved tensors, Jacobians and their products."""

import weakref

import numpy as np
import pytest
from helpers import assert_same, check_derivatives, leaf, static_graph
from paddle.autograd import PyLayer, hessian, jacobian, saved_tensors_hooks
from paddle.incubate import autograd as functional

import paddle

POINT = np.array([0.3, -0.8, 1.1])


class Tanh(PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(y := x.tanh())
        return y

    @staticmethod
    def backward(ctx, g):
        (y,) = ctx.saved_tensor()
        return g * (1 - y * y)


class Parts(PyLayer):
    @staticmethod
    def forward(ctx, x, materialize, seen):
        ctx.seen, sign = seen, x.sign()
        ctx.set_materialize_grads(materialize)
        ctx.mark_non_differentiable(sign)
        return x * 2, "label", x * 3, sign

    @staticmethod
    def backward(ctx, *grads):
        ctx.seen += grads
        return grads[0] * 2


class DoubleInPlace(PyLayer):
    @staticmethod
    def forward(ctx, x):
        return x.scale_(2)

    @staticmethod
    def backward(ctx, g):
        return g * 2


def test_a_py_layer_that_saves_its_result_has_higher_derivatives():
    check_derivatives(Tanh.apply, [POINT])


@pytest.mark.parametrize("materialize", [True, False])
def test_a_py_layer_with_unused_and_constant_results(materialize):
    x, seen = leaf([1]), []
    double, label, triple, sign = Parts.apply(x, materialize, seen)
    assert (label, triple.stop_gradient, sign.stop_gradient) == ("label", False, True)
    double.backward()
    unused = [0.0] if materialize else None
    assert [g if g is None else g.tolist() for g in seen] == [[1.0], unused, unused]


def test_a_py_layer_that_writes_to_its_input_becomes_its_history():
    y = (x := leaf([1])) * 3
    assert DoubleInPlace.apply(y) is y
    y.backward()
    assert_same(x.grad, [6])


def test_a_py_layer_refuses_stale_tensors_and_miscounted_gradients():
    y = Tanh.apply(leaf([1]))
    y.detach().zero_()
    with pytest.raises(RuntimeError, match="written to"):
        y.backward()

    class Miscounted(Tanh):
        backward = staticmethod(lambda ctx, g: (g, g))

    with pytest.raises(ValueError, match="must return 1"):
        Miscounted.apply(leaf([1])).backward()


def test_derivatives_survive_packing():
    def function(x):
        with saved_tensors_hooks(paddle.Tensor.numpy, paddle.to_tensor):
            q, r = paddle.linalg.qr(paddle.stack([x, x.exp()], 1))
            return q[[2, 0]] @ r.sin(), Tanh.apply(x) / x

    check_derivatives(function, [POINT])


def test_packing_lets_go_of_the_memory():
    x, store = leaf([1, 2]), []

    def pack(saved):
        store.append(saved.tolist())
        return len(store) - 1

    with saved_tensors_hooks(pack, lambda at: paddle.to_tensor(store[at], "float64")):
        y = x.exp()
        z = y.sin().sum()
    memory = weakref.ref(y._data)
    del y
    assert memory() is None
    z.backward()
    assert_same(x.grad, np.cos(np.exp([1, 2])) * np.exp([1, 2]))


def test_packing_does_not_hide_a_write():
    y = leaf([1]) * 2
    with saved_tensors_hooks(lambda x: x, lambda x: x):
        z = y.sin()
    y.zero_()
    with pytest.raises(RuntimeError, match="written to"):
        z.backward()


@pytest.mark.parametrize(
    "index", [np.s_[:], 1, np.s_[-1, 0], np.s_[::-2, 1:], np.s_[..., 0], [2, 0], np.s_[3:]]
)
def test_a_jacobian_indexes_like_its_matrix(index):
    x = leaf(POINT)
    assert_same(jacobian((x * x).cumsum(), x)[index], np.tril(np.tile(2 * POINT, (3, 1)))[index])


def test_a_jacobian_computes_each_row_once_and_only_when_asked():
    x, passes = leaf(POINT), []
    y = x * x
    y.register_hook(lambda g: passes.append(g.tolist()))
    matrix = jacobian(y, x)
    assert_same(matrix[1, 1] + matrix[1, 0], 2 * POINT[1])
    assert passes == [[0, 1, 0]]
    assert_same(1 + (matrix - matrix), np.ones((3, 3)))


def test_batched_blocks_of_a_hessian():
    a, b = leaf([[1, 2], [3, 4]]), leaf([5, 6])
    (aa, ab), (_, bb) = hessian((a * a).sum(1) * b, [a, b], batch_axis=0)
    assert (aa.shape, ab.shape, bb.shape) == ([2, 2, 2], [2, 2], [2])
    assert_same(aa[:], [10 * np.eye(2), 12 * np.eye(2)])
    assert_same(ab[:], 2 * a)
    assert_same(bb[:], [0, 0])
    with pytest.raises(ValueError, match="one number"):
        hessian(a, a)


def test_a_hessian_can_be_differentiated():
    check_derivatives(lambda x: hessian(x.sin().prod(), x)[:], [POINT], order=2)


def test_a_jacobian_in_a_program():
    with static_graph() as executor:
        x = paddle.static.data("x", [None, 3], "float64")
        x.stop_gradient = False
        (got,) = executor.run(feed={"x": POINT[None]}, fetch_list=[jacobian(x * x, x, 0)[:, 1]])
    assert_same(got, [[0, 2 * POINT[1], 0]])


def test_products_with_the_jacobian_of_a_function():
    def function(a, b):
        return a * b.exp(), a.sum()

    x, v = paddle.to_tensor(POINT), paddle.to_tensor([1.0, 2, 3], "float64")
    matrix = functional.Jacobian(function, [x, x])
    assert matrix.shape == (4, 6)
    _, pushed = functional.jvp(function, [x, x], [v, -v])
    assert_same(paddle.hstack(pushed), matrix[:] @ paddle.hstack([v, -v]))
    _, pulled = functional.vjp(function, [x, x], [v, v[1]])
    assert_same(paddle.hstack(pulled), paddle.hstack([v, v[1]]) @ matrix[:])
    assert_same(functional.Hessian(lambda a: (a**3).sum(), x)[:], np.diag(6 * POINT))
    assert x.stop_gradient
