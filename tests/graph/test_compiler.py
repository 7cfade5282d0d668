"""What each pass does and must not do, and what a plan may assume."""

import threading
from functools import partial

import numpy as np
import paddle.nn.functional as F
import pytest
from kernels import needs_native

import paddle
from oarlock import _ops as ops
from oarlock._backends.native.backend import HOST
from oarlock._core.context import using
from oarlock._core.tensor import wrap
from oarlock._fused.norms import batch_norm, batch_norm_grad, channel_affine
from oarlock._graph import execute, segment
from oarlock._graph.builder import Builder
from oarlock.jit.export import export

rng = np.random.default_rng(0)


def floats(*shape):
    return rng.standard_normal(shape).astype("float32")


def build(function, arrays, free=False):
    """The graph of `function`; with `free`, the first size of each input is unknown."""
    builder = Builder()
    with using(builder):
        inputs = [builder.input([None, *x.shape[1:]] if free else x.shape, x.dtype) for x in arrays]
        variables = [x._data for x in inputs]
        return builder.graph(variables, function(*inputs))


def agrees(graph, function, arrays):
    expected = function(*[wrap(x.copy()) for x in arrays])
    for got, want in zip(execute.run(graph, arrays), expected, strict=True):
        assert (got.shape, got.dtype) == (want._shape, want._dtype)
        np.testing.assert_allclose(got, want.numpy(), rtol=1e-4, atol=1e-4)


def optimized(graph):
    return execute._Runner(graph, HOST).for_any_size


def compiled(function, *arrays):
    """The ops that are left, once the interpreter and a plan have matched eager mode."""
    graph = build(function, arrays)
    for _ in range(3):
        agrees(graph, function, [floats(*x.shape) if x.dtype.kind == "f" else x for x in arrays])
    bodies = [
        s.attrs["body"].instructions if "body" in s.attrs else [s]
        for s in optimized(graph).instructions
    ]
    names = ["+".join(step.op.name for step in body) for body in bodies]
    return [name for name in names if name != "literal"]


def test_dead_code_goes_and_common_work_is_done_once():
    assert compiled(lambda x: [(x @ x, x.sum())[0] @ (x @ x)], floats(3, 3)) == ["matmul"] * 2


def test_numbers_that_python_calls_equal_are_not_merged():
    def function(x):
        return [paddle.copysign(x, paddle.full([3], zero)) for zero in (0.0, -0.0)]

    compiled(function, floats(3))


def test_random_ops_are_neither_merged_nor_folded():
    graph = build(lambda: [paddle.rand([9]) - paddle.rand([9])], [])
    draws = [execute.run(graph, [])[0] for _ in range(4)]
    assert np.all(draws) and len({draw.tobytes() for draw in draws}) == 4


def test_constants_are_folded():
    assert compiled(lambda x: [x @ paddle.eye(3).exp().T], floats(3, 3)) == ["matmul"]


def test_a_large_constant_takes_no_memory():
    graph = optimized(build(lambda x: [x + paddle.full([999, 999], 2.0)], [floats(999)]))
    assert graph.instructions[0].attrs["value"].strides == (0, 0)


def test_identities_are_dropped():
    def function(x):
        return [paddle.exp(-(-(x * 1.0 / 1.0).T.T).clone().detach())]

    assert compiled(function, floats(3, 4)) == ["exp"]


def test_what_only_looks_like_an_identity_stays():
    assert compiled(lambda x: [x * paddle.ones([2, 3])], floats(3)) == ["multiply"]
    assert compiled(lambda x: [x * 0.0], floats(3)) == ["multiply"]  # of NaN, it is NaN
    turned = compiled(lambda x: [x.transpose([1, 2, 0]).transpose([1, 2, 0])], floats(2, 2, 2))
    assert turned.count("transpose") == 2


def test_outputs_keep_memory_of_their_own():
    def function(x):
        return [x * 1.0, x.exp(), x.exp(), paddle.ones([3]), x.expand([2, 3]) * 1.0, x]

    x = floats(3)
    graph, seen = build(function, [x]), [x]
    for _ in range(4):
        for y in execute.run(graph, [x]):
            assert y.flags.writeable and not any(np.shares_memory(y, other) for other in seen)
            seen.append(y)


@needs_native
def test_elementwise_ops_of_one_shape_become_a_chain():
    def function(x, bias):
        inner = paddle.tanh(x + bias)
        return [inner, paddle.where(inner > 0, x, inner * inner), inner < x]

    assert len(compiled(function, floats(70, 33), floats(33))) == 1


