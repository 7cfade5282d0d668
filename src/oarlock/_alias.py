"""Makes `paddle` and every `paddle.x.y` name the same module objects as oarlock's."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from oarlock._errors import note_lack
from oarlock._imports import modules


def _register(name: str) -> None:
    """Put the module in `sys.modules`, with each submodule that a function of its name hides.

    Importing such a submodule later would put it in the function's place.
    """
    path = name.partition(".")[2]
    module = sys.modules[name] = modules.load(path)
    for attribute, value in list(vars(module).items()):
        child = f"{path}.{attribute}".lstrip(".")
        if not isinstance(value, ModuleType) and (
            child in modules.LISTED or f"oarlock.{child}" in sys.modules
        ):
            _register(f"paddle.{child}")


class _AliasFinder:
    """A finder and a loader. It has no base in `importlib.abc`, which is slow to import."""

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        loader: Any = self
        if package != "paddle":
            return None
        if modules.exists(inner):
            return ModuleSpec(name, loader)
        note_lack(f"{name} is missing")
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # The import system hands out whatever stands in sys.modules afterwards, so the
        # placeholder is dropped and each module is executed once, under its own name.
        _register(module.__name__)

    def get_code(self, name: str) -> CodeType | None:
        """For `python -m paddle.x`."""
        spec: Any = modules.load(name.partition(".")[2]).__spec__
        return spec.loader and spec.loader.get_code(spec.name)


def install() -> None:
    """From now on `import paddle` gives oarlock, even where PaddlePaddle is installed."""
    if hasattr(sys.modules.get("paddle"), "__path__") and (
        sys.modules["paddle"] is not sys.modules["oarlock"]
    ):
        raise RuntimeError("oarlock.install() must be called before PaddlePaddle is imported")
    if not any(isinstance(finder, _AliasFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _AliasFinder())
    _register("paddle")
