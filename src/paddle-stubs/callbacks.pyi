# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.callbacks import Callback as Callback
from oarlock.callbacks import EarlyStopping as EarlyStopping
from oarlock.callbacks import LRScheduler as LRScheduler
from oarlock.callbacks import ModelCheckpoint as ModelCheckpoint
from oarlock.callbacks import ProgBarLogger as ProgBarLogger
from oarlock.callbacks import ReduceLROnPlateau as ReduceLROnPlateau
from oarlock.callbacks import VisualDL as VisualDL
