"""The DataLoader, and an epoch of it with and without workers."""

from __future__ import annotations

import collections
import itertools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from oarlock._backends import places as devices
from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._graph.program import in_static_mode
from oarlock._typing import PlaceLike
from oarlock.io.collate import (
    Exhausted,
    Fetcher,
    default_collate_fn,
    default_convert_fn,
    to_tensors,
)
from oarlock.io.dataset import DatasetLike, IterableDataset, NoLength
from oarlock.io.sampler import (
    BatchSampler,
    RandomSampler,
    SequenceSampler,
    checked_count,
)
from oarlock.io.transport import Failure
from oarlock.io.worker import Pool, Worker


class DataLoader:
    """Yields a dataset as batches of tensors.

    Each field of the samples is stacked along a new first axis. A tuple of fields gives a list, and
    a dict a dict.

    Args:
        dataset: Anything with `__getitem__` and `__len__`, or an `IterableDataset`.
        feed_list: In static mode, the inputs of the Program that the fields are for.
        places: The device of the batches, or a list whose first is used. None means the current
            one.
        return_list: In static mode, False gives each batch as a list of one dict from the names in
            `feed_list` to the fields, which `Executor.run` takes as its feed.
        batch_sampler: Yields the indices of each batch, in place of `batch_size`, `shuffle` and
            `drop_last`.
        batch_size: The number of samples in a batch. None gives single samples, with no new axis.
        collate_fn: A function from a list of samples to a batch, in place of the stacking. The
            arrays that it returns become tensors.
        num_workers: The number of processes that read, or 0 to read in this one. The batches arrive
            in the sampler's order either way.
        use_buffer_reader, reader_buffer_size: Has no effect. In Paddle it only tunes speed.
        prefetch_factor: How many batches each worker keeps ready.
        use_shared_memory: Whether workers hand arrays over in shared memory, rather than by a pipe.
        timeout: The seconds to wait for a worker's batch before raising. 0 waits for ever.
        worker_init_fn: A function that each worker calls with its number, before it reads.
        persistent_workers: Whether the workers stay from one epoch to the next.

    Example:
        >>> data = paddle.io.TensorDataset([paddle.zeros([5, 3]), paddle.arange(5)])
        >>> [(x.shape, y.tolist()) for x, y in paddle.io.DataLoader(data, batch_size=3)]
        [(paddle.Size([3, 3]), [0, 1, 2]), (paddle.Size([2, 3]), [3, 4])]
    """

    # Programs reach through these to the attributes of their own classes.
    dataset: Any
    batch_sampler: Any
    feed_list: Any

    def __init__(
        self,
        dataset: DatasetLike,
        feed_list: Sequence[Tensor] | None = None,
        places: PlaceLike | Sequence[PlaceLike] | None = None,
        return_list: bool = True,
        batch_sampler: Iterable[Any] | None = None,
        batch_size: int | None = 1,
        shuffle: bool = False,
        drop_last: bool = False,
        collate_fn: Callable[[Any], Any] | None = None,
        num_workers: int = 0,
        use_buffer_reader: bool = True,
        reader_buffer_size: int = 2,
        prefetch_factor: int = 2,
        use_shared_memory: bool = True,
        timeout: float = 0,
        worker_init_fn: Callable[[int], Any] | None = None,
        persistent_workers: bool = False,
    ) -> None:
        if timeout < 0:
            raise FailedCheck(f"DataLoader: timeout must be at least 0, got {timeout}")
        if not return_list and feed_list is None and in_static_mode():
            raise FailedCheck("DataLoader: return_list=False needs a feed_list, got none")
        if isinstance(dataset, IterableDataset) and (shuffle or batch_sampler is not None):
            got = "shuffle=True" if shuffle else "a batch_sampler"
            raise InvalidArgument(f"DataLoader: an IterableDataset sets its own order, got {got}")
        if batch_sampler is not None:
            if batch_size != 1 or shuffle or drop_last:
                raise FailedCheck(
                    "DataLoader: a batch_sampler sets batch_size, shuffle and drop_last, "
                    f"got {batch_size}, {shuffle} and {drop_last} too"
                )
        elif batch_size is not None:
            batch_size = checked_count("DataLoader", "batch_size", batch_size)
            if not isinstance(dataset, IterableDataset):
                batch_sampler = BatchSampler(dataset, None, shuffle, batch_size, drop_last)
        self.dataset, self.batch_sampler, self.collate_fn = dataset, batch_sampler, collate_fn
        self.batch_size = getattr(batch_sampler, "batch_size", batch_size)
        self.drop_last = getattr(batch_sampler, "drop_last", drop_last)
        self.auto_collate_batch, self._shuffle = batch_size is not None, shuffle
        self.feed_list, self.return_list = feed_list, return_list
        self.places = [devices.to_place(place) for place in trees.as_list(places)]
        self.num_workers = checked_count("DataLoader", "num_workers", num_workers, least=0)
        self.prefetch_factor = checked_count("DataLoader", "prefetch_factor", prefetch_factor)
        self.use_buffer_reader, self.reader_buffer_size = use_buffer_reader, reader_buffer_size
        self.use_shared_memory, self.timeout = use_shared_memory, timeout
        self.worker_init_fn, self._persistent_workers = worker_init_fn, persistent_workers
        self._idle_pool: Pool | None = None

    def __len__(self) -> int:
        if isinstance(self.dataset, IterableDataset):
            raise NoLength("DataLoader: a loader of an IterableDataset has no length")
        return len(self.batch_sampler if self.auto_collate_batch else self.dataset)

    def __iter__(self) -> _Epoch:
        return _EpochOfWorkers(self) if self.num_workers else _Epoch(self)

    def __call__(self) -> _Epoch:
        return iter(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_idle_pool": None}


class _Epoch:
    """One pass over the dataset. After a batch has raised, the next one can still be asked for."""

    def __init__(self, loader: DataLoader) -> None:
        self._loader = loader
        dataset, batched = loader.dataset, loader.auto_collate_batch
        is_stream = isinstance(dataset, IterableDataset)
        collate = loader.collate_fn or (default_collate_fn if batched else default_convert_fn)
        size = (loader.batch_size or 1) if batched else None
        self._fetcher = Fetcher(dataset, collate, is_stream, size, loader.drop_last)
        self._requests: Iterator[Any]
        if is_stream:
            self._requests = itertools.repeat(None)
        elif batched:
            self._requests = iter(loader.batch_sampler)
        else:
            self._requests = iter((RandomSampler if loader._shuffle else SequenceSampler)(dataset))

    def __iter__(self) -> _Epoch:
        return self

    def __len__(self) -> int:
        return len(self._loader)

    def __next__(self) -> Any:
        with devices.placed_on(self._loader.places[0]):
            batch = self._next_batch()
        if self._loader.return_list or not in_static_mode():
            return batch
        fields = list(batch.values()) if isinstance(batch, Mapping) else trees.as_list(batch)
        names = [value.name for value in self._loader.feed_list]
        if len(fields) != len(names):
            raise InvalidArgument(
                f"DataLoader: needs a field for each of {names}, got {len(fields)} fields"
            )
        return [dict(zip(names, fields, strict=True))]  # one feed for each place

    def next(self) -> Any:
        return self.__next__()

    def _next_batch(self) -> Any:
        batch = self._fetcher.fetch(next(self._requests))
        if batch is Exhausted:
            raise StopIteration
        # Another collate_fn may hand out the dataset's own arrays, which a write must not reach.
        return to_tensors(batch, copy=self._fetcher.collate is not default_collate_fn)


class _EpochOfWorkers(_Epoch):
    """Workers take requests in turn, so a seed decides which of them makes which batch."""

    _pool: Pool | None = None

    def __init__(self, loader: DataLoader) -> None:
        super().__init__(loader)
        self._awaited: collections.deque[Worker] = collections.deque()
        pool, loader._idle_pool = loader._idle_pool, None
        if pool is not None and pool.owner == os.getpid():
            pool.restart(loader.timeout)
        else:
            seed = int(np.random.randint(0, sys.maxsize, dtype=np.int64))
            slots = loader.prefetch_factor if loader.use_shared_memory else 0
            pool = Pool(self._fetcher, loader.num_workers, seed, loader.worker_init_fn, slots)
        for worker in pool.workers * loader.prefetch_factor:
            self._request(worker)
        self._pool = pool

    def _request(self, worker: Worker) -> None:
        for indices in itertools.islice(self._requests, 1):
            worker.request(indices)
            self._awaited.append(worker)

    def _next_batch(self) -> Any:
        while self._awaited:
            batch = self._receive()
            if isinstance(batch, Failure):
                raise batch.exception()
            if batch is not Exhausted:
                return to_tensors(batch, copy=False)
        self._finish()
        raise StopIteration

    def _receive(self) -> Any:
        if self._pool is None:
            raise RuntimeError("DataLoader: the workers of this epoch ended after an earlier error")
        try:
            worker = self._awaited[0]
            batch = worker.receive(self._loader.timeout)
            if batch is not Exhausted:
                self._request(worker)
            self._awaited.popleft()
            return batch
        except BaseException:  # Ctrl-C too: half a message may be left in a pipe
            pool, self._pool = self._pool, None
            pool.close()
            raise

    def _finish(self) -> None:
        pool, self._pool = self._pool, None
        if pool is None:
            return
        if self._loader._persistent_workers:
            self._loader._idle_pool = pool
        else:
            pool.close()

    __del__ = _finish


_DataLoaderIterBase = _Epoch  # Paddle's name, which libraries import
