"""The transforms that differentiate, and the matrices of `paddle.autograd`."""

import collections
import itertools

import numpy as np
import pytest
from helpers import assert_same, check_derivatives, leaf, shortcuts_after
from paddle.incubate import autograd as functional
from paddle.nn import functional as F

import paddle
from oarlock._core.dispatch import Op
from oarlock._graph.builder import Builder, within
from oarlock._transforms import matrices
from paddle import func, nn


def rand(*shape):
    return paddle.rand(shape, "float64") - 0.5


def by_rows(y, x):
    rows = [paddle.grad(each, x, create_graph=True)[0] for each in y.flatten()]
    return paddle.stack(rows).reshape([*y.shape, *x.shape])


@pytest.fixture
def computed(monkeypatch):
    """The size of each product that runs."""
    found, compute = [], Op.compute

    def counting(op, *args):
        out = compute(op, *args)
        if op.name == "matmul":
            found.append(out.size)
        return out

    monkeypatch.setattr(Op, "compute", counting)
    with shortcuts_after(0):
        yield found


def test_grad_of_nests_with_aux():
    def loss(scale, state, unused):
        return (scale * state["w"] ** 2).sum(), {"mean": state["w"].mean(), "note": "text"}

    w, scale = rand(3), rand()
    (by_state, by_scale, by_unused), (value, aux) = func.grad_and_value(loss, (1, 0, -1), True)(
        scale, {"w": w}, rand(2)
    )
    assert_same(by_state["w"], 2 * scale * w)
    assert_same(by_scale, (w**2).sum())
    assert_same(by_unused, [0, 0])
    assert (aux["note"], value.stop_gradient, aux["mean"].stop_gradient) == ("text", True, True)


def test_equal_arguments_and_closures_are_told_apart():
    x = leaf(3.0)
    inner = lambda a: func.grad(lambda b: a * b * x)(a)  # noqa: E731
    assert func.grad(lambda a, b: a * b**2)(x, x).item() == 9
    assert func.grad(inner)(x).item() == 3
    assert paddle.grad(inner(x), x)[0].item() == 6
    one = paddle.ones_like(x)
    push = lambda a: a * func.jvp(lambda b: a + b, (a,), (one,))[1]  # noqa: E731
    assert func.jvp(push, (x,), (one,))[1].item() == 1


@pytest.mark.parametrize("transform", [func.grad, func.jacrev, func.jacfwd, func.laplacian])
def test_under_no_grad_the_derivative_is_there_and_has_no_history(transform):
    x = leaf(0.5)
    with paddle.no_grad():
        found = transform(lambda x: x.exp() + x.max())(x)
    assert_same(found, np.exp(0.5) + (transform is not func.laplacian))
    assert found.stop_gradient


@pytest.mark.parametrize("order", list(itertools.product([func.jacrev, func.jacfwd], repeat=3)))
def test_any_order_of_modes(order):
    def function(x):
        return (x.sin().cumsum() * x.softmax()).tanh().sum()

    x, nested = leaf(rand(2)), function
    for transform in order:
        nested = transform(nested)
    expected = by_rows(by_rows(by_rows(function(x), x), x), x)
    assert_same(got := nested(x), expected)
    assert_same(*[paddle.grad(y.square().sum(), x)[0] for y in (got, expected)])


@pytest.mark.parametrize("transform", [func.jacrev, func.jacfwd])
@pytest.mark.parametrize("most", [1, 8, 2**22])
def test_blocks_of_nests(transform, most, monkeypatch):
    monkeypatch.setattr(matrices, "MOST_ELEMENTS", most)

    def function(a, b):
        return {"y": a @ b["m"], "z": [a.sum() * b["s"]]}, b["s"] + 1

    a, b = leaf(rand(2)), {"m": leaf(rand(2, 3)), "s": leaf(rand())}
    found, aux = transform(function, (0, 1), has_aux=True)(a, b)
    out, _ = function(a, b)
    assert_same(aux, b["s"] + 1)
    assert_same(found["y"][0], by_rows(out["y"], a))
    assert_same(found["y"][1]["m"], by_rows(out["y"], b["m"]))
    assert_same(found["y"][1]["s"], np.zeros(3))
    assert_same(found["z"][0][1]["s"], a.sum())


