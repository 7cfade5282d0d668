"""What programs rely on in Paddle's static mode. The expected numbers are Paddle 3.3.1's."""

import numpy as np
import pytest
from helpers import assert_same, static_graph
from paddle.static import nn

import paddle
from paddle import static

ROWS = np.arange(10, dtype="float32").reshape(5, 2) ** 2 % 7


def run(build, **feed):
    with static_graph() as executor:
        out = build()
        executor.run(static.default_startup_program())
        return executor.run(feed=feed, fetch_list=out)


def test_a_twin_leaves_a_value_alone_and_says_so():
    def build():
        x = static.data("x", [5, 2])
        with pytest.warns(UserWarning, match="in a Program this is exp"):
            return [x.exp_(), x, static.setitem(x + 1, 0, 9.0)]

    result, x, written = run(build, x=ROWS)
    assert_same(result, np.exp(ROWS))
    assert_same(x, ROWS)
    assert_same(written, [[9, 9], *(ROWS[1:] + 1)])


@pytest.mark.parametrize("declared", [[-1, 1], [10], [-1, 5, 2], []])
def test_elementwise_ops_take_a_feed_of_any_shape(declared):
    (out,) = run(lambda: (static.data("x", declared) * 2 > 3).astype("int32"), x=ROWS)
    assert_same(out, ROWS * 2 > 3)


def test_other_ops_get_the_declared_shape_or_raise():
    def build():
        return static.data("x", [-1, 2]).gather(static.data("i", [-1, 1], "int64") + 1).mean(0)

    assert_same(run(build, x=ROWS, i=np.array([0, 2]))[0], ROWS[[1, 3]].mean(0))
    with pytest.raises(ValueError, match=r"'x' must be float32\[-1, 2\], got float32\[2, 5\]"):
        run(build, x=ROWS.T, i=np.array([[0]]))


def test_an_axis_may_be_a_constant_tensor():
    def build():
        x, axis = static.data("x", [-1, 2]), paddle.assign([1])
        return [x.argmax(axis), x.sum(axis), x.unsqueeze([axis - 1])]

    for got, expected in zip(
        run(build, x=ROWS), [ROWS.argmax(1), ROWS.sum(1), [ROWS]], strict=True
    ):
        assert_same(got, expected)


def test_a_free_size_may_be_one_or_zero():
    def free():
        return static.data("x", [-1, 2])

    assert_same(run(lambda: free().squeeze(0), x=ROWS[:1])[0], ROWS[0])
    with pytest.raises(ValueError, match="squeeze"):
        run(lambda: free().squeeze(0), x=ROWS)
    assert run(lambda: free().reshape([0, -1]), x=ROWS[:0])[0].shape == (0, 2)
    fed = run(lambda: free().reshape(static.data("s", [3], "int64")), x=ROWS, s=[0, -1, 1])
    assert_same(fed[0], ROWS[..., None])


@pytest.mark.parametrize("rows, axis", [(3, 0), (2, 1)])
def test_cross_finds_its_axis_when_it_runs(rows, axis):
    x, y = np.random.default_rng(0).normal(size=(2, rows, 3))
    build = lambda: paddle.cross(*(static.data(name, [-1, 3], "float64") for name in "xy"))  # noqa: E731
    assert_same(run(build, x=x, y=y)[0], np.cross(x, y, axis=axis))


def test_append_backward_pairs_all_that_is_persistable():
    with static_graph():
        x = static.data("x", [2])
        used, unused = (paddle.create_parameter([2], "float32") for _ in range(2))
        hidden = x * used
        hidden.persistable = True
        pairs = static.append_backward(hidden.sum())
        expected = [(id(unused), True), (id(used), False), (id(hidden), False)]
        assert [(id(value), g is None) for value, g in pairs] == expected


def counting(*shape):
    values = np.arange(np.prod(shape), dtype="float32").reshape(shape)
    return paddle.ParamAttr(initializer=paddle.nn.initializer.Assign(values))


