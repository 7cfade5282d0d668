"""Cost follows the work. Each test counts it at one size and at ten times that."""

import gc
import sys
import tracemalloc
from unittest import mock

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf, shortcuts_after

import paddle
from oarlock._backends.native import detection, lib
from oarlock._backends.numpy import boxes, neighbours
from oarlock._core.dispatch import Op


def lines_run(action):
    count, previous = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(previous)
    return count


def elements_made(action):
    """By all ops but views."""
    count, compute = 0, Op.compute

    def counting(op, *arguments):
        nonlocal count
        result = compute(op, *arguments)
        count += (
            0 if op.put_back else sum(map(np.size, result if type(result) is tuple else [result]))
        )
        return result

    with mock.patch.object(Op, "compute", counting), shortcuts_after(0):
        action()
    return count


def peak_bytes(action):
    """The less of two runs, since one of Python's own tables may grow during any."""
    peaks = []
    for _ in range(2):
        tracemalloc.start()
        try:
            action()
            peaks.append(tracemalloc.get_traced_memory()[1])
        finally:
            tracemalloc.stop()
    return min(peaks)


def column(ids):
    return ids.unsqueeze(1)


# Each changes the rows `ids` of `x` by `v`. All but the first three exist with and without "_".
WRITES = {
    "slice": lambda x, ids, v: x.__setitem__(slice(2, 6), v),
    "view": lambda x, ids, v: x[1:][1:5].add_(v),
    "columns": lambda x, ids, v: x.t().__setitem__((slice(None), ids), v.t()),
}
FUNCTIONS = {
    "scatter": lambda ids, v: (ids, v),
    "scatter sum": lambda ids, v: (ids, v, False),
    "scatter dim": lambda ids, v: (0, column(ids), v),
    "scatter_add": lambda ids, v: (0, column(ids).tile([1, 3]), v),
    "index_put": lambda ids, v: ((ids,), v),
    "index_put sum": lambda ids, v: ((column(ids), paddle.arange(3)), v, True),
    "index_add": lambda ids, v: (ids, 0, v),
    "index_fill": lambda ids, v: (ids, 0, v[0, 0]),
    **{
        f"put_along_axis {how} {own}": lambda ids, v, how=how, own=own: (
            column(ids),
            v,
            0,
            how,
            own,
        )
        for how in ("assign", "add", "mul", "mean", "amax")
        for own in (True, False)
    },
}
WRITES |= {
    name: lambda x, ids, v, name=name: getattr(x, f"{name.split()[0]}_")(*FUNCTIONS[name](ids, v))
    for name in FUNCTIONS
}


def operands(rows, history=True):
    rng = np.random.default_rng(0)
    table, values = leaf(rng.normal(size=(rows, 3))), leaf(rng.normal(size=(4, 3)))
    table.stop_gradient = values.stop_gradient = not history
    return table, paddle.to_tensor([3, -1, 3, rows - 1]), values


@pytest.mark.parametrize("history", [False, True])
@pytest.mark.parametrize("name", WRITES)
def test_a_write_to_a_few_rows_costs_the_same_in_any_table(name, history):
    def cost(rows):
        table, ids, values = operands(rows, history)
        x = table * 1
        return peak_bytes(lambda: WRITES[name](x, ids, values))

    assert cost(50_000) < 2 * cost(5000)


@pytest.mark.parametrize("rows", [8, 500])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_write_in_place_gives_the_values_and_gradients_of_its_function(name, rows):
    table, ids, values = operands(rows)
    results = []
    for write in getattr(paddle.Tensor, name.split()[0]), None:
        x = table * 2
        y = write(x, *FUNCTIONS[name](ids, values)) if write else WRITES[name](x, ids, values)
        assert (y is x) == (write is None)
        grads = paddle.grad(y.sin().sum(), [table, values], create_graph=True)
        second = paddle.grad(grads[1].square().sum(), values, retain_graph=True)
        results.append([y, *grads, *second, *paddle.grad(y.sin().sum(), [table, values])])
    for expected, got in zip(*results, strict=True):
        assert_same(got, expected)


