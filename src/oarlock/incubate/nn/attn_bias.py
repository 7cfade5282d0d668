"""The masks that `memory_efficient_attention` takes: 0 shows a key, -inf hides it."""

from __future__ import annotations

import abc
import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck
from oarlock._typing import DTypeLike
from oarlock.tensor import concat, to_tensor


def _bias(seen: Tensor, shape: Sequence[int], dtype: Any) -> Tensor:
    zeros = ops.full(shape=tuple(shape), value=0, dtype=dtypes.to_numpy(dtype))
    return ops.where(seen, zeros, -math.inf)


class AttentionBias(abc.ABC):
    """What is added to the scores of attention."""

    @abc.abstractmethod
    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        """The bias as a tensor of [..., queries, keys]."""


class LowerTriangularMask(AttentionBias):
    """Query i sees the keys up to i."""

    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        seen = ops.arange(shape=(shape[-1],)) <= ops.arange(shape=(shape[-2], 1))
        return _bias(seen, shape, dtype)

    def add_bias(self, bias: Tensor) -> LowerTriangularMaskWithTensorBias:
        return LowerTriangularMaskWithTensorBias(bias)


class LowerTriangularMaskWithTensorBias(LowerTriangularMask):
    """`LowerTriangularMask`, plus a tensor."""

    def __init__(self, bias: Tensor) -> None:
        self._bias = bias

    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        return super().materialize(shape, dtype) + self._bias


@dataclasses.dataclass
class SeqLenInfo:
    """Where each of some sequences starts when they lie end to end, and where the last one ends."""

    seqstart: Tensor
    max_seqlen: int
    seqstart_py: list[int]

    @classmethod
    def from_seqlens(cls, seqlens: Sequence[int]) -> SeqLenInfo:
        starts = [0, *itertools.accumulate(map(int, seqlens))]
        return cls(to_tensor(starts, "int32"), max(seqlens, default=-1), starts)

    def intervals(self) -> Iterator[tuple[int, int]]:
        return itertools.pairwise(self.seqstart_py)

    def split(self, x: Tensor, batch_sizes: Sequence[int] | None = None) -> list[Tensor]:
        """[1, tokens, ...] as tensors of [batch, length, ...], by default of one sequence each."""
        starts = self.seqstart_py
        if list(x._shape[:2]) != [1, starts[-1]]:
            raise FailedCheck(f"split: needs shape [1, {starts[-1]}, ...], got {list(x._shape)}")
        firsts = itertools.accumulate(batch_sizes or [1] * (len(starts) - 1), initial=0)
        return [
            x[:, starts[first] : starts[end]].reshape([end - first, -1, *x._shape[2:]])
            for first, end in itertools.pairwise(firsts)
        ]

    def _tokens(self) -> tuple[Tensor, Tensor]:
        """For each token, the number of its sequence, or -1 for padding; and its place there."""
        sequences, places = [-1] * self.seqstart_py[-1], [0] * self.seqstart_py[-1]
        for number, (start, end) in enumerate(self.intervals()):
            sequences[start:end], places[start:end] = [number] * (end - start), range(end - start)
        return to_tensor(sequences, "int64"), to_tensor(places, "int64")


@dataclasses.dataclass
class PaddedSeqLenInfo(SeqLenInfo):
    """Sequences that are each padded to one length."""

    seqlen: Tensor
    seqlen_py: Sequence[int]

    @classmethod
    def from_seqlens_padded(cls, seqlens: Sequence[int], padding: int) -> PaddedSeqLenInfo:
        if (longest := max(seqlens)) > padding:
            raise FailedCheck(f"a sequence of {longest} does not fit a padded length of {padding}")
        starts = [padding * number for number in range(len(seqlens) + 1)]
        return cls(
            to_tensor(starts, "int32"), longest, starts, to_tensor(seqlens, "int32"), seqlens
        )

    def intervals(self) -> Iterator[tuple[int, int]]:
        pairs = zip(self.seqstart_py[:-1], self.seqlen_py, strict=True)
        return ((start, start + length) for start, length in pairs)


