"""Our calls of cuDNN, on a mock that does what its manual says. On a card, other tests use it."""

import ctypes
from types import SimpleNamespace

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same

import paddle
from oarlock._backends import gpus
from oarlock._backends.numpy import convolution
from oarlock._backends.windows import Window

pytestmark = pytest.mark.gpu


class Mock:
    def __init__(self):
        self.settings, self.ran, self.status = {}, [], 0

    def __getattr__(self, name):
        def call(*arguments):
            if name.startswith("cudnnCreate"):
                arguments[0]._obj.value = len(self.settings) + 1
                self.settings[len(self.settings) + 1] = {}
            elif name.startswith("cudnnSet") and name != "cudnnSetStream":
                self.of(arguments[0])[name[8:]] = arguments[1:]
            elif name.endswith("WorkspaceSize"):
                arguments[-1]._obj.value = 64
                return self.status
            elif name.startswith("cudnnConvolution"):
                self.convolve(name[16:], *arguments)
            return 0

        return call

    def of(self, descriptor):
        return self.settings[descriptor._as_parameter_.value]

    def array(self, descriptor, address, kind):
        code, *rest = self.of(descriptor)[f"{kind}NdDescriptor"]
        shape, dtype = tuple(rest[2 if kind == "Filter" else 1]), ["f4", "f8", "f2"][code]
        found = np.empty(shape, dtype)
        assert kind == "Filter" or [x * found.itemsize for x in rest[2]] == list(found.strides)
        assert address.value % 16 == 0
        return np.ndarray(shape, dtype, (ctypes.c_char * found.nbytes).from_address(address.value))

    def convolve(self, name, _, alpha, a, at_a, b, at_b, how, algo, spare, size, beta, out, at_out):
        assert (alpha._obj.value, beta._obj.value, size.value) == (1, 0, 64)
        _, padding, stride, dilation, mode, _ = self.of(how)["ConvolutionNdDescriptor"]
        assert mode == 1, "the filter would be flipped"
        window = Window(*map(tuple, (stride, dilation, padding, padding)))
        attrs = {"window": window, "groups": self.of(how)["ConvolutionGroupCount"][0]}
        a = self.array(a, at_a, "Filter" if name == "BackwardData" else "Tensor")
        b = self.array(b, at_b, "Filter" if name == "Forward" else "Tensor")
        out = self.array(out, at_out, "Filter" if name == "BackwardFilter" else "Tensor")
        if name == "Forward":
            out[...] = convolution.conv(a, b, **attrs)
        else:
            grad = "conv_input_grad" if name == "BackwardData" else "conv_weight_grad"
            out[...] = getattr(convolution, grad)(b, a, size=out.shape[2:], **attrs)
        self.ran.append(name)


@pytest.fixture
def mock(counts, monkeypatch):
    cudnn, made = gpus.kernels("cudnn"), Mock()
    monkeypatch.setattr(cudnn, "library", lambda: made)
    monkeypatch.setattr(cudnn, "_own", SimpleNamespace())
    yield made
    cudnn.operand.cache_clear()
    cudnn.convolution.cache_clear()


def check(padding):
    def results(device):
        rng = np.random.default_rng(0)
        shapes = (1 + 3 * 4 * 9 * 8,), (6, 2, 3, 2), (6,)
        xs = [paddle.to_tensor(rng.normal(size=s), "float32", device, False) for s in shapes]
        y = F.conv2d(xs[0][1:].reshape([3, 4, 9, 8]), *xs[1:], (2, 1), padding, (1, 2), 2)
        return y, *paddle.grad(y.square(), xs)

    for got, wanted in zip(results("gpu"), results("cpu"), strict=True):
        assert_same(got, wanted, 1e-4, 1e-4)


def test_all_three_passes(mock, counts):
    check((1, 2))
    assert sorted(mock.ran) == ["BackwardData", "BackwardFilter", "Forward"]
    assert not counts["to_columns"]


def test_what_it_does_not_do_is_unfolded(mock, monkeypatch):
    check((1, 0, 2, 1))
    mock.status = 3000  # not supported
    check(1)
    mock.status = 0
    monkeypatch.setitem(gpus.switches, "FLAGS_conv2d_disable_cudnn", True)
    check(1)
    assert not mock.ran
