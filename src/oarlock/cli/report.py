"""`oarlock run --report`: what a program meets that oarlock lacks or does differently.

Each line is appended as it is met, so the report survives a crash, and takes in child processes.
"""

import functools
import inspect
import sys
import threading
import traceback
from types import CodeType, FrameType
from typing import Any

import oarlock
from oarlock._core.lines import PACKAGE
from oarlock._errors import lack_listeners

# The calls that run on both and may give other numbers. docs/differences.md has the details.
DIFFERENCES = {
    "seed": "a seed gives other random numbers",
    "argsort topk kthvalue median": "equal elements keep their original order",
    "Tensor.geometric_": "gives whole numbers of trials",
    "empty empty_like": "gives zeros",
    "linalg.eig linalg.eigh linalg.eigvals linalg.svd": "arbitrary signs and orders may differ",
    "linalg.householder_product linalg.ormqr": "leaves its input alone",
    "lerp": "its weight gets a gradient",
    "Tensor.unfold as_strided": "overlapping windows get the true gradient",
    "nn.functional.cross_entropy": "a loss above 64 is not cut off",
    "nn.functional.gaussian_nll_loss": "the variance gets a gradient",
    "nn.SpectralNorm.forward": "its gradient is the derivative at fixed singular vectors",
    "nn.AdaptiveLogSoftmaxWithLoss.__init__": "its tail weights are trained and saved",
    "nn.Layer.astype": "casts the parameters",
    "callbacks.ReduceLROnPlateau.__init__": "does lower the rate",
    "vision.datasets.DatasetFolder.__init__ vision.datasets.ImageFolder.__init__": (
        "skips hidden files"
    ),
    "vision.transforms.rotate vision.transforms.perspective": "follows Pillow for tensors too",
}


def _is_ours(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(PACKAGE)


def _place(frame: Any) -> str | None:
    """The program's line; None if oarlock is only importing a part of itself."""
    while frame and (_is_ours(frame) or frame.f_code.co_filename.startswith("<frozen importlib")):
        if frame.f_code.co_name == "<module>":
            return None
        frame = frame.f_back
    return frame and f"{frame.f_code.co_filename}:{frame.f_lineno}"


def _is_called_by_the_program(frame: Any) -> bool:
    """Whether the program made this call, directly or through a public function's wrappers."""
    while (frame := frame.f_back) and _is_ours(frame):
        if not frame.f_code.co_filename.endswith(("calls.py", "_spellings.py", "layers.py")):
            return False
    return True


class _Report:
    def __init__(self, path: str) -> None:
        self.path, self.written = path, set[str]()
        self.differences: dict[CodeType, str] = {}
        for names, difference in DIFFERENCES.items():
            for name in names.split():
                function: Any = functools.reduce(getattr, name.split("."), oarlock)
                text = f"paddle.{name.partition('._')[0]} differs: {difference}"
                self.differences[inspect.unwrap(function).__code__] = text

    def write(self, place: str | None, what: str) -> None:
        line = f"{place}: {' '.join(what.split())}\n"
        if place and line not in self.written:
            self.written.add(line)
            with open(self.path, "a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(line)

    def on_lack(self, what: str) -> None:
        self.write(_place(sys._getframe()), what)

    def on_event(self, frame: FrameType, event: str, _: Any) -> None:
        if (
            event == "call"
            and frame.f_code in self.differences
            and _is_called_by_the_program(frame)
        ):
            self.write(_place(frame), self.differences[frame.f_code])

    def on_error(self, outer: Any, kind: type, error: BaseException, trace: Any) -> None:
        theirs = [x for x in traceback.walk_tb(trace) if not _is_ours(x[0])]
        for frame, line in theirs[-1:]:
            place = f"{frame.f_code.co_filename}:{line}"
            self.write(place, f"the run ended with {kind.__name__}: {error}")
        outer(kind, error, trace)


def start(path: str) -> None:
    """From now on, append to the report at `path`."""
    report = _Report(path)
    lack_listeners.append(report.on_lack)
    sys.excepthook = functools.partial(report.on_error, sys.excepthook)
    threading.setprofile(report.on_event)
    sys.setprofile(report.on_event)