def test_vjp_serves_many_times_and_is_differentiable_by_its_seed():
    x, v = rand(3), leaf(rand(3))
    y, pull = func.vjp(paddle.exp, x)
    assert_same(func.vmap(pull)(paddle.eye(3, dtype=x.dtype))[0], paddle.diag(y))
    assert_same(paddle.grad(pull(v)[0], v)[0], y)


def test_forward_mode_reads_values_writes_and_detaches():
    def function(x):
        out = paddle.zeros([2], x.dtype)
        out[0] = x[0] ** 2 if x[0] > 0 else -x[0]
        out[1] = x[x > 1].sum() * x[1].detach()
        return out

    x = leaf([1.0, 3.0])
    assert (
        func.jacfwd(function)(x).tolist() == func.jacrev(function)(x).tolist() == [[2, 0], [0, 3]]
    )


def test_tangents_have_memory_of_their_own():
    v = paddle.ones([2])
    _, (a, b) = func.jvp(lambda x: (x + 1, x + 2), (v,), (v,))
    a.zero_()
    assert b.tolist() == v.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: func.grad(paddle.exp)(rand(2)), "one number"),
        (lambda: func.grad(paddle.sum)(paddle.arange(2)), "must hold floats"),
        (lambda: func.grad(paddle.sum, 1)(rand(2)), "argnums"),
        (lambda: func.grad(paddle.sum, has_aux=True)(rand(2)), "return a pair"),
        (lambda: func.jvp(paddle.exp, rand(2), rand(2)), "must be a tuple"),
        (lambda: func.jvp(paddle.exp, (rand(2),), (rand(3),)), r"like shape \[2\]"),
        (lambda: func.jvp(lambda x: rand(), (rand(),), (rand(),), strict=True), "must depend"),
        (lambda: func.vjp(paddle.exp, rand(2))[1]([rand(2)]), "cotangents must be like"),
        (lambda: func.jet(paddle.exp, (rand(2),), (rand(2),)), "hold a list"),
        (lambda: func.jacrev(paddle.exp)(rand(2) * 1j), "real numbers"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def mixed(x):
    y = F.layer_norm(F.gelu(x) * x.sin(), [3]) / (2 + x.cos())
    return F.softmax(y.tanh()) + (x * x + 1).sqrt().log() + F.silu(x) ** 3


def test_jet_along_a_curve():
    x, v, w = rand(3), rand(3), rand(3)
    t = leaf(0.0)
    derivative = mixed(x + t * v + t**3 / 6 * w).sum()
    _, terms = func.jet(lambda x: mixed(x).sum(), (x,), ([v, None, w],), order=5)
    for term in terms:
        (derivative,) = paddle.grad(derivative, t, create_graph=True)
        assert_same(term, derivative)


def test_the_cost_of_jet_grows_as_the_square_of_the_order():
    def count(order):
        def smooth(x):
            return F.softmax(F.gelu(x).sin().tanh()) / (x.exp() + 1).sqrt().log()

        builder = Builder()
        with within(builder):
            func.jet(smooth, (x := builder.input([3], np.dtype("float64")),), ([x],), order=order)
        return len(builder.instructions)

    assert count(24) < 4.2 * count(12)


def test_laplacian_of_several_arguments_trains():
    layer = nn.Linear(3, 3).astype("float64")

    def function(x, gain):
        return mixed(layer(x) * gain)

    x, gain = rand(4, 3), rand(4)
    got = func.vmap(func.laplacian(function, (0, 1)))(x, gain)
    blocks = func.vmap(func.hessian(function, (0, 1)))(x, gain)
    expected = blocks[0][0].diagonal(0, -2, -1).sum(-1) + blocks[1][1]
    assert_same(got, expected)
    assert_same(*[paddle.grad(y.square().sum(), layer.weight)[0] for y in (got, expected)])


def test_functional_call_ties_and_restores():
    first, second = nn.Linear(2, 2, bias_attr=False), nn.Linear(2, 2, bias_attr=False)
    second.weight = weight = first.weight
    model, x, twice = nn.Sequential(first, second), paddle.ones([2]), 2 * paddle.eye(2)
    assert func.functional_call(model, {"0.weight": twice}, x, strict=True).tolist() == [4, 4]
    untied = func.functional_call(model, {"0.weight": twice}, (x,), tie_weights=False)
    assert_same(untied, 2 * x @ weight)
    with pytest.raises(ValueError, match="inner sizes"):
        func.functional_call(model, {"0.weight": paddle.eye(3)}, x)
    with pytest.raises(ValueError, match=r"no parameter or buffer \['w'\]"):
        func.functional_call(model, {"w": twice}, x)
    assert first.weight is second.weight is weight


@pytest.mark.parametrize(("inputs", "outputs"), [(3, 40), (40, 3), (20, 20)])
def test_a_lazy_jacobian_takes_one_pass_in_the_cheaper_direction(inputs, outputs, computed):
    a, b, x = leaf(rand(inputs, 50)), rand(50, outputs), leaf(rand(inputs))
    y = (x @ a).tanh() @ b
    expected = by_rows(y, x)
    matrix = paddle.autograd.jacobian(y, x)
    computed.clear()
    assert_same(matrix[1], expected[1])
    assert max(computed) == 50
    computed.clear()
    assert_same(got := matrix[:], expected)
    assert len(computed) <= 4
    assert max(computed) == 50 * min(inputs, outputs)
    assert_same(paddle.autograd.jacobian(y, x)[:0:-1, 1:], expected[:0:-1, 1:])
    assert_same(*[paddle.grad(j.sin().sum(), a, retain_graph=True)[0] for j in (got, expected)])


def test_chunks_bound_the_size_of_a_pass(computed, monkeypatch):
    monkeypatch.setattr(matrices, "MOST_ELEMENTS", 200)
    a, b, x = rand(20, 50), rand(50, 20), leaf(rand(20))
    assert_same(paddle.autograd.jacobian(x @ a @ b, x)[:], (a @ b).T)
    assert max(computed[:-1]) == 200


@pytest.mark.parametrize("full_graph", [None, True])
def test_an_infinite_slope_behind_a_flat_one_is_zero_in_a_tall_jacobian(full_graph):
    def tall(x):
        return paddle.autograd.jacobian(F.relu(x).sqrt().tile([4]), x)[:]

    run = paddle.jit.to_static(tall, full_graph=True) if full_graph else tall
    assert run(leaf([-1.0, 4.0])).tolist() == [[0, 0], [0, 0.25]] * 4


def test_hooks_and_py_layers_get_plain_gradients():
    class Double(paddle.autograd.PyLayer):
        forward = staticmethod(lambda ctx, x: x * 1)
        backward = staticmethod(lambda ctx, g: paddle.to_tensor(2 * g.numpy()))

    seen, x = collections.Counter(), leaf(rand(2))
    hooked = x * 1
    hooked.register_hook(lambda g: seen.update([float(g.sum())]))
    assert_same(paddle.autograd.jacobian(hooked.tile([3]), x)[:], np.tile(np.eye(2), (3, 1)))
    assert seen == {1.0: 6}
    assert_same(func.jacrev(Double.apply)(x), 2 * np.eye(2))
    assert_same(functional.Jacobian(Double.apply, x)[:], 2 * np.eye(2))


def test_the_jacobian_of_a_traced_function():
    x = leaf(rand(3))
    traced = paddle.jit.to_static(lambda x: mixed(x).tile([3]), full_graph=True)
    for mode in (paddle.enable_grad, paddle.no_grad):
        matrix = paddle.autograd.jacobian(traced(x), x)
        expected = by_rows(mixed(x).tile([3]), x)
        with mode():
            assert_same(matrix[:2], expected[:2])
            assert_same(matrix[:], expected)


@pytest.mark.parametrize("size", [5, 8])
@pytest.mark.parametrize("lost", [0, 1, 2, 3])
@pytest.mark.parametrize("dtype", ["float64", "complex128"])
def test_the_second_derivative_of_a_singular_determinant(size, lost, dtype):
    rng = np.random.default_rng(0)
    draw = lambda *shape: rng.normal(size=(*shape, 2)) @ [1, 1j if "c" in dtype else 0]  # noqa: E731
    x = draw(size, size)
    x[:lost] = 0
    x, a, b = (paddle.to_tensor(m, dtype) for m in (x, draw(size, size), draw(size, size)))
    slope = lambda x: func.jvp(paddle.linalg.det, (x,), (a,))[1]  # noqa: E731
    expected = (slope(x + 1e-5 * b) - slope(x - 1e-5 * b)) / 2e-5
    assert_same(func.jvp(slope, (x,), (b,))[1], expected, rtol=1e-5, atol=1e-5)


def test_the_third_derivative_of_a_large_determinant():
    check_derivatives(paddle.linalg.det, [np.eye(5) + rand(5, 5).numpy() / 2], order=4)
