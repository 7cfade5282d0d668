"""PaddleClas: the first constructor of each file of backbones, which is mostly its smallest."""

import functools
import inspect
import re

from paddleclas.ppcls.arch import backbone
from trial import floats, life

import paddle

PACKAGES = ["paddleclas"]
# These have a position for each patch, or a dense layer for each pixel.
SIZES = {
    "224": "AlexNet GoogLeNet MixNet CSWin DSNet LeViT RedNet TNT UniFormer VGG pcpvt",
    "256": "MobileViT",
    "112": "AdaFace MobileFaceNet",
    "299": "InceptionV",
}


def family(make):
    name = make.__name__
    given = [size for size, names in SIZES.items() if name.startswith(tuple(names.split()))]
    size = int((re.findall(r"224|256|384", name) or given or [96])[0])
    shape = (48, 192) if name.startswith("SVTR") else (size, size)
    options = {"pretrained": False} if "pretrained" in inspect.signature(make).parameters else {}
    yield from life(make(**options), [floats(1, 3, *shape)])


def families():
    first = {}
    for name, make in vars(backbone).items():
        is_class = inspect.isclass(make) and issubclass(make, paddle.nn.Layer)
        if (inspect.isfunction(make) or is_class) and "Base" not in name and name != "get_apis":
            first.setdefault(make.__module__, make)
    return {make.__name__: functools.partial(family, make) for make in first.values()}
