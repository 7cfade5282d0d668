"""The networks of PaddleX's own engine that the drivers leave out. They only infer."""

import functools
import importlib

import numpy as np
from language import small
from trial import digest, distance, ints, seeded, step

import paddle

PACKAGES = ["paddlex"]
NETWORKS = {
    "image_classification": "HGNetV2ForImageClassification PPLCNet",
    "text_detection": "PPOCRV5ServerDet PPOCRV6MediumDet",
    "text_recognition": "PPOCRV5ServerRec PPOCRV6SmallRec PPOCRV6TinyRec",
}
LANGUAGE_MODELS = {
    "qwen2": "Qwen2ForCausalLM",
    "qwen2_vl": "Qwen2VLForConditionalGeneration",
    "qwen2_5_vl": "Qwen2_5_VLForConditionalGeneration",
}


def network(task, name):
    kind = getattr(importlib.import_module(f"paddlex.inference.models.{task}.modeling"), name)
    model = seeded(kind(kind.config_class()))
    model.eval()
    image = np.random.RandomState(0).rand(1, 3, 48 if "Rec" in name else 96, 160)
    with paddle.no_grad():
        outputs = model([image.astype("float32")])
    yield "infer", digest(outputs)


def language_model(file, name):
    module = importlib.import_module(f"paddlex.inference.models.doc_vlm.modeling.{file}")
    kind = getattr(module, name)
    config = small(kind.config_class)
    if "vl" in file:
        vision = {"depth": 1, "embed_dim": 32, "hidden_size": 32, "intermediate_size": 32}
        vars(config.vision_config).update(vision, num_heads=2, out_hidden_size=32)
        config.rope_scaling = {"type": "mrope", "mrope_section": [2, 3, 3]}
    model = kind(config)
    yield "step", step(model, lambda: distance(model(ints(list(range(5, 13))))))


def families():
    found = {
        name: functools.partial(language_model, x, name) for x, name in LANGUAGE_MODELS.items()
    }
    for task, names in NETWORKS.items():
        found |= {name: functools.partial(network, task, name) for name in names.split()}
    return found
