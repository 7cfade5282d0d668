"""The functions behind the layers."""

from oarlock.nn.functional.activation import *
from oarlock.nn.functional.common import *
from oarlock.nn.functional.loss import *
