"""`oarlock quantize`. With `--smallest` and a tolerance, no timing decides what these check."""

import os

import numpy as np
import pytest
from files import exported
from files.test_int8_serving import served
from files.test_quantized_programs import check_in_paddle
from kernels import needs_native
from paddle.nn import functional as F
from paddle.static import InputSpec

import paddle
from oarlock._convert.quantizing import layers
from oarlock._convert.quantizing.calibration import Calibration
from oarlock._convert.quantizing.recipes import TOP, recipe_for
from oarlock.cli import main
from paddle import nn

pytestmark = needs_native
IMAGES = [InputSpec([None, 3, None, None], "float32", "x")]
EVERY_LAYER = "--smallest", "--tolerance", "1"


def image(seed, size=12):
    return np.random.default_rng(seed).standard_normal((4, 3, size, size)).astype("float32")


def save(folder, net=None, kind="json"):
    paddle.seed(0)
    net = (
        net
        or nn.Sequential(
            *(nn.Conv2D(3, 32, 3, padding=1), nn.BatchNorm2D(32), nn.ReLU()),
            *(nn.Conv2D(32, 32, 3, groups=32), nn.Conv2D(32, 256, 3, 2), nn.Hardswish()),
            *(nn.AdaptiveAvgPool2D(1), nn.Flatten(), nn.Linear(256, 100)),
        ).eval()
    )
    exported.save(net, folder / "m", IMAGES, kind)
    for seed in range(3):
        np.savez(folder / f"{seed}.npz", x=image(seed, 10 + seed))


def quantize(folder, *options, samples="012", output="new/q"):
    files = [str(folder / f"{name}.npz") for name in samples]
    return main(
        [
            "quantize",
            str(folder / "m"),
            "--output",
            str(folder / output),
            "--samples",
            *files,
            *options,
        ]
    )


def error_of(folder, count, size=12):
    (expected, _), (got, found) = (
        served(folder / "m", image(9, size), False),
        served(folder / "new/q", image(9, size), True),
    )
    assert found == count
    return layers.relative_error([got], [expected])


@pytest.mark.parametrize("kind, samples", [("json", "012"), ("pdmodel", "0")])
def test_the_model_is_smaller_and_nearly_the_same(tmp_path, capsys, kind, samples):
    save(tmp_path, kind=kind)
    assert quantize(tmp_path, *EVERY_LAYER, samples=samples) == 0
    text = capsys.readouterr().out
    assert "3 of 3 layers in int8" in text and "before" in text and f"q.{kind}" in text
    assert (tmp_path / "new/q.pdiparams").stat().st_size < 0.3 * (
        tmp_path / "m.pdiparams"
    ).stat().st_size
    assert 0 < error_of(tmp_path, 3) < 0.04
    in_floats, in_integers = (served(tmp_path / "new/q", image(9), x)[0] for x in (False, True))
    assert layers.relative_error([in_integers], [in_floats]) < 0.01
    again = [
        "quantize",
        tmp_path / "new/q",
        "--output",
        tmp_path / "r",
        "--samples",
        tmp_path / "0.npz",
    ]
    assert main(list(map(str, again))) == 2 and "quantized already" in capsys.readouterr().err


@pytest.mark.skipif("OARLOCK_ORACLE" not in os.environ, reason="needs a Python with Paddle 3.3.1")
@pytest.mark.parametrize("kind", ["json", "pdmodel"])
def test_paddle_runs_the_model(tmp_path, kind):
    save(tmp_path)
    assert quantize(tmp_path, *EVERY_LAYER, output=f"q.{kind}") == 0
    check_in_paddle(
        tmp_path / f"q.{kind}", image(9), served(tmp_path / "q", image(9), True)[0], 0.01
    )


def test_a_sensitive_layer_stays_in_floats(tmp_path, capsys):
    def run(x):
        x = F.conv2d(x, paddle.to_tensor(image(5, 3)))
        large = 1000 * x[:, :1]  # which the next layer takes off again
        return F.conv2d(
            paddle.concat([x[:, 1:2] + large, large], 1), paddle.to_tensor([[[[1.0]], [[-1]]]])
        )

    save(tmp_path, run)
    assert quantize(tmp_path, "--smallest") == 0
    assert "1 of 2 layers in int8, 1 sensitive" in capsys.readouterr().out
    assert error_of(tmp_path, 1) < 0.04


