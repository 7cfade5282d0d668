"""The functions behind the layers."""

from oarlock.nn.functional.activation import *
from oarlock.nn.functional.attention import *
from oarlock.nn.functional.common import *
from oarlock.nn.functional.conv import *
from oarlock.nn.functional.experts import *
from oarlock.nn.functional.flash_attention import *
from oarlock.nn.functional.loss import *
from oarlock.nn.functional.margin_loss import *
from oarlock.nn.functional.norm import *
from oarlock.nn.functional.padding import *
from oarlock.nn.functional.pooling import *
from oarlock.nn.functional.sequence_loss import *
from oarlock.nn.functional.tree_loss import *
from oarlock.nn.functional.vision import *
