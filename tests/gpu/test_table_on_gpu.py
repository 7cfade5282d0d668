"""Every record of `tests/table/` on a GPU, against the CPU: values, gradients and places."""

import numpy as np
import pytest
from helpers import scalar_of
from table import all_cases

import paddle

pytestmark = pytest.mark.gpu
CASES = all_cases()


def computed(case, arrays, place, current):
    wrt = case.differentiable() if case.order else ()
    with paddle.device.device_guard(current):
        xs = [paddle.to_tensor(a, None, place, i not in wrt) for i, a in enumerate(arrays)]
        outputs = case.run(*xs)
        if not wrt:
            return outputs
        grads = paddle.grad(scalar_of(outputs), [xs[i] for i in wrt], allow_unused=True)
    return outputs + [g for g in grads if g is not None]


def check(case, arrays):
    expected = computed(case, arrays, "cpu", "cpu")
    for got, wanted in zip(computed(case, arrays, "gpu", "gpu"), expected, strict=True):
        assert got.place.is_gpu_place()
        assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype)
        rtol = 1e-7 if got.dtype in (paddle.float64, paddle.complex128) else 1e-4
        np.testing.assert_allclose(got.numpy(), wanted.numpy(), rtol=rtol, atol=rtol / 100)


@pytest.mark.parametrize("case", CASES, ids=[case.id for case in CASES])
def test_against_the_cpu(case):
    check(case, case.arrays())
    if case.zero_dim:
        check(case, case.arrays(zero_dim=True))
    if case.empty and any(None in shape for shape in case.static_shapes()):
        check(case, case.arrays(n=0))


# A record with `call` may make tensors or layers of its own, on the current device.
PLAIN = [case for case in CASES if case.inputs and not case.call]


@pytest.mark.parametrize("case", PLAIN, ids=[case.id for case in PLAIN])
def test_results_lie_with_the_arguments(case):
    for place, current in [("gpu:0", "cpu"), ("cpu", "gpu:0")]:
        assert {str(y.place) for y in computed(case, case.arrays(), place, current)} == {
            f"Place({place})"
        }
