"""Quantizing ops, and how they are saved."""

import os
import subprocess

import numpy as np
import pytest
from files import exported
from paddle.static import InputSpec

import paddle
from oarlock._fused.quantization import dequantize, quantize

X = np.random.default_rng(0).uniform(-2, 2, (5, 4)).astype("float32")
LEVELS = np.int8(np.arange(12).reshape(4, 3) * 23 - 127)
LIMIT, LIMITS = np.float32([1.5]), np.float32([0.5, 0, 2])
EXPECTED = np.clip(np.rint(X * 127 / LIMIT), -128, 127) * LIMIT / 127 @ (LEVELS * LIMITS / 127)
ROWS = [InputSpec([None, 4], "float32", "x")]


def product(x):
    limit, limits, levels = map(paddle.to_tensor, (LIMIT, LIMITS, LEVELS))
    x = dequantize(quantize(x, limit, axis=-1, top=127, round_type=0), limit, axis=-1, top=127)
    return x @ dequantize(levels, limits, axis=1, top=127)


def check_in_paddle(path, x, expected, share):
    np.savez(path.with_name("case.npz"), x=x, y=expected)
    script = f"""if True:
        import numpy as np
        from paddle import inference
        config = inference.Config("{path.name}", "{path.stem}.pdiparams")
        predictor, case = inference.create_predictor(config), np.load("case.npz")
        predictor.get_input_handle("x").copy_from_cpu(case["x"])
        predictor.run()
        found = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()
        np.testing.assert_allclose(found, case["y"], atol={share} * abs(found).max())"""
    subprocess.run([os.environ["OARLOCK_ORACLE"], "-c", script], cwd=path.parent, check=True)


@pytest.mark.parametrize("round_type, levels", [(0, [-4, -2, 0, 2, 3]), (1, [-3, -3, 1, 2, 3])])
def test_levels_and_their_gradient(round_type, levels):
    x = paddle.to_tensor([-20.0, -5, 1, 3, 20], stop_gradient=False)
    y = quantize(x, paddle.to_tensor(6.0), axis=-1, top=3, round_type=round_type)
    assert y.tolist() == levels
    assert paddle.grad(y.sum(), x)[0].tolist() == [0.5] * 5


@pytest.mark.parametrize("kind, count", [("json", 1), ("pdmodel", 3)])
def test_they_are_saved_as_paddles_ops(tmp_path, kind, count):
    exported.save(product, tmp_path / "m", ROWS, kind)
    assert (tmp_path / f"m.{kind}").read_bytes().count(b"quantize_linear") == count
    found = paddle.jit.load(tmp_path / "m")(paddle.to_tensor(X))
    np.testing.assert_allclose(found.numpy(), EXPECTED, atol=1e-5)


@pytest.mark.skipif("OARLOCK_ORACLE" not in os.environ, reason="needs a Python with Paddle 3.3.1")
@pytest.mark.parametrize("kind", ["json", "pdmodel"])
def test_paddle_loads_them(tmp_path, kind):
    exported.save(product, tmp_path / "m", ROWS, kind)
    check_in_paddle(tmp_path / f"m.{kind}", X, EXPECTED, 1e-5)


@pytest.mark.parametrize("opset, count", [(11, 0), (13, 3)])
def test_onnx_has_them_from_operator_set_13(tmp_path, opset, count):
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    paddle.onnx.export(product, tmp_path / "m", ROWS, opset_version=opset)
    nodes = onnx.load(tmp_path / "m.onnx").graph.node
    assert sum(node.op_type.endswith("uantizeLinear") for node in nodes) == count
    options = runtime.SessionOptions()  # its integer kernels saturate on AVX2
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    (found,) = runtime.InferenceSession(str(tmp_path / "m.onnx"), options).run(None, {"x": X})
    np.testing.assert_allclose(found, EXPECTED, atol=1e-5)


@pytest.mark.skipif("OARLOCK_ORACLE" not in os.environ, reason="needs a Python with Paddle 3.3.1")
def test_paddle_runs_a_product_of_scaled_views(tmp_path):
    def scores(x):
        parts = (
            (x @ paddle.to_tensor(np.tile(X.T, 6)))
            .reshape([0, -1, 3, 2, 5])
            .transpose([2, 0, 3, 1, 4])
        )
        return (parts[0] * 0.25) @ parts[1].transpose([0, 1, 3, 2])

    x = np.stack([X, -X])
    exported.save(scores, tmp_path / "m", [InputSpec([None, None, 4], "float32", "x")], "pdmodel")
    check_in_paddle(tmp_path / "m.pdmodel", x, scores(paddle.to_tensor(x)).numpy(), 1e-5)
