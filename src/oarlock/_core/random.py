"""The random state: a seed and a count of the keys drawn from it."""

import itertools
import os

import numpy as np


class Generator:
    """Hands out keys. Each random op is a pure function of one."""

    def __init__(self) -> None:
        self.manual_seed(int.from_bytes(os.urandom(7), "little"))

    def manual_seed(self, seed: int) -> "Generator":
        self.set_state((seed, 0))
        return self

    def initial_seed(self) -> int:
        return self._seed

    def get_state(self) -> tuple[int, int]:
        drawn = next(self._counter)
        self._counter = itertools.count(drawn)
        return self._seed, drawn

    def set_state(self, state: tuple[int, int]) -> None:
        self._seed: int = (int(state[0]) + 2**63) % 2**64 - 2**63
        self._counter: itertools.count[int] = itertools.count(int(state[1]))

    def next_key(self) -> np.ndarray:
        return np.array([self._seed, next(self._counter)], np.int64)


default_generator = Generator()
