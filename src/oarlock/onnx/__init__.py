"""Writes a model for ONNX runtimes."""

import warnings
from collections.abc import Sequence
from typing import Any

from oarlock._convert.writing.files import checked_prefix
from oarlock._errors import Unsupported
from oarlock._formats.files import atomic_write
from oarlock.jit.saving import for_inference

__all__ = ["export"]

_DEFAULT_OPSET = 9
_LARGEST = 2**31 - 2**24  # protobuf's limit, less room for the graph


def export(
    layer: Any,
    path: Any,
    input_spec: Sequence[Any] | None = None,
    opset_version: int = _DEFAULT_OPSET,
    **configs: Any,
) -> None:
    """Write what a Layer computes in eval mode to `path.onnx`.

    The operator set is 18, or `opset_version` if that is later.
    """
    try:
        from onnx import version_converter
    except ImportError as error:
        raise ImportError("onnx.export: needs onnx; run pip install 'oarlock[onnx]'") from error
    from oarlock._convert.writing import to_onnx

    prefix = checked_prefix(path, "onnx.export")
    if others := [name for name, value in configs.items() if value is not None]:
        raise Unsupported(f"onnx.export: lacks the options {others}")
    if opset_version < to_onnx.OPSET and opset_version != _DEFAULT_OPSET:
        message = f"onnx.export: writes operator set {to_onnx.OPSET}, not {opset_version}"
        warnings.warn(message, stacklevel=2)
    model = for_inference(layer, input_spec, "onnx.export")
    if (size := sum(x._data.nbytes for x in model.state.values())) > _LARGEST:
        raise Unsupported(f"onnx.export: one file holds 2 GB of parameters, got {size} bytes")
    proto = to_onnx.convert(model)
    if opset_version > to_onnx.OPSET:
        proto = version_converter.convert_version(proto, opset_version)
    with atomic_write(f"{prefix}.onnx") as file:
        file.write(proto.SerializeToString())
