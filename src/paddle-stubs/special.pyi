# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from paddle import expm1 as expm1
from paddle import logsumexp as logsumexp
from paddle import softmax as softmax
