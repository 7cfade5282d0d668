import pytest

import paddle
from paddle import amp, nn


@pytest.fixture
def half_precision(monkeypatch):
    """The casts and the scaling are the same on any device, so the CPU stands in for a GPU."""
    monkeypatch.setattr("oarlock.amp.casting.has_half_precision", lambda: True)


def one_weight():
    layer = nn.Linear(1, 1, nn.initializer.Constant(1), bias_attr=False)
    return layer, paddle.optimizer.SGD(0.25, layer.parameters())


def step(layer, optimizer, scaler, x):
    with amp.auto_cast():
        loss = layer(paddle.full([1, 1], x))
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    optimizer.clear_grad()
    return loss.dtype, layer.weight.item()


def test_on_a_cpu_nothing_is_cast_or_scaled():
    layer, optimizer = amp.decorate(*one_weight(), level="O2")
    assert step(layer, optimizer, scaler := amp.GradScaler(), 1.0) == (paddle.float32, 0.75)
    assert scaler.state_dict() == {}
    with pytest.raises(ValueError, match="level"), amp.auto_cast(level="O3"):
        pass


def test_an_overflow_skips_the_step_and_lowers_the_scale(half_precision):
    parts, scaler = one_weight(), amp.GradScaler(incr_every_n_steps=2)
    seen = [(*step(*parts, scaler, 1.0), scaler.state_dict()["scale"].item()) for _ in range(3)]
    assert seen == [(paddle.float16, w, s) for w, s in [(1, 2**15), (0.75, 2**15), (0.5, 2**16)]]
    (resumed := amp.GradScaler(init_loss_scaling=2)).load_state_dict(scaler.state_dict())
    assert resumed.state_dict() == scaler.state_dict()


def test_lists_and_nesting(half_precision):
    x = paddle.ones([2, 2])
    with amp.auto_cast(dtype="bfloat16"):
        assert ((x @ x).dtype, (x @ x).exp().dtype) == (paddle.bfloat16, paddle.float32)
        with amp.auto_cast(False):
            assert ((x @ x).dtype, amp.is_autocast_enabled()) == (paddle.float32, False)
        with amp.auto_cast(custom_black_list=["matmul_v2"]):
            assert (x @ x).dtype == paddle.float32
        assert (amp.is_autocast_enabled(), amp.get_autocast_dtype()) == (True, "bfloat16")
    net = amp.decorate(nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1D(2)), level="O2")
    assert [layer.weight.dtype for layer in net] == [paddle.float16, paddle.float32]
