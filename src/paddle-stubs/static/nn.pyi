# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.static.nn.callbacks import Assert as Assert
from oarlock.static.nn.common import batch_norm as batch_norm
from oarlock.static.nn.common import bilinear_tensor_product as bilinear_tensor_product
from oarlock.static.nn.control_flow import case as case
from oarlock.static.nn.control_flow import cond as cond
from oarlock.static.nn.common import conv2d as conv2d
from oarlock.static.nn.common import conv2d_transpose as conv2d_transpose
from oarlock.static.nn.common import conv3d as conv3d
from oarlock.static.nn.common import conv3d_transpose as conv3d_transpose
from oarlock.static.nn.common import deform_conv2d as deform_conv2d
from oarlock.static.nn.common import embedding as embedding
from oarlock.static.nn.common import fc as fc
from oarlock.static.nn.common import group_norm as group_norm
from oarlock.static.nn.common import instance_norm as instance_norm
from oarlock.static.nn.common import layer_norm as layer_norm
from oarlock.static.nn.common import prelu as prelu
from oarlock.static.nn.callbacks import py_func as py_func
from oarlock.static.nn.sequence_lod import row_conv as row_conv
from oarlock.static.nn.sequence_lod import sequence_conv as sequence_conv
from oarlock.static.nn.sequence_lod import sequence_expand as sequence_expand
from oarlock.static.nn.sequence_lod import sequence_first_step as sequence_first_step
from oarlock.static.nn.sequence_lod import sequence_last_step as sequence_last_step
from oarlock.static.nn.sequence_lod import sequence_pool as sequence_pool
from oarlock.static.nn.sequence_lod import sequence_softmax as sequence_softmax
from oarlock.static.nn.common import spectral_norm as spectral_norm
from oarlock.static.nn.callbacks import static_pylayer as static_pylayer
from oarlock.static.nn.control_flow import switch_case as switch_case
from oarlock.static.nn.control_flow import while_loop as while_loop
common: Any
control_flow: Any
metric: Any
sequence_lod: Any
