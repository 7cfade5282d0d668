"""The switches of `to_static`, which hold for all threads."""

import logging
import weakref
from dataclasses import dataclass, field
from typing import Any

_log = logging.getLogger("oarlock.jit")


@dataclass
class Channel:
    """One kind of report. It goes to the `oarlock.jit` logger if its level is above 0."""

    level: int = 0
    also_to_stdout: bool = False

    def say(self, text: str) -> None:
        if self.level > 0:
            _log.warning(text)
            if self.also_to_stdout:
                print(text)


@dataclass
class _Settings:
    enabled: bool = True
    traces: Channel = field(default_factory=Channel)
    code: Channel = field(default_factory=Channel)
    ignored_modules: set[str] = field(default_factory=set)
    ignored_functions: weakref.WeakSet[Any] = field(default_factory=weakref.WeakSet)


settings = _Settings()
