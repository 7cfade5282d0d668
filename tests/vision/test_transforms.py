import random

import numpy as np
import pytest
from paddle.vision import transforms as T
from PIL import Image
from vision.cases import ANY_KIND, PIXELS

import paddle


def seeded(function, img):
    random.seed(1)
    np.random.seed(1)
    return function(img)


OWN_FORMULAS = {"brightness", "contrast", "hue", "jitter"}  # as in Paddle; see the last test


@pytest.mark.parametrize("name", sorted(ANY_KIND.keys() - {"normalize"} - OWN_FORMULAS))
def test_an_array_is_treated_as_a_tensor_is(name):
    pixels = PIXELS.copy()
    got = seeded(ANY_KIND[name], pixels)
    expected = seeded(ANY_KIND[name], T.to_tensor(pixels)).numpy().transpose(1, 2, 0) * 255
    assert got.dtype == np.uint8
    np.testing.assert_allclose(got, expected.clip(0, 255), atol=0.51)
    np.testing.assert_array_equal(pixels, PIXELS)


@pytest.mark.parametrize("name", ["rotate", "rotate_expand", "affine", "perspective"])
def test_every_kind_of_image_is_warped_alike(name):
    differs = ANY_KIND[name](PIXELS) != np.array(ANY_KIND[name](Image.fromarray(PIXELS)))
    assert differs.mean() < 0.02  # a point on the border of two pixels may go to either


def test_a_grey_array_stays_without_a_channel_axis():
    steps = T.Compose(
        [T.Resize((4, 6)), T.RandomRotation(9), T.ColorJitter(0.1, 0.1, 0.1, 0.1), T.Pad(1)]
    )
    assert steps(PIXELS[..., 0]).shape == (6, 8)


@pytest.mark.parametrize("kind", [np.array, Image.fromarray, T.to_tensor])
def test_a_center_crop_past_the_edge_is_black_there(kind):
    out = T.to_tensor(T.center_crop(kind(np.full((2, 2), 255, "uint8")), (4, 2)))
    assert out[0, :, 0].tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("kind", "size"), [(np.array, [3, 4]), (T.to_tensor, [3, 4]), (Image.fromarray, [4, 6])]
)
def test_a_crop_of_an_array_ends_at_its_edge(kind, size):
    """PaddleDetection's RandomSizeCrop may reach one pixel too far."""
    out = T.crop(kind(np.full((4, 5), 255, "uint8")), 1, 1, 4, 6)
    assert (out if kind is T.to_tensor else T.to_tensor(out)).shape[1:] == size


def test_keys_choose_the_fields():
    first, second, label = T.Resize((2, 3), keys=("image", "image"))((PIXELS, PIXELS, 7))
    assert (first.shape, second.shape, label) == ((2, 3, 3), (2, 3, 3), 7)


def test_bad_input():
    with pytest.raises(TypeError, match="got str"):
        T.resize("photo.jpg", 3)
    with pytest.raises(ValueError, match="at least"):
        T.RandomCrop(99)(PIXELS)
    with pytest.raises(ValueError, match="prob"):
        T.RandomHorizontalFlip(2)


def test_jpeg_files_as_tensors(tmp_path):
    Image.new("RGB", (5, 4), (128, 128, 128)).save(path := tmp_path / "grey.jpg")
    data = paddle.vision.ops.read_file(path)
    assert paddle.vision.ops.decode_jpeg(data).shape == [3, 4, 5]
    assert paddle.vision.ops.decode_jpeg(data, "gray").tolist() == [[[128] * 5] * 4]


def test_colours_of_an_array_of_bytes_are_paddles():
    levels = np.array([[0, 1, 3, 50, 75, 100, 255]], "uint8")[..., None].repeat(3, 2)
    assert T.adjust_contrast(levels, 1.3)[0, :, 0].tolist() == [0, 0, 0, 42, 75, 107, 255]
    assert T.adjust_brightness(levels, 0.5)[0, :, 0].tolist() == [0, 0, 1, 25, 37, 50, 127]
    primaries = np.eye(3, dtype="uint8")[None] * 200
    expected = [[200, 0, 122], [118, 200, 0], [0, 118, 200]]
    np.testing.assert_allclose(T.adjust_hue(primaries, 0.1)[0].astype(int), expected, atol=2)
