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


@pytest.fixture
def cpu_bfloat16():
    paddle.set_flags({"FLAGS_use_cpu_bfloat16": True})
    yield
    paddle.set_flags({"FLAGS_use_cpu_bfloat16": False})


def product_dtype(**options):
    with amp.auto_cast(**options):
        return (paddle.ones([2, 2]) @ paddle.ones([2, 2])).dtype


def test_a_cpu_casts_nothing_by_default():
    assert (product_dtype(dtype="bfloat16"), amp.is_bfloat16_supported()) == (paddle.float32, False)


def test_the_flag_casts_to_bfloat16_alone(cpu_bfloat16):
    assert (product_dtype(dtype="bfloat16"), product_dtype()) == (paddle.bfloat16, paddle.float32)
    assert (amp.is_bfloat16_supported(), amp.is_float16_supported()) == (True, False)
    with amp.auto_cast(dtype="bfloat16"):
        assert product_dtype(enable=False) == paddle.float32


@pytest.mark.parametrize("master_grad", [False, True])
def test_masters_keep_what_bfloat16_would_round_away(cpu_bfloat16, master_grad):
    options = {"level": "O2", "dtype": "bfloat16"}
    layer, optimizer = amp.decorate(
        *one_weight(), **options, master_grad=master_grad, save_dtype="float32"
    )
    optimizer.set_lr(2**-20)
    for _ in range(300):
        with amp.auto_cast(**options):
            layer(paddle.ones([1, 1])).backward()
    total, dtype = (300, paddle.float32) if master_grad else (256, paddle.bfloat16)
    assert (layer.weight.grad.item(), layer.weight.grad.dtype) == (total, dtype)
    for _ in range(16):
        optimizer.step()
    (master,) = optimizer.state_dict()["master_weights"].values()
    assert (master.item(), layer.weight.item()) == (1 - total * 2**-16, 1 - 2**-8)
    optimizer.clear_grad()
    assert layer.weight.grad.dtype == dtype
    assert (layer.weight.dtype, layer.state_dict()["weight"].dtype) == (
        paddle.bfloat16,
        paddle.float32,
    )


@pytest.mark.parametrize("level, given", [("O1", "bfloat16"), ("O2", "float32")])
def test_a_layer_takes_an_input_of_the_other_precision(cpu_bfloat16, level, given):
    for layer in nn.Conv1DTranspose(4, 2, 2), nn.GRU(4, 4), nn.SimpleRNN(4, 4):
        expected = layer(x := paddle.linspace(-1, 1, 32).reshape([2, 4, 4]))[0]
        with amp.auto_cast(level=level, dtype="bfloat16"):
            got = amp.decorate(layer, level=level, dtype="bfloat16")(x.astype(given))[0]
        assert paddle.allclose(got.astype("float32"), expected, atol=0.05)


class Mixed(nn.Layer):
    def __init__(self):
        super().__init__()
        self.conv = nn.Sequential(nn.Conv2D(2, 8, 3), nn.BatchNorm2D(8), nn.ReLU(), nn.MaxPool2D(2))
        self.table, self.rnn = nn.Embedding(5, 8), nn.LSTM(8, 8)
        self.block, self.head = nn.TransformerEncoderLayer(8, 2, 16, 0.0), nn.Linear(8, 5)

    def forward(self, images, ids):
        patches = self.conv(images).flatten(2).transpose([0, 2, 1])
        rows = paddle.concat([patches, self.table(ids)], axis=1)
        return self.head(self.rnn(self.block(rows))[0].mean(1))


@pytest.mark.parametrize("level", ["O1", "O2"])
@pytest.mark.parametrize("traced", [False, True])
def test_training_in_bfloat16_follows_float32(cpu_bfloat16, level, traced):
    def losses(level):
        paddle.seed(0)
        net, images, ids = Mixed(), paddle.randn([8, 2, 6, 6]), paddle.randint(0, 5, [8, 3])
        clip = nn.ClipGradByGlobalNorm(1.0)
        optimizer = paddle.optimizer.AdamW(0.01, parameters=net.parameters(), grad_clip=clip)
        amp.decorate(net, optimizer, level, "bfloat16")
        net = paddle.jit.to_static(net) if traced else net
        for _ in range(8):
            with amp.auto_cast(level=level, dtype="bfloat16"):
                loss = nn.functional.cross_entropy(scores := net(images, ids), ids[:, 0])
            assert scores.dtype == (paddle.float32 if level == "O0" else paddle.bfloat16)
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            yield loss.item()

    expected = list(losses("O0"))
    assert expected[-1] < 0.85 * expected[0]
    assert list(losses(level)) == pytest.approx(expected, abs=0.06)


def test_main_gradients_move_master_weights(cpu_bfloat16):
    from paddle.distributed.fleet.utils import mix_precision_utils as mixed

    layer, optimizer = amp.decorate(*one_weight(), level="O2", dtype="bfloat16")
    optimizer.set_lr(2**-16)
    model, wrapped = (
        mixed.MixPrecisionLayer(layer, "bfloat16"),
        mixed.MixPrecisionOptimizer(optimizer),
    )
    for _ in range(300):
        model(paddle.ones([1, 1], "bfloat16")).backward()
    wrapped.step()
    (master,) = optimizer.state_dict()["master_weights"].values()
    assert (layer.weight.main_grad.item(), master.item()) == (300, 1 - 300 * 2**-16)
