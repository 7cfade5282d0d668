"""Writes a model as an ONNX file, with its weights in a second one if they are too large."""

import os
from typing import Any

import numpy as np

from oarlock._convert.writing.writer import Model
from oarlock._errors import InvalidArgument
from oarlock._formats import pairs
from oarlock._formats.atomic import atomic_write
from oarlock._formats.files import write_array

FIRST_OPSET, DEFAULT_OPSET = 11, 18
_LARGEST = 2**31 - 2**24  # protobuf's limit, less room for the graph
_INLINE = 1024  # bytes of a constant that stays in the model, where shape inference can read it
_ALIGNMENT = 2**16  # of the weights in their file, so that any system can map them


def save(model: Model, path: str, opset: int, caller: str) -> None:
    try:
        import onnx
    except ImportError as error:
        raise ImportError(f"{caller}: needs onnx; run pip install 'oarlock[onnx]'") from error
    from oarlock._convert.writing import to_onnx

    last = onnx.defs.onnx_opset_version()
    if opset not in range(FIRST_OPSET, last + 1):
        raise InvalidArgument(
            f"{caller}: the operator set must be from {FIRST_OPSET} to {last}, got {opset!r}"
        )
    proto, arrays = to_onnx.convert(model, int(opset), caller)
    large = sum(array.nbytes for array in arrays.values()) > _LARGEST
    outside = {name: x for name, x in arrays.items() if large and x.nbytes > _INLINE}
    offset, data_path = 0, f"{path}.data"
    for name, array in arrays.items():
        if name not in outside:
            proto.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
            continue
        place = {"location": os.path.basename(data_path), "offset": offset, "length": array.nbytes}
        proto.graph.initializer.add(
            name=name,
            dims=array.shape,
            data_type=onnx.helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[{"key": key, "value": str(value)} for key, value in place.items()],
        )
        offset += array.nbytes + -array.nbytes % _ALIGNMENT
    if outside:
        content = proto.SerializeToString()
        pairs.write(path, lambda _: content, data_path, lambda file: _write_aligned(file, outside))
        return
    with atomic_write(path) as file:
        file.write(proto.SerializeToString())


def _write_aligned(file: Any, arrays: dict[str, np.ndarray]) -> None:
    for array in arrays.values():
        write_array(file, array)
        file.write(bytes(-array.nbytes % _ALIGNMENT))
