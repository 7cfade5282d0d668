"""The primitives, each declared once with its kernel, shape rule and gradient rules.

The common ones are gathered here, to be used as `ops.exp`. Others are imported from their file.
"""

from oarlock._ops import operators as operators
from oarlock._ops.activations import *
from oarlock._ops.arithmetic import *
from oarlock._ops.indexing import *
from oarlock._ops.linear import *
from oarlock._ops.operands import *
from oarlock._ops.pooling import *
from oarlock._ops.random import *
from oarlock._ops.reductions import *
from oarlock._ops.scans import *
from oarlock._ops.shapes import *
