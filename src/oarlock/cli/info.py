"""`oarlock info`: what is installed, and what it runs on."""

import importlib.metadata
import platform

import numpy as np

import oarlock
from oarlock._backends import gpus
from oarlock._backends.native import loading
from oarlock._core.tables import aligned
from oarlock.device import cuda, get_available_custom_device


def release() -> str:
    try:
        return importlib.metadata.version("oarlock")
    except importlib.metadata.PackageNotFoundError:
        return "(not installed)"


def text() -> str:
    kernels = loading.INSTRUCTION_SET
    cards = [f"gpu:{index} ({cuda.get_device_name(index)})" for index in range(gpus.count())]
    rows = [
        ("oarlock", release()),
        ("Paddle API", oarlock.__version__),
        ("Python", f"{platform.python_version()} on {platform.system()} {platform.machine()}"),
        ("NumPy", np.__version__),
        ("instruction set", "none: the slower NumPy kernels" if kernels == "numpy" else kernels),
        ("threads", f"{loading.lib.threads()} (usable cores: {loading.usable_cores()})"),
        ("devices", ", ".join(["cpu", *cards, *get_available_custom_device()])),
    ]
    return aligned(rows, left=2)