@dataclasses.dataclass
class _Blocks(AttentionBias):
    q_seqinfo: SeqLenInfo
    k_seqinfo: SeqLenInfo

    def _reach(self, sequences: Tensor) -> Any:
        """How far beyond its own place a query of each of these sequences sees."""
        return self.k_seqinfo.max_seqlen

    def materialize(self, shape: Sequence[int], dtype: DTypeLike = "float32") -> Tensor:
        tokens = [info.seqstart_py[-1] for info in (self.q_seqinfo, self.k_seqinfo)]
        if list(shape[-2:]) != tokens:
            raise FailedCheck(f"the shape must end in {tokens}, got {list(shape)}")
        asking, rows = (ops.insert_axes(x, (1,)) for x in self.q_seqinfo._tokens())
        known, columns = self.k_seqinfo._tokens()
        return _bias((asking == known) & (columns <= rows + self._reach(asking)), shape, dtype)


def _packed(tensors: Sequence[Tensor]) -> Tensor:
    return concat([x.reshape([1, -1, *x._shape[2:]]) for x in tensors], 1)


def _lengths(tensors: Sequence[Tensor]) -> list[int]:
    return [x._shape[1] for x in tensors for _ in range(x._shape[0])]


@dataclasses.dataclass
class BlockDiagonalMask(_Blocks):
    """Of sequences that lie end to end, a query sees the keys of its own."""

    _batch_sizes: Sequence[int] | None = None

    @classmethod
    def from_seqlens(
        cls, q_seqlen: Sequence[int], kv_seqlen: Sequence[int] | None = None
    ) -> BlockDiagonalMask:
        kv_seqlen = q_seqlen if kv_seqlen is None else kv_seqlen
        if len(q_seqlen) != len(kv_seqlen):
            raise FailedCheck(f"needs {len(q_seqlen)} lengths of keys, got {len(kv_seqlen)}")
        return cls(SeqLenInfo.from_seqlens(q_seqlen), SeqLenInfo.from_seqlens(kv_seqlen))

    @classmethod
    def from_tensor_list(cls, tensors: Sequence[Tensor]) -> tuple[Any, ...]:
        """The mask for tensors of [batch, length, ...], and all of them as [1, tokens, ...]."""
        return cls.from_tensor_lists_qkv(tensors, tensors)[:2]

    @classmethod
    def from_tensor_lists_qkv(
        cls,
        tensors_q: Sequence[Tensor],
        tensors_k: Sequence[Tensor],
        tensors_v: Sequence[Tensor] | None = None,
    ) -> tuple[Any, ...]:
        """`from_tensor_list`, for queries, keys and values."""
        mask = cls.from_seqlens(_lengths(tensors_q), _lengths(tensors_k))
        mask._batch_sizes = [x._shape[0] for x in tensors_q]
        values = None if tensors_v is None else _packed(tensors_v)
        return mask, _packed(tensors_q), _packed(tensors_k), values

    def split_queries(self, tensor: Tensor) -> list[Tensor]:
        return self.q_seqinfo.split(tensor, self._batch_sizes)

    def split_kv(self, tensor: Tensor) -> list[Tensor]:
        return self.k_seqinfo.split(tensor, self._batch_sizes)

    split = split_queries

    def make_causal(self) -> BlockDiagonalCausalMask:
        return BlockDiagonalCausalMask(self.q_seqinfo, self.k_seqinfo, self._batch_sizes)


class BlockDiagonalCausalMask(BlockDiagonalMask):
    """Query i of a sequence sees its keys up to i."""

    def _reach(self, sequences: Tensor) -> Any:
        return 0


@dataclasses.dataclass
class BlockDiagonalCausalWithOffsetPaddedKeysMask(_Blocks):
    """Query i of sequence s sees its keys, which are padded, up to `i + causal_diagonal[s]`."""

    causal_diagonal: Tensor | None = None

    @classmethod
    def from_seqlens(
        cls,
        q_seqlen: Sequence[int],
        kv_padding: int,
        kv_seqlen: Sequence[int],
        causal_diagonal: Tensor | None = None,
    ) -> BlockDiagonalCausalWithOffsetPaddedKeysMask:
        keys = PaddedSeqLenInfo.from_seqlens_padded(kv_seqlen, kv_padding)
        return cls(SeqLenInfo.from_seqlens(q_seqlen), keys, causal_diagonal)

    def _reach(self, sequences: Tensor) -> Any:
        return 0 if self.causal_diagonal is None else ops.gather(self.causal_diagonal, sequences)
