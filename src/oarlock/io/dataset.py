"""Datasets, and ways to join and split them."""

from __future__ import annotations

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import numpy as np

from oarlock._core.random import Generator, default_generator
from oarlock._errors import InvalidArgument, OutOfRange

Sample = TypeVar("Sample")


class DatasetLike(Protocol):
    """Samples by index: a `Dataset`, a list, an array or the dataset of another library."""

    def __getitem__(self, index: Any, /) -> Any: ...
    def __len__(self) -> int: ...


class Dataset(Generic[Sample]):
    """Samples by index. A subclass defines `__getitem__` and `__len__`.

    A sample is an array, a tensor, a number or a string, or a tuple, list or dict of those.

    Example:
        >>> class Squares(paddle.io.Dataset):
        ...     def __getitem__(self, i): return i, i * i
        ...     def __len__(self): return 3
        >>> [y.tolist() for x, y in paddle.io.DataLoader(Squares(), batch_size=2)]
        [[0, 1], [4]]
    """

    def __init__(self) -> None:
        pass

    def __getitem__(self, idx: int) -> Sample:
        raise NotImplementedError(f"{type(self).__name__} must define __getitem__")

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define __len__")

    if TYPE_CHECKING:  # Python iterates by `__getitem__`, which checkers do not know

        def __iter__(self) -> Iterator[Sample]: ...


class NoLength(TypeError, RuntimeError, ValueError):
    """A stream has no length.

    It is a RuntimeError and a ValueError because Paddle raises those, and a TypeError so that
    `list()`, which asks for the length first, goes on without one.
    """


class IterableDataset(Dataset[Sample]):
    """A stream of samples. A subclass defines `__iter__`, which every worker runs for itself."""

    def __iter__(self) -> Iterator[Sample]:
        raise NotImplementedError(f"{type(self).__name__} must define __iter__")

    def __getitem__(self, idx: int) -> Sample:
        raise RuntimeError(f"{type(self).__name__} is an IterableDataset and cannot be indexed")

    def __len__(self) -> int:
        raise NoLength(f"{type(self).__name__} is an IterableDataset and has no length")


def _members(caller: str, datasets: Iterable[Any], streams: bool) -> list[Any]:
    members = list(datasets)
    if not members:
        raise InvalidArgument(f"{caller}: needs at least one dataset, got none")
    for member in members:
        if isinstance(member, IterableDataset) != streams:
            needed = "IterableDatasets" if streams else "datasets with indices"
            raise InvalidArgument(f"{caller}: needs {needed}, got {type(member).__name__}")
    return members


def _check_lengths(caller: str, parts: Iterable[Any]) -> None:
    lengths = [len(part) for part in parts]
    if len(set(lengths)) != 1:
        raise InvalidArgument(f"{caller}: needs parts of one length, got lengths {lengths}")


class TensorDataset(Dataset):
    """Sample `i` is the tuple of row `i` of each of `tensors`, which have one length."""

    def __init__(self, tensors: Sequence[Any]) -> None:
        _check_lengths("TensorDataset", tensors)
        self.tensors = tensors

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return tuple(tensor[index] for tensor in self.tensors)

    def __len__(self) -> int:
        return len(self.tensors[0])


class ComposeDataset(Dataset):
    """Sample `i` holds the fields of sample `i` of each of `datasets`, which have one length."""

    def __init__(self, datasets: Iterable[DatasetLike]) -> None:
        self.datasets = _members("ComposeDataset", datasets, streams=False)
        _check_lengths("ComposeDataset", self.datasets)

    def __getitem__(self, idx: int) -> tuple[Any, ...]:
        fields: list[Any] = []
        for dataset in self.datasets:
            sample = dataset[idx]
            fields += sample if isinstance(sample, list | tuple) else [sample]
        return tuple(fields)

    def __len__(self) -> int:
        return len(self.datasets[0])


class ChainDataset(IterableDataset):
    """The streams `datasets`, one after another."""

    def __init__(self, datasets: Iterable[IterableDataset]) -> None:
        self.datasets = _members("ChainDataset", datasets, streams=True)

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(self.datasets)


class ConcatDataset(Dataset[Sample]):
    """The samples of all `datasets`, end to end."""

    def __init__(self, datasets: Iterable[DatasetLike]) -> None:
        self.datasets = _members("ConcatDataset", datasets, streams=False)
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Iterable[Sized]) -> list[int]:
        """The running total of the lengths of the datasets in `sequence`."""
        return list(itertools.accumulate(map(len, sequence)))

    def __getitem__(self, idx: int) -> Sample:
        if not -len(self) <= idx < len(self):
            raise OutOfRange(f"ConcatDataset: has {len(self)} samples, got the index {idx}")
        idx %= len(self)
        part = bisect.bisect_right(self.cumulative_sizes, idx)
        return self.datasets[part][idx - (self.cumulative_sizes[part - 1] if part else 0)]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class Subset(Dataset[Sample]):
    """The samples of `dataset` at `indices`."""

    def __init__(
        self, dataset: Dataset[Sample] | DatasetLike, indices: Sequence[int] | np.ndarray
    ) -> None:
        self.dataset, self.indices = dataset, indices

    def __getitem__(self, idx: int) -> Sample:
        return self.dataset[self.indices[idx]]

    def __len__(self) -> int:
        return len(self.indices)


def permutation(count: int, generator: Generator = default_generator) -> list[int]:
    """A random order that follows `paddle.seed`, not NumPy's global seed."""
    return np.random.default_rng(generator.next_key().view(np.uint64)).permutation(count).tolist()


def random_split(
    dataset: Dataset[Sample] | DatasetLike,
    lengths: Sequence[float],
    generator: Generator | None = None,
) -> list[Subset[Sample]]:
    """Disjoint random subsets of `dataset`.

    Args:
        lengths: The size of each: counts that add up to the dataset's length, or fractions that add
            up to 1.
        generator: What `paddle.seed` returned. None means the global one.
    """
    if not isinstance(generator, Generator | None):
        raise TypeError(f"random_split: needs a generator from paddle.seed, got {generator!r}")
    total = len(dataset)
    counts: list[Any] = list(lengths)
    if math.isclose(sum(counts), 1):
        counts = [math.floor(total * fraction) for fraction in counts]
        for extra in range(total - sum(counts)):
            counts[extra % len(counts)] += 1
    if sum(counts) != total or any(count < 0 or count != int(count) for count in counts):
        raise InvalidArgument(
            f"random_split: needs lengths that add up to {total} or fractions that add up to 1, "
            f"got {list(lengths)}"
        )
    order = iter(permutation(total, generator or default_generator))
    return [Subset(dataset, list(itertools.islice(order, int(count)))) for count in counts]
