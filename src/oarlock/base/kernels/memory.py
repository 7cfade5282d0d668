"""The raw kernel that moves tensors into one block of memory."""

from typing import Any

from oarlock import tensor as T
from oarlock._errors import Unsupported


def coalesce_tensor(inputs: Any, outputs: Any, fused: Any, *pairs: Any) -> tuple[Any, Any]:
    """`fused` gets the inputs end to end, and each of `outputs` becomes its part of that."""
    attrs = {"use_align": True, **dict(zip(pairs[::2], pairs[1::2], strict=True))}
    attrs.pop("dtype", None)  # Paddle wants that of the inputs
    if attrs != {"copy_data": True, "use_align": False}:
        raise Unsupported(f"coalesce_tensor: takes copy_data=True and use_align=False, got {attrs}")
    fused.data = T.concat([x.detach().flatten() for x in inputs])
    start = 0
    for x, y in zip(inputs, outputs, strict=True):
        y.data = fused._slice(start, start := start + x._numel()).reshape(x.shape)
    return outputs, fused
