"""A saved program as plain records, whichever of Paddle's two formats held it."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

Id = Hashable  # names a value: a number in Paddle 3, a string in Paddle 2
MAX_DEPTH = 32  # of branches and loops within each other


class Type(NamedTuple):
    dtype: np.dtype
    shape: tuple[int, ...]  # -1 for a free size

    def __str__(self) -> str:
        return f"{self.dtype}{list(self.shape)}"


# To be written, an attribute's kind follows from its Python type. A plain int or float has 32 bits,
# and these classes mark the other kinds.


class Long(int):
    """An integer attribute of 64 bits."""


class Double(float):
    """A floating attribute of 64 bits."""


class Sizes(tuple[int, ...]):
    """An attribute that is a shape."""


class Floats(tuple[float, ...]):
    """An attribute that is a list of floats, even if it is empty."""


@dataclass
class Operation:
    """Paddle 3 lists operands and results in order. Paddle 2 puts lists of them in named slots."""

    name: str
    inputs: Any
    outputs: Any
    attrs: dict[str, Any]
    blocks: list["Block"] = field(default_factory=list)


@dataclass
class Block:
    arguments: list[Id] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)

    def walk(self) -> Iterator[Operation]:
        for operation in self.operations:
            yield operation
            for block in operation.blocks:
                yield from block.walk()


@dataclass
class SavedProgram:
    body: Block = field(default_factory=Block)
    types: dict[Id, Any] = field(default_factory=dict)  # a Type, a list of them, or None
    feeds: dict[str, Id] = field(default_factory=dict)
    fetches: list[tuple[str, Id]] = field(default_factory=list)
    parameters: dict[str, Id] = field(default_factory=dict)
    frozen: set[str] = field(default_factory=set)  # the parameters that take no gradient
    uncut: set[Id] = field(default_factory=set)  # the values that are declared to have no LoD
    legacy: bool = False  # from Paddle 2
    dated: bool = False  # may be older than the release of Paddle 3.0
    checksum: str | None = None  # of the file of parameters, if we wrote it

    def parameter_types(self) -> dict[str, Type]:
        return {name: self.types[value] for name, value in self.parameters.items()}
