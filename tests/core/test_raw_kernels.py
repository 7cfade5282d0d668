"""`_C_ops` and `_legacy_C_ops`, called as libraries call them."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle import _C_ops, _legacy_C_ops


def floats(*shape, seed=0):
    values = np.random.RandomState(seed).randn(*shape).astype("float32")
    return paddle.to_tensor(values, stop_gradient=False)


def close(got, wanted):
    for x, y in zip(got, wanted, strict=True):
        np.testing.assert_allclose(x.numpy(), y.numpy(), rtol=1e-4, atol=1e-5)


X, W, INDEX = floats(3, 4), floats(5, 4, seed=1), paddle.to_tensor([2, 0])
PLACES = paddle.to_tensor([[1], [3], [0]])


@pytest.mark.parametrize(
    ("name", "arguments", "wanted"),
    [
        ("matmul", (X, W, False, True), lambda: X @ W.T),
        ("sum", (X, [1], None, True), lambda: X.sum(1, keepdim=True)),
        ("concat", ([X, W], 0), lambda: paddle.concat([X, W])),
        ("reshape", (X, [paddle.to_tensor(2), -1]), lambda: X.reshape([2, 6])),
        ("slice", (X, [1], [1], [2], [1], [1]), lambda: X[:, 1]),
        ("squeeze", (X[None], [0]), lambda: X),
        ("scale", (X, 2.0, 1.0, False), lambda: (X + 1) * 2),
        ("cast", (X, paddle.int64), lambda: X.astype("int64")),
        ("layer_norm", (X, None, None, 1e-5, 1), lambda: F.layer_norm(X, [4])),
        ("full", ([2], 3.0, paddle.float32, paddle.CPUPlace()), lambda: paddle.full([2], 3.0)),
    ],
)
def test_a_kernel_is_its_public_function(name, arguments, wanted):
    close([getattr(_C_ops, name)(*arguments)], [wanted()])


def test_several_results():
    close(_C_ops.topk(X, 2, -1, True, True), X.topk(2))
    close(_C_ops.unbind(X, 0), list(X))
    close(_C_ops.split(X, [1, 3], 1), [X[:, :1], X[:, 1:]])


def test_a_kernel_in_place():
    x = paddle.ones([2, 3])
    assert _C_ops.reshape_(_C_ops.add_(x, x), [6]) is x
    assert x.tolist() == [2] * 6


@pytest.mark.parametrize(
    ("forward", "backward"),
    [
        (lambda: X @ W.T, lambda y, g: _C_ops.matmul_grad(X, W, g, False, True)),
        (lambda: X.gather(INDEX, 1), lambda y, g: [_C_ops.gather_grad(X, INDEX, g, 1)]),
        (lambda: X.flatten(), lambda y, g: [_C_ops.flatten_grad(X, g)]),
        (lambda: X.reshape([6, 2]), lambda y, g: [_C_ops.reshape_grad(X, g)]),
        (lambda: F.swiglu(X), lambda y, g: _C_ops.swiglu_grad(X, None, g)[:1]),
        (
            lambda: X.topk(2)[0],
            lambda y, g: [_C_ops.topk_grad(X, X.topk(2)[1], g, 2, -1, True, True)],
        ),
        (
            lambda: X.put_along_axis(PLACES, X.detach()[:, :1], 1),
            lambda y, g: _C_ops.put_along_axis_grad(
                X, PLACES, X.detach()[:, :1], y, g, 1, "assign", True
            )[:1],
        ),
        (
            lambda: X * X.square().mean(-1, keepdim=True).add(paddle.full([], 0.1)).rsqrt() * 2,
            lambda y, g: _C_ops.fused_rms_norm_ext_grad(X, paddle.full([4], 2.0), None, g, 0.1)[:1],
        ),
    ],
)
def test_a_gradient_kernel_is_the_gradient(forward, backward):
    y = forward()
    g = floats(*y.shape, seed=2).detach()
    found = backward(y, g)
    close(found, paddle.grad(y, [X, W][: len(found)], g))


@pytest.mark.parametrize("kind", ["v2", "masked", "v3", "flashmask", "flashmask_v2"])
def test_attention_and_its_gradient(kind):
    q, k, v, g = (floats(1, 3, 2, 4, seed=seed) for seed in range(4))
    mask = paddle.full([3, 3], -1e9).triu(1)[None, None]
    scores = paddle.einsum("bqhd,bkhd->bhqk", q, k) / 2 + mask
    y = paddle.einsum("bhqk,bkhd->bqhd", F.softmax(scores), v)
    given, ends = mask if kind == "masked" else None, paddle.full([1, 1, 3, 1], 3, "int32")
    out, _, lse, seed = _C_ops.flash_attn(
        q, k, v, None, given, 0.0, given is None, False, False, ""
    )
    if kind == "v3":
        out, lse = _C_ops.flash_attn_v3(q, k, v, *[None] * 4, 0.5, True, -1, -1, 0.0, 1, 0, 0, 0)
        found = _C_ops.flash_attn_v3_grad(q, k, v, out, lse, g, 0.5, True, -1, -1, 0.0, 0)
    elif kind == "flashmask":
        found = _C_ops.flashmask_attention_grad(q, k, v, ends, out, lse, seed, g, 0.0, True)
    elif kind == "flashmask_v2":
        found = _C_ops.flashmask_attention_v2_grad(q, k, v, out, lse, ends, None, g, 0.5, True)
    else:
        found = _C_ops.flash_attn_grad(q, k, v, out, lse, seed, given, g, 0.0, given is None)
    close([out, lse, *found], [y, scores.logsumexp(-1), *paddle.grad(y, [q, k, v], g)])


def test_a_linear_gradient_is_added():
    total = paddle.ones([4, 4])
    weight, bias = _C_ops.fused_linear_param_grad_add(X, 2 * X, total, None, True, True)
    close([total, weight, bias], [1 + 2 * X.T @ X, total, 2 * X.sum(0)])


def test_adamw_steps_as_the_optimizer_does():
    own, raw = floats(3), floats(3)
    optimizer = paddle.optimizer.AdamW(0.1, parameters=[own], weight_decay=0.2)
    moments = paddle.zeros([3]), paddle.zeros([3]), None
    powers = paddle.full([1], 0.9), paddle.full([1], 0.999)
    options = 0.9, 0.999, 1e-8, 1.0, 0.2, True, False, 1000, False, False, False
    for seed in 1, 2:
        own.grad = grad = floats(3, seed=seed).detach()
        optimizer.step()
        _C_ops.adamw_(raw, grad, paddle.full([], 0.1), *moments, *powers, None, None, *options)
    close([raw], [own])


def test_legacy_kernels_take_pairs():
    found = _legacy_C_ops.argsort(X, "axis", 0, "descending", True)
    close(found, [X.sort(0, descending=True), X.argsort(0, descending=True)])
    close([_legacy_C_ops.matmul_v2(X, W, "trans_y", True)], [X @ W.T])


def test_legacy_results_come_in_the_order_of_their_slots():
    boxes, counts = (
        paddle.to_tensor([[0, 0, 300.0, 300], [0, 0, 9, 9]]),
        paddle.full([1], 2, "int32"),
    )
    levels = "min_level", 2, "max_level", 4, "refer_level", 4, "refer_scale", 224
    parts, order, numbers = _legacy_C_ops.distribute_fpn_proposals(boxes, counts, 3, 3, *levels)
    assert [len(x) for x in parts] == [x.item() for x in numbers] == [1, 0, 1]
    assert order.flatten().tolist() == [1, 0]


def test_what_is_lacking_raises():
    assert not hasattr(_C_ops, "no_such_kernel")
    with pytest.raises(NotImplementedError, match="conv2d_xpu"):
        _legacy_C_ops.conv2d_xpu(X)
    with pytest.raises(NotImplementedError, match="stably"):
        _legacy_C_ops.argsort(X, "stably", True)
    with pytest.raises(ValueError, match="needs 4 arguments"):
        _C_ops.argsort(X, "axis", 0, "descending", True)


def test_coalesced_tensors_share_one_block():
    parts, fused = [paddle.ones([1, 2]), paddle.zeros([1])], paddle.empty([0])
    options = "copy_data", True, "use_align", False, "dtype", 5
    _legacy_C_ops.coalesce_tensor(parts, parts, fused, *options)
    fused.scale_(2, 1)
    assert [x.tolist() for x in (fused, *parts)] == [[3, 3, 1], [[3, 3]], [1]]


GATE = [[0.6, 0.3, 0.1], [0.3, 0.5, 0.2], [0.7, 0.1, 0.2]]


def test_first_choices_fill_the_experts_first():
    x, gate = paddle.to_tensor([[1.0], [2.0], [3.0]]), paddle.to_tensor(GATE)
    y, weights, rows, totals, experts = _C_ops.moe_gate_dispatch(x, gate, None, 2, 2, True)
    assert y.flatten().tolist() == [1, 3, 2, 1, 3, 0]
    assert rows.tolist() == [[0, 2, 1], [3, 0, 4]] and totals.tolist() == [3, 5, 6]
    assert experts.tolist() == [[0, 1], [1, 0], [0, 2]]
    assert _C_ops.int_bincount(experts, 1, 4, paddle.int64).tolist() == [2, 1, 0]
    np.testing.assert_allclose(weights, [[0.6, 0.3], [0.5, 0], [0.7, 0.2]], rtol=1e-6)
    np.testing.assert_allclose(_C_ops.moe_combine(y, weights, rows.T), [[0.9], [1], [2.7]], 1e-6)
    biased = _C_ops.moe_gate_dispatch(x, gate, paddle.to_tensor([0.0, 0, 9]), 1, 3, True)
    close([biased[1]], [gate[:, 2:]])


def test_the_experts_raw_gradients_are_the_derivatives():
    x, gate, g = floats(3, 4), paddle.to_tensor(GATE, stop_gradient=False), floats(3, 4, seed=1)
    y, weights, rows, _, experts = _C_ops.moe_gate_dispatch(x, gate, None, 2, 2, True)
    out = _C_ops.moe_combine(y, weights, rows.T)
    y_grad, parts = _C_ops.moe_combine_grad(y, weights, rows.T, g)
    back = _C_ops.moe_gate_dispatch_grad(weights, rows, experts, y_grad, parts.sum(-1), 2, 2, True)
    close([y_grad, parts.sum(-1), *back], paddle.grad(out, [y, weights, x, gate], g))


@pytest.mark.parametrize(
    ("own", "gathered", "tokens", "loss"),
    [(None, None, 3, 7.1 / 6), ([1, 1, 0], None, 2, 2.6625), ([1, 1, 0], [1] * 4, 4, 1.33125)],
)
def test_the_loss_that_balances_experts(own, gathered, tokens, loss):
    gate, counts = paddle.to_tensor(GATE, stop_gradient=False), paddle.to_tensor([3, 2, 1])
    masks = [x and paddle.to_tensor(x, "float32") for x in (own, gathered)]
    found, count, shares = _C_ops.cal_aux_loss(gate, counts, *masks, 3, True, 2, 1e-6)
    assert (count.item(), found.item()) == (tokens, pytest.approx(loss, rel=1e-5))
    slope = _C_ops.cal_aux_loss_grad(gate, count, shares, paddle.to_tensor(2.0), 3, True, 2)
    close([slope], paddle.grad(2 * found, gate))
