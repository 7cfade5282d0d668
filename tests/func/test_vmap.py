"""`func.vmap`. Each op's rule is tested on the table, in `test_table_transforms.py`."""

import importlib
import pkgutil
import warnings

import numpy as np
import pytest
from helpers import assert_same, leaf, static_graph
from paddle.distributed.fleet.utils import recompute
from paddle.nn import functional as F

import oarlock
import paddle
from oarlock._core.dispatch import REGISTRY
from oarlock._transforms import mapping
from paddle import func, nn


def rand(*shape):
    return paddle.rand(shape, "float64") - 0.5


def looped(function, *batches):
    return paddle.stack([function(*xs) for xs in zip(*batches, strict=True)])


def test_axes_in_and_out():
    x, y, z = rand(2, 5, 3), rand(5, 3), rand(3)
    out = func.vmap(
        lambda d, z, gain: {"sum": (d["x"] + d["y"]) * gain, "z": z},
        in_dims=({"y": 0, "x": -2}, None),
        out_dims={"sum": -1, "z": None},
    )({"x": x, "y": y}, z, gain=2)
    assert_same(out["sum"], 2 * (x + y).transpose([0, 2, 1]))
    assert out["z"] is z


def test_a_shared_result_is_repeated_in_memory_of_its_own():
    out = func.vmap(lambda x: paddle.ones([2]))(rand(3))
    out[0] = 5
    assert out.tolist() == [[5, 5], [1, 1], [1, 1]]


@pytest.mark.parametrize("count", [0, 1, 7])
@pytest.mark.parametrize("chunk_size", [None, 1, 3])
def test_chunks(count, chunk_size):
    x, w = rand(count, 4), rand(4, 2)
    assert_same(func.vmap(lambda x: x @ w, chunk_size=chunk_size)(x), x @ w)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: func.vmap(paddle.add)(rand(2), rand(3)), r"one size, got \[2, 3\]"),
        (lambda: func.vmap(paddle.exp, 1)(rand(2)), "no axis for shape"),
        (lambda: func.vmap(paddle.exp, None)(rand(2)), "needs a tensor to map"),
        (lambda: func.vmap(paddle.add)(rand(2), 3), "None for a int"),
        (lambda: func.vmap(paddle.add, (0,))(rand(2), rand(2)), "nest like"),
        (lambda: func.vmap(paddle.exp, 0, None)(rand(2)), "result that is mapped"),
        (lambda: func.vmap(paddle.exp, randomness="any"), "randomness must be"),
        (lambda: func.vmap(lambda x: x + paddle.ones([4]))(rand(2, 3)), r"\[3\] and \[4\]"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda x: x if x.sum() > 0 else -x, "needs the value"),
        (lambda x: x * x.sum().item(), "needs the value"),
        (lambda x: paddle.to_tensor(x.numpy()), "needs the value"),
        (lambda x: x[x > 0], "depends on the data"),
        (paddle.unique, "depends on the data"),
        (lambda x: F.dropout(x), "draws random numbers"),
        (lambda x: x.sum().backward(), "no .grad"),
    ],
)
def test_what_cannot_be_mapped_says_so(function, message):
    with pytest.raises(RuntimeError, match=message):
        func.vmap(function)(rand(2, 3))
    assert_same(paddle.ones([1]) + 1, [2])


def test_shared_values_can_be_read():
    count = paddle.to_tensor(2)
    assert func.vmap(lambda x: x[: int(count)] if count > 1 else x)(rand(4, 3)).shape == [4, 2]


def test_a_tensor_that_escapes_says_so():
    kept = []
    func.vmap(lambda x: kept.append(x) or x)(rand(2, 3))
    with pytest.raises(RuntimeError, match="after the call"):
        kept[0] + 1


def filled(x):
    out = paddle.zeros([2, 3], "float64")
    row, before = out[1], out + x
    out[0] = x
    row += x.sin()
    out[:, 0] *= 2
    return out + row + before


def test_writes_inside_with_their_gradient():
    x = leaf(rand(4, 3))
    got, expected = func.vmap(filled)(x), looped(filled, x)
    assert_same(got, expected)
    assert_same(*[paddle.grad(y.square().sum(), x)[0] for y in (got, expected)])


def test_a_write_to_an_argument_reaches_it():
    x = paddle.zeros([2, 3])
    func.vmap(lambda x, y: x.add_(y), (1, 0))(x, paddle.arange(3.0))
    assert x.tolist() == [[0, 1, 2]] * 2


def test_a_write_to_the_outside_is_refused_and_changes_nothing():
    norm, total = nn.BatchNorm1D(3), paddle.zeros([3])
    for function in (norm, lambda x: total.add_(x[0])):
        with pytest.raises(RuntimeError, match="tensor from outside"):
            func.vmap(function)(paddle.rand([2, 4, 3]))
    assert norm._mean.tolist() == total.tolist() == [0, 0, 0]


