import collections
import io
import os
import pickle
import threading
from pathlib import Path

import numpy as np
import pytest

import paddle

SAMPLES = Path(__file__).with_name("checkpoints")
FORMATS = [{"protocol": 2}, {"protocol": 3}, {}, {"protocol": 5}, {"safetensors": True}]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def flattened(value, path=()):
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flattened(item, (*path, str(key)))
    else:
        if getattr(value, "dtype", None) is paddle.bfloat16:
            value = value.astype("float32")
        yield "/".join(path), np.asarray("None" if value is None else value)


def saved(obj, **options):
    file = io.BytesIO()
    paddle.save(obj, file, **options)
    return file.getvalue()


def loaded(data, **options):
    return paddle.load(io.BytesIO(data), **options)


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(SAMPLES.glob("*/*")) if path.suffix != ".npz"],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_files_that_paddle_wrote(path):
    stem = path.stem.partition("_")[0]
    suffix = {"cnn": ".pdopt" if path.suffix == ".pdopt" else ".pdparams"}.get(stem, "")
    expected = dict(np.load(path.with_name(f"{stem}{suffix}.npz")))
    if path.name == "dtypes.safetensors":
        del expected["complex64"], expected["scalar"]
    got = dict(flattened(paddle.load(path)))
    if stem == "tensor":
        got = dict(zip(expected, got.values(), strict=True))
    assert got.keys() == expected.keys()
    for key, value in expected.items():
        np.testing.assert_array_equal(got[key], value, key, strict=True)


@pytest.mark.parametrize("options", FORMATS, ids=str)
def test_a_state_dict_comes_back(options):
    x = paddle.arange(6).reshape([2, 3])
    kinds = ["bool", "uint8", "int32", "float16", "bfloat16", "float64", "complex64"]
    state = {kind: x.astype(kind) for kind in kinds}
    state |= {"turned": x.transpose([1, 0]), "scalar": x.sum(), "empty": x[:0]}
    back = loaded(saved(state, **options))
    assert list(back) == list(state)
    for key, value in state.items():
        assert back[key].dtype == value.dtype
        np.testing.assert_array_equal(back[key].numpy(), value.numpy(), strict=True)
    back["int32"][0] = 7
    assert back["int32"].tolist() == [[7, 7, 7], [3, 4, 5]]


def test_a_file_names_nothing_of_ours():
    x = paddle.ones([2])
    assert pickle.loads(saved({"w": x}))["StructuredToParameterName@@"] == {"w": x.name}
    (name, array), shape = pickle.loads(saved([x, x.shape]))
    assert (name, array.tolist(), type(shape)) == (x.name, [1, 1], list)


def test_nested_objects_and_options():
    nested = {
        "net": collections.OrderedDict(w=paddle.ones([2])),
        "n": np.float32(2),
        "a": np.ones(1),
    }
    back = loaded(saved(nested))
    assert (type(back["net"]["w"]), type(back["a"]), back["n"]) == (paddle.Tensor, np.ndarray, 2)
    assert type(loaded(saved(nested), return_numpy=True)["net"]["w"]) is np.ndarray
    assert loaded(saved(paddle.ones([1, 2]), use_binary_format=True)).tolist() == [[1, 1]]
    stream = io.BytesIO(saved({"step": 1}) + saved({"step": 2}))
    assert [paddle.load(stream), paddle.load(stream)] == [{"step": 1}, {"step": 2}]


def test_large_arrays_are_stored_in_parts(monkeypatch):
    monkeypatch.setattr("oarlock._formats.checkpoints._PART_BYTES", 64)
    x = paddle.arange(30).reshape([5, 6])
    data = saved({"x": x}, protocol=2)
    assert "x@@.3" in pickle.loads(data)
    assert loaded(data)["x"].tolist() == x.tolist()


@pytest.mark.parametrize("options", FORMATS, ids=str)
def test_damage_gives_a_value_error(options):
    data = saved({"w": paddle.ones([2, 3])}, **options)
    for end in range(len(data)):
        with pytest.raises(ValueError, match="cannot read"):
            loaded(data[:end])
    random, refused = np.random.RandomState(0), 0
    for position in range(len(data)):
        try:
            loaded(data[:position] + random.bytes(1) + data[position + 1 :])
        except ValueError:
            refused += 1
    assert refused > len(data) // 4


def test_errors_name_the_file_and_the_cause(tmp_path):
    with pytest.raises(ValueError, match=r"no file .*absent"):
        paddle.load(tmp_path / "absent")
    (tmp_path / "page").write_text("<html>Not Found</html>")
    with pytest.raises(ValueError, match=r"page.*HTML"):
        paddle.load(tmp_path / "page")


def test_a_failed_save_keeps_the_old_file(tmp_path):
    path = tmp_path / "new folder" / "model.pdparams"
    paddle.save({"step": 1}, path)
    with pytest.raises(TypeError):
        paddle.save([paddle.ones([10**5]), threading.Lock()], path)
    assert (paddle.load(path), os.listdir(path.parent)) == ({"step": 1}, [path.name])


@posix_only
def test_links_and_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    paddle.save(1, target)
    target.chmod(0o640)
    link.symlink_to(target)
    paddle.save(2, link)
    assert (link.is_symlink(), paddle.load(target), target.stat().st_mode & 0o777) == (
        True,
        2,
        0o640,
    )


@posix_only
def test_a_pipe_is_written_to_and_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=paddle.save, args=({"w": paddle.ones([2])}, pipe))
    writer.start()
    assert paddle.load(pipe)["w"].tolist() == [1, 1]
    writer.join()
    assert pipe.is_fifo()


@pytest.mark.parametrize("protocol", [2, 4, 5])
def test_no_stand_in_is_left_in_what_is_loaded(protocol):
    words = np.array(["a"])
    held = np.empty(1, object)
    held[0] = words
    content = {"dtype": np.dtype(">f4"), "pair": (words, [words]), "held": held}
    back = loaded(pickle.dumps(content, protocol))
    assert back["dtype"] == ">f4" and isinstance(back["dtype"], np.dtype)
    assert back["pair"][0] is back["pair"][1][0] is back["held"][0]
    assert type(back["pair"][0]) is type(back["held"]) is np.ndarray
