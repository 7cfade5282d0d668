"""What the op table cannot check of `paddle.geometric`: chance, and mistakes."""

import numpy as np
import pytest

import paddle
from paddle import geometric
from paddle import to_tensor as T


@pytest.mark.parametrize(
    ("weights", "size", "shares"),
    [(None, 2, [0.5] * 4), ([1.0, 2, 3, 4], 1, [0.1, 0.2, 0.3, 0.4])],
)
def test_neighbours_are_drawn_by_weight_and_without_repeats(weights, size, shares):
    paddle.seed(0)
    row, nodes = T([9, 0, 1, 2, 3]), paddle.ones([4000], "int64")
    found, counts, edges = geometric.weighted_sample_neighbors(
        row, T([0, 1, 5]), weights and T([1.0, *weights]), nodes, size, row + 10, True
    )
    assert set(counts.tolist()) == {size}
    assert edges.equal_all(found + 10)
    assert np.diff(found.numpy().reshape(-1, size)).all()
    np.testing.assert_allclose(found.bincount().numpy() / 4000, shares, atol=0.03)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: geometric.send_u_recv(x, T([2]), T([0])), "send_u_recv: .*2"),
        (lambda x: geometric.send_u_recv(x, T([0]), T([-1])), "send_u_recv: .*-1"),
        (lambda x: geometric.send_u_recv(x, T([0]), T([0]), "prod"), "reduce_op must be"),
        (lambda x: geometric.send_uv(x, x, T([0]), T([0, 1])), "needs 1 edges"),
        (lambda x: geometric.segment_sum(x, T([0])), "needs 1 rows"),
        (lambda x: geometric.segment_sum(x, T([0.0, 1])), "must be integers"),
        (lambda x: geometric.reindex_graph(T([0]), T([1, 2]), T([1])), "must add up to 2"),
    ],
)
def test_mistakes(call, message):
    with pytest.raises((ValueError, IndexError), match=message):
        call(paddle.ones([2, 3]))