INDEXED = {
    "int": lambda x, i: x[i[0]],
    "int_and_list": lambda x, i: x[i[0], :, [0, 2]],
    "vector": lambda x, i: x[:, i],
    "index_select": lambda x, i: paddle.index_select(x, i, 1),
    "embedding": lambda x, i: F.embedding(i, x[0], sparse=True),
    "along": lambda x, i: x.take_along_axis(i.reshape([1, 2, 1]), 1),
    "put": lambda x, i: x.index_put([i], x[:2].sin()),
    "add": lambda x, i: x.index_add(i, 0, x[:2]),
    "classes": lambda x, i: F.cross_entropy(x[0, :2], i),
    "one_hot": lambda x, i: F.one_hot(i, 3) * x[0, 0],
    "search": lambda x, i: paddle.searchsorted(x[0, 0].sort(), i / 9).astype(x.dtype) * x[0, 0, 0],
}


@pytest.mark.parametrize("name", INDEXED)
@pytest.mark.parametrize("axes", [(0, 0), (None, 0), (0, None)])
def test_indices_that_are_mapped(name, axes):
    batches = rand(4, 3, 3, 3), paddle.randint(0, 3, [4, 2])
    given = [x if axis == 0 else x[0] for x, axis in zip(batches, axes, strict=True)]
    batches = [x if axis == 0 else [x] * 4 for x, axis in zip(given, axes, strict=True)]
    for function in (INDEXED[name], func.grad(lambda *xs: INDEXED[name](*xs).sin().sum())):
        assert_same(func.vmap(function, axes)(*given), looped(function, *batches))


DRAWS = {
    "dropout": lambda x: F.dropout(x),
    "normal": lambda x: paddle.randn([64], x.dtype),
    "bernoulli": lambda x: paddle.bernoulli(x / 2),
    "in_place": lambda x: x.clone().uniform_(),
    "permutation": lambda x: paddle.randperm(64),
}


@pytest.mark.filterwarnings("ignore:.*runs once for each sample")
@pytest.mark.parametrize("name", DRAWS)
@pytest.mark.parametrize("outer", ["same", "different"])
@pytest.mark.parametrize("inner", ["same", "different"])
def test_randomness(name, outer, inner):
    mapped = func.vmap(func.vmap(DRAWS[name], randomness=inner), 0, 0, outer, chunk_size=2)
    out = mapped(paddle.ones([3, 2, 64]))
    assert bool(out[0].equal_all(out[1])) == bool(out[0].equal_all(out[2])) == (outer == "same")
    assert bool(out[:, 0].equal_all(out[:, 1])) == (inner == "same")


@pytest.mark.parametrize("randomness", ["same", "different"])
def test_the_gradient_of_dropout_has_its_mask(randomness):
    both = func.grad(lambda x: ((y := F.dropout(x)).sum(), y), has_aux=True)
    assert_same(*func.vmap(both, randomness=randomness)(paddle.ones([3, 64])))


def network():
    return nn.Sequential(
        nn.Conv2D(2, 4, 3),
        nn.GroupNorm(2, 4),
        nn.ReLU(),
        nn.MaxPool2D(2),
        nn.Flatten(),
        nn.Linear(16, 3),
    )


def test_the_gradient_of_each_sample():
    model, x, labels = network(), paddle.rand([5, 2, 6, 6]), paddle.randint(0, 3, [5])

    def loss(state, x, label):
        return F.cross_entropy(func.functional_call(model, state, x[None]), label[None])

    state = {name: p.detach() for name, p in model.named_parameters()}
    found = func.vmap(func.grad(loss), (None, 0, 0))(state, x, labels)
    inside = func.vmap(lambda *xs: paddle.grad(loss({}, *xs), model.parameters()))(x, labels)
    for at in range(5):
        expected = paddle.grad(loss({}, x[at], labels[at]), model.parameters())
        for a, b, wanted in zip(found.values(), inside, expected, strict=True):
            assert a.stop_gradient
            assert_same(a[at], wanted, rtol=1e-4, atol=1e-5)
            assert_same(b[at], wanted, rtol=1e-4, atol=1e-5)


def test_an_ensemble_trains():
    models, x = [network() for _ in range(3)], paddle.rand([4, 2, 6, 6])
    names = dict(models[0].named_parameters())
    state = {name: paddle.stack([m.state_dict()[name] for m in models]) for name in names}
    got = func.vmap(lambda state: func.functional_call(models[0], state, x))(state)
    expected = paddle.stack([model(x) for model in models])
    assert_same(got, expected, rtol=1e-4, atol=1e-5)
    weight = models[1][0].weight
    assert_same(*[paddle.grad(y.sin().sum(), weight)[0] for y in (got, expected)], 1e-4, 1e-5)


