# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.framework.numerics import DebugMode as DebugMode
from oarlock.amp.debugging import TensorCheckerConfig as TensorCheckerConfig
from oarlock.amp.debugging import check_layer_numerics as check_layer_numerics
from oarlock.amp.debugging import check_numerics as check_numerics
from oarlock.amp.debugging import collect_operator_stats as collect_operator_stats
from oarlock.amp.debugging import compare_accuracy as compare_accuracy
from oarlock.amp.debugging import disable_operator_stats_collection as disable_operator_stats_collection
from oarlock.amp.debugging import disable_tensor_checker as disable_tensor_checker
from oarlock.amp.debugging import enable_operator_stats_collection as enable_operator_stats_collection
from oarlock.amp.debugging import enable_tensor_checker as enable_tensor_checker
