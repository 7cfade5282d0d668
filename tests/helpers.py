"""What many tests share."""

import contextlib

import numpy as np

import paddle
from oarlock._backends.native import lib


def leaf(data, dtype="float64"):
    return paddle.to_tensor(np.array(data, dtype), stop_gradient=False)


def assert_same(got, expected, rtol=1e-6, atol=1e-9):
    """Same shape, so that () is not (1,), and the same values."""
    got, expected = (
        x.numpy() if isinstance(x, paddle.Tensor) else np.asarray(x) for x in (got, expected)
    )
    assert got.shape == expected.shape
    np.testing.assert_allclose(got, expected, rtol=rtol, atol=atol)


@contextlib.contextmanager
def static_graph():
    """Static mode, with fresh Programs and a fresh scope."""
    static = paddle.static
    paddle.enable_static()
    try:
        with (
            static.program_guard(static.Program(), static.Program()),
            static.scope_guard(static.Scope()),
        ):
            yield static.Executor()
    finally:
        paddle.disable_static()


def scalar_of(outputs):
    """A nonlinear number made of all floating results, so that even a linear op has curvature."""
    total = 0
    for y in outputs:
        if y.dtype in (paddle.complex64, paddle.complex128):
            y = paddle.real(y) + 0.7 * paddle.imag(y)
        if y.dtype in (paddle.float32, paddle.float64):
            total = total + paddle.sum(paddle.sin(y + 0.3))
    return total


def check_derivatives(function, arrays, order=3, wrt=None):
    """Each derivative along a random direction, against differences of the one below."""
    wrt = range(len(arrays)) if wrt is None else wrt
    rng = np.random.default_rng(1)
    directions = [{i: rng.normal(size=arrays[i].shape) for i in wrt} for _ in range(order)]

    def derivative(level, point):
        xs = [
            paddle.to_tensor(np.asarray(a), stop_gradient=i not in wrt) for i, a in enumerate(point)
        ]
        out = function(*xs)
        value = scalar_of(out if isinstance(out, list | tuple) else [out])
        for direction in directions[:level]:
            grads = paddle.grad(value, [xs[i] for i in wrt], create_graph=True, allow_unused=True)
            parts = [
                (g * direction[i]).sum() for i, g in zip(wrt, grads, strict=True) if g is not None
            ]
            value = sum(parts, paddle.zeros([], "float64"))
        return float(value)

    step = 1e-6
    for level, direction in enumerate(directions):
        above, below = (
            derivative(
                level, [a + h * direction[i] if i in wrt else a for i, a in enumerate(arrays)]
            )
            for h in (step, -step)
        )
        np.testing.assert_allclose(
            derivative(level + 1, arrays),
            (above - below) / (2 * step),
            rtol=1e-5,
            atol=1e-7 * (1 + abs(above)),
            err_msg=f"derivative {level + 1}",
        )


@contextlib.contextmanager
def shortcuts_after(calls):
    """Calls get a shortcut once they have come so often; with 0, none has one."""
    former = lib.set_shortcut_patience(calls)
    try:
        yield
    finally:
        lib.set_shortcut_patience(former)
