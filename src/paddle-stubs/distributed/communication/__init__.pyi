# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

all_gather: Any
all_reduce: Any
all_to_all: Any
batch_isend_irecv: Any
broadcast: Any
gather: Any
group: Any
recv: Any
reduce: Any
reduce_scatter: Any
scatter: Any
send: Any
serialization_utils: Any
from . import stream as stream
def __getattr__(name: _builtins.str) -> Any: ...
