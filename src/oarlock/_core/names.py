"""Generated names, such as `linear_0`."""

import collections
import itertools


class NameGenerator:
    """Counts each key from zero."""

    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix
        self._counters: dict[str, itertools.count[int]] = collections.defaultdict(itertools.count)

    def __call__(self, key: str) -> str:
        return f"{self.prefix}{key}_{next(self._counters[key])}"


_generator = NameGenerator()


def generate(key: str) -> str:
    """`key` and a number that this key has not had yet."""
    return _generator(key)


def switch(generator: NameGenerator) -> NameGenerator:
    """Install another generator and return the present one."""
    global _generator
    previous, _generator = _generator, generator
    return previous
