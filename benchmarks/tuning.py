"""The environment in which PyTorch is at its best on Linux.

Its MKL keeps the widest kernels for Intel's processors, which halves its products on AMD's, and
glibc gives freed pages back at every step. The first remedy takes a C compiler. The second raises
the peak of memory, so compare that with the peers as installed.
"""

import functools
import subprocess
import sys
import tempfile

KEPT_PAGES = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**32)}
ANY_VENDOR = """
int mkl_serv_intel_cpu_true(void) { return 1; }
int mkl_serv_intel_cpu(void) { return 1; }
"""
_folder = tempfile.TemporaryDirectory()


@functools.cache
def tuned():
    if sys.platform != "linux":
        return {}
    preload = f"{_folder.name}/vendor.so"
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", preload]
    subprocess.run(command, input=ANY_VENDOR, text=True, check=True)
    return KEPT_PAGES | {"LD_PRELOAD": preload}
