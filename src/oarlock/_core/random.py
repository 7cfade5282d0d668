"""The random state: a seed and a count of the keys drawn from it."""

import itertools
import operator
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from oarlock._backends import places
from oarlock._core.outside import outside_graphs


class GeneratorState(Sequence[int]):
    """A pair of a seed and a count, which are pickled in the form of Paddle's state.

    That also has the words of a Mersenne twister. Ours are made from the seed and the count; where
    they are Paddle's own, the count is made from them. So either goes on with fresh numbers.
    """

    __module__ = "paddle.base.libpaddle"

    def __init__(self, pair: Iterable[int] = (0, 0)) -> None:
        self.seed, self.drawn = pair

    def current_seed(self) -> int:
        return self.seed

    def __len__(self) -> int:
        return 2

    def __getitem__(self, at: Any) -> Any:
        return (self.seed, self.drawn)[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | GeneratorState) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return f"GeneratorState({self[:]})"

    def __getstate__(self) -> tuple[int, int, int, list[int]]:
        return -1, self.seed, self.drawn, list(_twister(self.seed, self.drawn))

    def __setstate__(self, state: tuple[int, int, int, list[int]]) -> None:
        _, seed, offset, text = state
        self.seed, self.drawn = _signed(operator.index(seed)), operator.index(offset) % 2**63
        if (words := bytes(list.copy(text))) != _twister(self.seed, self.drawn):
            self.drawn = int.from_bytes(_digest(words, 7), "little")

    def __reduce_ex__(self, protocol: Any) -> Any:
        if sys.modules.get("paddle") is not sys.modules["oarlock"]:  # that name is not ours
            return tuple, (tuple(self),)
        return super().__reduce_ex__(protocol)


def _signed(seed: int) -> int:
    return (seed + 2**63) % 2**64 - 2**63


def _digest(data: bytes, size: int) -> bytes:
    import hashlib  # slow to import, and needed only for checkpoints

    return hashlib.shake_128(data).digest(size)


def _twister(seed: int, drawn: int) -> bytes:
    """A state of C++'s `mt19937_64` as text: 312 words, and how many of them are used up."""
    words = np.frombuffer(_digest(b"%d %d" % (seed, drawn), 312 * 8), "<u8")
    return " ".join(map(str, [*words.tolist(), 312])).encode()


class Generator:
    """Hands out keys. Each random op is a pure function of one."""

    _seed: int
    _counter: Iterator[int]  # which gives no two threads one number
    _drawn: int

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
        return GeneratorState((self._seed, self._drawn))

    @outside_graphs
    def set_state(self, state: Iterable[int]) -> None:
        seed, drawn = map(int, state)
        self._seed = _signed(seed)
        self._counter, self._drawn = itertools.count(drawn), drawn

    def next_key(self) -> np.ndarray:
        self._drawn = (number := next(self._counter)) + 1
        return np.array([self._seed, number], np.int64)


default_generator = Generator()
