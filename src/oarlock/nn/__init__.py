"""Layers, and what they are made of.

Shared arguments:
    weight_attr: How the weight is made: a `ParamAttr`, or an initializer, a regularizer or a name
        that stands for one. None takes the layer's own initializer.
    bias_attr: How the bias is made: a `ParamAttr`, or an initializer, a regularizer or a name that
        stands for one. None starts it at zero, and False leaves it out.
    data_format: The order of the axes, where N is the batch and C the channels: "NCL" or "NLC" for
        sequences, "NCHW" or "NHWC" for images, "NCDHW" or "NDHWC" for volumes.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.nn.clip import *
from oarlock.nn.decode import *
from oarlock.nn.layer import loss
from oarlock.nn.layer.activation import *
from oarlock.nn.layer.attention import *
from oarlock.nn.layer.cells import *
from oarlock.nn.layer.common import *
from oarlock.nn.layer.container import *
from oarlock.nn.layer.conv import *
from oarlock.nn.layer.layers import *
from oarlock.nn.layer.loss import *
from oarlock.nn.layer.norm import *
from oarlock.nn.layer.padding import *
from oarlock.nn.layer.parameters import *
from oarlock.nn.layer.pooling import *
from oarlock.nn.layer.rnn import *
from oarlock.nn.layer.transformer import *
from oarlock.nn.layer.tree_loss import *
from oarlock.nn.layer.vision import *
from oarlock.nn.utils import spectral_norm

from . import attention, functional, init, initializer, utils

__all__ = _exported(globals())
_explain(globals())
