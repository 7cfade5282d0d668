"""Small networks in a Predictor, beside the same in eager mode."""

import numpy as np

import paddle
from oarlock._backends.native.backend import HOST
from paddle import inference, nn

rng = np.random.default_rng(0)


def floats(*shape):
    return rng.standard_normal(shape).astype("float32")


class Net(nn.Layer):
    def __init__(self, run, *parts):
        super().__init__()
        self.run, self.parts = run, nn.LayerList(parts)

    def forward(self, x):
        return self.run(x, *self.parts)


def served(folder, net, shape, threads=None, bfloat16=False):
    for vector in net.parameters():
        if vector.ndim == 1:
            vector.set_value(0.5 + paddle.rand(vector.shape))
    paddle.jit.save(net.eval(), str(folder / "net"), [paddle.static.InputSpec(shape, name="x")])
    config = inference.Config(str(folder / "net.json"), str(folder / "net.pdiparams"))
    if threads:
        config.set_cpu_math_library_num_threads(threads)
    if bfloat16:
        config.enable_mkldnn_bfloat16()
    return inference.create_predictor(config)


def check(predictor, net, x):
    expected = net(paddle.to_tensor(x)).numpy()
    for _ in range(3):  # interpreted, recorded, planned
        (got,) = predictor.run([x])
        np.testing.assert_allclose(got.numpy(), expected, atol=2e-5 * max(abs(expected).max(), 1))


def runner(predictor):
    return predictor._model.built().graph.cache[HOST]


def kernels(predictor):
    steps = runner(predictor).for_any_size.instructions
    return [step.title() for step in steps if step.inputs and not step.op.put_back]
