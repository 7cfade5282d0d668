"""Writes through views, and the twins that change a tensor's shape."""

import numpy as np
import pytest
from helpers import assert_same, check_derivatives, leaf, static_graph

import paddle

GRID = np.arange(1.0, 13).reshape(3, 4) / 10
VIEWS = {
    "diagonal": lambda x: x.diagonal(1),
    "unfold": lambda x: x.unfold(1, 2, 2),
    "as_strided": lambda x: x.as_strided([2, 2], [5, 2], 8),
    "view": lambda x: x.view(2, 6)[1],
    "diagonal of a transpose": lambda x: x.T[1:].diagonal(),
    "unbind": lambda x: x.unbind(1)[2],
}


def squared_within(x, make):
    y = x * 1
    before = y[1]
    view = make(y)
    view[...] = view.clone() ** 2
    return y, before, view


@pytest.mark.parametrize("make", VIEWS.values(), ids=VIEWS)
def test_a_write_to_a_view_reaches_values_and_gradients_in_both_modes(make):
    chosen = np.isin(GRID, make(paddle.to_tensor(GRID)).numpy())
    expected = np.where(chosen, GRID**2, GRID)
    y, row, _ = squared_within(leaf(GRID), make)
    assert_same(y, expected)
    assert_same(row, expected[1])
    check_derivatives(lambda x: squared_within(x, make), [GRID])
    with static_graph() as executor:
        _, row, _ = squared_within(paddle.static.data("x", [3, 4], "float64"), make)
        assert_same(executor.run(feed={"x": GRID}, fetch_list=[row])[0], expected[1])


def test_a_reshaped_tensor_stays_tied_to_its_base_and_its_views():
    def function(x):
        base = x * 1
        middle = base[1:]
        column = middle[:, 0]
        assert middle.transpose_([1, 0]).unsqueeze_(0).shape == [1, 4, 2]
        middle.exp_()
        return base, column

    base, column = function(leaf(GRID))
    assert_same(base, [GRID[0], *np.exp(GRID[1:])])
    assert_same(column, np.exp(GRID[1:, 0]))
    check_derivatives(function, [GRID])


def test_a_leaf_changes_shape_only_off_the_tape():
    x = leaf(GRID)
    with pytest.raises(ValueError, match="Leaf"):
        x.flatten_()
    with paddle.no_grad():
        x.flatten_()
    (x * x).backward()
    assert_same(x.grad, 2 * GRID.ravel())


def test_a_view_as_another_dtype_shares_the_bytes():
    x = paddle.zeros([2, 2])
    x.view("int32")[0, 0] = np.float32(1.5).view("int32")
    halves = x.view("uint8")
    halves[1] = halves[0]
    assert (halves.shape, x.tolist()) == ([2, 8], [[1.5, 0], [1.5, 0]])
    with pytest.raises(ValueError, match="whole"):
        paddle.zeros([3]).view("float64")


def test_view_refuses_what_needs_a_copy():
    with pytest.raises(ValueError, match="use reshape"):
        paddle.ones([2, 3]).T.view([6])


@pytest.mark.parametrize(("stride", "offset"), [([2], 0), ([1], 8), ([-1], 4), ([1], 2)])
def test_as_strided_never_leaves_the_memory(stride, offset):
    with pytest.raises(ValueError):
        paddle.ones([4]).as_strided([3], stride, offset)


def test_set_and_resize():
    source, x = paddle.arange(6.0), paddle.ones([1])
    x.set_(source, [2], [3], 4).zero_()
    assert source.tolist() == [0, 0, 2, 3, 0, 5]
    assert x.set_(source[2:]).resize_([2, 3]).tolist() == [[2, 3, 0], [5, 0, 0]]


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("shape", [(7, 3), (2, 4), (3, 3, 3)])
def test_fill_diagonal(shape, wrap):
    np.fill_diagonal(expected := np.zeros(shape), 2, wrap)
    assert_same(paddle.zeros(shape).fill_diagonal_(2, wrap=wrap), expected)


def test_pytorch_spellings_of_gathers_and_scatters():
    x, index = paddle.to_tensor(GRID), paddle.to_tensor([[3, 0]])
    assert_same(x.gather(1, index), [GRID[0, [3, 0]]])
    assert_same(x.index_select(1, index[0]), GRID[:, [3, 0]])
    assert_same(x.scatter(1, index, 9.0)[0], [9, 0.2, 0.3, 9])
    assert_same(x.scatter_(dim=1, index=index, src=x, reduce="add")[0], [0.3, 0.2, 0.3, 0.5])
