"""safetensors: u64 n | n bytes of JSON {key: {dtype, shape, data_offsets}} | data.

The library of that name is not used here: it takes no open file, so a stream or an atomic write
would need a second copy of all the data in memory.
"""

import json
from collections.abc import Mapping
from typing import IO, Any

import numpy as np

from oarlock._core import dtypes
from oarlock._formats.files import BadFile, Source, byte_count, write_array

_DTYPES = {
    "BOOL": "bool",
    "U8": "uint8",
    "I8": "int8",
    "U16": "uint16",
    "I16": "int16",
    "U32": "uint32",
    "I32": "int32",
    "U64": "uint64",
    "I64": "int64",
    "F8_E4M3": "float8_e4m3fn",
    "F8_E5M2": "float8_e5m2",
    "F16": "float16",
    "BF16": "bfloat16",
    "F32": "float32",
    "F64": "float64",
    "C64": "complex64",
}
_CODES = {name: code for code, name in _DTYPES.items()}
_METADATA = "__metadata__"


def matches(head: bytes) -> bool:
    return head[4:9] == b"\0\0\0\0{"


def write(file: IO[bytes], arrays: Mapping[str, np.ndarray]) -> None:
    entries, end = {}, 0
    # The widest types come first, which aligns every array for readers that map the file.
    stored = sorted(arrays.items(), key=lambda item: -item[1].itemsize)
    for key, array in stored:
        if not isinstance(key, str) or key == _METADATA:
            raise ValueError(f"safetensors needs keys that are strings, got {key!r}")
        if array.dtype.name not in _CODES:
            raise ValueError(f"safetensors cannot hold {array.dtype}, which {key!r} is")
        start, end = end, end + array.nbytes
        code = _CODES[array.dtype.name]
        entries[key] = {"dtype": code, "shape": array.shape, "data_offsets": [start, end]}
    header = json.dumps({key: entries[key] for key in arrays}, separators=(",", ":")).encode()
    header += b" " * (-len(header) % 8)
    file.write(len(header).to_bytes(8, "little") + header)
    for _, array in stored:
        write_array(file, array)


def _dtype(code: Any) -> np.dtype:
    if code not in _DTYPES:
        raise BadFile(f"it holds a tensor of the unknown dtype {code!r}")
    return np.dtype("uint16") if code == "U16" else dtypes.to_numpy(_DTYPES[code])


def read(source: Source) -> dict[str, np.ndarray]:
    text = source.read(source.read_integer(8))
    try:
        header = json.loads(text)
        header.pop(_METADATA, None)
        entries = sorted(
            (list(entry["data_offsets"]), key, entry["shape"], _dtype(entry["dtype"]))
            for key, entry in header.items()
        )
    except BadFile:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise BadFile(f"its safetensors header is damaged ({error!r})") from error
    arrays, end = {}, 0
    for offsets, key, shape, dtype in entries:
        start, end = end, end + byte_count(shape, dtype)
        if offsets != [start, end]:
            raise BadFile(f"it is damaged: {key!r} must lie at {[start, end]}, got {offsets}")
        arrays[key] = source.read_array(shape, dtype)
    return {key: arrays[key] for key in header}
