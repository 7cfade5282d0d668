# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.hub import help as help
from oarlock.hub import list as list
from oarlock.hub import load as load
from oarlock.hub import load_state_dict_from_url as load_state_dict_from_url
