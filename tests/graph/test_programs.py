"""Programs: running, cloning, printing, and the layers and callbacks that go into them."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, static_graph

import paddle
from oarlock._graph import execute
from paddle import static

rng = np.random.default_rng(0)


@pytest.fixture
def executor():
    with static_graph() as made:
        yield made


def variable(name, shape):
    x = static.data(name, shape, "float64")
    x.stop_gradient = False
    return x


def test_the_same_work_is_the_same_graph_until_the_program_changes(executor, monkeypatch):
    graphs, run = [], execute.run
    monkeypatch.setattr(execute, "run", lambda g, arrays: graphs.append(g) or run(g, arrays))
    count, feed = paddle.zeros([1]), {"x": np.ones(1)}
    y = variable("x", [None]) * 2
    for _ in range(2):
        executor.run(feed=feed, fetch_list=[y])
    paddle.increment(count)
    assert executor.run(fetch_list=[count])[0] == 1
    assert graphs[0] is graphs[1] is not graphs[2]


def test_fetches_share_no_memory(executor):
    x = variable("x", [2, 2])
    y, feed = x * 2, np.ones((2, 2))
    arrays = [feed, *executor.run(feed={"x": feed}, fetch_list=[x, x[0], y, y, y.reshape([4])])]
    assert not any(np.shares_memory(a, b) for at, a in enumerate(arrays) for b in arrays[:at])


def test_training_and_a_clone_for_testing(executor):
    x = static.data("x", [None, 4])
    hidden = F.dropout(static.nn.batch_norm(static.nn.fc(x, 8), act="relu"), 0.2)
    loss = (static.nn.fc(hidden, 1) - x[:, :1]).square().mean()
    paddle.optimizer.Adam(0.05).minimize(loss)
    main = static.default_main_program()
    test, feed = main.clone(for_test=True), {"x": rng.normal(size=(32, 4)).astype("float32")}
    executor.run(static.default_startup_program())
    before, again = (executor.run(test, feed, [loss])[0] for _ in range(2))
    assert before == again
    for _ in range(60):
        executor.run(static.CompiledProgram(main.clone(), static.BuildStrategy()), feed, [loss])
    assert executor.run(test, feed, [loss])[0] < before / 3
    with pytest.raises(ValueError, match="after it was cloned"):
        executor.run(test, feed, [loss * 2])


def test_each_scope_has_its_own_state(executor):
    count = static.create_global_var([1], 5, "int64", True)
    paddle.increment(count)
    with pytest.raises(ValueError, match="startup"):
        executor.run()
    first, second = static.Scope(), static.Scope()
    for scope in (first, second):
        executor.run(static.default_startup_program(), scope=scope)
    seen = [executor.run(fetch_list=[count], scope=s)[0].item() for s in (first, first, second)]
    assert seen == [6, 7, 6]


def test_the_listing_and_the_drawing(executor):
    x = static.data('a"b\\N<&', [None, 2])
    static.nn.cond(x.sum() > 0, lambda: paddle.exp(x), lambda: paddle.tanh(x))
    program = static.default_main_program()
    lines = str(program).splitlines()
    assert lines[0] == 'graph(a"b\\N<&: float32[?, 2]):'
    assert sum("= exp(" in line and line.startswith("      ") for line in lines) == 1
    assert program.num_blocks == 3
    drawing = program.to_graphviz()
    assert 'label="a\\"b\\\\N<&amp;\\nfloat32[?, 2]"' in drawing
    assert drawing.count("subgraph cluster") == 2


def test_while_loop_to_the_third_derivative(executor):
    x, n = variable("x", []), static.data("n", [], "int64")
    start = [paddle.zeros([], "int64"), paddle.ones([], "float64")]
    found = static.nn.while_loop(lambda i, y: i < n, lambda i, y: (i + 1, y * x), start)[1:]
    for _ in range(3):
        found += static.gradients(found[-1], x)
    assert executor.run(feed={"x": 2.0, "n": 5}, fetch_list=found) == [32, 80, 160, 240]
    assert executor.run(feed={"x": 2.0, "n": 0}, fetch_list=found) == [1, 0, 0, 0]


def test_case_and_switch_case(executor):
    x, index = variable("x", []), static.data("index", [1], "int32")
    by_case = static.nn.case([(x < 0, lambda: -x), (x < 2, lambda: x * x)], lambda: x * 10)
    by_index = static.nn.switch_case(index, {5: lambda: x * 5, 1: lambda: x})
    fetches = [by_case, *static.gradients(by_case, x), by_index]
    for value, at, expected in [
        (-3.0, 1, [3, -1, -3]),
        (1.5, 5, [2.25, 3, 7.5]),
        (4.0, 9, [40, 10, 20]),
    ]:
        assert executor.run(feed={"x": value, "index": [at]}, fetch_list=fetches) == expected


def test_branches_must_agree(executor):
    x = variable("x", [2])
    with pytest.raises(ValueError, match="one structure"):
        static.nn.cond(x[0] > 0, lambda: (x, x), lambda: x)
    with pytest.raises(ValueError, match="one dtype and rank"):
        static.nn.cond(x[0] > 0, lambda: x.sum(), lambda: x)


def test_only_the_branch_that_runs_writes_and_asserts(executor):
    x, count = variable("x", []), static.create_global_var([], 0, "int64")

    def counted():
        paddle.increment(count)
        static.nn.control_flow.Assert(x < 5, [x])

    static.nn.cond(x > 0, counted)
    executor.run(static.default_startup_program())
    assert [executor.run(feed={"x": v}, fetch_list=count)[0] for v in (1.0, -9.0, 2.0)] == [1, 1, 2]
    with pytest.raises(ValueError, match=r"must hold.*7"):
        executor.run(feed={"x": 7.0})


def powers(x, n):
    array = paddle.tensor.create_array("float64", [x])

    def body(i):
        paddle.tensor.array_write(paddle.tensor.array_read(array, i) * x, i + 1, array)
        return [i + 1]

    (i,) = static.nn.while_loop(lambda i: i < n, body, [paddle.zeros([1], "int64")])
    return paddle.tensor.array_read(array, i), paddle.tensor.array_length(array)


def test_tensor_arrays(executor):
    x = variable("x", [None])
    last, length = powers(x, static.data("n", [], "int64"))
    feed = {"x": np.array([2.0, 3.0]), "n": 2}
    got = executor.run(feed=feed, fetch_list=[last, length, static.gradients(last, x)])
    assert [y.tolist() for y in got] == [[8, 27], 3, [12, 27]]


def test_control_flow_is_plain_python_in_eager_mode():
    last, length = powers(paddle.to_tensor([2.0]), 2)
    assert (last.item(), length) == (8, 3)


def test_eager_tensors_and_traced_layers_serve_in_a_program():
    net, x = paddle.jit.to_static(paddle.nn.Linear(2, 2), full_graph=True), paddle.ones([1, 2])
    expected = net(x)
    with static_graph() as executor:
        y = net(static.data("x", [None, 2]))
        got, count = executor.run(feed={"x": x.numpy()}, fetch_list=[y, y.size])
    assert_same(got, expected)
    assert count == 2


def test_py_func_with_its_gradient(executor):
    x, y = variable("x", [None]), variable("y", [None])
    static.py_func(np.tanh, x, y, lambda y, g: g * (1 - y * y), skip_vars_in_backward_input=x)
    array = rng.normal(size=3)
    value, slope = executor.run(feed={"x": array}, fetch_list=[y, static.gradients(y * 2, x)])
    assert_same(value, np.tanh(array))
    assert_same(slope, 2 / np.cosh(array) ** 2)


def test_static_pylayer(executor):
    x = variable("x", [None])
    y = static.nn.static_pylayer(paddle.exp, [x], lambda g: g * 7)
    got = executor.run(feed={"x": np.zeros(2)}, fetch_list=[y, static.gradients(y, x)])
    assert [a.tolist() for a in got] == [[1, 1], [7, 7]]


def test_print_shows_values_and_gradients(executor, capsys):
    x = variable("x", [3])
    fetches = static.gradients(static.Print(x, 1, "seen", 2) * 5, x)
    for _ in range(2):
        executor.run(feed={"x": np.arange(3.0)}, fetch_list=fetches)
    assert capsys.readouterr().out.splitlines() == [
        "seen x float64 [3] [0.0, 1.0]",
        "seen x@GRAD float64 [3] [5.0, 5.0]",
    ]


IMAGE, VOLUME = (2, 4, 5, 5), (2, 2, 3, 3, 3)
LAYERS = {
    "fc": (
        lambda x: static.nn.fc(x, 3, 2, activation="tanh"),
        lambda x, w, b: F.tanh(x.flatten(2) @ w + b),
        IMAGE,
    ),
    "conv2d": (
        lambda x: static.nn.conv2d(x, 2, 3, 2, 1, groups=2),
        lambda x, w, b: F.conv2d(x, w, b, 2, 1, groups=2),
        IMAGE,
    ),
    "conv3d": (lambda x: static.nn.conv3d(x, 2, 2), F.conv3d, VOLUME),
    "conv2d_transpose": (
        lambda x: static.nn.conv2d_transpose(x, 3, output_size=11, stride=2),
        lambda x, w, b: F.conv2d_transpose(x, w, b, 2),
        IMAGE,
    ),
    "conv3d_transpose": (
        lambda x: static.nn.conv3d_transpose(x, 3, filter_size=2),
        F.conv3d_transpose,
        VOLUME,
    ),
    "group_norm": (lambda x: static.nn.group_norm(x, 2), lambda x, w, b: F.group_norm(x, 2), IMAGE),
    "instance_norm": (static.nn.instance_norm, lambda x, w, b: F.instance_norm(x), IMAGE),
    "layer_norm": (
        lambda x: static.nn.layer_norm(x, begin_norm_axis=2),
        lambda x, w, b: F.layer_norm(x, [5, 5]),
        IMAGE,
    ),
    "prelu": (
        lambda x: static.nn.prelu(static.nn.prelu(x, "element"), "channel"),
        lambda x, *_: F.leaky_relu(x, 1 / 16),
        IMAGE,
    ),
    "embedding": (
        lambda x: static.nn.embedding((x > 0).astype("int64"), [2, 3]),
        lambda x, w: w[(x > 0).astype("int64")],
        (2, 4),
    ),
    "bilinear": (
        lambda x: static.nn.bilinear_tensor_product(x, x, 3),
        lambda x, w, b: F.bilinear(x, x, w, b),
        (2, 4),
    ),
    "weight_norm": (
        lambda x: static.nn.fc(x, 3, weight_attr=static.WeightNormParamAttr(1)),
        lambda x, v, g, b: x @ v,
        (2, 4),
    ),
}


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_function_is_its_eager_function_on_new_parameters(name):
    layer, reference, shape = LAYERS[name]
    array = rng.normal(size=shape)
    with static_graph() as executor:
        y = layer(variable("x", [None, *shape[1:]]))
        parameters = static.default_main_program().all_parameters()
        executor.run(static.default_startup_program())
        got, *values = executor.run(feed={"x": array}, fetch_list=[y, *parameters])
    assert_same(got, reference(*map(paddle.to_tensor, [array, *values])))


def test_auc_over_all_runs_and_over_the_last(executor):
    overall, last, _ = static.auc(static.data("p", [None, 1]), static.data("y", [None], "int64"))
    executor.run(static.default_startup_program())

    def run(chances, labels):
        feed = {"p": [[p] for p in chances], "y": labels}
        return executor.run(feed=feed, fetch_list=[overall, last])

    assert run([0.1, 0.6, 0.4, 0.8], [0, 0, 1, 1]) == [0.75, 0.75]
    assert run([0.9, 0.2, 0.3], [0, 1, 1]) == [5 / 12, 0]
