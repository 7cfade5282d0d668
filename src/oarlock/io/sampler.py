"""The order in which samples are read, and their grouping into batches.

Shuffling draws from NumPy's global generator exactly as Paddle does, so that `np.random.seed`
gives a program the same batches on both.
"""

from __future__ import annotations

import itertools
import numbers
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Any, Generic, TypeVar

import numpy as np

import oarlock
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._typing import TensorData
from oarlock.io.dataset import IterableDataset, permutation

Index = TypeVar("Index")


def checked_count(caller: str, name: str, value: Any, least: int = 1) -> int:
    if not isinstance(value, numbers.Integral) or int(value) < least:
        raise FailedCheck(f"{caller}: {name} must be an integer of at least {least}, got {value!r}")
    return int(value)


def batches_of(items: Iterable[Any], size: int, drop_last: bool) -> Iterator[list[Any]]:
    remaining = iter(items)
    while group := list(itertools.islice(remaining, size)):
        if len(group) == size or not drop_last:
            yield group


def batch(
    reader: Callable[[], Iterable[Any]], batch_size: int, drop_last: bool = False
) -> Callable[[], Iterator[list[Any]]]:
    """From a function `reader` that yields samples, one that yields lists of them."""
    size = checked_count("batch", "batch_size", batch_size)
    return lambda: batches_of(reader(), size, drop_last)


class Sampler(Generic[Index]):
    """Yields the indices of an epoch. A subclass defines `__iter__` and `__len__`."""

    def __init__(self, data_source: Sized | None = None) -> None:
        self.data_source: Any = data_source

    def __iter__(self) -> Iterator[Index]:
        raise NotImplementedError(f"{type(self).__name__} must define __iter__")


class SequenceSampler(Sampler[int]):
    """Every index, in order."""

    def __init__(self, data_source: Sized) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self.data_source)


class RandomSampler(Sampler[int]):
    """Indices in a random order, which follows `np.random.seed`.

    Args:
        num_samples: How many to draw. None means as many as the dataset has samples.
        generator: An iterator whose indices are taken instead of random ones.
    """

    def __init__(
        self,
        data_source: Sized,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Iterable[int] | None = None,
    ) -> None:
        if not isinstance(replacement, bool):
            raise TypeError(f"RandomSampler: replacement must be a bool, got {replacement!r}")
        if num_samples is not None:
            checked_count("RandomSampler", "num_samples", num_samples)
            if not replacement and num_samples > len(data_source):
                raise InvalidArgument(
                    f"RandomSampler: without replacement num_samples must be at most "
                    f"{len(data_source)}, got {num_samples}"
                )
        self.data_source, self.replacement = data_source, replacement
        self._num_samples, self.generator = num_samples, generator

    @property
    def num_samples(self) -> int:
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        if self.generator is not None:
            yield from itertools.islice(self.generator, self.num_samples)
        else:
            total = len(self.data_source)
            yield from np.random.choice(total, self.num_samples, self.replacement).tolist()

    def __len__(self) -> int:
        return self.num_samples


class WeightedRandomSampler(Sampler[int]):
    """`num_samples` indices, each drawn with a chance in proportion to its entry in `weights`."""

    def __init__(self, weights: TensorData, num_samples: int, replacement: bool = True) -> None:
        if not isinstance(replacement, bool):
            raise FailedCheck(
                f"WeightedRandomSampler: replacement must be a bool, got {replacement!r}"
            )
        self.num_samples = checked_count("WeightedRandomSampler", "num_samples", num_samples)
        self.weights, self.replacement = weights, replacement

    def __iter__(self) -> Iterator[int]:
        weights = np.asarray(self.weights, np.float64)
        if weights.ndim != 1 or not np.all(np.isfinite(weights) & (weights >= 0)):
            raise FailedCheck(
                "WeightedRandomSampler: needs one finite weight of at least 0 for each sample, "
                f"got {np.array2string(weights, threshold=8)}"
            )
        needed, positive = 1 if self.replacement else self.num_samples, np.count_nonzero(weights)
        if positive < needed:
            raise FailedCheck(
                f"WeightedRandomSampler: needs at least {needed} weights above 0, got {positive}"
            )
        chances = weights / weights.sum()
        return iter(np.random.choice(len(chances), len(self), self.replacement, chances).tolist())

    def __len__(self) -> int:
        return self.num_samples


class SubsetRandomSampler(Sampler[int]):
    """The given `indices`, in a random order that follows `paddle.seed`."""

    def __init__(self, indices: Sequence[int] | np.ndarray) -> None:
        if len(indices) == 0:
            raise InvalidArgument("SubsetRandomSampler: needs at least one index, got none")
        self.indices = indices

    def __iter__(self) -> Iterator[int]:
        return (self.indices[i] for i in permutation(len(self)))

    def __len__(self) -> int:
        return len(self.indices)