def test_attention_has_room_for_requests_that_are_shorter_than_the_samples(tmp_path):
    def run(x):
        x = x.flatten(2).transpose([0, 2, 1]).unsqueeze(1)
        y = F.softmax(x @ x.transpose([0, 1, 3, 2]) / 99) @ x
        return y.reshape([0, -1, 3]) @ paddle.to_tensor(image(4)[0, :, 0])

    save(tmp_path, run)
    assert quantize(tmp_path, *EVERY_LAYER) == 0
    assert error_of(tmp_path, 1, size=4) < 0.04


def test_a_tolerance_of_zero_changes_nothing(tmp_path):
    save(tmp_path)
    assert quantize(tmp_path, "--tolerance", "0") == 0
    assert error_of(tmp_path, 0) < 1e-5


@pytest.mark.parametrize(
    "tolerance, for_size, verdicts",
    [(None, False, "nsiii"), (None, True, "isiii"), (0.025, False, "nssii"), (1, False, "niiii")],
)
def test_errors_are_weighed_against_time(tolerance, for_size, verdicts):
    rows = [(1, 2, 0.001), (2, 1, 0.2), (20, 10, 0.022), (20, 10, 0.02), (20, 10, 0.012)]
    tried = [layers.Layer(None, None, None, None, *row) for row in rows]
    layers.choose(tried, tolerance, for_size)
    assert "".join(layer.verdict[0] for layer in tried) == verdicts


def calibrated(weight, *samples):
    seen = Calibration(weight.shape[1], (), None)
    for x in samples:
        seen.add(np.float32(x), alone=False)
    return recipe_for(np.float32(weight), seen)


def test_a_background_gets_a_level_of_its_own():
    rng = np.random.default_rng(0)
    background = rng.normal(size=8)
    pages = np.where(rng.random((2, 400, 1)) < 0.9, background, rng.normal(size=(2, 400, 8)))
    recipe = calibrated(rng.normal(size=(4, 8)), *pages)
    levels = background * recipe.factors + recipe.zeros
    assert abs(levels - levels.round()).max() < 0.06


def test_a_channel_that_the_samples_show_on_one_side_has_room_on_the_other():
    rng = np.random.default_rng(0)
    samples = rng.normal(size=(2, 200, 8))
    samples[..., 0] = abs(samples[..., 0]) / 4
    recipe = calibrated(rng.normal(size=(4, 8)), *samples)
    assert -0.3 * recipe.factors[0] + recipe.zeros[0] > -TOP


def test_weights_make_up_for_each_others_rounding():
    rng = np.random.default_rng(0)
    x, weight = rng.normal(size=(2, 1000, 4)) @ rng.normal(size=(4, 64)), rng.normal(size=(32, 64))
    recipe = calibrated(weight, *x)
    steps = np.outer(recipe.limits / TOP, recipe.factors)
    ours, nearest = (x @ (w * steps - weight).T for w in (recipe.levels, np.rint(weight / steps)))
    assert ours.std() < 0.6 * nearest.std()


@pytest.mark.parametrize(
    "arrays, message",
    [
        ({"image": image(0)}, "must hold the inputs ['x']; it has ['image']"),
        ({"x": image(0)[0]}, "'x' must be float32"),
        ({"x": np.uint8(image(0) > 0)}, "got uint8"),
        ({"x": image(0)[:0]}, "is empty"),
        ({"x": image(0) + np.inf}, "NaN or infinity"),
        ({"x": image(0)[:, :2]}, "channels"),
        ({"x": image(0, 2)}, "cannot run on it"),
        ({"x": np.array([{}])}, "no .npz of numbers"),
        (b"x,y\n1,2\n", "no .npz of numbers"),
        (b"", "no .npz of numbers"),
        (None, "No such file"),
    ],
)
def test_a_bad_sample_is_named(tmp_path, capsys, arrays, message):
    save(tmp_path)
    if isinstance(arrays, bytes):
        (tmp_path / "b.npz").write_bytes(arrays)
    elif arrays:
        np.savez(tmp_path / "b.npz", **arrays)
    assert quantize(tmp_path, samples="0b") == 2
    text = capsys.readouterr().err
    assert "b.npz" in text and message in text and not (tmp_path / "new").exists()


def test_samples_may_be_float64(tmp_path):
    save(tmp_path)
    np.savez_compressed(tmp_path / "b.npz", x=np.float64(image(0)))
    assert quantize(tmp_path, *EVERY_LAYER, samples="b") == 0
    assert error_of(tmp_path, 3) < 0.04


@pytest.mark.parametrize("output, message", [("m", "would replace"), ("", "not a folder")])
def test_the_source_is_kept(tmp_path, capsys, output, message):
    save(tmp_path)
    assert quantize(tmp_path, output=output) == 2 and message in capsys.readouterr().err
