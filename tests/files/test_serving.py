"""What a Predictor does to be fast: prepared weights, fused idioms, an arena, and shared cores."""

import gc
import threading

import numpy as np
import pytest
from files.served import Net, check, floats, kernels, rng, runner, served
from kernels import needs_native
from paddle.nn import functional as F

import paddle
from oarlock import cli
from oarlock._backends.native import lib
from oarlock._backends.native.weights import Weight
from oarlock._graph.specialise import bands
from paddle import nn

pytestmark = needs_native


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("depth", "width"), [(1, 1), (7, 17), (700, 70), (1300, 200), (40, 1030)])
@pytest.mark.parametrize("transposed", [False, True])
def test_products_by_packed_weights(tmp_path, depth, width, transposed, threads):
    def run(x, layer):
        return F.relu(paddle.matmul(x, layer.weight, transpose_y=transposed) + 1)

    net = Net(run, nn.Linear(*(width, depth) if transposed else (depth, width)))
    predictor = served(tmp_path, net, [None, depth])
    predictor._threads = threads
    for rows in (1, 5, 13, 49, 600):
        check(predictor, net, floats(rows, depth))


TAILS = {
    "affine": lambda y, x, c: F.hardswish(y * 0.7 + c) * c - 0.2,
    "residual first": lambda y, x, c: F.silu(y + x),
    "residual last": lambda y, x, c: F.relu(y) * c + x,
    "gelu spelled out": lambda y, x, c: 0.5 * y * (1 + paddle.tanh(0.8 * (y + 0.04 * y**3))),
    "a choice": lambda y, x, c: paddle.where(y > c, y, x),
}
CONVOLUTIONS = {
    "pointwise": lambda n: nn.Conv2D(n, n, 1),
    "direct": lambda n: nn.Conv2D(n, n, (1, 5), padding=(0, 2)),
    "tiled": lambda n: nn.Conv2D(n, n, 3, padding=1),
    "depthwise": lambda n: nn.Conv2D(n, n, 5, padding=2, groups=n),
    "dilated depthwise": lambda n: nn.Conv2D(n, n, 3, padding=2, dilation=2, groups=n),
    "grouped": lambda n: nn.Conv2D(n, n, 3, padding=1, groups=2),
    "transposed": lambda n: nn.Conv2DTranspose(n, n, 1),
}


@pytest.mark.parametrize("tail", TAILS)
@pytest.mark.parametrize("kind", CONVOLUTIONS)
def test_a_chain_after_a_convolution_is_one_kernel(tmp_path, kind, tail):
    def run(x, conv, norm):
        return TAILS[tail](norm(conv(x)), x, norm.bias.reshape([-1, 1, 1]))

    width = 300 if tail == "affine" else 34
    net = Net(run, CONVOLUTIONS[kind](width), nn.BatchNorm2D(width))
    predictor = served(tmp_path, net, [None, width, 11, 19])
    check(predictor, net, floats(2, width, 11, 19))
    assert len(kernels(predictor)) == 1
    assert all(plan.whole for plan in runner(predictor).plans.values())


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("inputs", "outputs"), [(16, 16), (19, 70), (83, 33)])
def test_a_small_weight_is_kept_transformed_for_large_images(tmp_path, inputs, outputs, threads):
    net = Net(lambda x, conv: F.silu(conv(x)), nn.Conv2D(inputs, outputs, 3, padding=1))
    predictor = served(tmp_path, net, [None, inputs, None, None], threads)
    (weight,) = [x for x in predictor._model.arrays.values() if isinstance(x, Weight)]
    for height, forms in [(9, 1), (30, 2)]:
        check(predictor, net, floats(2, inputs, height, 37))
        assert len(weight._forms) == forms
    np.testing.assert_array_equal(weight.array(), net.parts[0].weight.numpy())


def test_a_size_that_is_read_later_leaves_a_kernel_whole(tmp_path):
    def run(x, conv, up, *norms):
        y = F.hardswish(norms[0](conv(x)))
        return F.relu(norms[1](up(y))) * F.adaptive_avg_pool2d(y, 1)

    norms = nn.BatchNorm2D(16), nn.BatchNorm2D(16)
    net = Net(run, nn.Conv2D(3, 16, 3, 2), nn.Conv2DTranspose(16, 16, 3, 2), *norms)
    check(predictor := served(tmp_path, net, [None, 3, None, None]), net, floats(2, 3, 9, 12))
    whole = {"conv+channel_affine+hardswish", "conv_input_grad+add+channel_affine+relu"}
    assert {*whole, "adaptive_avg_pool"} <= set(kernels(predictor))


