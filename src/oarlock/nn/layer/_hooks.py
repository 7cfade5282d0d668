"""Handles of the hooks of layers."""

from __future__ import annotations

import itertools
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

Hook = Callable[..., Any]

_hook_numbers = itertools.count()


class HookRemoveHelper:
    """Removes the hook that it came with."""

    def __init__(self, hooks: OrderedDict[int, Hook], hook: Hook, prepend: bool = False) -> None:
        self._hooks, self._hook_id = hooks, next(_hook_numbers)
        while self._hook_id in hooks:  # taken in another process, if the layer was unpickled
            self._hook_id = next(_hook_numbers)
        hooks[self._hook_id] = hook
        hooks.move_to_end(self._hook_id, last=not prepend)

    def remove(self) -> None:
        self._hooks.pop(self._hook_id, None)
