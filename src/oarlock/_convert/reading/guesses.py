"""The rank of a result of `squeeze`, where it depends on a free size.

Note [Guessed ranks]
A graph has fixed ranks, while Paddle's `squeeze` looks at the sizes when it runs. So a graph is
built on Paddle's own guess: a free size is 1 if its axis is named, and otherwise it is not. The
graph can check each guess as it runs. Its caller then builds another, with that guess reversed.
"""

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._graph.effects import require


class WrongGuess(Exception):
    """Its message begins with the number of the guess."""


class Guesses:
    """Makes the guesses for one graph, and numbers them from 1.

    `reversed_` has the numbers of those to reverse. If it is None, the graph checks no guess.
    """

    def __init__(self, reversed_: frozenset[int] | None) -> None:
        self.reversed, self.count = reversed_, 0

    def is_one(self, size: Any, named: bool) -> bool:
        if known(size):
            return bool(size == 1)
        self.count += 1
        if self.reversed is None:
            return named
        guess = named != (self.count in self.reversed)
        actual = ops.full(shape=(), value=size, dtype=dtypes.INT64)
        require(actual == 1 if guess else actual != 1, message=str(self.count), error=WrongGuess)
        return guess
