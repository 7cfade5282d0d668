"""Parameter options, checkpoints, and the state of the framework."""

from contextlib import nullcontext as _no_check_dy2st_diff  # Paddle's check is not made here

from oarlock._backends.places import CPUPlace, CUDAPinnedPlace, CUDAPlace
from oarlock._backends.places import current_place as _current_expected_place
from oarlock._core.dtypes import get_default_dtype, set_default_dtype
from oarlock._graph.program import in_dynamic_mode
from oarlock.framework.flags import get_flags, set_flags
from oarlock.framework.param_attr import ParamAttr

_current_expected_place_ = _current_expected_place


def use_pir_api() -> bool:
    """True: graphs behave as those of Paddle's present IR."""
    return True


def in_pir_mode() -> bool:
    """Whether ops are being added to a graph."""
    return not in_dynamic_mode()


in_dynamic_or_pir_mode = use_pir_api


def disable_signal_handler() -> None:
    """Has no effect: oarlock installs no handler for signals."""
