"""The level of Paddle's API that oarlock has, and the libraries that it was built without.

As in Paddle, a library that is absent reads as the text "False".
"""

from oarlock import __git_commit__, __version__

__all__ = [
    "cuda", "cuda_archs", "cudnn", "hip", "nccl", "show", "tensorrt", "xpu", "xpu_xccl", "xpu_xhpc",
    "xpu_xre",
]  # fmt: skip

full_version, commit = __version__, __git_commit__
major, minor, patch = full_version.split(".")
rc = "0"
is_tagged = True
with_mkl = "OFF"
cuda_version = cudnn_version = "False"
hip = None


def cuda() -> str:
    """The version of CUDA."""
    return cuda_version


def cudnn() -> str:
    """The version of cuDNN."""
    return cudnn_version


def cuda_archs() -> list[int]:
    """The GPU architectures for which kernels were compiled ahead of time."""
    return []


def nccl() -> str:
    """The version of NCCL: "0" for none."""
    return "0"


def tensorrt() -> str:
    """The version of TensorRT: "None" for none."""
    return "None"


def mkl() -> str:
    """Whether MKL is used."""
    return with_mkl


def xpu() -> str:
    """The version of a library that oarlock does not use."""
    return "False"


xpu_xre = xpu_xccl = xpu_xhpc = cinn = xpu


def show() -> None:
    """Print the versions, one on each line."""
    versions = {"full_version": full_version, "major": major, "minor": minor, "patch": patch}
    for name, value in {**versions, "rc": rc, "cuda": cuda(), "cudnn": cudnn()}.items():
        print(f"{name}: {value}")
