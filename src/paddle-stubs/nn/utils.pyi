# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.utils.parameters import clip_grad_norm_ as clip_grad_norm_
from oarlock.nn.utils.parameters import clip_grad_value_ as clip_grad_value_
from oarlock.nn.utils.parameters import parameters_to_vector as parameters_to_vector
from oarlock.nn.utils.reparametrize import remove_weight_norm as remove_weight_norm
from oarlock.nn.utils.reparametrize import spectral_norm as spectral_norm
from oarlock.nn.utils.parameters import vector_to_parameters as vector_to_parameters
from oarlock.nn.utils.reparametrize import weight_norm as weight_norm
spectral_norm_hook: Any
transform_parameters: Any
weight_norm_hook: Any
