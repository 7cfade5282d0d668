"""Transforms beside writes, hooks, stopped gradients and gradients of the user's own."""

import pytest
from helpers import assert_same, leaf
from paddle.distributed.fleet.utils import recompute

import paddle
from paddle import func, nn


@pytest.mark.parametrize("given", [lambda x: x, lambda x: x * 1, paddle.Tensor.detach])
def test_a_write_to_an_argument_is_refused_whatever_its_history(given):
    with pytest.raises(ValueError, match="inplace"):
        func.grad(lambda x: x.scale_(3.0).sum())(given(leaf([1.0, 2.0])))


def stopped(x):
    x.stop_gradient = True
    return x


def copied(x):
    return paddle.zeros_like(x).copy_(x)


def drawn(x):
    return paddle.distribution.Laplace(x, x * 0 + 1e-30).sample()


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("cut", [stopped, paddle.Tensor.detach_, paddle.to_tensor, drawn, copied])
def test_forward_mode_stops_where_gradients_do(cut, mapped):
    def f(x):
        return x * cut(x * 2)

    x = paddle.to_tensor([1.0, 2.0])
    f = func.vmap(f, randomness="different") if mapped else f
    assert_same(func.jvp(f, (x,), (paddle.ones([2]),))[1], paddle.to_tensor([2.0, 4.0]))


def test_both_modes_agree_on_a_spectral_norm():
    norm, w = nn.SpectralNorm([3, 2]), paddle.rand([3, 2])
    assert paddle.allclose(func.jacfwd(norm)(w), func.jacrev(norm)(w), atol=1e-5)


class Tripled(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        return x * 3

    @staticmethod
    def backward(ctx, g):
        return paddle.to_tensor(g.numpy() * 3)


def test_forward_mode_refuses_a_backward_in_numpy():
    x = paddle.ones([2])
    assert_same(func.jacrev(Tripled.apply)(x), paddle.eye(2) * 3)
    with pytest.raises(Exception, match="use vjp or jacrev"):
        func.jvp(Tripled.apply, (x,), (x,))


def clipped(x):
    y = x * 3
    y.register_hook(lambda g: g.clip(-0.5, 0.5))
    return y


def test_a_hook_that_could_not_run_is_refused():
    with pytest.raises(Exception, match="register it on an argument"):
        func.vmap(clipped)(leaf([[1.0], [2.0]]))


def test_a_jacobian_through_a_compiled_hook():
    x = leaf([1.0, 2.0])
    y = paddle.jit.to_static(clipped, full_graph=True)(x).tile([4])
    assert paddle.autograd.jacobian(y, x)[:].tolist() == [[1.5, 0], [0, 1.5]] * 4


def test_a_zero_that_the_user_wrote_still_meets_a_nan():
    def f(x):
        return paddle.where(paddle.to_tensor(False), x, paddle.to_tensor(0.0)) * x.log()

    y = paddle.jit.to_static(f, full_graph=True)(paddle.to_tensor([-1.0, 1.0]))
    assert y.isnan().tolist() == [True, False]


def test_a_power_of_two_is_no_square():
    def f(x):
        centred = x - x.mean(-1, keepdim=True)
        return centred / paddle.sqrt((2**centred).mean(-1, keepdim=True) + 1e-5)

    x = paddle.rand([1, 4])
    assert paddle.allclose(paddle.jit.to_static(f, full_graph=True)(x), f(x), atol=1e-5)


@pytest.mark.parametrize("reentrant", [True, False])
def test_recompute_moves_statistics_once(reentrant):
    norm, x = nn.BatchNorm1D(1, momentum=0.9), leaf([[9.0], [11.0]]).astype("float32")
    recompute(norm, x, use_reentrant=reentrant).sum().backward()
    assert norm._mean.item() == pytest.approx(1)


def test_a_constant_jacobian_takes_a_gradient():
    x = leaf([1.0, 2.0])
    assert not paddle.autograd.jacobian(x * 3, x)[:].stop_gradient
