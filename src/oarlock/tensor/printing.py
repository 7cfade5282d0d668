"""How a tensor prints."""

from __future__ import annotations

import operator
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from oarlock._backends.placement import on_host
from oarlock._core import dtypes
from oarlock._core.parameter import Parameter
from oarlock._core.tensor import EagerTensor, Tensor

__all__ = ["set_printoptions"]

_INDENT = len("Tensor(")


_options = SimpleNamespace(precision=8, threshold=1000, edgeitems=3, linewidth=80, sci_mode=False)


def set_printoptions(
    precision: int | None = None,
    threshold: int | None = None,
    edgeitems: int | None = None,
    sci_mode: bool | None = None,
    linewidth: int | None = None,
) -> None:
    """Set how tensors print. An option that is None stays as it is.

    Args:
        precision: The digits after the point; 8 at first.
        threshold: A tensor with more elements prints only its edges; 1000 at first.
        edgeitems: How many entries then print at each end of an axis; 3 at first.
        sci_mode: Whether floats print with an exponent; False at first.
        linewidth: The characters after which a row wraps; 80 at first.
    """
    given = {
        "precision": precision,
        "threshold": threshold,
        "edgeitems": edgeitems,
        "linewidth": linewidth,
    }
    counts = {name: operator.index(value) for name, value in given.items() if value is not None}
    if any(value < 0 for value in counts.values()):
        raise ValueError(f"set_printoptions: needs numbers from zero up, got {counts}")
    vars(_options).update(counts)
    if sci_mode is not None:
        _options.sci_mode = bool(sci_mode)


def _text(number: Any) -> str:
    spec = f".{_options.precision}{'e' if _options.sci_mode else 'f'}"
    if isinstance(number, complex):
        return f"({number.real:{spec}}{number.imag:+{spec}}j)"
    if not isinstance(number, float):
        return str(number)
    is_whole = number.is_integer() or abs(number) == float("inf")
    return f"{number:.0f}." if is_whole and not _options.sci_mode else format(number, spec)


def _is_negative(number: Any) -> bool:
    return bool((number.real, number.imag) < (0, 0))


def _layout(
    items: Any, cut: list[bool], cell: Callable[[Any], str], width: int, indent: int
) -> str:
    """Nested lists as text. `cut` says for each depth whether its middle was left out."""
    if not cut:
        return cell(items)
    parts = [_layout(item, cut[1:], cell, width, indent + 1) for item in items]
    if cut[0]:
        parts.insert(len(parts) // 2, "...")
    if len(cut) == 1 and not cut[0]:
        count = max(1, (_options.linewidth - indent) // (width + 2))
        parts = [", ".join(parts[at : at + count]) for at in range(0, len(parts), count)]
    gap = ", " if cut == [True] else "," + "\n" * max(len(cut) - 1, 1) + " " * (indent + 1)
    return f"[{gap.join(parts)}]"


def as_text(array: np.ndarray, indent: int = _INDENT) -> str:
    if not array.size:
        return "[]"
    edge = _options.edgeitems
    cut = [array.size > _options.threshold and size > 2 * edge for size in array.shape]
    for axis in np.flatnonzero(cut):
        array = array.take([*range(edge), *range(-edge, 0)], axis)
    if dtypes.is_floating(array.dtype):
        array = array.astype("float64")
    numbers = array.ravel().tolist()
    width = max((len(_text(number)) for number in numbers), default=0)
    signed = any(map(_is_negative, numbers))

    def cell(number: Any) -> str:
        text = _text(number)
        return (" " * (signed and len(text) < width and not _is_negative(number)) + text).ljust(
            width
        )

    return _layout(array.tolist(), cut, cell, width, indent)


def _describe(x: Tensor) -> str:
    heading = "Parameter containing:\n" if isinstance(x, Parameter) else ""
    return (
        f"{heading}Tensor(shape={list(x._shape)}, dtype={x._dtype}, place={x.place}, "
        f"stop_gradient={x.stop_gradient},\n{' ' * _INDENT}{as_text(on_host(x._data))})"
    )


EagerTensor.__repr__ = _describe  # type: ignore[method-assign,assignment]