@needs_native
def test_a_chain_neither_repeats_small_work_nor_crosses_a_reduction():
    found = compiled(
        lambda x, y: [(x + y.exp()).sin() / (x + y.exp()).sum()], floats(5, 4), floats(4)
    )
    assert found == ["exp", "add+sin", "sum", "divide"]


@needs_native
@pytest.mark.parametrize("axes", [None, 0, 1, 2, [0, 1], [0, 2], [1, 2]])
@pytest.mark.parametrize("shape", [(3, 1, 2), (41, 53, 37)])
def test_a_sum_ends_a_chain_in_the_same_pass(shape, axes):
    def function(x, y):
        gap = x - y
        return [gap, (gap * gap).sum(axes), x.exp().sum(axes, keepdim=True)]

    x, y = floats(*shape), floats(shape[-1])
    assert compiled(function, x, y) == ["subtract+multiply+sum", "exp+sum"]
    graph = build(function, [x, y])
    for _ in range(3):
        agrees(graph, function, [np.asfortranarray(x), y[::-1]])


@needs_native
def test_a_sum_in_a_chain_is_accurate_at_any_length():
    x = np.full((2**21, 3), 0.1, "float32")
    for axis in (None, 0):
        graph = build(lambda x, axis=axis: [x.abs().sum(axis)], [x])
        np.testing.assert_allclose(execute.run(graph, [x])[0], x.sum(axis, "float64"), rtol=1e-6)


@needs_native
def test_a_sum_stays_apart_where_joining_saves_nothing():
    x = floats(5000, 2)
    assert compiled(lambda x: [y := x.exp(), y.sum()], x) == ["exp", "sum"]
    assert compiled(lambda x: [x.exp().sum(1)], x) == ["exp", "sum"]
    assert compiled(lambda x, y: [(x * y).sum()], floats(3, 1), floats(4)) == ["multiply", "sum"]
    assert compiled(lambda x: [x.exp().sum(0)], floats(0, 2)) == ["exp+sum"]


@needs_native
def test_integers_are_compared_exactly_and_with_no_python():
    x = np.array([-100, 0, 2**24 + 1, 2**53, 2**53 + 1, -(2**63), 2**63 - 1])

    def small(x):
        return [x != -100, x <= 2**24, x > 2**53 - 1]

    graph = build(small, [x])
    for _ in range(3):
        agrees(graph, small, [x])
    assert plan_of(graph).whole is not None
    assert compiled(lambda x: [x == 2**53], x) == ["equal"]
    assert compiled(lambda x: [x != -100], x) == ["not_equal"]  # with no pass that converts `x`


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("activation", [F.relu, F.hardswish, F.silu, F.gelu])
@pytest.mark.parametrize("shape", [(3, 5), (9, 43, 17, 19)])
def test_the_gradient_of_a_norm_takes_over_that_of_its_activation(shape, activation, training):
    norm = paddle.nn.BatchNorm(shape[1], use_global_stats=not training)
    norm.weight.set_value(floats(shape[1]))
    norm.bias.set_value(floats(shape[1]))
    x, seed = paddle.to_tensor(floats(*shape), stop_gradient=False), wrap(floats(*shape))
    inputs, traced = (
        [x, norm.weight, norm.bias],
        paddle.jit.to_static(lambda x: activation(norm(x)), full_graph=True),
    )
    expected = paddle.grad(activation(norm(x)), inputs, seed)
    for _ in range(3):
        for got, want in zip(paddle.grad(traced(x), inputs, seed), expected, strict=True):
            np.testing.assert_allclose(got.numpy(), want.numpy(), rtol=1e-4, atol=1e-4)
    (trace,) = traced._cache
    (halves,) = [x for x in trace.graph.cache.values() if hasattr(x, "forward")]
    assert [y.shape for y in halves.forward.outputs].count(shape) == 1  # its input is not saved


def test_an_activation_keeps_its_own_gradient_if_another_reads_it():
    def function(x, g, *vectors, shared):
        y, _, _, mean, scale = batch_norm(x, *vectors, training=True, momentum=0.9, epsilon=1e-5)
        inner = ops.silu_grad(g, y)
        grads = batch_norm_grad(inner, x, vectors[0], mean, scale, training=True, epsilon=1e-5)
        return [*grads, inner] if shared else grads

    arrays = floats(6, 4), floats(6, 4), *floats(4, 4)
    assert compiled(partial(function, shared=False), *arrays)[1:] == ["activated_norm_grad"]
    assert compiled(partial(function, shared=True), *arrays) == [
        "batch_norm+silu_grad",
        "batch_norm_grad",
    ]


