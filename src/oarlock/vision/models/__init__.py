"""Well-known classifiers, with Paddle's state-dict keys so that published weights load.

Each takes images `[N, C, H, W]` and gives scores `[N, num_classes]`.

Shared arguments:
    num_classes: The number of scores. 0 leaves out the classifier, and so gives features.
    with_pool: Whether to keep the average pooling before the classifier.
    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded
        once. Where none are published, it raises.
    scale: A factor on the numbers of channels.
    batch_norm: Whether a batch norm follows each convolution.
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