def test_a_gradient_by_the_whole_batch_is_that_of_a_loop():
    x = leaf(rand(3, 2))
    gradient = lambda row: paddle.grad((row * x).sum(), x, retain_graph=True)[0]  # noqa: E731
    assert_same(func.vmap(gradient)(x), looped(gradient, x))


@pytest.mark.parametrize("stop", ["detach", "no_grad", "flag"])
def test_history_stops_where_it_would(stop):
    def function(x):
        with paddle.set_grad_enabled(stop != "no_grad"):
            y = x.exp()
        y.stop_gradient = y.stop_gradient or stop == "flag"
        return x * (y.detach() if stop == "detach" else y)

    x = leaf(rand(2, 3))
    assert_same(paddle.grad(func.vmap(function)(x), x)[0], x.exp())


class Cube(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x, gain):
        ctx.save_for_backward(x)
        return paddle.to_tensor(x.numpy() ** 3), gain

    @staticmethod
    def backward(ctx, g):
        return 30 * ctx.saved_tensor()[0] ** 2 * g


def test_a_py_layer_loops_with_one_warning_and_keeps_its_gradient(monkeypatch):
    monkeypatch.setattr(mapping, "_looped", set())
    x, cube = leaf(rand(4)), lambda x: Cube.apply(x, 2)[0]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        y = func.vmap(cube)(x)
        inside = func.vmap(func.grad(cube))(x)
    assert ["once for each sample" in str(each.message) for each in caught] == [True]
    assert_same(y, x**3)
    assert_same(inside, 30 * x**2)
    assert_same(paddle.grad(y, x)[0], 30 * x**2)
    _, terms = func.jet(cube, (x,), ([paddle.ones_like(x)],), order=3)
    assert_same(paddle.stack(terms), paddle.stack([30 * x**2, 60 * x, 0 * x + 60]))


def test_few_ops_loop():
    for package in ("_ops", "_fused"):
        for module in pkgutil.iter_modules(importlib.import_module(f"oarlock.{package}").__path__):
            importlib.import_module(f"{oarlock.__name__}.{package}.{module.name}")
    ops = [op for op in REGISTRY.values() if op.ruled or op.joint]
    looping = [op for op in ops if not (op.elementwise or op.batch or op.composite)]
    assert len(looping) < 0.05 * len(ops), looping


@pytest.mark.parametrize("full_graph", [False, True])
def test_with_to_static_inside_and_outside(full_graph):
    layer, x = nn.Linear(3, 3).astype("float64"), leaf(rand(4, 3))
    function = lambda x: filled(layer(x)).sum()  # noqa: E731
    static = lambda f: paddle.jit.to_static(f, full_graph=full_graph)  # noqa: E731
    expected = looped(func.grad(function), x)
    (wanted,) = paddle.grad(expected.square().sum(), layer.weight)
    outside = static(func.vmap(func.grad(function)))
    for run in (outside, outside, outside, func.vmap(func.grad(static(function)))):
        assert_same(got := run(x), expected)
        assert_same(paddle.grad(got.square().sum(), layer.weight)[0], wanted)
    assert outside.get_traced_count() == 1


def test_in_a_program():
    with static_graph() as executor:
        out = func.vmap(func.jacrev(paddle.sin))(paddle.static.data("x", [None, 2], "float64"))
        (got,) = executor.run(feed={"x": np.zeros((5, 2))}, fetch_list=[out])
    assert_same(got, [np.eye(2)] * 5)


def test_saved_with_a_free_batch_and_mapped_again(tmp_path):
    class Field(nn.Layer):
        def __init__(self):
            super().__init__()
            self.net = nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 2))

        def forward(self, x):
            each = [func.jacfwd(self.net), func.jacrev(self.net), func.laplacian(self.net)]
            return paddle.concat([func.vmap(f)(x).flatten(1) for f in each], 1)

    field, path = Field(), str(tmp_path / "field")
    paddle.jit.save(field, path, input_spec=[paddle.static.InputSpec([None, 3])])
    loaded, x = paddle.jit.load(path), paddle.rand([2, 5, 3])
    assert_same(loaded(x[0]), field(x[0]), rtol=1e-4, atol=1e-6)
    assert_same(func.vmap(loaded)(x), looped(field, x), rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("reentrant", [False, True])
def test_recompute_is_a_plain_call(reentrant):
    layer, x = nn.Linear(3, 3).astype("float64"), leaf(rand(4, 3))
    got = func.vmap(lambda x: recompute(layer, x, use_reentrant=reentrant).sin())(x)
    assert_same(*[paddle.grad(y, layer.weight)[0] for y in (got, layer(x).sin())])