def block(x, weight, scale, shift, mean, variance, training=False):
    y = F.conv2d(x, weight, padding=1)
    y = F.batch_norm(y, mean.clone(), variance.abs() + 1, scale, shift, training=training)
    return [F.relu(y + x)]


@pytest.mark.parametrize("channels", [5, 48])
def test_norm_residual_and_activation_fold_into_a_convolution(channels):
    arrays = [floats(2, channels, 12, 12), floats(channels, channels, 3, 3)]
    arrays += [floats(channels) for _ in range(4)]
    assert compiled(block, *arrays)[-1] == "conv+channel_affine+add+relu"
    assert compiled(lambda *xs: block(*xs, training=True), *arrays)[-1] == "batch_norm+add+relu"


def test_an_epilogue_takes_only_what_nothing_else_reads():
    x = floats(4, 4)
    assert compiled(lambda x: [F.gelu(x @ x + x.T @ x)], x)[-1] == "matmul+add+gelu"
    assert compiled(lambda x: [y := x @ x, F.relu(y)], x) == ["matmul", "relu"]
    assert compiled(lambda x, y: [x @ x + y], x, floats(2, 4, 4)) == ["matmul", "add"]


def test_a_composite_with_no_kernel_is_spelled_out():
    assert "channel_affine" not in compiled(
        lambda *xs: [channel_affine(*xs)], floats(2, 4, 3), floats(4), floats(4)
    )


def plan_of(graph):
    return list(graph.cache[HOST].plans.values())[-1]


@needs_native
def test_sizes_and_views_need_no_python():
    def function(x):
        return [F.softmax(ops.reshape(x.T, shape=(x._shape[0] * 2, -1)))[1:] / x._shape[0]]

    graph = build(function, [floats(3, 4)], free=True)
    for rows in (3, 5, 3, 5, 3, 5):
        agrees(graph, function, [floats(rows, 4)])
    assert plan_of(graph).whole is not None


def kernels_of(graph):
    return [step.title() for step in plan_of(graph).graph.instructions]


@needs_native
def test_a_resnet_fuses_alike_with_a_fixed_and_a_free_batch():
    model, x, found = paddle.vision.models.resnet50().eval(), floats(1, 3, 32, 32), []
    for batch in (1, -1):
        made = export(model, [paddle.static.InputSpec([batch, 3, 32, 32])])
        for _ in range(2):
            execute.run(made.graph, [x, *(w._data for w in made.state.values())])
        found.append(kernels_of(made.graph))
    assert found[0] == found[1] and found[0].count("conv+channel_affine+add+relu") == 16


@needs_native
def test_a_plan_fuses_what_only_its_sizes_show_to_be_alike():
    def function(x, y):
        return [(x.exp() + y.sin()).reshape([x._shape[0], 4]).cos()]

    graph = build(function, [floats(3, 4), floats(3, 4)], free=True)
    for rows, kernels in ((3, ["exp+sin+add+cos"]), (1, ["sin", "exp+add+cos"])):
        for _ in range(3):
            agrees(graph, function, [floats(3, 4), floats(rows, 4)])
        assert kernels_of(graph) == kernels


def test_a_residual_of_a_free_size_may_broadcast():
    def function(x, y):
        return [F.relu(x @ paddle.ones([4, 4]) + y)]

    graph = build(function, [floats(3, 4), floats(3, 4)], free=True)
    for first, second in 3 * [(3, 3), (3, 1), (1, 3)]:
        agrees(graph, function, [floats(first, 4), floats(second, 4)])


@needs_native
def test_more_layouts_in_turn_than_there_are_plans_seldom_make_one(monkeypatch):
    graph, made = build(lambda x: [x + x], [floats(1)], free=True), []
    monkeypatch.setattr(execute, "sized", lambda g, arrays: made.append(1) or g)
    for size in 20 * [*range(1, execute.MOST_PLANS + 2)]:
        execute.run(graph, [floats(size)])
    assert len(made) <= execute.MOST_PLANS + 3


def test_a_size_that_depends_on_data_may_change():
    def function(x):
        kept = paddle.masked_select(x.exp(), x > 0)
        return [kept * kept._shape[0], (x @ x).sum() + kept.sum()]

    graph = build(function, [floats(4, 4)])
    for _ in range(20):
        agrees(graph, function, [floats(4, 4)])


