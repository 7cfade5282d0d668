# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.device._streams import Event as Event
from oarlock.device._streams import Stream as Stream
from oarlock.device._streams import current_stream as current_stream
from oarlock.device._cards import device_count as device_count
from oarlock.device._memory import empty_cache as empty_cache
from oarlock.device._cards import get_device_capability as get_device_capability
from oarlock.device._cards import get_device_name as get_device_name
from oarlock.device._cards import get_device_properties as get_device_properties
from oarlock.device._memory import max_memory_allocated as max_memory_allocated
from oarlock.device._memory import max_memory_reserved as max_memory_reserved
from oarlock.device._memory import memory_allocated as memory_allocated
from oarlock.device._memory import memory_reserved as memory_reserved
from oarlock.device._memory import memory_summary as memory_summary
from oarlock.device._memory import reset_max_memory_allocated as reset_max_memory_allocated
from oarlock.device._memory import reset_max_memory_reserved as reset_max_memory_reserved
from oarlock.device._streams import stream_guard as stream_guard
from oarlock.device._cards import synchronize as synchronize
from oarlock.device._memory import vmm_compact as vmm_compact
