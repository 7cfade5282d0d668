"""The names of dtypes and the checks of arguments, as legacy code calls them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor
from oarlock._graph.program import Program, default_main_program, in_dynamic_mode
from oarlock._typing import DTypeLike, PlaceLike
from oarlock.static import sequences


def convert_dtype(dtype: DTypeLike) -> str:
    """The name of the NumPy dtype that `.numpy()` gives: "uint16" for bfloat16."""
    name = dtypes.to_numpy(dtype).name
    return "uint16" if name == "bfloat16" else name


def convert_np_dtype_to_dtype_(np_dtype: DTypeLike) -> dtypes.DType:
    """Paddle's dtype for any spelling of one."""
    return dtypes.to_paddle(dtypes.to_numpy(np_dtype))


def check_type(
    input: object,
    input_name: str,
    expected_type: type | tuple[type, ...],
    op_name: str,
    extra_message: str = "",
) -> None:
    """Refuse an argument of another type. As in Paddle, only while a graph is being built."""
    if not in_dynamic_mode() and not isinstance(input, expected_type):
        raise TypeError(
            f"{op_name}: {input_name} must be a {expected_type}, "
            f"got {type(input).__name__}. {extra_message}"
        )


def check_dtype(
    input_dtype: DTypeLike,
    input_name: str,
    expected_dtype: Collection[str],
    op_name: str,
    extra_message: str = "",
) -> None:
    """Refuse a dtype whose name is not listed. As in Paddle, only while a graph is being built."""
    if not in_dynamic_mode() and (name := convert_dtype(input_dtype)) not in expected_dtype:
        raise TypeError(
            f"{op_name}: {input_name} must be one of {expected_dtype}, got {name}. {extra_message}"
        )


def check_variable_and_dtype(
    input: Tensor,
    input_name: str,
    expected_dtype: Collection[str],
    op_name: str,
    extra_message: str = "",
) -> None:
    """`check_type` for a tensor, and `check_dtype`."""
    check_type(input, input_name, Tensor, op_name, extra_message)
    check_dtype(input.dtype, input_name, expected_dtype, op_name, extra_message)


def create_lod_tensor(
    data: np.ndarray | list[Any] | DenseTensor,
    recursive_seq_lens: Sequence[Sequence[int]],
    place: PlaceLike | None,
) -> DenseTensor:
    """A feed of sequences.

    Args:
        data: Their rows one after another, or a list with the items of each sequence.
        recursive_seq_lens: A list with their lengths for each level, as in `[[2, 3]]`.
        place: The device to put it on.
    """
    rows = np.concatenate(data)[:, None] if isinstance(data, list) else data
    out = DenseTensor()
    out.set(rows, place)
    out.set_recursive_sequence_lengths(recursive_seq_lens)
    return out


class DataFeeder:
    """Turns a list of samples into a feed, with a field of each sample for each of `feed_list`."""

    def __init__(
        self,
        feed_list: Iterable[Tensor | str],
        place: PlaceLike | None,
        program: Program | None = None,
    ) -> None:
        program = program or default_main_program()
        self._inputs = [program.var(x) if isinstance(x, str) else x for x in feed_list]
        self.place = place

    def feed(self, iterable: Iterable[Sequence[Any]]) -> dict[str, DenseTensor]:
        """The feed for a batch, which `iterable` gives sample by sample."""
        fields = zip(self._inputs, zip(*iterable, strict=True), strict=True)
        return {x.name: self._batch(x, samples) for x, samples in fields}

    def _batch(self, x: Tensor, samples: Any) -> DenseTensor:
        ragged = sequences.has_lengths(x)
        rows = np.concatenate(samples) if ragged else np.array(samples)
        if rows.ndim != x.ndim:
            rows = rows.reshape(-1, *x.shape[1:])
        lengths = [list(map(len, samples))] if ragged else []
        return create_lod_tensor(rows.astype(x._dtype), lengths, self.place)