def _batch_count(samples: int, size: int, drop_last: bool) -> int:
    return samples // size if drop_last else -(-samples // size)


class BatchSampler(Sampler[list[int]]):
    """Yields the indices of each batch as a list, for a DataLoader's `batch_sampler`.

    Args:
        dataset: The dataset to go through, of which only the length is read.
        sampler: What yields the indices, in place of `dataset` and `shuffle`.

    Example:
        >>> list(paddle.io.BatchSampler(sampler=[4, 3, 2, 1, 0], batch_size=2, drop_last=True))
        [[4, 3], [2, 1]]
    """

    sampler: Any
    _acc_steps = 1  # the batches in a step, which trainers read

    def __init__(
        self,
        dataset: Sized | None = None,
        sampler: Iterable[Any] | None = None,
        shuffle: bool = False,
        batch_size: int = 1,
        drop_last: bool = False,
    ) -> None:
        if (dataset is None) == (sampler is None):
            got = "neither" if dataset is None else "both"
            raise FailedCheck(f"BatchSampler: needs either a dataset or a sampler, got {got}")
        if isinstance(dataset, IterableDataset):
            raise FailedCheck("BatchSampler: needs a dataset with indices, got an IterableDataset")
        if dataset is not None:
            sampler = RandomSampler(dataset) if shuffle else SequenceSampler(dataset)
        elif shuffle:
            raise FailedCheck("BatchSampler: the sampler sets the order, got shuffle=True too")
        self.sampler, self.shuffle, self.drop_last = sampler, shuffle, drop_last
        self.batch_size = checked_count("BatchSampler", "batch_size", batch_size)

    def __iter__(self) -> Iterator[list[int]]:
        return batches_of(self.sampler, self.batch_size, self.drop_last)

    def __len__(self) -> int:
        return _batch_count(len(self.sampler), self.batch_size, self.drop_last)


class DistributedBatchSampler(BatchSampler):
    """One process's share of the batches. Samples repeat so that all shares are of one size.

    Args:
        dataset: The whole dataset, of which only the length is read.
        batch_size: The number of samples in a batch of one process.
        num_replicas: The number of processes. None means all of the job.
        rank: This process's number among them. None means its rank in the job.
        shuffle: Whether each epoch has a new order. It is seeded by the epoch's number, and so is
            the same in all processes.

    Example:
        >>> Sampler = paddle.io.DistributedBatchSampler
        >>> [list(Sampler(range(5), batch_size=2, num_replicas=2, rank=rank)) for rank in (0, 1)]
        [[[0, 1], [4]], [[2, 3], [0]]]
    """

    def __init__(
        self,
        dataset: Sized,
        batch_size: int,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = False,
        drop_last: bool = False,
    ) -> None:
        caller = "DistributedBatchSampler"
        if num_replicas is None:
            num_replicas = oarlock.distributed.get_world_size()
        if rank is None:
            rank = oarlock.distributed.get_rank()
        self.batch_size = checked_count(caller, "batch_size", batch_size)
        self.nranks = checked_count(caller, "num_replicas", num_replicas)
        self.local_rank = checked_count(caller, "rank", rank, least=0)
        if self.local_rank >= self.nranks:
            raise FailedCheck(f"{caller}: rank must be below {self.nranks}, got {rank}")
        self.dataset: Any = dataset
        self.shuffle, self.drop_last, self.epoch = shuffle, drop_last, 0
        self.num_samples = -(-len(dataset) // self.nranks)
        self.total_size = self.num_samples * self.nranks

    def __iter__(self) -> Iterator[list[int]]:
        order = np.resize(np.arange(len(self.dataset)), self.total_size)
        if self.shuffle:
            np.random.RandomState(self.epoch).shuffle(order)
            self.epoch += 1
        # Whole batches are dealt out in turn; what is left is then shared equally.
        whole = self.total_size - self.total_size % (self.batch_size * self.nranks)
        dealt = order[:whole].reshape(-1, self.nranks, self.batch_size)[:, self.local_rank]
        yield from dealt.tolist()
        if whole < self.total_size and not self.drop_last:
            yield order[whole:].reshape(self.nranks, -1)[self.local_rank].tolist()

    def __len__(self) -> int:
        return _batch_count(self.num_samples, self.batch_size, self.drop_last)

    def set_epoch(self, epoch: int) -> None:
        """Seed the next shuffle with `epoch`. Otherwise the seed goes up by one with each epoch."""
        self.epoch = epoch
