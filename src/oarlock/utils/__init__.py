"""Small tools: imports, versions, deprecation, names and nested structures."""

from __future__ import annotations

import functools
import importlib
import re
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

import oarlock
from oarlock._core.docstrings import explain as _explain
from oarlock.utils.layers_utils import *

from . import dlpack, unique_name

__all__ = ["deprecated", "require_version", "run_check", "try_import"]


def try_import(module_name: str, err_msg: str | None = None) -> ModuleType:
    """Import a module, or raise an ImportError that says how to install it.

    Args:
        module_name: Its full name.
        err_msg: The message to raise with instead.

    Returns:
        The module.

    Example:
        >>> paddle.utils.try_import("math").sqrt(4)
        2.0
    """
    try:
        return importlib.import_module(module_name)
    except ImportError as error:
        top = module_name.partition(".")[0]
        package = "opencv-python" if top == "cv2" else top
        raise ImportError(
            err_msg or f"this needs {module_name}; try `pip install {package}`"
        ) from error


def _numbers(version: str) -> list[int]:
    if not isinstance(version, str):
        raise TypeError(f"require_version: needs text, got {type(version).__name__}")
    if not re.fullmatch(r"\d+(\.\d+){0,3}", version):
        raise ValueError(f"require_version: needs a version such as '2.6.0', got {version!r}")
    return [*map(int, version.split(".")), 0, 0, 0][:4]


def require_version(min_version: str, max_version: str | None = None) -> None:
    """Raise unless the level of Paddle's API lies from `min_version` to `max_version`.

    Each is text such as "2.6.0". None sets no upper limit.
    """
    ours, low = _numbers(oarlock.__version__), _numbers(min_version)
    if not low <= ours <= (ours if max_version is None else _numbers(max_version)):
        wanted = (
            f"{min_version} or later" if max_version is None else f"{min_version} to {max_version}"
        )
        raise RuntimeError(f"VersionError: needs Paddle {wanted}, got {oarlock.__version__}")


def deprecated(
    update_to: str = "", since: str = "", reason: str = "", level: int = 0
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A decorator that marks a function as deprecated.

    Args:
        update_to: The name of what to use instead.
        since: The version that deprecated it.
        reason: A sentence to add to the notice.
        level: 0 puts the notice into its docstring, 1 also warns at each call, and 2 raises.
    """
    if level not in (0, 1, 2):
        raise ValueError(f"deprecated: level must be 0, 1 or 2, got {level!r}")

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        notice = f'"{function.__module__}.{function.__name__}" is deprecated'
        notice += f" since {since}." if since else "."
        notice += f' Use "{update_to}" instead.' if update_to else ""
        notice += f" {reason}".rstrip()
        function.__doc__ = f"{notice}\n\n{function.__doc__ or ''}".rstrip()

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if level == 2:
                raise RuntimeError(notice)
            warnings.warn(notice, FutureWarning, stacklevel=2)
            return function(*args, **kwargs)

        return call if level else function

    return decorate


def run_check() -> None:
    """Compute a small product and its gradient, and say whether they are right."""
    with oarlock.enable_grad():
        x = oarlock.to_tensor([[1.0, 2.0], [3.0, 4.0]], stop_gradient=False)
        (gradient,) = oarlock.grad((x @ x).sum(), x)
    if gradient.tolist() != [[7, 11], [9, 13]]:
        raise RuntimeError(f"run_check: a gradient is wrong, got {gradient.tolist()}")
    print(f"oarlock works on {oarlock.get_device()}, with the API of Paddle {oarlock.__version__}.")


_explain(globals())
