# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

activation: Any
common: Any
container: Any
conv: Any
distance: Any
from . import layers as layers
loss: Any
norm: Any
pooling: Any
rnn: Any
transformer: Any
vision: Any
def __getattr__(name: _builtins.str) -> Any: ...
