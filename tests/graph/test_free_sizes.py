"""One trace serves sizes and floats that keep changing."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import assert_same
from paddle.jit import to_static
from paddle.static import InputSpec
from table import all_cases
from test_table import eagerly, tensors

import paddle

both_modes = pytest.mark.parametrize("full_graph", [False, True])


@both_modes
def test_sizes_and_floats_that_keep_changing_become_free(full_graph):
    def function(x, rate):
        return x.reshape([x.shape[0] * 2]).cumsum() * (1 - rate) / x.shape[0]

    traced = to_static(function, full_graph=full_graph)
    for rows in range(2, 50):
        x = paddle.rand([rows, 2])
        assert_same(traced(x, 1 / rows), function(x, 1 / rows), rtol=1e-5)
    assert traced.get_traced_count() == 3


@both_modes
def test_an_input_spec_frees_sizes_at_once(full_graph):
    traced = to_static(lambda x: x.mean(0), [InputSpec([None, 2])], full_graph=full_graph)
    assert [traced(paddle.ones([rows, 2])).tolist() for rows in range(2, 9)] == [[1, 1]] * 7
    assert traced.get_traced_count() == 1


def test_a_mark_frees_sizes_at_once():
    traced, x = to_static(lambda x: x.sum()), paddle.ones([2])
    paddle.jit.marker.dynamic_dims(x, 0)
    assert [traced(y).item() for y in (x, paddle.ones([5]))] == [2, 5]
    assert traced.get_traced_count() == 1


PYTHON_ON_SIZES = {
    "branch": lambda x: x * 2 if x.shape[0] > 6 else x - 1,
    "parity": lambda x: x[: x.shape[0] // 2] if x.shape[0] % 2 else x * 1,
    "loop": lambda x: sum(x[at] * at for at in range(x.shape[0])),
    "length": lambda x: x / len(x),
    "text": lambda x: (x * 1, f"{x.shape}"),
    "returned": lambda x: (x * 1, x.shape[0] + 1, x.shape),
    "key": lambda x: x * {7: 2}.get(x.shape[0], 1),
    "equal shapes": lambda x: x * (x.shape == [8, 2]),
    "instance": lambda x: x * isinstance(x.shape[0], int) + isinstance(x.shape[0] / 2, float),
    "type": lambda x: x * (type(x.shape[0]) is int),
    "soft labels": lambda x: paddle.nn.functional.cross_entropy(x.T, x.T / 64).round(),
    "smaller": lambda x: x[: min(x.shape[0], 6)] * 1,
    "root": lambda x: x * x.shape[0] ** -0.5,
    "squeezed": lambda x: (x[4:] * 1).squeeze(),
    "broadcast": lambda x: x[4:] + x[:1],
}


@both_modes
@pytest.mark.parametrize("name", PYTHON_ON_SIZES)
def test_python_sees_a_free_size_as_the_number_that_it_is(name, full_graph):
    traced = to_static(PYTHON_ON_SIZES[name], full_graph=full_graph)
    for rows in [2, 3, 9, 10, 5, 7, 8, 6, 4, 11, 1]:
        x = paddle.arange(2.0 * rows).reshape([rows, 2])
        assert str(traced(x)) == str(PYTHON_ON_SIZES[name](x))


def test_a_size_that_depends_on_data_may_turn_out_to_be_one():
    traced = to_static(lambda x: paddle.nonzero(x).squeeze())
    found = [traced(paddle.to_tensor(x)).tolist() for x in ([1, 1], [1, 1], [0, 1])]
    assert found == [[0, 1], [0, 1], 1]


@pytest.mark.parametrize("part", range(4))
def test_the_table_with_a_batch_that_keeps_changing(part, replays):
    cases = [x for x in all_cases() if x.static and x.empty and x.inputs]
    cases = [x for x in cases if None in x.static_shapes()[0] and "shift" not in x.name]
    for case in cases[part::4]:
        traced = to_static(case.run, list(map(InputSpec, case.static_shapes())))
        for rows in (3, 2):
            found = []
            for version in (case, replace(case, call=traced)):
                paddle.seed(0)
                found.append(eagerly(version, tensors(case, case.arrays(rows))))
            for want, got in zip(*found, strict=True):
                assert (got.shape, got.stop_gradient) == (want.shape, want.stop_gradient), case.id
                np.testing.assert_allclose(got, want, rtol=1e-5, atol=1e-7, err_msg=case.id)
    assert len(replays) > 0.9 * len(cases[part::4])
