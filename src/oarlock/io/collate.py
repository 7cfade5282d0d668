"""From samples to a batch of arrays, and from that to tensors."""

import numbers
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from oarlock._backends.arrays import array_module
from oarlock._backends.placement import on_device, on_host, put
from oarlock._backends.places import current_place
from oarlock._core.context import using
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock.io.dataset import TensorDataset
from oarlock.io.sampler import batches_of
from oarlock.tensor.construction import adopt, holds_numbers


def _stack(arrays: Sequence[Any]) -> np.ndarray:
    try:
        return np.array(arrays, order="C")
    except ValueError:
        shapes = [list(shape) for shape in dict.fromkeys(map(np.shape, arrays))]
        raise InvalidArgument(
            f"DataLoader: needs samples of one shape, or a collate_fn that pads, got {shapes[:4]}"
        ) from None


def default_collate_fn(batch: Sequence[Any]) -> Any:
    """Stack each field of the samples along a new first axis. Strings stay in a list."""
    first = batch[0]
    if isinstance(first, str | bytes):
        return list(batch)
    if isinstance(first, np.ndarray | np.generic | numbers.Number):
        return _stack(batch)
    if isinstance(first, Tensor):
        return adopt(_stack([on_host(x._array()) if isinstance(x, Tensor) else x for x in batch]))
    if isinstance(first, Mapping):
        return {key: default_collate_fn([sample[key] for sample in batch]) for key in first}
    if isinstance(first, Sequence):
        if len(lengths := set(map(len, batch))) > 1:
            raise RuntimeError(
                f"DataLoader: needs as many fields in each sample, got {sorted(lengths)}"
            )
        return [default_collate_fn(field) for field in zip(*batch, strict=True)]
    raise TypeError(
        "DataLoader: without a collate_fn a sample must hold tensors, arrays, numbers, strings, "
        f"lists or dicts, got {type(first).__name__}"
    )


def default_convert_fn(batch: Any) -> Any:
    """The sample as it is: what a loader with `batch_size=None` applies."""
    return batch


def to_tensors(batch: Any, copy: bool) -> Any:
    """`batch` with tensors for its arrays of numbers, and lists for its tuples."""
    if isinstance(batch, Tensor):
        batch = batch._array()
    if on_device(batch):
        return wrap(put(batch.copy() if copy else batch, current_place()))
    if isinstance(batch, np.ndarray):
        return (
            adopt(np.array(batch, order="C") if copy else batch) if holds_numbers(batch) else batch
        )
    if isinstance(batch, Mapping):
        return {key: to_tensors(field, copy) for key, field in batch.items()}
    if isinstance(batch, list | tuple):
        return [to_tensors(field, copy) for field in batch]
    return batch


class Exhausted:
    """Stands in for a batch once a stream has ended."""


class Fetcher:
    """Reads and collates the batches of one epoch, in this process or in a worker."""

    def __init__(
        self,
        dataset: Any,
        collate: Callable[[Any], Any],
        is_stream: bool,
        batch_size: int | None,
        drop_last: bool,
    ) -> None:
        self.dataset, self.collate, self.is_stream = dataset, collate, is_stream
        self.batch_size, self.drop_last = batch_size, drop_last
        self._stream: Iterator[Any] | None = None

    def restart(self) -> None:
        self._stream = None

    def fetch(self, indices: Any) -> Any:
        try:
            with using(None):  # a dataset computes now, even while a graph is being built
                return self._next_of_stream() if self.is_stream else self._at(indices)
        except StopIteration as error:  # it would pass for the end of the epoch
            raise RuntimeError("DataLoader: the dataset raised StopIteration") from error

    def _at(self, indices: Any) -> Any:
        dataset = self.dataset
        if self.batch_size is None:
            return self.collate(dataset[indices])
        if (
            type(dataset) is TensorDataset
            and self.collate is default_collate_fn
            and all(isinstance(x, Tensor) for x in dataset.tensors)
        ):
            rows = np.asarray(indices)
            arrays = [x._array() for x in dataset.tensors]
            return [x[array_module(x).asarray(rows)] for x in arrays]
        return self.collate([dataset[index] for index in indices])

    def _next_of_stream(self) -> Any:
        if self._stream is None:
            self._stream = iter(self.dataset)
        source = self._stream
        if self.batch_size is not None:
            source = batches_of(source, self.batch_size, self.drop_last)
        samples = next(source, Exhausted)
        return Exhausted if samples is Exhausted else self.collate(samples)
