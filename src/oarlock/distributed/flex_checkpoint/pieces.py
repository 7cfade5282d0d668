"""Tensors that are never whole: any box of one can be read, from the pieces that it touches."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from oarlock._core import dtypes
from oarlock._core.sizes import Shape
from oarlock._formats.files import BadFile
from oarlock.distributed.flex_checkpoint.metadata import LocalTensorMetadata

Box = tuple[range, ...]  # a range of indices on each axis
Index = tuple[slice, ...]


def box_at(offset: Shape, shape: Shape) -> Box:
    return tuple(range(at, at + size) for at, size in zip(offset, shape, strict=True))


def shape_of(box: Box) -> Shape:
    return tuple(map(len, box))


def overlap(a: Box, b: Box) -> Box:
    pairs = zip(a, b, strict=True)
    return tuple(range(max(x.start, y.start), min(x.stop, y.stop)) for x, y in pairs)


def within(part: Box, box: Box) -> Index:
    """The index of `part` in an array that holds `box`."""
    pairs = zip(part, box, strict=True)
    return tuple(slice(x.start - y.start, x.stop - y.start) for x, y in pairs)


def _boxes_between(box: Box, start: int, stop: int) -> Iterator[Box]:
    if not box:
        yield ()
        return
    row = prod(shape_of(box[1:]))
    while start < stop:
        at, rest = divmod(start, row)
        if not rest and (rows := (stop - start) // row):
            yield (box[0][at : at + rows], *box[1:])
            start += rows * row
        else:
            end = min(row, stop - at * row)
            yield from ((box[0][at : at + 1], *x) for x in _boxes_between(box[1:], rest, end))
            start += end - rest


def runs(shard: LocalTensorMetadata) -> Iterator[tuple[Box, slice]]:
    """The boxes that a shard consists of, each with its place among the shard's elements."""
    block = box_at(shard.global_offset, shard.local_shape)
    start, stop = shard.flattened_range or (0, prod(shard.local_shape))
    done = 0
    for box in _boxes_between(block, start, stop) if start < stop else ():
        yield box, slice(done, done := done + prod(shape_of(box)))


class Selection(NamedTuple):
    """The box `wanted`, out of some `elements` of a shard that make up the box `held`."""

    elements: slice
    held: Box
    wanted: Box

    def of(self, shard: np.ndarray) -> np.ndarray:
        block = shard.reshape(-1)[self.elements].reshape(shape_of(self.held))
        return block[within(self.wanted, self.held)]


class Piece(NamedTuple):
    """A shard, and the way to its values: in a file, or on another rank."""

    shard: LocalTensorMetadata
    fetch: Callable[[Selection], np.ndarray]


@dataclasses.dataclass(frozen=True)
class Whole:
    """`read(box)` gives a new array. `ways` counts the tensor-parallel ranks that it lay on."""

    shape: Shape
    dtype: np.dtype
    read: Callable[[Box], np.ndarray]
    ways: int = 1

    def array(self) -> np.ndarray:
        return np.asarray(self.read(tuple(map(range, self.shape))), order="C")

    def transposed(self, order: Sequence[int]) -> "Whole":
        def read(box: Box) -> np.ndarray:
            return self.read(tuple(box[axis] for axis in np.argsort(order))).transpose(order)

        return Whole(tuple(self.shape[axis] for axis in order), self.dtype, read, self.ways)

    def cast(self, dtype: np.dtype) -> "Whole":
        return Whole(
            self.shape, dtype, lambda box: self.read(box).astype(dtype, copy=False), self.ways
        )

    def split(self, count: int, axis: int) -> list["Whole"]:
        size, rest = divmod(self.shape[axis], count)
        if rest:
            raise ValueError(f"cannot cut axis {axis} of shape {list(self.shape)} in {count}")

        def part(start: int) -> Whole:
            def read(box: Box) -> np.ndarray:
                moved = range(box[axis].start + start, box[axis].stop + start)
                return self.read(_with(box, axis, moved))

            return Whole(_with(self.shape, axis, size), self.dtype, read, self.ways)

        return [part(index * size) for index in range(count)]


def _with(items: tuple, axis: int, item: object) -> tuple:
    return (*items[:axis], item, *items[axis + 1 :])


def joined(parts: Sequence[Whole], axis: int) -> Whole:
    first = parts[0]
    if len({_with(x.shape, axis, 0) for x in parts}) > 1:
        raise ValueError(f"cannot join shapes {[list(x.shape) for x in parts]} on axis {axis}")

    def read(box: Box) -> np.ndarray:
        arrays, start, stop = [], box[axis].start, box[axis].stop
        for part in parts:
            size = part.shape[axis]
            if wanted := range(max(start, 0), min(stop, size)):
                arrays.append(part.read(_with(box, axis, wanted)).astype(first.dtype, copy=False))
            start, stop = start - size, stop - size
        return np.concatenate(arrays, axis) if arrays else np.empty(shape_of(box), first.dtype)

    size = sum(x.shape[axis] for x in parts)
    return Whole(_with(first.shape, axis, size), first.dtype, read, first.ways)


def identity(shard: LocalTensorMetadata) -> tuple:
    """What the replicas of a shard have in common."""
    return tuple(shard.global_offset), shard.flattened_range and tuple(shard.flattened_range)


def assembled(key: str, pieces: Sequence[Piece]) -> Whole:
    """The tensor that `pieces` make up. Of replicas, the first is read."""
    distinct = list({identity(x.shard): x for x in reversed(pieces)}.values())
    shards = [piece.shard for piece in distinct]
    ends = [np.add(x.global_offset, x.local_shape) for x in shards]
    shape = tuple(shards[0].global_shape or map(int, np.max(ends, axis=0)))
    dtype = dtypes.to_numpy(shards[0].dtype)
    parts = [(piece, *run) for piece in distinct for run in runs(piece.shard)]

    def read(box: Box) -> np.ndarray:
        result, count = np.empty(shape_of(box), dtype), 0
        for piece, held, elements in parts:
            if all(common := overlap(held, box)):
                result[within(common, box)] = piece.fetch(Selection(elements, held, common))
                count += prod(shape_of(common))
        if count != result.size:
            raise BadFile(f"the shards of {key!r} hold {count} of {result.size} wanted elements")
        return result

    return Whole(shape, dtype, read, len({tuple(x.global_offset) for x in shards}))
