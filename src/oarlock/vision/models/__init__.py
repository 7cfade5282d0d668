"""Well-known classifiers, with Paddle's state-dict keys so that published weights load.

A `num_classes` of 0 leaves out the classifier, and `with_pool=False` the last pooling.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.vision.models.classic import *
from oarlock.vision.models.densenet import *
from oarlock.vision.models.inception import *
from oarlock.vision.models.mobilenet import *
from oarlock.vision.models.resnet import *
from oarlock.vision.models.shufflenetv2 import *

__all__ = _exported(globals())
_explain(globals())
