"""The first values of parameters."""

from oarlock.nn.initializer.fixed import *
from oarlock.nn.initializer.initializer import *
from oarlock.nn.initializer.sampled import *

from . import lazy_init
