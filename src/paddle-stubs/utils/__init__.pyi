# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.utils import deprecated as deprecated
from oarlock.utils import require_version as require_version
from oarlock.utils import run_check as run_check
from oarlock.utils import try_import as try_import
cpp_extension: Any
from . import dlpack as dlpack
from . import download as download
install_check: Any
lazy_import: Any
from . import unique_name as unique_name
