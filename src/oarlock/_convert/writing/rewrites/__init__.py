"""Our ops in terms of simpler ones, for any format. See Note [Lowering]."""

from oarlock._convert.writing.rewrites import (
    bits,
    elementwise,
    fourier,
    idioms,
    indexing,
    loops,
    matrices,
    ordering,
    pooled_boxes,
    resizing,
    sampling,
    special,
    windows,
)

REWRITES = [
    topic.REWRITES for topic in (elementwise, fourier, idioms, indexing, loops, resizing, windows)
]

_TOPICS = (
    bits,
    elementwise,
    fourier,
    idioms,
    indexing,
    loops,
    matrices,
    ordering,
    pooled_boxes,
    resizing,
    sampling,
    special,
    windows,
)
DEFINITIONS = {
    name: definition for topic in _TOPICS for name, definition in topic.DEFINITIONS.items()
}
