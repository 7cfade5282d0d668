"""Paddle's binary record of one array, of which a `.pdiparams` file is a run.

u32 0 | u64 LoD levels | u32 0 | i32 n | n bytes of protobuf (1: dtype, 2: dims) | data
"""

import struct
from collections.abc import Iterator
from typing import IO

import numpy as np

from oarlock._core import dtypes
from oarlock._formats.files import BadFile, Source, write_array

DTYPES = {0: "bool", 1: "int16", 2: "int32", 3: "int64", 4: "float16", 5: "float32", 6: "float64"}
DTYPES |= {20: "uint8", 21: "int8", 22: "bfloat16", 23: "complex64", 24: "complex128"}
_CODES = {name: code for code, name in DTYPES.items()}
_DTYPE_TAG, _SIZE_TAG = 0x08, 0x10


def matches(head: bytes) -> bool:
    return head.startswith(bytes(4))


def _varint(number: int) -> bytes:
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


def _varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield number
            number = shift = 0
        elif shift >= 70:
            break
    if shift:
        raise BadFile("it is damaged: a number in a tensor's description does not end")


def code_of(dtype: np.dtype) -> int:
    if dtype.name not in _CODES:
        raise ValueError(f"a binary tensor must be one of {', '.join(_CODES)}, got {dtype}")
    return _CODES[dtype.name]


def write(file: IO[bytes], array: np.ndarray) -> None:
    numbers = [_DTYPE_TAG, code_of(array.dtype)]
    for size in array.shape:
        numbers += [_SIZE_TAG, size]
    description = b"".join(map(_varint, numbers))
    file.write(struct.pack("<IQIi", 0, 0, 0, len(description)) + description)
    write_array(file, array)


def read(source: Source) -> np.ndarray:
    """The next record."""
    version, levels = source.read_integer(4), source.read_integer(8)
    if levels:
        raise BadFile("it is damaged, or holds a tensor with LoD levels, which is not supported")
    if version or source.read_integer(4):
        raise BadFile("it is damaged: a tensor's version is not 0")
    numbers = list(_varints(source.read(source.read_integer(4))))
    tags, values = numbers[0::2], numbers[1::2]
    if not values or tags != [_DTYPE_TAG] + [_SIZE_TAG] * (len(values) - 1):
        raise BadFile("it is damaged: a tensor's description is not a dtype and sizes")
    if values[0] not in DTYPES:
        raise BadFile(f"it holds a tensor of the unknown dtype {values[0]}")
    return source.read_array(values[1:], dtypes.to_numpy(DTYPES[values[0]]))
