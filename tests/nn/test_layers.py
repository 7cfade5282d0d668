"""What recorded values do not show: hooks, state, randomness, layouts and bad input."""

import copy
import pickle

import numpy as np
import pytest
from helpers import assert_same, static_graph
from paddle.nn import functional as F
from paddle.nn import initializer

import paddle
from paddle import nn, static


def test_hooks_replace_inputs_and_outputs_until_removed():
    layer = nn.Identity()
    before = layer.register_forward_pre_hook(lambda _, inputs: inputs[0] + 1)
    after = layer.register_forward_post_hook(lambda _, inputs, output: output * 10)
    assert layer(1) == 20
    before.remove()
    assert layer(1) == 10
    after.remove()
    assert layer(1) == 1


def test_loading_skips_what_does_not_fit_and_says_so():
    layer = nn.Linear(2, 3)
    with pytest.warns(UserWarning, match=r"weight needs shape \[2, 3\]"):
        missing, _ = layer.set_state_dict({"weight": np.ones((3, 2)), "bias": np.ones(3)})
    assert missing == ["weight"]
    assert_same(layer.bias, np.ones(3))
    with pytest.raises(RuntimeError, match="weight is not found"):
        layer.load_state_dict({"bias": np.zeros(3)})
    assert_same(layer.bias, np.ones(3))


def test_loading_into_a_program_fills_the_scope():
    with static_graph() as executor:
        layer = nn.Linear(1, 1)
        y = layer(static.data("x", [1, 1]))
        executor.run(static.default_startup_program())
        layer.set_state_dict({"weight": np.array([[2.0]]), "bias": np.array([3.0])})
        assert executor.run(feed={"x": np.ones((1, 1), "float32")}, fetch_list=[y])[0] == 5


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.LSTM(4, 3),
        lambda: nn.TransformerEncoderLayer(4, 2, 8, 0.0),
        lambda: nn.utils.weight_norm(nn.Linear(4, 3)),
        lambda: nn.utils.spectral_norm(nn.Linear(4, 3)).eval(),
    ],
)
def test_a_copy_computes_the_same_with_parameters_of_its_own(make, clone):
    layer, x = make(), paddle.randn([2, 3, 4])
    expected = layer(x)[0]
    twin = clone(layer)
    for parameter in layer.parameters():
        parameter.set_value(paddle.ones_like(parameter))
    assert len(twin.parameters()) == len(layer.parameters())
    assert_same(twin(x)[0], expected)


def test_removing_weight_norm_keeps_the_value():
    layer, x = nn.utils.weight_norm(nn.Linear(2, 3)), paddle.ones([1, 2])
    layer.weight_g.set_value(layer.weight_g * 2)
    expected = layer(x)
    assert list(nn.utils.remove_weight_norm(layer).state_dict()) == ["bias", "weight"]
    assert_same(layer(x), expected)


def test_spectral_norm_can_be_called_twice_before_backward():
    layer, x = nn.utils.spectral_norm(nn.Linear(3, 3), n_power_iterations=50), paddle.ones([1, 3])
    (layer(x) - layer(-x)).sum().backward()
    assert layer.weight_orig.grad is not None
    assert_same(np.linalg.norm(layer.weight.numpy(), 2), 1, rtol=1e-2)


def test_parameters_to_a_vector_and_back():
    source, target = nn.Conv2D(2, 3, 2), nn.Conv2D(2, 3, 2)
    vector = nn.utils.parameters_to_vector(source.parameters())
    assert_same(vector[:24], source.weight.numpy().ravel())
    nn.utils.vector_to_parameters(vector, target.parameters())
    assert_same(target.weight, source.weight)


def test_the_adaptive_softmax_agrees_with_its_loss():
    layer, x = nn.AdaptiveLogSoftmaxWithLoss(16, 7, [2, 4], head_bias=True), paddle.randn([7, 16])
    logs = layer.log_prob(x)
    assert_same(logs.exp().sum(1), np.ones(7), rtol=1e-5)
    assert_same(layer(x, paddle.arange(7))[0], logs.diagonal(), rtol=1e-5)
    assert_same(layer.predict(x), logs.argmax(1))
    assert len(layer.parameters()) == 6


@pytest.mark.parametrize(
    ("layer", "mask_axes"),
    [(nn.Dropout(0.3), ()), (nn.Dropout2D(0.3), (2, 3)), (nn.Dropout(0.3, axis=[0, 2]), (1, 3))],
)
def test_dropout(layer, mask_axes):
    paddle.seed(0)
    x = paddle.ones([200, 20, 20, 2])
    y = layer.train()(x).numpy()
    assert_same(np.unique(y), [0, 1 / 0.7])
    assert_same(y.mean(), 1, rtol=0.05)
    assert (y.min(mask_axes) == y.max(mask_axes)).all()
    assert_same(layer.eval()(x), x)


