# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.tensor.interchange import from_dlpack as from_dlpack
from oarlock.tensor.interchange import to_dlpack as to_dlpack