@pytest.mark.parametrize("shape", [[2, 4, 5, 6], [2, 4, None, None], [2, 4, None, 6]])
@pytest.mark.parametrize(
    "mean",
    [
        lambda y: y.mean([2, 3], keepdim=True),
        lambda y: y.sum([2, 3], keepdim=True) / 29,
        lambda y: y.sum([2, 3], keepdim=True) / (y.shape[2] * y.shape[2]),
    ],
)
def test_only_a_mean_of_the_plane_is_a_pool(tmp_path, shape, mean):
    net = Net(lambda x, conv: mean(conv(x)), nn.Conv2D(4, 3, 1))
    check(served(tmp_path, net, shape), net, floats(2, 4, 5, 6))


@pytest.mark.parametrize("options", [{}, {"stride": 2, "padding": 2}, {"dilation": 2}])
@pytest.mark.parametrize("size", [1, 3])
def test_a_single_output(tmp_path, size, options):
    net = Net(lambda x, conv: F.silu(conv(x) * 2), nn.Conv2D(37, 1, size, **options))
    predictor, x = served(tmp_path, net, [None, 37, 9, 7]), floats(2, 37, 9, 7)
    weight, bias = (value.astype("float64") for value in net.parts[0].parameters())
    exact = F.silu(
        F.conv2d(
            paddle.to_tensor(x, "float64"), weight.tile([2, 1, 1, 1]), bias.tile([2]), **options
        )
        * 2
    )
    np.testing.assert_allclose(predictor.run([x])[0].numpy(), exact[:, :1].numpy(), atol=1e-5)


def test_what_is_read_again_stays_out_of_a_tail(tmp_path):
    def run(x, layer):
        hidden = F.sigmoid(layer(x))
        return (hidden * 2).tanh() + hidden.sum()

    net = Net(run, nn.Linear(5, 9))
    check(predictor := served(tmp_path, net, [None, 5]), net, floats(4, 5))
    assert kernels(predictor)[0] == "matmul+sigmoid"


@pytest.mark.parametrize("channels", [1, 5, 24])
def test_upsampling(tmp_path, channels):
    def run(x, up, norm):
        return F.relu(norm(up(x))) + F.interpolate(x[:, :channels], scale_factor=(2, 3))

    net = Net(run, nn.Conv2DTranspose(24, channels, (2, 3), (2, 3)), nn.BatchNorm2D(channels))
    check(served(tmp_path, net, [None, 24, None, None]), net, floats(2, 24, 5, 7))


def attend(x, qkv, masked, scaling):
    q, k, v = qkv(x).reshape([0, 0, 3, 2, 4]).transpose([2, 0, 3, 1, 4])
    scores = scaling(q @ k.transpose([0, 1, 3, 2]))
    scores = (x[:, None, None, :, 0] > 1) * -1e4 + scores if masked else scores
    return F.softmax(scores) @ v


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("scaling", [lambda s: s, lambda s: 0.5 * s, lambda s: s / 3])
def test_attention_that_is_spelled_out(tmp_path, masked, scaling):
    net = Net(lambda x, qkv: attend(x, qkv, masked, scaling), nn.Linear(8, 24))
    check(predictor := served(tmp_path, net, [None, None, 8]), net, floats(2, 9, 8))
    assert "attention" in kernels(predictor) and "softmax" not in kernels(predictor)


@pytest.mark.parametrize("squared", [paddle.square, lambda d: d**2, lambda d: d * d, paddle.abs])
@pytest.mark.parametrize("scaled", [lambda d, v: d / v.sqrt(), lambda d, v: d * v.rsqrt()])
def test_layer_norm_that_is_spelled_out(tmp_path, squared, scaled):
    def run(x, layer):
        centred = (y := layer(x)) - y.mean(-1, keepdim=True)
        return scaled(centred, squared(centred).mean(-1, keepdim=True) + 0.1) * layer.bias

    net = Net(run, nn.Linear(8, 6))
    check(predictor := served(tmp_path, net, [None, 3, 8]), net, floats(2, 3, 8))
    assert ("layer_norm" in kernels(predictor)) == (squared is not paddle.abs)


def test_each_weight_is_kept_once_and_can_be_read_in_other_ways(tmp_path):
    def run(x, conv, layer):
        y = layer(conv(x).sum([2, 3]))
        return y @ layer.weight.T + layer.weight[:, 0]

    net = Net(run, nn.Conv2D(3, 20, 3), nn.Linear(20, 33))
    predictor = served(tmp_path, net, [1, 3, 8, 8])
    for each, shape in [(predictor, (1, 3, 8, 8)), (predictor.clone(), (2, 3, 8, 8))]:
        check(each, net, floats(*shape))  # another size than was saved builds another graph
    weights = {x.ndim: x for x in predictor._model.arrays.values() if isinstance(x, Weight)}
    assert weights[4]._given is None and len(weights[4]._forms) == 1
    np.testing.assert_array_equal(weights[4].array(), net.parts[0].weight.numpy())


def small_convnet():
    layers = nn.Conv2D(3, 32, 3, padding=1), nn.Conv2D(32, 32, 3, groups=32), nn.Conv2D(32, 2, 1)
    return Net(lambda x, a, b, c: c(F.hardswish(b(F.relu(a(x))))), *layers)


