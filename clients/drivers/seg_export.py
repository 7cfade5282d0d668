# PaddleSeg, unmodified: export with free sizes, and run the export. (Paddle 3.3.1 cannot train with
# this release.)
import os
import tempfile

os.environ["SEG_HOME"] = tempfile.mkdtemp()

import numpy as np
from paddleseg import models
from paddleseg.deploy.export import WrappedModel
from paddleseg.models import backbones
from seeded import report, seed_weights
from stages import WORK, digest, predict, results, stage

import paddle

IMAGE = np.random.RandomState(0).randn(1, 3, 64, 96).astype("float32")
MODELS = {
    "pp_liteseg": lambda: models.PPLiteSeg(3, backbones.STDC1()),
    "deeplabv3p": lambda: models.DeepLabV3P(3, backbones.MobileNetV2_x0_25(), [0, 3]),
    "segformer": lambda: models.SegFormer(3, backbones.MixVisionTransformer_B0(), 32),
    "enet": lambda: models.ENet(3),
}


def export(name):
    model = WrappedModel(seed_weights(MODELS[name]()), "softmax")
    model.eval()
    model = paddle.jit.to_static(
        model, input_spec=[paddle.static.InputSpec([None, 3, None, None], "float32")]
    )
    paddle.jit.save(model, str(WORK / "exports" / name))
    return True


for name in MODELS:
    stage(f"{name}.export", export, name)
    stage(f"{name}.predict", lambda name=name: digest(predict(WORK / "exports" / name, [IMAGE])[0]))
report(**results)
