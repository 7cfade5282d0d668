"""Tools for the parameters of layers."""

from oarlock.nn.utils.parameters import *
from oarlock.nn.utils.reparametrize import *
