"""The one name of `static.amp` that eager programs call."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def fp16_guard() -> Iterator[None]:
    """Marks ops for `static.amp.decorate`, which is not built; by itself it has no effect."""
    yield
