"""The random state: a seed and a count of the keys drawn from it."""

from __future__ import annotations

import itertools
import operator
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from oarlock._backends import places
from oarlock._core.outside import outside_graphs

if TYPE_CHECKING:
    from oarlock._typing import IntLike, PlaceLike


class GeneratorState(Sequence[int]):
    """A seed, and the count of keys drawn since. It is pickled in the form of Paddle's state.

    Paddle's also holds the words of a Mersenne twister. We write words that are made from the seed
    and the count. On reading words that Paddle wrote, we make a count from them. So each framework
    goes on from the other's checkpoint with fresh numbers.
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
    """A random stream. It hands out keys, and each random op is a pure function of one.

    Random functions draw from the one that `paddle.seed` returns. A new one starts from a seed that
    the system draws.

    Args:
        device: It must exist, and has no other effect: a stream serves all devices.
    """

    _seed: int
    _counter: Iterator[int]  # which gives no two threads one number
    _drawn: int

    def __init__(self, device: PlaceLike | None = None) -> None:
        places.to_place(device)
        self.seed()

    def manual_seed(self, seed: IntLike) -> Generator:
        """Start again from `seed`, and return this generator."""
        self.set_state((seed, 0))
        return self

    def seed(self) -> int:
        """Start again from a seed that the system draws, and return it."""
        return self.manual_seed(int.from_bytes(os.urandom(7), "little")).initial_seed()

    @outside_graphs
    def initial_seed(self) -> int:
        """The seed that the stream last started from."""
        return self._seed

    @outside_graphs
    def get_state(self) -> GeneratorState:
        """The present place in the stream, to which `set_state` returns."""
        return GeneratorState((self._seed, self._drawn))

    @outside_graphs
    def set_state(self, state: Iterable[IntLike]) -> None:
        """Go on from `state`, which `get_state` gave."""
        seed, drawn = map(int, state)
        self._seed = _signed(seed)
        self._counter, self._drawn = itertools.count(drawn), drawn

    def next_key(self) -> np.ndarray:
        """The key for one random op: the seed, and how many keys came before."""
        self._drawn = (number := next(self._counter)) + 1
        return np.array([self._seed, number], np.int64)


default_generator = Generator()
