# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock.vision.models._weights import Network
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
def alexnet(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network AlexNet; with `pretrained`, trained on ImageNet.'
def densenet121(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network DenseNet121; with `pretrained`, trained on ImageNet.'
def densenet161(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network DenseNet161; with `pretrained`, trained on ImageNet.'
def densenet169(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network DenseNet169; with `pretrained`, trained on ImageNet.'
def densenet201(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network DenseNet201; with `pretrained`, trained on ImageNet.'
def densenet264(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network DenseNet264; with `pretrained`, trained on ImageNet.'
def googlenet(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network GoogLeNet; with `pretrained`, trained on ImageNet.'
def inception_v3(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network inception_v3; with `pretrained`, trained on ImageNet.'
from oarlock.vision.models.classic import make_layers as make_layers
from oarlock.vision.models.mobilenet import mobilenet_v1 as mobilenet_v1
from oarlock.vision.models.mobilenet import mobilenet_v2 as mobilenet_v2
from oarlock.vision.models.mobilenet import mobilenet_v3_large as mobilenet_v3_large
from oarlock.vision.models.mobilenet import mobilenet_v3_small as mobilenet_v3_small
def resnet101(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnet101; with `pretrained`, trained on ImageNet.'
def resnet152(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnet152; with `pretrained`, trained on ImageNet.'
def resnet18(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnet18; with `pretrained`, trained on ImageNet.'
def resnet34(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnet34; with `pretrained`, trained on ImageNet.'
def resnet50(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnet50; with `pretrained`, trained on ImageNet.'
def resnext101_32x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnext101_32x4d; with `pretrained`, trained on ImageNet.'
def resnext101_64x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnext101_64x4d; with `pretrained`, trained on ImageNet.'
def resnext152_32x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnext152_32x4d; with `pretrained`, trained on ImageNet.'
def resnext152_64x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnext152_64x4d; with `pretrained`, trained on ImageNet.'
def resnext50_32x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnext50_32x4d; with `pretrained`, trained on ImageNet.'
def resnext50_64x4d(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network resnext50_64x4d; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_swish(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_swish; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_x0_25(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_x0_25; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_x0_33(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_x0_33; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_x0_5(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_x0_5; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_x1_0(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_x1_0; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_x1_5(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_x1_5; with `pretrained`, trained on ImageNet.'
def shufflenet_v2_x2_0(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network shufflenet_v2_x2_0; with `pretrained`, trained on ImageNet.'
def squeezenet1_0(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network SqueezeNet1_0; with `pretrained`, trained on ImageNet.'
def squeezenet1_1(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network SqueezeNet1_1; with `pretrained`, trained on ImageNet.'
from oarlock.vision.models.classic import vgg11 as vgg11
from oarlock.vision.models.classic import vgg13 as vgg13
from oarlock.vision.models.classic import vgg16 as vgg16
from oarlock.vision.models.classic import vgg19 as vgg19
def wide_resnet101_2(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network wide_resnet101_2; with `pretrained`, trained on ImageNet.'
def wide_resnet50_2(pretrained: _builtins.bool = False, **kwargs: Any) -> ~Network:
    'The network wide_resnet50_2; with `pretrained`, trained on ImageNet.'
inceptionv3: Any
lenet: Any
mobilenetv1: Any
mobilenetv2: Any
mobilenetv3: Any
squeezenet: Any
vgg: Any