def test_alpha_dropout_keeps_the_moments():
    paddle.seed(0)
    y = F.alpha_dropout(paddle.randn([40000]), 0.3).numpy()
    assert_same([y.mean(), y.std()], [0, 1], atol=0.03)


def test_attention_drops_the_same_weights_whether_or_not_it_shows_them():
    layer, x, outputs = nn.MultiHeadAttention(4, 2, 0.5), paddle.randn([2, 5, 4]), []
    for layer.need_weights in (False, True):
        paddle.seed(3)
        outputs.append(layer(x))
    assert_same(outputs[0], outputs[1][0], rtol=1e-4, atol=1e-6)
    assert 0.2 < float((outputs[1][1] == 0).astype("float32").mean()) < 0.8


@pytest.mark.parametrize(
    ("fill", "mean", "std"),
    [
        (initializer.Uniform(1, 3), 2, 3**-0.5),
        (initializer.Normal(1, 2), 1, 2),
        (initializer.TruncatedNormal(), 0, 0.8796),
        (initializer.XavierNormal(), 0, (2 / 400) ** 0.5),
        (initializer.XavierUniform(gain=2), 0, 2 * (2 / 400) ** 0.5),
        (initializer.KaimingNormal(), 0, (2 / 300) ** 0.5),
        (initializer.KaimingUniform(mode="fan_out"), 0, (2 / 100) ** 0.5),
        (initializer.Orthogonal(), 0, 300**-0.5),
        (nn.init.uniform_, 0.5, 12**-0.5),
        (nn.init.xavier_normal_, 0, (2 / 400) ** 0.5),
        (lambda w: nn.init.kaiming_uniform_(w, a=1), 0, 300**-0.5),
        (nn.init.eye_, 1 / 300, 300**-0.5),
    ],
)
def test_initial_moments(fill, mean, std):
    paddle.seed(0)
    fill(weight := nn.Linear(300, 100).weight)
    assert_same([weight.numpy().mean(), weight.numpy().std()], [mean, std], atol=0.03 * std)


@pytest.mark.parametrize("mode", ["nearest", "bilinear"])
def test_resizing_keeps_channels_last_memory(mode):
    y = F.interpolate(paddle.ones([2, 4, 5, 3]).transpose([0, 3, 1, 2]), scale_factor=2, mode=mode)
    assert y._data.transpose(0, 2, 3, 1).flags.c_contiguous


def test_the_modes_that_paddle_refuses():
    x = paddle.arange(4.0).reshape([1, 1, 4])
    assert_same(F.interpolate(x, size=6), [[[0, 0, 1, 2, 2, 3]]])
    assert_same(F.interpolate(x, scale_factor=0.5, mode="area"), [[[0.5, 2.5]]])


def test_resizing_bytes_truncates():
    x = paddle.to_tensor([[[[0, 255]]]], "uint8")
    y = F.interpolate(x, [1, 4], mode="bilinear")
    assert (y.dtype, y.tolist()) == (paddle.uint8, [[[[0, 63, 191, 255]]]])


def test_a_point_that_is_nan_reads_nan():
    assert F.grid_sample(ones(1, 1, 2, 2), ones(1, 1, 1, 2) * np.nan).isnan().all()


def test_ctc_of_an_impossible_label():
    logits = paddle.to_tensor([[[0.0, -np.inf]]], stop_gradient=False)
    rest = paddle.to_tensor([[1]]), paddle.to_tensor([1]), paddle.to_tensor([1])
    assert float(F.ctc_loss(logits, *rest)) == np.inf
    (loss := F.ctc_loss(logits, *rest, zero_infinity=True)).backward()
    assert float(loss) == 0
    assert_same(logits.grad, [[[0, 0]]])


def test_decoding_greedily_with_a_decoder_of_ones_own():
    class Countdown(nn.decode.Decoder):
        def initialize(self, inits):
            return None, inits, inits == 0

        def step(self, time, inputs, states):
            return states, states - 1, None, states == 1

    starts = paddle.to_tensor([3, 1])
    outputs, states, lengths = nn.dynamic_decode(
        Countdown(), starts, impute_finished=True, return_length=True
    )
    assert_same(outputs, [[3, 2, 1], [1, 0, 0]])
    assert_same(states, [0, 0])
    assert_same(lengths, starts)


