"""Results that a plain formula would turn into NaN."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf

import paddle


@pytest.mark.parametrize("dtype", ["float32", "float64", "float16"])
@pytest.mark.parametrize("kind", ["bool", "added", "learned"])
@pytest.mark.parametrize("causal", [False, True])
def test_a_query_that_sees_nothing_gives_zeros(causal, kind, dtype):
    q, seen = leaf(np.random.default_rng(0).normal(size=(1, 4, 2, 8)), dtype), np.ones((4, 4), bool)
    seen[2, : 3 if causal else 4] = False
    mask = paddle.to_tensor(seen) if kind == "bool" else leaf(np.where(seen, 0, -np.inf), dtype)
    mask.stop_gradient = kind != "learned"
    out = F.scaled_dot_product_attention(q, q, q, mask, is_causal=causal)
    expected = F.scaled_dot_product_attention(q, q, q, is_causal=causal)
    expected = expected * paddle.to_tensor([1, 1, 0, 1], dtype).reshape([4, 1, 1])
    close = {"atol": 0.1 if dtype == "float16" else 1e-4}
    for _ in range(3):  # and so do the derivatives
        assert paddle.isfinite(out).all()
        assert_same(out, expected, **close)
        out, expected = (
            paddle.grad(y.sin().mean(), q, create_graph=True)[0] for y in (out, expected)
        )


@pytest.mark.parametrize("dtype", ["float32", "float16"])
@pytest.mark.parametrize("mode", ["nearest", "bilinear", "bicubic"])
@pytest.mark.parametrize("how", [{"size": [1, 5]}, {"scale_factor": 1.1}], ids=str)
def test_a_resize_to_the_same_size_copies(how, mode, dtype):
    x = leaf([[[[0, 1, np.inf, 3, np.nan]]]], dtype)
    y = F.interpolate(x, mode=mode, **how)
    assert_same(y, x)
    assert_same(paddle.grad(y, x, x)[0], x)
    assert y.data_ptr() != x.data_ptr()
