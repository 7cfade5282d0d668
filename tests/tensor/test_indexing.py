"""Indexing, assignment and broadcasting against NumPy, on generated cases."""

import numpy as np
import pytest
from helpers import assert_same, leaf, static_graph
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import paddle

seeded = settings(max_examples=200, derandomize=True, database=None, deadline=None)


def numbered(shape):
    return np.arange(1.0, np.prod(shape) + 1).reshape(shape)


@st.composite
def indices(draw):
    """An array, an index, and the two NumPy indices that do the same in turn: ints go first."""
    shape = draw(npst.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=3))
    count, items, axis = draw(st.integers(0, 3)), [], 0
    while axis < len(shape):
        size, used = shape[axis], 1
        kinds = ["slice", "new", "mask", *["int", "list"] * (size > 0)]
        kind = draw(st.sampled_from(kinds))
        if kind == "mask":
            used = draw(st.integers(1, min(2, len(shape) - axis)))
            cells = int(np.prod(covered := shape[axis : axis + used]))
            order = np.array(draw(st.permutations(range(cells))), int).reshape(covered)
            items.append(order < count if cells >= count else slice(None))
            used = used if cells >= count else 1
        elif kind == "list":
            own = draw(st.sampled_from([(count,), (1,), (2, 1)]))
            items.append(draw(npst.arrays("int64", own, elements=st.integers(-size, size - 1))))
        elif kind == "int":
            items.append(draw(st.integers(-size, size - 1)))
        else:
            items.append(None if kind == "new" else draw(st.slices(size)))
        axis += used * (kind != "new")
    taken = [
        part
        for item in items
        if item is not None
        for part in (
            [item] if type(item) is int else [slice(None)] * (item.ndim if is_mask(item) else 1)
        )
    ]
    rest = [item for item in items if type(item) is not int]
    whole = [i for i, item in enumerate(items) if isinstance(item, slice) and item == slice(None)]
    if whole and draw(st.booleans()):
        items[whole[0]] = ...
    wrap = draw(st.sampled_from([np.asarray, paddle.to_tensor]))
    index = tuple(wrap(item) if isinstance(item, np.ndarray) else item for item in items)
    return numbered(shape), index, (*taken, ...), tuple(rest)


def is_mask(item):
    return isinstance(item, np.ndarray) and item.dtype == bool


@seeded
@given(indices())
def test_reading_and_its_gradient(case):
    array, index, ints, rest = case
    y = (x := leaf(array))[index]
    assert_same(y, array[ints][rest])
    y.backward(paddle.to_tensor(weights := numbered(y.shape)))
    expected = np.zeros(array.size + 1)
    np.add.at(expected, np.asarray(array[ints][rest], int), weights)
    assert_same(x.grad, expected[1:].reshape(array.shape))


@seeded
@given(indices(), st.integers(0, 2), st.booleans())
def test_assignment_and_its_gradients(case, dropped, tracked):
    array, index, ints, rest = case
    values = -numbered(array[ints][rest].shape[dropped:])
    expected = array.copy()
    expected[ints][rest] = values
    x, new = (paddle.to_tensor(a, stop_gradient=not tracked) for a in (array, values))
    y = x.clone()
    y[index] = new
    assert_same(y, expected)
    if tracked:
        y.backward()
        assert_same(x.grad, expected > 0)
        assert_same(new.grad, (expected.ravel() == values[..., None]).sum(-1))


@settings(seeded, max_examples=60)
@given(indices())
def test_a_program_agrees(case):
    array, index, ints, rest = case
    expected = array.copy()
    expected[ints][rest] = -1
    with static_graph() as executor:
        x = paddle.static.data("x", [None] * array.ndim, "float64")
        y = x.clone()
        y[index] = -1
        got = executor.run(feed={"x": array}, fetch_list=[x[index], y])
    assert_same(got[0], array[ints][rest])
    assert_same(got[1], expected)


@seeded
@given(npst.mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=3, max_dims=4))
def test_broadcasting_and_its_gradients(shapes):
    a, b = map(numbered, shapes.input_shapes)
    x, y = leaf(a), leaf(b)
    assert paddle.broadcast_shape(x.shape, y.shape) == list(shapes.result_shape)
    assert_same(x * y, a * b)
    assert_same(paddle.broadcast_tensors([x, y])[0], np.broadcast_to(a, shapes.result_shape))
    (x * y).backward()
    for tensor, own, other in ((x, a, b), (y, b, a)):
        places, weights = (part.ravel() for part in np.broadcast_arrays(own, other))
        expected = np.bincount(places.astype(int), weights, own.size + 1)[1:]
        assert_same(tensor.grad, expected.reshape(own.shape))


@pytest.mark.parametrize(
    ("index", "error"),
    [
        (2, IndexError),
        (np.s_[:, -4], IndexError),
        ([0, 2], IndexError),
        ((0, 0, 0), IndexError),
        ((..., ...), IndexError),
        ([True, False, True], IndexError),
        (([0, 1], [0, 1, 2]), ValueError),
        (np.s_[::0], ValueError),
        (1.0, ValueError),
        ([0.5], ValueError),
    ],
)
def test_a_bad_index_raises_and_changes_nothing(index, error):
    x = paddle.zeros([2, 3])
    with pytest.raises(error):
        x[index]
    with pytest.raises(error):
        x[index] = 1
    assert not x.any()


def test_assigning_a_tensor_to_itself_reads_the_old_values():
    x = paddle.arange(5)
    x[1:] = x[:-1]
    x[[4, 3, 2, 1, 0]] = x
    assert x.tolist() == [3, 2, 1, 0, 0]