@pytest.mark.parametrize(
    "function, expected",
    [
        (lambda x, y: nn.sequence_pool(x * 2, "sum", pad_value=9.0), [8, 6, 9, 9, 8, 16]),
        (lambda x, y: nn.sequence_pool(x * 2, "average"), [4, 3, 0, 0, 2.667, 5.333]),
        (lambda x, y: nn.sequence_pool(x * 2, "sqrt"), [5.657, 4.243, 0, 0, 4.619, 9.238]),
        (lambda x, y: nn.sequence_pool(x * 2, "max"), [8, 4, 0, 0, 4, 8]),
        (lambda x, y: nn.sequence_first_step(x), [0, 1, 0, 0, 2, 4]),
        (lambda x, y: nn.sequence_last_step(nn.fc(x, 1, weight_attr=counting(2, 1))), [2, 0, 4]),
        (lambda x, y: nn.sequence_softmax(y), [0.018, 0.982, 1, 1]),
        (lambda x, y: nn.sequence_expand(nn.sequence_pool(x, "sum"), y), [4, 3, 4, 3, 0, 0, 4, 8]),
        (lambda x, y: nn.sequence_pool(nn.sequence_expand(x, y), "sum"), [4, 3, 4, 3, 0, 0, 4, 8]),
        (lambda x, y: nn.sequence_conv(x, 1, param_attr=counting(6, 1)), [29, 15, 20, 30, 14]),
        (lambda x, y: nn.sequence_conv(x, 1, 2, param_attr=counting(4, 1)), [3, 15, 16, 6, 14]),
        (lambda x, y: nn.row_conv(x, 1, counting(2, 2)), [8, 7, 0, 2, 2, 4, 2, 12, 0, 4]),
        (lambda x, y: nn.row_conv(x[None], 1, counting(2, 2)), [8, 7, 4, 14, 2, 4, 2, 12, 0, 4]),
    ],
)
def test_sequences(function, expected):
    (out,) = run(
        lambda: function(
            *(static.data(name, [-1, n], lod_level=1) for name, n in [("x", 2), ("y", 1)])
        ),
        x=paddle.base.create_lod_tensor(ROWS, [[2, 0, 3]], "cpu"),
        y=paddle.base.create_lod_tensor(ROWS[:4, :1], [[2, 1, 1]], "cpu"),
    )
    assert_same(out.ravel(), expected, atol=1e-3)


def test_sequences_need_their_lengths():
    def build():
        return nn.sequence_last_step(static.data("x", [-1, 2], lod_level=1))

    with pytest.raises(ValueError, match="needs one level of lengths"):
        run(build, x=ROWS)
    with static_graph() as executor:
        out = build()
        feed = paddle.base.DataFeeder(["x"], "cpu").feed([(ROWS[:2],), (ROWS[2:],)])
        assert_same(executor.run(feed=feed, fetch_list=out)[0], ROWS[[1, 4]])


def test_a_loader_from_a_generator_gives_feeds():
    with static_graph() as executor:
        x = static.data("x", [-1, 2])
        loader = paddle.base.io.DataLoader.from_generator([x], capacity=2)
        loader.set_sample_generator(lambda: ((row,) for row in ROWS), batch_size=2)
        assert_same(
            [executor.run(feed=feed, fetch_list=x)[0] for feed in loader()], [ROWS[:2], ROWS[2:4]]
        )


def test_loss_scaling_skips_a_step_that_overflowed():
    with static_graph() as executor:
        one = paddle.nn.initializer.Constant(1.0)
        w = paddle.create_parameter([], "float32", default_initializer=one)
        optimizer = static.amp.decorate(
            paddle.optimizer.Momentum(0.5, 0.5), init_loss_scaling=8.0, incr_every_n_steps=2
        )
        optimizer.minimize(w * static.data("x", []))
        executor.run(static.default_startup_program())
        steps = [
            [
                out.item()
                for out in executor.run(feed={"x": x}, fetch_list=[w, optimizer.get_loss_scaling()])
            ]
            for x in (1.0, 3e38, 1.0, 0.0)
        ]
    assert steps == [[0.5, 8], [0.5, 4], [-0.25, 4], [-0.625, 8]]


def test_minus_one_keeps_its_meaning_inside_a_tensor():
    def build():
        x, rest = static.data("x", [5, 2]), paddle.full([1], -1, "int32")
        cropped = paddle.crop(x, static.data("s", [1, 2], "int64"), [1, 0])
        return [cropped, x.expand([2, rest, 2]), x.split([1, rest])[1]]

    cropped, expanded, tail = run(build, x=ROWS, s=[[-1, 1]])
    assert_same(cropped, ROWS[1:, :1])
    assert_same(expanded, [ROWS, ROWS])
    assert_same(tail, ROWS[1:])


def test_a_converted_number_meets_a_feed_of_another_shape():
    (out,) = run(lambda: static.data("x", [-1, 1], "int64") / 4, x=np.array([1, 2]))
    assert_same(out, [0.25, 0.5])


def test_a_value_is_a_plain_object_to_numpy():
    with static_graph(), pytest.warns(UserWarning, match="Executor.run"):
        x = static.data("x", [2])
        assert np.asarray(x).item().is_same(x) and not x.is_same(x + 1)


def test_minus_one_may_be_a_float_constant():
    (out,) = run(lambda: static.data("x", [5, 2]).reshape([paddle.full([1], -1.0), 5]), x=ROWS)
    assert_same(out, ROWS.reshape(2, 5))


def test_batch_norm_names_its_parameters():
    with static_graph():
        nn.batch_norm(static.data("x", [5, 2]), name="own_norm", moving_variance_name="spread")
        names = [x.name for x in static.default_main_program().all_parameters()]
    assert names == ["own_norm.w_0", "own_norm.b_0", "own_norm.w_1", "spread"]


@pytest.mark.parametrize(
    "act, expected",
    [("hard_sigmoid", 0.7), ("hard_swish", 2 / 3), ("relu", 1), ("exp", np.e)],
)
def test_a_layer_function_knows_the_older_activations(act, expected):
    one = paddle.nn.initializer.Constant(1.0)
    (out,) = run(lambda: nn.fc(static.data("x", [1, 1]), 1, 1, one, False, act), x=[[1.0]])
    assert_same(out, [[expected]])
