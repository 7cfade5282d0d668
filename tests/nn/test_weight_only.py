import hashlib

import numpy as np
import pytest
from paddle.nn import quant

import paddle

ALGOS = {"weight_only_int8": 127, "weight_only_int4": 7, "llm.int8": 127}


def normal(*shape, seed=0):
    return np.random.RandomState(seed).randn(*shape).astype("float32")


# The start of the SHA-1 of the bytes and the scales that Paddle 3.3.1 gives.
@pytest.mark.parametrize(
    ("algo", "arch", "group", "digest"),
    [
        ("weight_only_int8", 80, -1, "e9795f84"),
        ("weight_only_int8", 90, 64, "4769f647"),
        ("weight_only_int8", 70, -1, "36c9a2a4"),
        ("weight_only_int4", 80, -1, "7596fc5a"),
        ("weight_only_int4", 80, 128, "0257b696"),
        ("weight_only_int4", 70, -1, "38d906fe"),
        ("llm.int8", 80, -1, "270c7730"),
    ],
)
def test_the_bytes_are_paddles(algo, arch, group, digest):
    weight = paddle.to_tensor(normal(256, 32).astype("float16"))
    found = b"".join(x.numpy().tobytes() for x in quant.weight_quantize(weight, algo, arch, group))
    assert hashlib.sha1(found).hexdigest()[:8] == digest


@pytest.mark.parametrize("algo", ALGOS)
@pytest.mark.parametrize("group", [-1, 64, 128])
def test_a_weight_comes_back_within_half_a_step(algo, group):
    weight = normal(192, 16)
    weight[:, 3] = 0
    codes, scales = quant.weight_quantize(paddle.to_tensor(weight), algo, group_size=group)
    back = quant.weight_dequantize(codes, scales, algo, group_size=group).numpy()
    for first in range(0, 192, step := 192 if group == -1 else group):
        part = slice(first, first + step)
        assert (abs(back - weight)[part] <= 0.501 * abs(weight[part]).max(0) / ALGOS[algo]).all()


@pytest.mark.parametrize("kind", ["int8", "int4"])
@pytest.mark.parametrize("arch", [None, 70])
def test_a_product_has_gradients_and_is_saved(kind, arch, tmp_path):
    algo, weight = f"weight_only_{kind}", paddle.to_tensor(normal(128, 16))
    codes, scales = quant.weight_quantize(weight, algo, arch, 64)
    plain = quant.weight_dequantize(*quant.weight_quantize(weight, algo, None, 64), algo, None, 64)
    x = paddle.to_tensor(normal(3, 128, seed=1), stop_gradient=False)

    def linear(x):
        return quant.weight_only_linear(x, codes, weight[0], scales, kind, arch, 64)

    expected = x @ plain + weight[0]
    traced = paddle.jit.to_static(linear, [paddle.static.InputSpec([None, 128])], full_graph=True)
    paddle.jit.save(traced, str(tmp_path / "model"))
    for function in (linear, traced, paddle.jit.load(str(tmp_path / "model"))):
        np.testing.assert_allclose(function(x).numpy(), expected.numpy(), atol=2e-4)
    ours, theirs = (paddle.grad(y.sum(), x)[0].numpy() for y in (linear(x), expected))
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.parametrize("rows", [1, 9])
def test_llm_int8_rounds_all_but_the_outlying_columns(rows):
    x, weight = normal(rows, 70), normal(70, 5, seed=1)
    x[0, 2] = 500
    codes, scales = quant.weight_quantize(paddle.to_tensor(weight), "llm.int8")
    step = abs(np.delete(x, 2, 1)).max(1, keepdims=True) / 127
    rounded = np.where(np.arange(70) == 2, x, np.round(x / step) * step)
    found = quant.llm_int8_linear(paddle.to_tensor(x), codes, paddle.ones([5]), scales)
    np.testing.assert_allclose(found, rounded @ codes.numpy().T * scales.numpy() + 1, atol=1e-3)


def test_mistakes_are_named():
    weight = paddle.ones([64, 16])
    codes, scales = quant.weight_quantize(weight)
    x = paddle.ones([2, 64])
    for call, message in [
        (lambda: quant.weight_quantize(weight[:60]), "multiple of 64 rows"),
        (lambda: quant.weight_quantize(weight, "int8"), "algo must be"),
        (lambda: quant.weight_quantize(weight, group_size=32), "group_size must be"),
        (lambda: quant.weight_only_linear(x, codes), r"scales must have shape \[16\], got None"),
        (lambda: quant.weight_only_linear(x, codes, None, scales, "int4"), r"shape \[32\]"),
        (lambda: quant.weight_only_linear(x, weight, None, scales), "matrix of int8"),
        (lambda: quant.weight_only_linear(x[:, :9], codes, None, scales), "inner sizes"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
