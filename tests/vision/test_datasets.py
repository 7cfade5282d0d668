"""Datasets and downloads. Every address is that of a server which the test starts."""

import functools
import gzip
import hashlib
import io
import os
import pickle
import tarfile

import numpy as np
import pytest
from paddle.utils import download
from paddle.vision import datasets
from PIL import Image

import paddle

pytestmark = pytest.mark.usefixtures("server")


def md5(data):
    return hashlib.md5(data).hexdigest()


def tar(files):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, data in files.items():
            (entry := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def idx(array):
    return bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes() + array.tobytes()


def encoded(mode, colour, kind):
    Image.new(mode, (4, 3), colour).save(file := io.BytesIO(), kind)
    return file.getvalue()


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def test_a_download_is_cached_and_a_damaged_copy_replaced(server, tmp_path):
    server.files["w.pdparams"] = b"weights"
    get = functools.partial(
        download.get_weights_path_from_url, server.url + "w.pdparams?v=1", md5(b"weights")
    )
    path = tmp_path / "weights" / "w.pdparams"
    assert get() == get() == str(path)
    path.write_bytes(b"damaged")
    get()
    assert (path.read_bytes(), len(server.requests)) == (b"weights", 2)


@pytest.mark.parametrize(
    ("name", "checksum", "cause"),
    [("absent", None, "404"), ("cut", None, "ended after"), ("whole", "0", "MD5")],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, name, checksum, cause):
    server.files.update(cut=b"abc", whole=b"abc")
    with pytest.raises(RuntimeError, match=f"{name}.*{cause}"):
        download.get_path_from_url(server.url + name, tmp_path, checksum)
    assert not os.listdir(tmp_path)


def test_an_archive_is_unpacked_inside_its_folder(server, tmp_path):
    server.files.update({"a.tgz": tar({"model/w": b"1"}), "b.tgz": tar({"../../../outside": b"1"})})
    assert os.listdir(download.get_path_from_url(server.url + "a.tgz", tmp_path / "in")) == ["w"]
    with pytest.raises(ValueError, match=r"b\.tgz"):
        download.get_path_from_url(server.url + "b.tgz", tmp_path / "in")
    assert os.listdir(tmp_path) == ["in"]


def test_pretrained_weights(server, monkeypatch):
    build = paddle.vision.models.shufflenet_v2_x0_25
    paddle.save((trained := build()).state_dict(), file := io.BytesIO())
    server.files["shufflenet_v2_x0_25"] = file.getvalue()
    monkeypatch.setattr("oarlock.vision.models._weights._HAPI", server.url + "{}")
    monkeypatch.setattr(
        "oarlock.vision.models._weights._MD5", {"shufflenet_v2_x0_25": md5(file.getvalue())}
    )
    assert (build(pretrained=True)._fc.weight == trained._fc.weight).all()
    with pytest.raises(ValueError, match="no published weights"):
        paddle.vision.models.mobilenet_v1(pretrained=True, scale=0.25)


def test_mnist_downloaded_and_from_files(server, monkeypatch, tmp_path):
    images, labels = np.arange(24, dtype="uint8").reshape(2, 3, 4), np.array([7, 9], "uint8")
    server.files["t10k-images-idx3-ubyte.gz"] = gzip.compress(idx(images))
    server.files["t10k-labels-idx1-ubyte.gz"] = gzip.compress(idx(labels))
    monkeypatch.setattr(datasets.MNIST, "URL_PREFIX", server.url)
    monkeypatch.setattr(datasets.MNIST, "MD5", {name: md5(x) for name, x in server.files.items()})
    with pytest.raises(ValueError, match="download=False"):
        datasets.MNIST(mode="test", download=False)
    picture, label = datasets.MNIST(mode="test")[1]
    assert (picture.mode, np.array(picture).tolist(), label.tolist()) == (
        "L",
        images[1].tolist(),
        [9],
    )
    paths = written(tmp_path / "images", idx(images)), written(tmp_path / "labels", idx(labels))
    np.testing.assert_array_equal(
        datasets.MNIST(*paths, "test", backend="cv2")[0][0],
        images[0].astype("float32"),
        strict=True,
    )
    with pytest.raises(ValueError, match=r"labels.*3 axes"):
        datasets.MNIST(*paths[::-1], "test")
    with pytest.raises(ValueError, match=r"images.*23 bytes"):
        datasets.MNIST(written(paths[0], idx(images)[:-1]), paths[1], "test")


def test_cifar(tmp_path):
    planes = np.repeat(np.arange(6, dtype="uint8"), 1024).reshape(2, -1)
    batch = pickle.dumps({b"data": planes, b"labels": [3, 4], "fine_labels": [5, 6]}, 2)
    names = "c/data_batch_1", "c/data_batch_2", "c/test_batch", "c/test"
    path = written(tmp_path / "cifar.tgz", tar(dict.fromkeys(names, batch)))
    picture, label = (train := datasets.Cifar10(path))[1]
    assert (len(train), picture.getpixel((9, 9)), label.tolist()) == (4, (3, 4, 5), 4)
    assert [label for _, label in datasets.Cifar100(path, "test")] == [5, 6]
    with pytest.raises(ValueError, match=r"cifar\.tgz"):
        datasets.Cifar10(written(path, path.read_bytes()[:99]))


def test_flowers_and_voc(tmp_path):
    savemat = pytest.importorskip("scipy.io").savemat
    savemat(facts := str(tmp_path / "facts.mat"), {"labels": [5, 6], "tstid": [2]})
    photo, root = encoded("RGB", 0, "JPEG"), "VOCdevkit/VOC2012"
    files = {
        "jpg/image_00002.jpg": photo,
        f"{root}/ImageSets/Segmentation/val.txt": b"a_1\r\n",
        f"{root}/JPEGImages/a_1.jpg": photo,
        f"{root}/SegmentationClass/a_1.png": encoded("L", 8, "PNG"),
    }
    path = written(tmp_path / "all.tgz", tar(files))
    assert [(x.size, y.tolist()) for x, y in datasets.Flowers(path, facts, facts)] == [
        ((4, 3), [6])
    ]
    with pytest.raises(ValueError, match=r"cut\.mat"):
        datasets.Flowers(path, written(tmp_path / "cut.mat", b"MATLAB"), facts)
    assert [(x.shape, y.max()) for x, y in datasets.VOC2012(path, "valid", backend="cv2")] == [
        ((3, 4, 3), 8)
    ]


def test_text_datasets(tmp_path):
    rows = "\r\n".join(" ".join([str(n)] * 14) for n in range(5))
    ((features, price),) = paddle.text.UCIHousing(
        written(tmp_path / "h", rows.encode("utf-8-sig")), "test"
    )
    assert (features.tolist(), price.tolist()) == ([0.5] * 13, [4])
    reviews = {
        "aclImdb/train/neg/1.txt": b"Bad, bad film!",
        "aclImdb/test/pos/1.txt": b"A film; bad?",
    }
    imdb = paddle.text.Imdb(written(tmp_path / "imdb.tgz", tar(reviews)), "test", cutoff=1)
    assert imdb.word_idx == {b"bad": 0, b"film": 1, "<unk>": 2}
    assert [(words.tolist(), label.tolist()) for words, label in imdb] == [([2, 1, 0], [0])]


@pytest.mark.parametrize("between", [" ", "\t", ",", ", ", ";"])
def test_a_decimal_comma_is_refused(between, tmp_path):
    rows = "".join(between.join([f"{n}.25"] * 14) + "\n" for n in range(5))
    ((_, price),) = paddle.text.UCIHousing(written(tmp_path / "h", rows.encode()), "test")
    assert price.tolist() == [4.25]
    with pytest.raises(ValueError, match=r"line 1 needs .* decimal points, and is '0,25"):
        paddle.text.UCIHousing(written(tmp_path / "h", rows.replace(".", ",").encode()))


@pytest.mark.parametrize("kind", ["png", "webp"])
def test_only_the_backend_of_opencv_turns_a_photo(kind, tmp_path, monkeypatch):
    pixels, exif = np.arange(18, dtype="uint8").reshape(2, 3, 3), Image.Exif()
    exif[274] = 6  # the camera lay on its side
    Image.fromarray(pixels).save(path := tmp_path / f"a.{kind}", exif=exif, lossless=True)
    upright = np.rot90(pixels, -1)
    np.testing.assert_array_equal(paddle.vision.image_load(path, "cv2"), upright[..., ::-1])
    for backend, expected in {"pil": pixels, "tensor": pixels, "cv2": upright}.items():
        monkeypatch.setattr("oarlock.vision.image._backend", backend)
        np.testing.assert_array_equal(datasets.ImageFolder(tmp_path)[0][0], expected)


@pytest.mark.parametrize("kind", ["png", "tif", "pgm"])
def test_16_bits_are_clipped_by_pillow_and_shifted_by_opencv(kind, tmp_path):
    values = np.array([[7, 300, 65535]], "int32" if kind == "pgm" else "uint16")
    Image.fromarray(values).save(path := tmp_path / f"a.{kind}")
    assert np.array(paddle.vision.image_load(path)).tolist() == values.tolist()
    assert np.array(datasets.ImageFolder(tmp_path)[0][0])[0, :, 0].tolist() == [7, 255, 255]
    assert paddle.vision.image_load(path, "cv2")[0, :, 0].tolist() == [0, 1, 255]


def test_folders_as_people_have_them(tmp_path):
    files = {
        "red pandas/A 1.JPG": encoded("CMYK", (0, 0, 0, 0), "JPEG"),
        "red pandas/._A 1.JPG": b"resource fork",
        "red pandas/more/grey.png": encoded("L", 255, "PNG"),
        "red pandas/notes.txt": b"notes",
        "猫/16 bits.png": encoded("I;16", 200, "PNG"),
        "猫/палитра.png": encoded("P", (1, 2, 3), "PNG"),
        ".ipynb_checkpoints/old.png": encoded("L", 0, "PNG"),
    }
    for name, data in files.items():
        written(tmp_path / name, data)
    folder = datasets.DatasetFolder(tmp_path, transform=lambda x: x.getpixel((0, 0)))
    assert folder.classes == ["red pandas", "猫"]
    assert list(folder) == [((255,) * 3, 0), ((255,) * 3, 0), ((200,) * 3, 1), ((1, 2, 3), 1)]
    written(tmp_path / "猫" / "cut.jpg", encoded("RGB", 0, "JPEG")[:-99])
    with pytest.raises(OSError, match=r"cut\.jpg"):
        list(datasets.ImageFolder(tmp_path))
    with pytest.raises(RuntimeError, match="subfolders"):
        datasets.DatasetFolder(tmp_path / "猫")
