"""Control flow and layers for static Programs.

Shared arguments:
    param_attr, weight_attr: A `ParamAttr` for the new weight, or just its name or initializer.
    bias_attr: A `ParamAttr` for the new bias, or just its name or initializer. False leaves it out.
    act, activation: The name of a function of `nn.functional` to apply last, such as "relu".
    num_filters: The number of channels in the result.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.static.nn.callbacks import py_func as py_func
from oarlock.static.nn.callbacks import static_pylayer as static_pylayer
from oarlock.static.nn.common import *
from oarlock.static.nn.control_flow import *
from oarlock.static.nn.sequence_lod import *

__all__ = _exported(globals())
_explain(globals())
