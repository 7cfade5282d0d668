# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.tensor.attribute import BFloat16Tensor as BFloat16Tensor
from oarlock.tensor.attribute import BoolTensor as BoolTensor
from oarlock.tensor.attribute import ByteTensor as ByteTensor
from oarlock.tensor.attribute import CharTensor as CharTensor
from oarlock.tensor.attribute import DoubleTensor as DoubleTensor
from oarlock.device._streams import Event as Event
from oarlock.tensor.attribute import FloatTensor as FloatTensor
from oarlock.tensor.attribute import HalfTensor as HalfTensor
from oarlock.tensor.attribute import IntTensor as IntTensor
from oarlock.tensor.attribute import LongTensor as LongTensor
from oarlock.tensor.attribute import ShortTensor as ShortTensor
from oarlock.device._streams import Stream as Stream
from oarlock.device._streams import StreamContext as StreamContext
from oarlock._backends.places import XPUPlace as XPUPlace
from oarlock.device._streams import current_stream as current_stream
from oarlock.device import device as device
from oarlock.device import device_count as device_count
from oarlock.device import device_guard as device_guard
from oarlock.device import get_all_custom_device_type as get_all_custom_device_type
from oarlock.device import get_all_device_type as get_all_device_type
from oarlock.device import get_available_custom_device as get_available_custom_device
from oarlock.device import get_available_device as get_available_device
from oarlock.device import get_cudnn_version as get_cudnn_version
from oarlock.device import get_device as get_device
from oarlock.device._cards import get_device_capability as get_device_capability
from oarlock.device._cards import get_device_name as get_device_name
from oarlock.device._cards import get_device_properties as get_device_properties
from oarlock.device import get_rng_state as get_rng_state
from oarlock.device._streams import get_stream_from_external as get_stream_from_external
from oarlock.device._cards import ipc_collect as ipc_collect
from oarlock.device import is_available as is_available
from oarlock.device import is_bf16_supported as is_bf16_supported
from oarlock.device import is_compiled_with_cinn as is_compiled_with_cinn
from oarlock.device import is_compiled_with_cuda as is_compiled_with_cuda
from oarlock.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from oarlock.device import is_compiled_with_distribute as is_compiled_with_distribute
from oarlock.device import is_compiled_with_ipu as is_compiled_with_ipu
from oarlock.device import is_compiled_with_rocm as is_compiled_with_rocm
from oarlock.device import is_compiled_with_xpu as is_compiled_with_xpu
from oarlock.device._streams import is_current_stream_capturing as is_current_stream_capturing
from oarlock.device import manual_seed as manual_seed
from oarlock.device._memory import max_memory_allocated as max_memory_allocated
from oarlock.device._memory import max_memory_reserved as max_memory_reserved
from oarlock.device._memory import reset_max_memory_allocated as reset_max_memory_allocated
from oarlock.device._memory import reset_max_memory_reserved as reset_max_memory_reserved
from oarlock.device._memory import reset_peak_memory_stats as reset_peak_memory_stats
from oarlock.device import set_device as set_device
from oarlock.device import set_rng_state as set_rng_state
from oarlock.device._streams import set_stream as set_stream
from oarlock.device._streams import stream_guard as stream_guard
from oarlock.device import synchronize as synchronize
from . import cuda as cuda
custom_device: Any
default_backend: Any
gpgpu_backend: Any
xpu: Any