def test_pytorch_keywords():
    x = paddle.randn([2, 3])
    assert_same(F.softmax(input=x, dim=0), F.softmax(x, 0))
    labels = paddle.to_tensor([0, 2])
    assert_same(F.cross_entropy(x, target=labels), F.cross_entropy(x, labels))


def ones(*shape, dtype="float32"):
    return paddle.ones(shape, dtype)


LONG = paddle.to_tensor([9])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: F.pad(ones(1, 1, 2), [2, 0], "reflect"), "too short to reflect"),
        (lambda: F.pad(ones(2), [1, 1, 1, 1]), "at most 1 axes"),
        (lambda: F.pad(ones(2), [-2, -1]), "cannot crop 3"),
        (lambda: F.interpolate(ones(1, 1, 2, 2)), "exactly one of"),
        (lambda: F.interpolate(ones(1, 1, 2, 2), [2]), "size needs 2 numbers"),
        (lambda: F.interpolate(ones(1, 1, 2, 2), scale_factor=0.1), "must be positive"),
        (lambda: F.interpolate(ones(1, 1, 2), 4, mode="bilinear"), "needs a 4-D input"),
        (lambda: F.grid_sample(ones(1, 1, 2, 2), ones(1, 2, 2, 3)), "grid must have shape"),
        (lambda: F.fold(ones(1, 4, 5), [3, 3], 2), r"needs shape \[N, C \* 4, 4\]"),
        (lambda: F.pixel_shuffle(ones(1, 3, 2, 2), 2), "divisor of 3 channels"),
        (lambda: F.ctc_loss(ones(2, 1, 3), ones(1, 9, dtype="int32"), LONG, LONG), "input_lengths"),
        (lambda: nn.LSTM(2, 3)(ones(1, 4, 5)), "inputs of size 5"),
        (lambda: nn.LSTM(2, 3)(ones(1, 4, 2), ones(1, 1, 3)), "needs 2 initial states"),
        (lambda: nn.GRU(2, 3)(ones(1, 4, 2), ones(1, 2, 3)), "a state must have shape"),
        (lambda: nn.GRU(2, 3, direction="both"), "direction must be one of"),
        (lambda: nn.MultiHeadAttention(5, 2), "divisor of 5"),
        (lambda: nn.utils.remove_weight_norm(nn.Linear(1, 1)), "no weight norm"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_later_arguments_go_by_position_as_in_paddle_2():
    conv = paddle.nn.Conv1D(2, 3, 1, 1, 0, 1, 1, "zeros", None, False, "NLC")
    assert conv.bias is None and conv(paddle.ones([1, 5, 2])).shape == [1, 5, 3]
    assert paddle.nn.Conv2D(2, 3, 1, 1, 0, 1, 1, "reflect")._data_format == "NCHW"
    assert paddle.nn.LayerNorm(2, 1e-5, None, False).bias is None
    assert paddle.nn.GroupNorm(1, 2, 1e-5, False, None, "NHWC").weight is None
    assert paddle.prod(paddle.arange(2, 4, 1, "int64", "a"), None, False, None, "b") == 6


def test_a_parameter_for_quantized_weights_needs_no_initializer():
    assert nn.Layer().create_parameter([2], dtype="int8").tolist() == [0, 0]


@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_the_gradient_of_a_row_that_is_read_often_does_not_stall(dtype):
    table = nn.Embedding(2, 1).to(dtype=dtype)
    table(paddle.zeros([4096], "int64")).astype("float32").sum().backward()
    assert table.weight.grad.astype("float32").tolist() == [[4096], [0]]


def test_layers_take_the_keywords_of_pytorch_that_paddle_does():
    x = paddle.to_tensor([[0.0, 2.0]])
    for layer in nn.LayerNorm(2, eps=3.0), nn.GroupNorm(1, 2, eps=3.0):
        np.testing.assert_allclose(layer(x), [[-0.5, 0.5]], rtol=1e-6)
    assert nn.CosineSimilarity(dim=0)(x, x).shape == [2]


@pytest.mark.parametrize("kind", [nn.SimpleRNN, nn.GRU, nn.LSTM])
def test_recurrent_layers_take_numpy_sizes(kind):
    outputs, _ = kind(np.int64(2), np.int64(3))(paddle.ones([1, 4, 2]))
    assert outputs.shape == [1, 4, 3]


def test_initial_states_take_numpy_sizes():
    states = nn.RNNCellBase().get_initial_states(paddle.ones([2, 1]), shape=[np.int64(3)])
    assert states.shape == [2, 3]


def test_a_static_cache_needs_values():
    attention = nn.MultiHeadAttention(4, 2)
    with pytest.raises(ValueError, match="needs a value"):
        attention.gen_cache(paddle.ones([1, 3, 4]), type=attention.StaticCache)
