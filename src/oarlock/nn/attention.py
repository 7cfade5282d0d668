"""The choice of an attention kernel, which only tunes speed on Paddle and has no effect."""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Iterator, Sequence

from oarlock._core import trees
from oarlock._core.docstrings import explain as _explain
from oarlock._errors import InvalidArgument

__all__ = ["SDPBackend", "sdpa_kernel"]


class SDPBackend(enum.IntEnum):
    """Paddle's kernels for `scaled_dot_product_attention`."""

    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2


@contextlib.contextmanager
def sdpa_kernel(
    backends: SDPBackend | Sequence[SDPBackend], set_priority: bool = False
) -> Iterator[None]:
    """A block that checks `backends`, and has no other effect: one kernel serves for all.

    On Paddle, `set_priority` makes their order that of preference.
    """
    listed = trees.as_list(backends)
    if not listed or not all(isinstance(backend, SDPBackend) for backend in listed):
        raise InvalidArgument(f"sdpa_kernel: needs one SDPBackend or more, got {backends!r}")
    yield


_explain(globals())
