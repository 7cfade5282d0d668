"""What needs CuPy and NVRTC, but no card. `make check-cuda` runs it."""

import importlib
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

import cupy
import ml_dtypes
import numpy as np
import pytest
from cuda.pathfinder import find_nvidia_header_directory
from cupy_backends.cuda.libs import nvrtc

import paddle
from oarlock._backends.cuda import elementwise, indexing, launch

FLOATS = [np.dtype(each) for each in ("float16", ml_dtypes.bfloat16, "float32", "float64")]
TYPES = {
    "moves.cu": [np.dtype(f"u{size}") for size in (1, 2, 4, 8)],
    "optimizers.cu": FLOATS[2:],
    "places.cu": FLOATS[2:3],
    "sums.cu": [*FLOATS[2:], np.dtype("uint64")],
}
FILES = sorted(path.name for path in (Path(launch.__file__).parent / "sources").glob("*.cu"))
ARCHITECTURES = [70, 90]


def compiled(text, dtype, architecture):
    program = nvrtc.createProgram(launch.source(text, dtype), "kernels.cu", [], [])
    headers = find_nvidia_header_directory("cudart")
    try:
        nvrtc.compileProgram(program, [*launch.OPTIONS, f"-arch=sm_{architecture}", f"-I{headers}"])
    except nvrtc.NVRTCError:
        raise AssertionError(nvrtc.getProgramLog(program)) from None
    return nvrtc.getCUBIN(program)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("file", FILES)
def test_each_source_compiles(file, architecture):
    text = launch.read(file)
    if file == "elementwise.cu":  # a chain of all loops, over each kind of input and output
        steps = tuple((name, (at + 2, 1, 0)) for at, name in enumerate(elementwise.LOOPS))
        inputs = (True, True), (False, False), (False, True)
        text = elementwise.chain(steps, inputs, ((len(steps) + 2, False), (5, True))).text
    kernels = re.findall(r"^KERNEL (\w+)", text, re.MULTILINE)
    for dtype in TYPES.get(file, FLOATS):
        binary = compiled(text, dtype, architecture)
        assert kernels and all(f".text.{name}\0".encode() in binary for name in kernels)


def test_a_broken_source_does_not():
    with pytest.raises(AssertionError, match="undefined"):
        compiled("KERNEL broken() { missing(); }", FLOATS[2], ARCHITECTURES[0])


def parameters(function):
    """Names and kinds; None where there is no signature, as for a ufunc."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [(each.name, each.kind.name) for each in found if each.name not in ("self", "cls")]


def surface(path, holder):
    """Each public name below `holder`, with its parameters."""
    for name, member in vars(holder).items():
        if name.startswith("_") and not (name.endswith("__") and callable(member)):
            continue
        if name not in ("__init__", "__new__"):
            called = name[0] != "_" and (inspect.isfunction(member) or inspect.isclass(member))
            yield f"{path}.{name}", parameters(member) if called else None
        if isinstance(member, ModuleType | SimpleNamespace | type):
            yield from surface(f"{path}.{name}", member)


def stand_in_surface():
    """Run in another process, since the two packages have one name."""
    sources = "\n".join(map(inspect.getsource, (parameters, surface)))
    script = f"""
import inspect, json, sys
from types import ModuleType, SimpleNamespace
sys.path.insert(0, {str(Path(__file__).with_name("stand_in"))!r})
import cupy, cupyx.scipy.special
{sources}
holders = {{"cupy": cupy, "cupyx": cupyx, "cupy.random.Generator": cupy.random.default_rng()}}
print(json.dumps(dict(item for pair in holders.items() for item in surface(*pair))))
"""
    return json.loads(subprocess.check_output([sys.executable, "-c", script]))


def real(path):
    importlib.import_module("cupyx.scipy.special")
    first, *rest = path.split(".")
    found = sys.modules[first]
    for part in rest:
        found = getattr(found, part)
    return found


def test_the_stand_in_has_only_what_cupy_has():
    names, compared, wrong = stand_in_surface(), 0, []
    for path, ours in names.items():
        theirs = parameters(real(path))
        if not ours or not theirs or any(kind.startswith("VAR_") for _, kind in theirs):
            continue
        compared += 1
        for at, (name, kind) in enumerate(ours):
            by_name = kind == "KEYWORD_ONLY" and name in dict(theirs)
            if not by_name and [name] != [each for each, _ in theirs[at : at + 1]]:
                wrong.append(f"{path}: {name}")
    assert not wrong, "; ".join(wrong)
    assert len(names) > 250 and compared > 50


def described(shape, dtype="float32"):
    """A real array on memory that is never touched, which is enough for views."""
    memory = cupy.cuda.UnownedMemory(4096, 2**20, None, 0)
    return cupy.ndarray(shape, dtype, cupy.cuda.MemoryPointer(memory, 0))


def test_real_views_behave_as_the_stand_in_has_them():
    x = described((2, 3, 4))
    views = [x[0][1], x[0, 0, 0], x.reshape(6, 4), x.T, x.view("int32"), np.flip(x, 1)]
    assert all(view.base is x for view in [*views, np.broadcast_to(x, (5, 2, 3, 4))])
    assert launch.dense(x) is x and described((2,), ml_dtypes.bfloat16).dtype == ml_dtypes.bfloat16
    view = indexing.restride(x, shape=(2,), steps=((0,), (1,), (1,)), starts=(1, 0, 0))
    assert (view.data.ptr - x.data.ptr, view.strides) == (48, (20,))


def test_every_driver_imports_and_a_missing_card_is_explained():
    importlib.import_module("oarlock._core.routing")
    if not cupy.cuda.is_available():
        assert not paddle.is_compiled_with_cuda()
        with pytest.raises(ValueError, match=r"CuPy finds no card .* install NVIDIA's driver"):
            paddle.set_device("gpu")
