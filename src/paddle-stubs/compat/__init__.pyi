# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.compat import equal as equal
from oarlock.compat import max as max
from oarlock.compat import median as median
from oarlock.compat import min as min
from oarlock.compat import nanmedian as nanmedian
from oarlock.compat import seed as seed
from oarlock.compat import slogdet as slogdet
from oarlock.compat import sort as sort
from oarlock.compat import split as split
from oarlock.compat import unique as unique
from . import nn as nn
