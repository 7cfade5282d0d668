"""Makes `paddle` and every `paddle.x.y` name the same module objects as oarlock's."""

import importlib
import importlib.abc
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


def _ours(name: str) -> str:
    return "oarlock" + name.removeprefix("paddle")


class _AliasFinder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "paddle":
            return None
        if _ours(name) not in sys.modules and importlib.util.find_spec(_ours(name)) is None:
            return None
        return ModuleSpec(name, self)

    def exec_module(self, module: ModuleType) -> None:
        # The import system hands out whatever stands in sys.modules afterwards, so the
        # placeholder is dropped and each module is executed once, under its own name.
        sys.modules[module.__name__] = importlib.import_module(_ours(module.__name__))


def install() -> None:
    """From now on `import paddle` gives oarlock, even where PaddlePaddle is installed."""
    if hasattr(sys.modules.get("paddle"), "__path__") and (
        sys.modules["paddle"] is not sys.modules["oarlock"]
    ):
        raise RuntimeError("oarlock.install() must be called before PaddlePaddle is imported")
    if not any(isinstance(finder, _AliasFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _AliasFinder())
    sys.modules["paddle"] = sys.modules["oarlock"]
