# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock.nn.layer.layers import Layer
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.models.classic import AlexNet as AlexNet
from oarlock.vision.models.densenet import DenseNet as DenseNet
from oarlock.vision.models.inception import GoogLeNet as GoogLeNet
from oarlock.vision.models.inception import InceptionV3 as InceptionV3
from oarlock.vision.models.classic import LeNet as LeNet
from oarlock.vision.models.mobilenet import MobileNetV1 as MobileNetV1
from oarlock.vision.models.mobilenet import MobileNetV2 as MobileNetV2
from oarlock.vision.models.mobilenet import MobileNetV3Large as MobileNetV3Large
from oarlock.vision.models.mobilenet import MobileNetV3Small as MobileNetV3Small
from oarlock.vision.models.resnet import ResNet as ResNet
from oarlock.vision.models.shufflenetv2 import ShuffleNetV2 as ShuffleNetV2
from oarlock.vision.models.classic import SqueezeNet as SqueezeNet
from oarlock.vision.models.classic import VGG as VGG
def alexnet(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network AlexNet. Other keywords go to `AlexNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def densenet121(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network DenseNet121. Other keywords go to `DenseNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def densenet161(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network DenseNet161. Other keywords go to `DenseNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def densenet169(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network DenseNet169. Other keywords go to `DenseNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def densenet201(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network DenseNet201. Other keywords go to `DenseNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def densenet264(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network DenseNet264. Other keywords go to `DenseNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def googlenet(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network GoogLeNet. Other keywords go to `GoogLeNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def inception_v3(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network inception_v3. Other keywords go to `InceptionV3`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
from oarlock.vision.models.classic import make_layers as make_layers
from oarlock.vision.models.mobilenet import mobilenet_v1 as mobilenet_v1
from oarlock.vision.models.mobilenet import mobilenet_v2 as mobilenet_v2
from oarlock.vision.models.mobilenet import mobilenet_v3_large as mobilenet_v3_large
from oarlock.vision.models.mobilenet import mobilenet_v3_small as mobilenet_v3_small
def resnet101(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnet101. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnet152(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnet152. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnet18(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnet18. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnet34(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnet34. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnet50(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnet50. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnext101_32x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnext101_32x4d. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnext101_64x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnext101_64x4d. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnext152_32x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnext152_32x4d. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnext152_64x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnext152_64x4d. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnext50_32x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnext50_32x4d. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def resnext50_64x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network resnext50_64x4d. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_swish(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_swish. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_x0_25(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_x0_25. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_x0_33(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_x0_33. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_x0_5(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_x0_5. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_x1_0(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_x1_0. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_x1_5(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_x1_5. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def shufflenet_v2_x2_0(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network shufflenet_v2_x2_0. Other keywords go to `ShuffleNetV2`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def squeezenet1_0(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network SqueezeNet1_0. Other keywords go to `SqueezeNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def squeezenet1_1(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network SqueezeNet1_1. Other keywords go to `SqueezeNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
from oarlock.vision.models.classic import vgg11 as vgg11
from oarlock.vision.models.classic import vgg13 as vgg13
from oarlock.vision.models.classic import vgg16 as vgg16
from oarlock.vision.models.classic import vgg19 as vgg19
def wide_resnet101_2(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network wide_resnet101_2. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
def wide_resnet50_2(pretrained: _builtins.bool = False, **kwargs: Any) -> Layer:
    'The network wide_resnet50_2. Other keywords go to `ResNet`.\n\nArgs:\n    pretrained: Whether to load the weights that were trained on ImageNet, which are downloaded\n        once. Where none are published, it raises.'
inceptionv3: Any
lenet: Any
mobilenetv1: Any
mobilenetv2: Any
mobilenetv3: Any
squeezenet: Any
vgg: Any
