# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.metric import Accuracy as Accuracy
from oarlock.metric import Auc as Auc
from oarlock.metric import Metric as Metric
from oarlock.metric import Precision as Precision
from oarlock.metric import Recall as Recall
from oarlock.metric import accuracy as accuracy
metrics: Any
