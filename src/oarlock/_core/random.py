"""The random state: a seed and a count of the keys drawn from it."""

import itertools
import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from oarlock._backends import places
from oarlock._core.outside import outside_graphs


class GeneratorState(tuple):
    """A seed and a count. It is saved as a plain tuple, which any reader can load."""

    def current_seed(self) -> int:
        return self[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


class Generator:
    """Hands out keys. Each random op is a pure function of one."""

    _seed: int
    _counter: Iterator[int]

    def __init__(self, device: Any = None) -> None:
        places.to_place(device)
        self.seed()

    def manual_seed(self, seed: int) -> "Generator":
        self.set_state((seed, 0))
        return self

    def seed(self) -> int:
        """Start again from a seed that the system draws, and return it."""
        return self.manual_seed(int.from_bytes(os.urandom(7), "little")).initial_seed()

    @outside_graphs
    def initial_seed(self) -> int:
        return self._seed

    @outside_graphs
    def get_state(self) -> GeneratorState:
        drawn = next(self._counter)
        self._counter = itertools.count(drawn)
        return GeneratorState((self._seed, drawn))

    @outside_graphs
    def set_state(self, state: tuple[int, int]) -> None:
        seed, drawn = map(int, state)
        self._seed = (seed + 2**63) % 2**64 - 2**63
        self._counter = itertools.count(drawn)

    def next_key(self) -> np.ndarray:
        return np.array([self._seed, next(self._counter)], np.int64)


default_generator = Generator()
