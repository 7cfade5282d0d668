"""Writes a model for ONNX runtimes."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

from oarlock._convert.writing import onnx_file
from oarlock._convert.writing.files import checked_prefix
from oarlock._core.docstrings import explain as _explain
from oarlock._errors import Unsupported
from oarlock._typing import PathLike
from oarlock.jit.saving import for_inference

__all__ = ["export"]

_PADDLES_DEFAULT = 9


def export(
    layer: Callable[..., Any],
    path: PathLike,
    input_spec: Sequence[Any] | None = None,
    opset_version: int = _PADDLES_DEFAULT,
    **configs: Any,
) -> None:
    """Write what a Layer or a function computes in eval mode, as an ONNX model.

    Args:
        path: The file's path without its suffix `.onnx`. Weights of more than 2 GB go to
            `path.onnx.data`.
        input_spec: An `InputSpec` or an example tensor for each input, as for `jit.save`.
        opset_version: The operator set, from 11 up. Paddle's default of 9 stands for 18.
    """
    prefix = checked_prefix(path, "onnx.export")
    if others := [name for name, value in configs.items() if value is not None]:
        raise Unsupported(f"onnx.export: lacks the options {others}")
    if opset_version in range(onnx_file.FIRST_OPSET):
        if opset_version != _PADDLES_DEFAULT:
            message = f"writes operator set {onnx_file.DEFAULT_OPSET}, not {opset_version}"
            warnings.warn(f"onnx.export: {message}; the earliest that it has is 11", stacklevel=2)
        opset_version = onnx_file.DEFAULT_OPSET
    model = for_inference(layer, input_spec, "onnx.export")
    onnx_file.save(model, f"{prefix}.onnx", opset_version, "onnx.export")


_explain(globals())
