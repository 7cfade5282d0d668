"""PaddleSeg: each model, from its first configuration in the checkout PADDLESEG, and each loss."""

import functools
import os
from pathlib import Path

import numpy as np
from paddleseg.cvlibs import Config, SegBuilder, manager
from trial import floats, life, step

import paddle

PACKAGES = ["paddleseg"]
LOSSES = manager.LOSSES.components_dict.values()
SMALLER = {"ResNet101_vd": "ResNet50_vd", "HRNet_W48": "HRNet_W18"}


def shrunk(node):
    if isinstance(node, dict):
        return {key: shrunk(x) for key, x in node.items() if "pretrain" not in key}
    return SMALLER.get(node, node) if isinstance(node, str) else node


def family(config):
    config.dic["model"] = shrunk(config.dic["model"])
    yield from life(SegBuilder(config).model, [floats(1, 3, 64, 128)], free=(0, 2, 3))


def loss_family(kind):
    """Apart from the models, since the original refuses the one that most of them use."""
    layer = paddle.nn.Conv2D(3, 2, 1)
    labels = paddle.to_tensor(np.arange(512).reshape(2, 16, 16) // 40 % 2)
    yield "step", step(layer, lambda: kind()(layer(floats(2, 3, 16, 16)), labels))


def families():
    found = {x.__name__: functools.partial(loss_family, x) for x in LOSSES}
    for path in sorted(Path(os.environ["PADDLESEG"], "configs").glob("[a-z]*/*.yml")):
        try:
            config = Config(str(path))
        except Exception:  # some are only parts of others
            continue
        found.setdefault(config.dic["model"]["type"], functools.partial(family, config))
    return found
