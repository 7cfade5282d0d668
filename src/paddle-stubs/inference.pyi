# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.inference.config import Config as Config
from oarlock.inference.predictor import DataType as DataType
from oarlock.inference.predictor import PlaceType as PlaceType
from oarlock.inference.config import PrecisionType as PrecisionType
from oarlock.inference.predictor import Predictor as Predictor
from oarlock.inference.predictor import PredictorPool as PredictorPool
from oarlock.inference.predictor import Tensor as Tensor
from oarlock.inference.predictor import create_predictor as create_predictor
from oarlock.inference.predictor import get_num_bytes_of_data_type as get_num_bytes_of_data_type
from oarlock.inference.predictor import get_trt_compile_version as get_trt_compile_version
from oarlock.inference.predictor import get_trt_runtime_version as get_trt_runtime_version
from oarlock.inference.predictor import get_version as get_version
