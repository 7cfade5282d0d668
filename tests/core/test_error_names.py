"""An error names the call that the user made."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import static_graph

import paddle
from paddle import nn

ones, ids = paddle.ones, paddle.to_tensor


class Own(nn.Layer):
    def forward(self, x):
        return paddle.gather(x, ids([9]))


MISTAKES = {
    "Embedding": lambda: nn.Embedding(3, 2)(ids([5])),
    "embedding": lambda: F.embedding(ids([5]), ones([3, 2])),
    "gather": lambda: nn.Sequential(Own())(ones([3])),
    "Linear": lambda: nn.Sequential(nn.Linear(3, 2))(ones([4, 4])),
    "linear": lambda: F.linear(ones([4, 4]), ones([3, 2])),
    "Conv2D": lambda: nn.Conv2D(3, 2, 1)(ones([1, 4, 2, 2])),
    "LayerNorm": lambda: nn.LayerNorm(3)(ones([4, 4])),
    "MultiHeadAttention": lambda: nn.MultiHeadAttention(4, 2)(ones([1, 2, 5])),
    "scaled_dot_product_attention": lambda: F.scaled_dot_product_attention(
        ones([1, 2, 1, 4]), ones([1, 2, 1, 3]), ones([1, 2, 1, 3])
    ),
    "cross_entropy": lambda: F.cross_entropy(ones([1, 3]), ids([7])),
    "index": lambda: ones([3])[5],
    "stack": lambda: paddle.stack([ones([3]), ones([2])]),
    "lerp": lambda: ones([3]).lerp(ones([2]), weight=0.5),
    "add": lambda: ones([3]) + ones([2]),
    "rfft": lambda: paddle.fft.rfft(ones([3], "complex64")),
    "box_coder": lambda: paddle.vision.ops.box_coder(ones([2, 4]), ones([3, 4]), ones([2, 4])),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_eagerly(name):
    with pytest.raises(Exception, match=rf"^\(\w+\) {name}: "):
        MISTAKES[name]()


def test_a_function_that_a_layer_calls_back_keeps_its_own_name():
    layer = nn.Linear(3, 3)
    layer.register_forward_post_hook(lambda _, inputs, y: y.reshape([2]))
    with pytest.raises(ValueError, match=r"\) reshape: "):
        layer(ones([3]))


def test_when_a_graph_runs():
    traced = paddle.jit.to_static(nn.Sequential(nn.Embedding(3, 2)), full_graph=True)
    for _ in range(3):  # interpreted, recorded and replayed
        with pytest.raises(IndexError, match=r"\) Embedding: .* got 5 \(added at "):
            traced(ids([5]))
        traced(ids([1]))
    with static_graph() as executor:
        y = paddle.gather(ones([3]), paddle.static.data("i", [1], "int64"))
        with pytest.raises(IndexError, match=r"\) gather: "):
            executor.run(feed={"i": np.array([5])}, fetch_list=[y])
