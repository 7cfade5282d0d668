"""Parameter options, checkpoints, and the state of the framework."""

from oarlock._core.dtypes import get_default_dtype, set_default_dtype
from oarlock._core.places import CPUPlace, CUDAPinnedPlace, CUDAPlace
from oarlock._core.places import current_place as _current_expected_place
from oarlock._graph.program import in_dynamic_mode
from oarlock.framework.param_attr import ParamAttr