@pytest.mark.parametrize("name", ["scatter", "index_add", "index_put sum"])
def test_a_write_that_is_refused_changes_nothing(name):
    table, _, values = operands(500)
    x = table * 1
    with pytest.raises(IndexError):
        WRITES[name](x, paddle.to_tensor([0, 1, 2, 500]), values)
    with pytest.raises(ValueError, match="Leaf"):
        WRITES[name](table, paddle.arange(4), values)
    with pytest.raises(ValueError, match="Leaf"):
        table.index_fill_(paddle.arange(2), 1, 0.0)
    with pytest.raises(ValueError, match="Leaf"):
        table[:, [0, 1]] = 0.0
    assert_same(x, operands(500)[0])
    assert_same(table, x)
    assert_same(paddle.grad(x.sum(), table)[0], np.ones((500, 3)))


def write_column(x, t, value):
    x.t()[:, t] = value


STEPS = {
    "rows": lambda x, t, gain: x.__setitem__(t, x[t - 1].tanh() + gain),
    "columns": lambda x, t, gain: write_column(x, t, x[t - 1].tanh() + gain),
    "added": lambda x, t, gain: x[t].add_(x[t - 1].tanh() + gain),
    "sums": lambda x, t, gain: x.index_add_(
        at := paddle.to_tensor([t, t]), 0, (x[at - 1].tanh() + gain) / 2
    ),
    "indices": lambda x, t, gain: x.scatter_(paddle.to_tensor([t]), x[t - 1 : t].tanh() + gain),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_rollout_into_one_buffer_is_linear_in_both_directions(name):
    def cost(steps):
        x, gain = paddle.zeros([steps, 20], "float64"), leaf(0.3)

        def run():
            for t in range(1, steps):
                STEPS[name](x, t, gain)
            x.sum().backward()

        count, value, slope, total = elements_made(run), 0, 0, 0
        for _ in range(1, steps):
            value, slope = np.tanh(value) + 0.3, slope / np.cosh(value) ** 2 + 1
            total += 20 * slope
        assert_same(gain.grad, total)
        return count

    assert cost(400) < 12 * cost(40)


def test_a_gradient_that_somebody_keeps_is_not_written_over():
    x, v = leaf([1, 2, 3]), leaf(5)
    first = x * 1
    first[0] = v
    second = first.clone().reshape([3, 1]).t()
    (kept := second * 1)[0, 1] = v
    kept.retain_grads()
    (last := kept.reshape([3]).clone())[2] = v
    seed = paddle.to_tensor([1.0, 10, 100], "float64")
    assert_same(paddle.grad(last, [kept, first], seed, retain_graph=True)[0], [[1, 10, 0]])
    last.backward(seed)
    assert [y.tolist() for y in (seed, kept.grad, x.grad)] == [
        [1, 10, 100],
        [[1, 10, 0]],
        [0, 0, 0],
    ]
    assert float(v.grad) == 111


def test_writes_through_many_live_views():
    def cost(count):
        x, gain = paddle.zeros([count, 2], "float64"), leaf(2)
        rows = [x[t] for t in range(count)]
        cells = [row[1:] for row in rows]
        lines = lines_run(lambda: [row.add_(gain * t) for t, row in enumerate(rows)])
        x.stop_gradient = True  # the views have their history all the same
        assert isinstance(cells[-1], paddle.Tensor) and not cells[-1].stop_gradient
        rows[-2].data = paddle.ones([2], "float64")
        assert_same(paddle.grad(sum(cells), gain)[0], sum(range(count)))
        return lines

    assert cost(200) < 12 * cost(20)


@pytest.mark.parametrize("history", [False, True])
def test_writes_through_many_flat_views_of_channels_last_memory(history):
    def cost(count):
        gain = paddle.to_tensor(1.0, stop_gradient=not history)
        x = F.conv2d(paddle.zeros([count, 1, 2, 2]), paddle.ones([2, 1, 1, 1]))

        def run():
            rows = [x[t].flatten() for t in range(count)]
            for t, row in enumerate(rows):
                row.add_(gain * t)
                x[t, 1] = gain
            assert rows[-1].tolist() == [count - 1] * 4 + [1] * 4

        lines = lines_run(run)
        total = 4 * sum(range(1, count + 1))
        assert float(x.sum()) == total
        assert not history or float(paddle.grad(x.sum(), gain)[0]) == total
        return lines

    assert cost(200) < 12 * cost(20)


class Name(str):
    def __hash__(self):  # so that a set of all names counts as lines
        return super().__hash__()


@pytest.mark.parametrize(("grouped", "dtype"), [(False, "float16"), (True, "float32")])
def test_the_first_step_over_many_parameters(grouped, dtype):
    def cost(count):
        parameters = [paddle.create_parameter([2], dtype) for _ in range(count)]
        for x in parameters:
            x.name, x.grad = Name(x.name), paddle.ones([2], dtype)
        given = [{"params": [x]} for x in parameters] if grouped else parameters
        return lines_run(
            lambda: paddle.optimizer.Momentum(parameters=given, multi_precision=True).step()
        )

    assert cost(400) < 10.5 * cost(40)


def scattered_boxes(count):
    """As crowded at any count."""
    rng = np.random.default_rng(0)
    corners = rng.uniform(0, 12 * count**0.5, (count, 2))
    return np.hstack([corners, corners + rng.uniform(5, 30, (count, 2))]).astype("float32")


SELECTIONS = {
    "nms": lambda x, scores: paddle.vision.ops.nms(x, 0.3, scores),
    "matrix_nms": lambda x, scores: paddle.vision.ops.matrix_nms(
        x[None], scores[None, None], 0, 0, -1, -1, background_label=-1
    ),
}


@pytest.mark.parametrize("name", SELECTIONS)
def test_boxes_are_compared_with_their_neighbours_alone(name, monkeypatch):
    monkeypatch.setattr(detection, "_MOST_PAIRS", 0)  # up to that many, a kernel tries all pairs

    def cost(count):
        with mock.patch.object(neighbours, "_touch", wraps=neighbours._touch) as touch:
            SELECTIONS[name](paddle.to_tensor(scattered_boxes(count)), paddle.rand([count]))
        return sum(np.broadcast(*call.args).size for call in touch.call_args_list)

    assert 0 < cost(10_000) < 20 * cost(1000)


@pytest.mark.parametrize("count", [0, 1, 40, 700])
def test_the_survivors_are_those_of_a_plain_search(count):
    corners, kept = scattered_boxes(count), []
    corners[5::100, 2:] += 200
    for at, box in enumerate(corners):
        kept += [at] * bool((boxes.overlaps(box, corners[kept]) <= 0.2).all())
    assert paddle.vision.ops.nms(paddle.to_tensor(corners), 0.2).tolist() == kept


@pytest.mark.parametrize("dtype", ["float32", "complex64"])  # native, and by NumPy
@pytest.mark.parametrize("function", ["conv2d", "unfold"])
def test_a_dilation_wider_than_the_image_costs_no_more(function, dtype):
    x, weight = paddle.ones([1, 8, 20, 20], dtype), paddle.ones([8, 8, 3, 3], dtype)
    x.stop_gradient = weight.stop_gradient = False

    def cost(dilation):
        def run():
            if function == "unfold":
                y = F.unfold(x, 3, paddings=dilation, dilations=dilation)
            else:
                y = F.conv2d(x, weight, padding=dilation, dilation=dilation)
            assert complex(y.sum()) == 8 * 400 * (1 if function == "unfold" else 8)
            y.sum().backward()

        gc.collect()
        lib.give_back_memory()
        return peak_bytes(run) + lib.give_back_memory()  # the second is scratch memory

    assert cost(400) < 2 * cost(40)