def test_new_sizes_reuse_one_arena_and_make_no_plans(tmp_path, monkeypatch):
    monkeypatch.setattr(bands, "fuse", lambda graph, _: graph)  # or no image reaches the arena
    predictor = served(tmp_path, net := small_convnet(), [1, 3, None, None])
    kept = [predictor.run([x := floats(1, 3, 200, 200)])[0]]
    predictor.try_shrink_memory()
    idle = []
    for size in [200, *range(100, 140)] * 2:
        kept.append(predictor.run([floats(1, 3, size, size)])[0])
        idle.append(lib.idle_bytes())
    assert min(idle) > 2 * 32 * 198 * 198 * 4 and max(idle) < 1.2 * min(idle)
    assert len(runner(predictor).plans) <= 1
    np.testing.assert_allclose(kept[0].numpy(), net(paddle.to_tensor(x)).numpy(), atol=1e-4)
    gc.collect()
    assert predictor.try_shrink_memory() >= min(idle) and lib.idle_bytes() == 0


def test_clones_in_threads_give_right_answers_and_leave_the_thread_count_alone(tmp_path):
    before = lib.threads()
    predictor = served(tmp_path, net := small_convnet(), [1, 3, None, None], threads=before % 2 + 1)
    requests = [floats(1, 3, *rng.integers(20, 70, 2)) for _ in range(12)]
    expected, wrong = [net(paddle.to_tensor(x)).numpy() for x in requests], []

    def serve(own):
        for at in np.random.default_rng(id(own)).integers(12, size=60):
            if not np.allclose(own.run([requests[at]])[0].numpy(), expected[at], atol=1e-4):
                wrong.append(at)
        wrong.append("done")

    threads = [threading.Thread(target=serve, args=[predictor.clone()]) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    predictor.run(requests[:1])
    assert wrong == ["done"] * 4 and lib.threads() == before


def test_a_request_that_is_refused_leaves_the_last_results(tmp_path):
    predictor = served(tmp_path, small_convnet(), [1, 3, None, None])
    (last,) = predictor.run([floats(1, 3, 6, 6)])
    with pytest.raises(ValueError):
        predictor.run([floats(1, 3, 1, 1)])
    handle = predictor.get_output_handle(predictor.get_output_names()[0])
    np.testing.assert_array_equal(handle.copy_to_cpu(), last.numpy())


def test_bench(tmp_path, capsys):
    served(tmp_path, small_convnet(), [None, 3, None, None])
    command = ["bench", str(tmp_path / "net"), "--seconds", "0"]
    assert cli.main(command) == 2
    assert "--shape x=N,3,N,N" in capsys.readouterr().err
    assert cli.main([*command, "--shape", "x=-1,3,9,9", "--threads", "1"]) == 0
    assert "float32[1, 3, 9, 9]" in (out := capsys.readouterr().out) and "conv+hardswish" in out
    np.savez(tmp_path / "a.npz", x=floats(2, 3, 7, 8))
    assert cli.main([*command, "--inputs", str(tmp_path / "a.npz")]) == 0
    assert "float32[2, 3, 7, 8]" in capsys.readouterr().out
    np.savez(tmp_path / "a.npz", y=floats(2, 3, 7, 8))
    assert cli.main([*command, "--inputs", str(tmp_path / "a.npz")]) == 2
    assert "must hold ['x']" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["single.npy", "cut.npz", "empty.npz"])
def test_bench_names_inputs_that_are_no_npz(tmp_path, capsys, name):
    served(tmp_path, nn.Linear(3, 2), [None, 3])
    np.save(tmp_path / "single.npy", floats(1, 3))
    np.savez(tmp_path / "whole.npz", x=floats(1, 3))
    (tmp_path / "cut.npz").write_bytes((tmp_path / "whole.npz").read_bytes()[:60])
    (tmp_path / "empty.npz").touch()
    assert cli.main(["bench", str(tmp_path / "net"), "--inputs", str(tmp_path / name)]) == 2
    assert f"{name} is no .npz of numbers" in capsys.readouterr().err


def test_the_same_work_of_each_round_is_done_before_a_loop(tmp_path):
    def run(x, memory, step):
        def body(at, state):
            return at + 1, (F.relu(memory(x)) + step(state)).tanh()

        more = lambda at, state: at < x[0, 0]  # noqa: E731
        return paddle.static.nn.while_loop(more, body, [paddle.zeros([]), x * 1])[1]

    net = Net(run, nn.Linear(6, 6), nn.Linear(6, 6))
    predictor = served(tmp_path, net, [3, 6])
    for rounds in (0, 1, 4):
        (x := floats(3, 6))[0, 0] = rounds
        check(predictor, net, x)
    (loop,) = [s for s in runner(predictor).simplified.instructions if s.op.name == "loop"]
    assert [s.op.name for s in loop.attrs["body"].instructions].count("matmul") == 1
