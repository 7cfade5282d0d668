"""Runs CUDA sources on the host, and checks each argument against its parameter."""

import ctypes
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from cupy import cuda
from cupy._array import ndarray

_INCLUDE = Path(__file__).parents[1] / "include"
# Without the C++ library, whose linking would take most of the time.
_FLAGS = [
    "-shared",
    "-fPIC",
    "-pipe",
    "-w",
    "-fno-exceptions",
    f"-I{_INCLUDE}",
    "-xc++",
    "-",
    "-lm",
]
_SCALARS = {"Size": np.int64, "double": np.float64}


def _entry(name, types):
    """A C function that launches the kernel, and the sizes of what its parameters hold."""
    values = ", ".join(f"*({kind}*)values[{at}]" for at, kind in enumerate(types))
    sizes = ", ".join(f"sizeof({kind.rstrip('*')})" for kind in types)
    return f"""
        extern "C" bool launch_{name}(unsigned blocks, unsigned size, void** given) {{
          Flushing flushing(sizeof(A) == 4);
          return launch([](void** values) {{ {name}({values}); }}, blocks, size, given);
        }}
        extern "C" const int sizes_{name}[] = {{{sizes}}};
    """


def _passed(value, kind, size, strided):
    if kind.endswith("*") and value is None:
        return np.array(0, "uint64")
    if kind.endswith("*"):
        assert isinstance(value, ndarray) and value.device.id == cuda.get_device_id()
        assert size == value.itemsize or (value.dtype.kind == "c" and 2 * size == value.itemsize)
        assert strided or value.flags.c_contiguous
        assert kind.startswith("const") or value._values.flags.writeable
        return np.array(value.data.ptr, "uint64")
    if kind in _SCALARS:
        assert type(value) is _SCALARS[kind], f"{kind} got {type(value)}"
    else:
        assert isinstance(value, np.ndarray) and (value.size, value.itemsize) == (1, size)
    return np.array(value)


class RawModule:
    def __init__(self, code=None, *, options=()):
        self._types = {
            name: [parameter.rsplit(None, 1)[0].strip() for parameter in parameters.split(",")]
            for name, parameters in re.findall(r"^KERNEL (\w+)\((.*?)\)", code, re.M | re.S)
        }
        entries = "".join(_entry(*kernel) for kernel in self._types.items())
        text = f'#include "shim.h"\nnamespace kernels {{\n{code}\n{entries}}}\n'
        with tempfile.TemporaryDirectory() as folder:
            built = os.path.join(folder, "kernels.so")
            command = [os.environ.get("CC", "cc"), *options, *_FLAGS, "-o", built]
            subprocess.run(command, input=text, text=True, check=True)
            self._library = ctypes.CDLL(built)

    def get_function(self, name):
        kinds, launch = self._types[name], getattr(self._library, f"launch_{name}")
        sizes = (ctypes.c_int * len(kinds)).in_dll(self._library, f"sizes_{name}")
        strided = [kind == "Layout" for kind in [*kinds[1:], ""]]
        launch.restype = ctypes.c_bool

        def kernel(grid, block, args):
            assert grid[0] > 0 and 0 < block[0] <= 1024
            values = [_passed(*each) for each in zip(args, kinds, sizes, strided, strict=True)]
            pointers = (ctypes.c_void_p * len(values))(*[x.ctypes.data for x in values])
            cuda._counts.update([name, "launches"])
            cuda._blocks[name] = grid[0]
            # Fewer blocks than were asked for, so that the kernels' loops over the rest run too.
            assert launch(min(grid[0], 3), block[0], pointers), "some threads missed a barrier"

        return kernel
