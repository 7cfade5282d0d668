"""Makes `import torch` give oarlock, for code that was written against PyTorch."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from typing import Any

from oarlock._errors import InvalidArgument


class _Redirect:
    """Stands in for `__import__`, which alone knows the module that is importing."""

    def __init__(self) -> None:
        self.original = builtins.__import__
        self.everywhere = False
        self.scope: set[str] = set()
        self.blocked: set[str] = set()

    def __call__(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if not level and name.partition(".")[0] == "torch":
            importer = (globals or {}).get("__name__", "")
            wanted = self.everywhere or _within(importer, self.scope)
            if wanted and not _within(importer, self.blocked):
                name = "oarlock" + name.removeprefix("torch")
        return self.original(name, globals, locals, fromlist, level)


def _within(module: str, packages: set[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def _names(modules: str | Iterable[str] | None) -> set[str]:
    return {modules} if isinstance(modules, str) else set(modules or ())


_redirect = _Redirect()


def enable_compat(
    *,
    scope: str | Iterable[str] | None = None,
    blocked_modules: str | Iterable[str] | None = None,
    backend: str = "torch",
    silent: bool = False,
) -> None:
    """Make `import torch` give oarlock.

    Args:
        scope: The packages in whose modules it does so: a name or several. None means all.
        blocked_modules: Packages in which it never does.
        backend: Must be "torch".
        silent: Has no effect, since it never warns.
    """
    if backend != "torch":
        raise InvalidArgument(f"enable_compat: backend must be 'torch', got {backend!r}")
    _redirect.everywhere |= scope is None
    _redirect.scope |= _names(scope)
    _redirect.blocked |= _names(blocked_modules)
    builtins.__import__ = _redirect


def disable_compat() -> None:
    """Undo `enable_compat`. What has been imported stays as it is."""
    _redirect.everywhere, _redirect.scope, _redirect.blocked = False, set(), set()
    if builtins.__import__ is _redirect:
        builtins.__import__ = _redirect.original
