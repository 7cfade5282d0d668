"""The loader that reads from a generator, which `io.DataLoader` has replaced."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from oarlock._core import trees
from oarlock._core.context import using
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, Unsupported
from oarlock._graph.program import in_static_mode
from oarlock._typing import PlaceLike
from oarlock.io.sampler import batch
from oarlock.tensor import to_tensor

Reader = Callable[[], Iterable[Any]]


def use_pinned_memory(*args: bool) -> None:
    """Only tunes speed on Paddle, and has no effect."""


class DataLoader:
    """Yields lists of tensors; in static mode, unless `return_list`, a feed for each place."""

    def __init__(self, names: list[str] | None) -> None:
        self._names = names

    @staticmethod
    def from_generator(
        feed_list: Sequence[Tensor] | None = None,
        capacity: int | None = None,
        use_double_buffer: bool = True,
        iterable: bool = True,
        return_list: bool = False,
        use_multiprocess: bool = False,
        drop_last: bool = True,
    ) -> DataLoader:
        """A loader that waits for a generator. The options for buffers and processes only tune
        speed, and `drop_last` concerns several places: they have no effect.
        """
        if not in_static_mode():
            return DataLoader(None)
        if not iterable:
            raise Unsupported("from_generator: iterable must be True; feed the batches")
        if return_list:
            return DataLoader(None)
        if not feed_list:
            raise FailedCheck("from_generator: return_list=False needs a feed_list, got none")
        return DataLoader([x.name for x in feed_list])

    def set_batch_generator(
        self, reader: Reader, places: PlaceLike | Sequence[PlaceLike] | None = None
    ) -> DataLoader:
        """`reader()` yields an array for each field."""
        self._reader, (self._place, *others) = reader, trees.as_list(places)
        if others:
            raise Unsupported(f"from_generator: needs one place, got {len(others) + 1}")
        return self

    def set_sample_list_generator(
        self, reader: Reader, places: PlaceLike | Sequence[PlaceLike] | None = None
    ) -> DataLoader:
        """`reader()` yields lists of samples."""
        return self.set_batch_generator(
            lambda: (map(np.array, zip(*samples, strict=True)) for samples in reader()), places
        )

    def set_sample_generator(
        self,
        reader: Reader,
        batch_size: int,
        drop_last: bool = True,
        places: PlaceLike | Sequence[PlaceLike] | None = None,
    ) -> DataLoader:
        """`reader()` yields samples."""
        return self.set_sample_list_generator(batch(reader, batch_size, drop_last), places)

    def __iter__(self) -> Iterator[Any]:
        for arrays in self._reader():
            with using(None):
                fields = [to_tensor(array, place=self._place) for array in arrays]
            yield fields if self._names is None else [dict(zip(self._names, fields, strict=True))]

    __call__ = __iter__