def test_a_plan_assumes_neither_that_inputs_are_one_nor_their_strides():
    def function(x, y):
        return [x.reshape([-1]) - y.T.reshape([-1]) * 2]

    x, y = floats(4, 4), floats(4, 4)
    graph = build(function, [x, y])
    for arrays in 3 * [[x, x]] + [[x, y]] + 3 * [[x.T, x[::-1]]] + [[y.T, x[::-1]]]:
        agrees(graph, function, arrays)


def test_an_error_in_a_plan_names_the_op_and_the_line():
    def function(x, labels):
        return [F.cross_entropy(x * 2, labels)]

    graph = build(function, [floats(2, 3), np.array([0, 1])])
    for _ in range(3):
        agrees(graph, function, [floats(2, 3), np.array([0, 1])])
    with pytest.raises(
        IndexError, match=r"class number .* got 7 \(added at .*test_compiler.py:\d+\)"
    ):
        execute.run(graph, [floats(2, 3), np.array([0, 7])])


def test_scalars_that_are_computed_again_for_backward_survive_a_write():
    x = paddle.to_tensor(0.5, stop_gradient=False)
    y = paddle.jit.to_static(lambda x: x.exp().exp() + 1, full_graph=True)(x)
    with paddle.no_grad():
        x.add_(y)
    y.backward()
    assert x.grad.item() == pytest.approx(np.exp(0.5 + np.exp(0.5)))


def test_plans_are_bounded():
    graph = build(lambda x: [x + x], [floats(1)], free=True)
    for size in range(1, 2 * execute.MOST_PLANS):
        for _ in range(2):
            execute.run(graph, [floats(size)])
    assert len(graph.cache[HOST].plans) <= execute.MOST_PLANS


def test_threads_may_share_a_plan():
    def function(x):
        return [F.softmax(x @ x.T).sum(0) + 1]

    graph, inputs, wrong = build(function, [floats(90, 90)]), floats(4, 90, 90), []

    def work(x):
        want = function(wrap(x))[0].numpy()
        wrong.extend(not np.allclose(execute.run(graph, [x])[0], want) for _ in range(50))

    threads = [threading.Thread(target=work, args=(x,)) for x in inputs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert wrong == [False] * 200


def test_buffers_that_live_together_never_overlap_and_others_reuse_memory():
    births = rng.integers(0, 200, 300).tolist()
    buffers = [
        segment._Buffer((), 0, int(rng.integers(1, 5000)), born, born + int(rng.integers(12)))
        for born in births
    ]
    total = segment.pack(buffers)
    for a in buffers:
        for b in buffers:
            if a is not b and a.born <= b.born <= a.dies:
                assert a.offset + a.nbytes <= b.offset or b.offset + b.nbytes <= a.offset
    assert max(b.offset + b.nbytes for b in buffers) <= total < sum(b.nbytes for b in buffers) / 5


def _curvature(activation):
    def function(x, weight):
        x.stop_gradient = False
        (slope,) = paddle.grad(activation(x @ weight), x, create_graph=True)
        return paddle.grad(slope.sum() + x.sin().sum(), x)

    return function


def test_the_derivatives_of_a_step_are_dropped():
    left = compiled(_curvature(lambda y: y.floor() * y), floats(4, 4), floats(4, 4))
    assert not any("matmul" in name for name in left)


def test_a_zero_of_the_user_still_meets_an_infinity():
    graph = build(lambda x: [x * paddle.zeros([])], [infinite := np.array([np.inf], "float32")])
    assert np.isnan(execute.run(graph, [infinite])[0])


def test_repeated_work_gets_one_backward_pass_unless_its_gradients_differ():
    def function(x, weight):
        first, second, third = x @ weight, x @ weight, x.detach() @ weight
        with paddle.no_grad():
            constant = x @ weight
        return (first * second.sin() + third * constant).sum()

    x, weight = (paddle.to_tensor(floats(3, 3), stop_gradient=False) for _ in range(2))
    traced = paddle.jit.to_static(function, full_graph=True)
    for got, want in zip(
        *[paddle.grad(f(x, weight), [x, weight]) for f in (traced, function)], strict=True
    ):
        np.testing.assert_allclose(got.numpy(), want.numpy(), rtol=1e-5, atol=1e-5)
    (trace,) = traced._cache
    (backward,) = trace.graph.cache[True, True].backwards.values()
    assert sum(step.op is ops.matmul.op for step in backward.graph.instructions) == 3
