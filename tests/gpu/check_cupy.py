"""What needs CuPy and NVRTC, but no card. `make check-cuda` runs it."""

import ctypes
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
from oarlock._backends.cuda import cudnn, elementwise, indexing, launch, streams
from oarlock._backends.windows import Window

FLOATS = [np.dtype(each) for each in ("float16", ml_dtypes.bfloat16, "float32", "float64")]
TYPES = {
    "bits.cu": [np.dtype(f"u{size}") for size in (2, 4, 8)],
    "moves.cu": [np.dtype(f"u{size}") for size in (1, 2, 4, 8)],
    "optimizers.cu": FLOATS[2:],
    "places.cu": FLOATS[2:3],
    "sums.cu": [*FLOATS[2:], np.dtype("uint64")],
}
FILES = sorted(path.name for path in (Path(launch.__file__).parent / "sources").glob("*.cu"))
ARCHITECTURES = [70, 90]
ADDED = "-ftz=true", "--device-as-default-execution-space"  # by CuPy


def compiled(text, dtype, architecture):
    program = nvrtc.createProgram(launch.source(text, dtype), "kernels.cu", [], [])
    headers = find_nvidia_header_directory("cudart")
    try:
        nvrtc.compileProgram(
            program, [*launch.OPTIONS, *ADDED, f"-arch=sm_{architecture}", f"-I{headers}"]
        )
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
    """Each public name below `holder`, with its parameters or, for a constant, its value."""
    for name, member in vars(holder).items():
        if name.startswith("_") and not (name.endswith("__") and callable(member)):
            continue
        if name not in ("__init__", "__new__"):
            called = name[0] != "_" and (inspect.isfunction(member) or inspect.isclass(member))
            constant = member if name.isupper() and type(member) is int else None
            yield f"{path}.{name}", parameters(member) if called else constant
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
holders = {{"cupy": cupy, "cupyx": cupyx}}
holders["cupy.random.Generator"] = cupy.random.Generator(cupy.random.XORWOW())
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
        if type(ours) is int:
            wrong += [path] * (ours != real(path))
            continue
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


def test_where_the_stand_in_follows_cupy_and_not_numpy():
    with pytest.raises(ValueError, match="Unsupported dtype"):
        cupy._core._scalar.get_typename(np.dtype(ml_dtypes.float8_e4m3fn))  # for any kernel
    assert not any("E" in loop for loop in cupy._sorting.search._where_ufunc.types)
    assert "EE->E" in cupy.add.types


def test_a_guarded_block_lives_as_long_as_its_pointer(monkeypatch):
    monkeypatch.setattr(streams, "_used", {0: {}})
    monkeypatch.setattr(cupy.cuda, "get_current_stream", lambda: SimpleNamespace(ptr=1))
    monkeypatch.setattr(cupy.cuda, "get_device_id", lambda: 0)
    before = sys.getrefcount(block := described((2,)).data)
    array = cupy.ndarray((2,), "float32", streams.guarded(block))
    assert array.data.ptr == block.ptr and sys.getrefcount(block) == before + 1
    del array
    assert sys.getrefcount(block) == before


def cudnn_headers():
    folder = Path(importlib.import_module("nvidia.cudnn").__path__[0], "include")
    return "".join((folder / f"cudnn_{part}.h").read_text() for part in ("graph", "ops", "cnn"))


def test_cudnns_constants():
    declared = dict(
        re.findall(r"(CUDNN_\w+) +(?:CUDNN_DEPRECATED_ENUM )? *= (\d+)", cudnn_headers())
    )
    assert {name: int(declared[name]) for name in cudnn.CONSTANTS} == cudnn.CONSTANTS


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_cudnn_reads_our_descriptors_as_we_mean_them(dtype):
    window, shape = Window((2, 1), (1, 2), (1, 3), (1, 3)), (ctypes.c_int * 4)()
    x, w = (
        cudnn.operand("Tensor", (3, 4, 9, 8), dtype),
        cudnn.operand("Filter", (6, 2, 3, 2), dtype),
    )
    how = cudnn.convolution(window, 2, dtype, dtype.itemsize == 2)
    assert cudnn.library().cudnnGetConvolutionNdForwardOutputDim(how, x, w, 4, shape) == 0
    assert tuple(shape) == (3, 6, *window.positions((9, 8), (3, 2)))


@pytest.mark.parametrize("name", cudnn.PASSES)
def test_our_calls_of_cudnn_fit_its_headers(name, monkeypatch):
    calls, kinds = [], {}

    def note(function, *arguments):
        calls.append((function, arguments))
        if function.endswith("NdDescriptor"):
            kinds[arguments[0]] = f"cudnn{function[3:-12]}Descriptor_t"

    monkeypatch.setattr(cudnn, "_call", note)
    monkeypatch.setattr(cudnn, "operand", cudnn.operand.__wrapped__)
    monkeypatch.setattr(cudnn, "_own", SimpleNamespace())
    monkeypatch.setattr(cupy, "empty", lambda *_: described((1,)))
    monkeypatch.setattr(cupy.cuda, "get_current_stream", lambda: SimpleNamespace(ptr=1))
    monkeypatch.setattr(cupy.cuda, "get_device_id", lambda: 0)
    how = cudnn.convolution.__wrapped__(Window(*[(1, 1)] * 4), 1, FLOATS[2], False)
    cudnn._run(name, [described((1, 1, 1, 1))] * 3, how)
    by_value = {"size_t": ctypes.c_size_t, "cudnnHandle_t": ctypes.c_void_p}
    by_value["cudaStream_t"] = ctypes.c_void_p
    for function, arguments in calls:
        declared = re.search(rf"^cudnn{function}\((.*?)\);", cudnn_headers(), re.M | re.S)[1]
        declared = re.sub(r"/\*.*?\*/|const ", "", declared).split(",")
        for parameter, given in zip(declared, arguments, strict=True):
            kind = parameter.split()[0]
            if "*" in parameter:
                assert isinstance(given, ctypes.c_void_p | type(ctypes.byref(ctypes.c_int())))
            elif "[" in parameter:
                assert (kind, given._type_) == ("int", ctypes.c_int)
            elif kind.endswith("Descriptor_t"):
                assert kinds[given] == kind, (function, parameter)
            else:
                assert type(given) is by_value.get(kind, int), (function, parameter)
    assert calls[-1][0] == f"Convolution{name}"


def test_every_driver_imports_and_a_missing_card_is_explained():
    importlib.import_module("oarlock._backends.cuda.backend")
    if not cupy.cuda.is_available():
        assert not paddle.is_compiled_with_cuda()
        with pytest.raises(ValueError, match=r"CuPy finds no card .* install NVIDIA's driver"):
            paddle.set_device("gpu")
