"""The example plug-in, installed as a package. Each test is a process that has it on its path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paddle

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(HERE.parents[1] / "examples/plugin", folder / "source")
    options = ["-q", "--no-build-isolation", "--no-index", "--target", folder / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    return str(folder / "site")


def test_on_the_device(installed):
    path = os.pathsep.join(filter(None, [installed, os.environ.get("PYTHONPATH")]))
    options = ["-q", "-p", "no:cacheprovider", "--tb=short", HERE / "on_the_device.py"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]


def test_a_device_that_no_package_offers():
    assert not paddle.is_compiled_with_custom_device("slate")
    for ask in (paddle.CustomPlace, paddle.set_device, paddle.ones([1]).to):
        with pytest.raises(ValueError, match="slate"):
            ask("slate")
