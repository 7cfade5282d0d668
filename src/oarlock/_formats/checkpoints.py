"""What `paddle.save` writes: telling the formats apart, and the layout of a state dict."""

import collections
from typing import Any

import numpy as np

from oarlock._formats import pickles, records, safetensors
from oarlock._formats.files import BadFile, Source

NAME_TABLE = "StructuredToParameterName@@"
_PARTS_TABLE = "UnpackBigParamInfor@@"
_PART_BYTES = 2**30 - 1

# What people hold in place of a checkpoint, by its first bytes.
OTHER_FILES = {
    b"PK\x03\x04": "a zip archive, as PyTorch's checkpoints and NumPy's .npz files are",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"\x93NUMPY": "a NumPy .npy file; read it with numpy.load",
    b"version https://git-lfs": "a Git LFS pointer; fetch the data with `git lfs pull`",
    b"<": "an HTML or XML page, perhaps from a download that failed",
    b"{": "JSON text; read a program with paddle.jit.load",
}


def read(source: Source, named: pickles.Named | None = None) -> Any:
    """The next object. Its tensors are arrays, or `named(name, array)` if they have a name."""
    head = source.peek(32)
    if not head:
        raise BadFile("it is empty, or has been read to its end")
    if safetensors.matches(head):  # first, since its length may begin with any bytes
        return safetensors.read(source)
    if records.matches(head):
        return records.read(source)
    for start, kind in OTHER_FILES.items():
        if head.startswith(start):
            raise BadFile(f"it is not a checkpoint but {kind}")
    content = pickles.read(source, named)
    if is_mapping(content) and _PARTS_TABLE in content:
        _join_parts(content)
    return content


def is_mapping(value: Any) -> bool:
    """Whether this is one of Python's own dicts. A subclass has code that a file must not run."""
    return type(value) in (dict, collections.OrderedDict)


def split_large_arrays(state: dict[Any, Any]) -> None:
    """Pickle's protocols 2 and 3 hold nothing over 4 GB, so Paddle stores such arrays in parts."""
    table = {}
    for key, array in list(state.items()):
        if isinstance(array, np.ndarray) and array.nbytes > _PART_BYTES:
            flat, step = state.pop(key).reshape(-1), _PART_BYTES // array.itemsize
            starts = range(0, flat.size, step)
            parts = {f"{key}@@.{i}": flat[start : start + step] for i, start in enumerate(starts)}
            state.update(parts)
            table[key] = {"OriginShape": array.shape, "slices": list(parts)}
    if table:
        state[_PARTS_TABLE] = table


def _is_table(table: Any) -> bool:
    return is_mapping(table) and all(
        is_mapping(entry)
        and all(type(x) in (list, tuple) and {*map(type, x)} <= {str, int} for x in entry.values())
        for entry in table.values()
    )


def _join_parts(state: dict[Any, Any]) -> None:
    try:
        table = state.pop(_PARTS_TABLE)
        if not _is_table(table):
            raise TypeError("their table must hold lists of names and of sizes")
        names = [name for entry in table.values() for name in entry["slices"]]
        # A pickle can repeat an array, or nest lists, for a few bytes.
        arrays = {id(state[name]) for name in names if isinstance(state[name], np.ndarray)}
        if len(arrays) != len(names):
            raise TypeError("each part must be an array of its own")
        for key, entry in table.items():
            parts = [state.pop(name) for name in entry["slices"]]
            state[key] = np.concatenate(parts).reshape(entry["OriginShape"])
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise BadFile(f"the parts of a large tensor do not fit together ({error!r})") from error
