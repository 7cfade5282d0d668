"""`paddle.hub`. Every address is that of a server which the test starts."""

import hashlib
import io
import os
import sys
import zipfile

import numpy as np
import pytest
from helpers import assert_same

import paddle
from paddle import hub

pytestmark = pytest.mark.usefixtures("server")

HUBCONF = '''
import paddle
dependencies = ["numpy"]

def linear(width=2):
    """A small model."""
    return paddle.nn.Linear(width, 1)

def _hidden(): ...
'''


@pytest.fixture(autouse=True)
def local_sources(server, tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "HUB_DIR", str(tmp_path / "hub"))
    for source, (address, branch) in list(hub._SOURCES.items()):
        monkeypatch.setitem(hub._SOURCES, source, (server.url + address.split("/", 3)[3], branch))


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def weights():
    paddle.save({"w": paddle.arange(3)}, file := io.BytesIO())
    return file.getvalue()


def test_a_local_folder(tmp_path):
    (tmp_path / "beside_hubconf.py").write_text("def imported(): return 7")
    (tmp_path / "hubconf.py").write_text(
        HUBCONF + "from beside_hubconf import imported", "utf-8-sig"
    )
    assert hub.list(tmp_path, "local") == ["imported", "linear"]
    assert hub.help(tmp_path, "linear", "local") == "A small model."
    assert hub.load(str(tmp_path), "linear", "local", width=5).weight.shape == [5, 1]
    assert hub.load(tmp_path, "imported", "local") == 7
    assert str(tmp_path) not in sys.path


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "there is no .*hubconf.py"),
        ("", "no function or class 'linear'"),
        (HUBCONF + "dependencies = ['not_installed']", "dependencies: not_installed"),
        (HUBCONF + "dependencies = ['not_installed.part']", "dependencies: not_installed.part"),
        ("import not_installed", "cannot be imported: .*not_installed"),
    ],
)
def test_mistakes_in_a_folder(tmp_path, content, message):
    if content is not None:
        (tmp_path / "hubconf.py").write_text(content)
    with pytest.raises(RuntimeError, match=message):
        hub.load(tmp_path, "linear", "local")


@pytest.mark.parametrize(
    ("repo", "source", "path"),
    [
        ("me/nets", "github", "me/nets/archive/main.zip"),
        ("me/nets:release/2.0", "github", "me/nets/archive/release/2.0.zip"),
        ("me/nets", "gitee", "me/nets/repository/archive/master.zip"),
    ],
)
def test_a_repository_is_cached_and_outlives_a_failed_reload(server, repo, source, path):
    server.files[path] = zipped({"top/hubconf.py": HUBCONF})
    assert hub.list(repo, source) == hub.list(repo, source) == ["linear"]
    assert len(server.requests) == 1
    server.files[path] = b"no archive"
    with pytest.raises(ValueError, match=r"\.zip"):
        hub.list(repo, source, force_reload=True)
    assert hub.list(repo, source) == ["linear"]
    server.files[path] = zipped({"top/hubconf.py": "def newer(): ..."})
    assert hub.list(repo, source, force_reload=True) == ["newer"]
    assert len(os.listdir(hub.HUB_DIR)) == 1


@pytest.mark.parametrize(("repo", "source"), [("nets", "github"), ("me/nets", "elsewhere")])
def test_a_wrong_name_asks_for_nothing(server, repo, source):
    with pytest.raises(ValueError, match="hub: "):
        hub.list(repo, source)
    assert server.requests == []


def test_weights_from_an_address(server, tmp_path):
    server.files.update({"w.pdparams": weights(), "w.zip": zipped({"w.pdparams": weights()})})
    for name in ("w.pdparams", "w.zip", "w.pdparams"):
        assert_same(hub.load_state_dict_from_url(server.url + name)["w"], [0, 1, 2])
    assert len(server.requests) == 2
    state = hub.load_state_dict_from_url(server.url + "w.pdparams", tmp_path, False, "mine", "np")
    assert isinstance(state["w"], np.ndarray)
    assert (tmp_path / "mine").read_bytes() == server.files["w.pdparams"]


def test_a_hash_in_the_name_is_checked(server, tmp_path):
    content = weights()
    name = f"w-{hashlib.sha256(content).hexdigest()[:8]}.pdparams"
    server.files[name] = content + b"."
    with pytest.raises(RuntimeError, match="SHA-256"):
        hub.load_state_dict_from_url(server.url + name, tmp_path, check_hash=True)
    server.files[name] = content
    assert list(hub.load_state_dict_from_url(server.url + name, tmp_path, check_hash=True)) == ["w"]
