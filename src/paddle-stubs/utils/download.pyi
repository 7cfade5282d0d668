# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.utils.download import get_weights_path_from_url as get_weights_path_from_url
