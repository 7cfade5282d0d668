# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.attention import SDPBackend as SDPBackend
from oarlock.nn.attention import sdpa_kernel as sdpa_kernel
