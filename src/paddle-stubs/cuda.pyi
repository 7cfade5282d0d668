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
from oarlock.cuda import check_error as check_error
from oarlock.cuda import cudart as cudart
from oarlock.cuda import current_device as current_device
from oarlock.device._streams import current_stream as current_stream
from oarlock.device import device as device
from oarlock.device._cards import device_count as device_count
from oarlock.device._memory import empty_cache as empty_cache
from oarlock.device._cards import get_device_capability as get_device_capability
from oarlock.device._cards import get_device_name as get_device_name
from oarlock.device._cards import get_device_properties as get_device_properties
from oarlock.device import get_rng_state as get_rng_state
from oarlock.device._streams import get_stream_from_external as get_stream_from_external
from oarlock.device._cards import ipc_collect as ipc_collect
from oarlock.cuda import is_available as is_available
from oarlock.device import is_bf16_supported as is_bf16_supported
from oarlock.cuda import is_initialized as is_initialized
from oarlock.device import manual_seed as manual_seed
from oarlock.cuda import manual_seed_all as manual_seed_all
from oarlock.device._memory import max_memory_allocated as max_memory_allocated
from oarlock.device._memory import mem_get_info as mem_get_info
from oarlock.device._memory import memory_allocated as memory_allocated
from oarlock.device._memory import memory_reserved as memory_reserved
from oarlock.device._memory import reset_peak_memory_stats as reset_peak_memory_stats
from oarlock.cuda import set_device as set_device
from oarlock.device import set_rng_state as set_rng_state
from oarlock.device._streams import set_stream as set_stream
from oarlock.cuda import stream as stream
from oarlock.device._cards import synchronize as synchronize
